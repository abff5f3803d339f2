"""The file formats. This module loads no numeric library, so the help can list them."""

import re
from typing import NamedTuple


class Format(NamedTuple):
    reader: str  # "module:name" of a function from a Source and a Choices to Records.
    suffixes: tuple[str, ...] = ()
    signature: bytes | None = None  # A pattern for the start of the file. It outranks any suffix.
    has_columns: bool = False  # Whether --source and --target apply.


_XML = rb"\s*<(?:[?!].*?<)?(?:\w+:)?"
_DELIMITED = "netrift.io.formats.delimited:read_"

FORMATS = {
    "edgelist": Format(_DELIMITED + "edge_list", (".edges", ".edgelist", ".ncol"), None, True),
    "csv": Format(_DELIMITED + "table", (".csv",), None, True),
    "tsv": Format(_DELIMITED + "tsv", (), None, True),
    "excel": Format(
        "netrift.io.formats.binary_tables:read_excel",
        (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
        rb"PK\x03\x04|\xd0\xcf\x11\xe0",
        True,
    ),
    "parquet": Format(
        "netrift.io.formats.binary_tables:read_parquet", (".parquet",), rb"PAR1\x15", True
    ),
    "matrix": Format(_DELIMITED + "matrix"),
    "two-mode": Format(_DELIMITED + "two_mode_matrix"),
    "mtx": Format("netrift.io.formats.matrix_market:read", (".mtx",), rb"\s*%+ ?MatrixMarket"),
    "gml": Format(
        "netrift.io.formats.gml:read",
        (".gml",),
        rb"(?:\s*+(?:#|Creator|Version)[^\n]*+)*+\s*+graph\s*\[",
    ),
    "graphml": Format("netrift.io.formats.graphml:read", (".graphml",), _XML + rb"graphml[\s>]"),
    "gexf": Format("netrift.io.formats.gexf:read", (".gexf",), _XML + rb"gexf[\s>]"),
    "pajek": Format(
        "netrift.io.formats.pajek:read", (".paj",), rb"(?:\s*+%[^\n]*+)*+\s*+\*(?:vertices|network)"
    ),
    "metis": Format("netrift.io.formats.metis:read", (".graph", ".metis")),
    "sif": Format("netrift.io.formats.sif:read", (".sif",)),
    "json": Format(
        "netrift.io.formats.node_link:read", (".json", ".cyjs"), rb'\s*(?:\[\s*)?\{\s*"'
    ),
}
BINARY_FORMATS = ("excel", "parquet")
DELIMITED_FORMATS = ("edgelist", "csv", "matrix", "two-mode")  # Those that take --delimiter.


def format_of(data: bytes, suffix: str) -> str:
    """Judge a file by its first bytes, else by its suffix. The rest are some kind of table."""
    for name, each in FORMATS.items():
        if each.signature and re.match(each.signature, data[:16384], re.IGNORECASE | re.DOTALL):
            return name
    by_name = next((name for name, each in FORMATS.items() if suffix in each.suffixes), "csv")
    return "csv" if by_name in BINARY_FORMATS else by_name  # Many an .xls file is plain text.
