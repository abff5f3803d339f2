"""The detectors. This module loads no numeric library, so the help can list them."""

DETECTORS = {"louvain": None}
