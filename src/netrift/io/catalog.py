"""The file formats. This module loads no numeric library, so the help can list them."""

FORMATS = {"edgelist": None}
