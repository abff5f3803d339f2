"""The properties. This module loads no numeric library, so the help can list them."""

NODE_PROPERTIES = {"degree": None}
COMMUNITY_PROPERTIES = {"link-density": None}
