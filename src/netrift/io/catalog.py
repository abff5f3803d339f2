"""The file formats. This module loads no numeric library, so the help can list them."""

import re
from typing import NamedTuple

from netrift.io.signatures import NETWORKX_HEADING, SIGNATURE_BYTES


class Format(NamedTuple):
    reader: str  # "module:name" of a function from a Source and a Choices to Records.
    suffixes: tuple[str, ...] = ()
    signature: bytes | None = None  # A pattern for the start of the file. It outranks any suffix.
    has_columns: bool = False  # Whether --source and --target apply.


_XML = rb"\s*<(?:[?!].*?<)?(?:\w+:)?"
_DELIMITED = "netrift.io.formats.delimited:read_"

FORMATS = frozendict(
    edgelist=Format(_DELIMITED + "edge_list", (".edges", ".edgelist", ".ncol"), None, True),
    csv=Format(_DELIMITED + "table", (".csv",), None, True),
    tsv=Format(_DELIMITED + "tsv", (), None, True),
    adjlist=Format(
        "netrift.io.formats.adjacency_list:read",
        (".adjlist", ".multiline_adjlist"),
        NETWORKX_HEADING,
    ),
    npy=Format("netrift.io.formats.numpy_files:read", (".npy",), rb"\x93NUMPY"),
    # A zip archive, as a workbook is, but the first member's name (30 bytes in) ends in .npy.
    npz=Format(
        "netrift.io.formats.numpy_files:read", (".npz",), rb"PK\x03\x04.{26}[^\0]{1,255}\.npy"
    ),
    mat=Format("netrift.io.formats.matlab:read", (".mat",), rb"MATLAB 5\.0 MAT-file"),
    excel=Format(
        "netrift.io.formats.binary_tables:read_excel",
        (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods"),
        rb"PK\x03\x04|\xd0\xcf\x11\xe0",
        True,
    ),
    parquet=Format(
        "netrift.io.formats.binary_tables:read_parquet", (".parquet",), rb"PAR1\x15", True
    ),
    matrix=Format(_DELIMITED + "matrix"),
    **{"two-mode": Format(_DELIMITED + "matrix")},
    mtx=Format("netrift.io.formats.matrix_market:read", (".mtx",), rb"\s*%+ ?MatrixMarket"),
    gml=Format(
        "netrift.io.formats.gml:read",
        (".gml",),
        rb"(?:\s*+(?:#|Creator|Version)[^\n]*+)*+\s*+graph\s*\[",
    ),
    graphml=Format("netrift.io.formats.graphml:read", (".graphml",), _XML + rb"graphml[\s>]"),
    gexf=Format("netrift.io.formats.gexf:read", (".gexf",), _XML + rb"gexf[\s>]"),
    pajek=Format(
        "netrift.io.formats.pajek:read", (".paj",), rb"(?:\s*+%[^\n]*+)*+\s*+\*(?:vertices|network)"
    ),
    metis=Format("netrift.io.formats.metis:read", (".graph", ".metis")),
    dl=Format(
        "netrift.io.formats.ucinet:read",
        (".dl",),
        rb"\s*dl[\s,]+(?:(?:n[rcm]?|format)\s*=|n[rcm]?\s+\d.*\b(?:data|labels)\s*:)",
    ),
    matpower=Format(
        "netrift.io.formats.matpower:read",
        (".m",),
        rb"(?:\s*+%[^\n]*+)*+\s*+(?:function\s+mpc|mpc\.\w+)\s*=",
    ),
    dimacs=Format(
        "netrift.io.formats.dimacs:read",
        (),
        rb"(?:\s*+c\b[^\n]*+)*+\s*+p +(?:sp|edges?|col|max|min|asn|tw|td|ds|cep)[ \t]+\d+[ \t]+\d",
    ),
    tntp=Format("netrift.io.formats.tntp:read", (".tntp",), rb"\s*<NUMBER OF \w+>"),
    sif=Format("netrift.io.formats.sif:read", (".sif",)),
    json=Format("netrift.io.formats.node_link:read", (".json", ".cyjs"), rb'\s*(?:\[\s*)?\{\s*"'),
)
BINARY_FORMATS = ("excel", "parquet", "npy", "npz", "mat")
# Those that take --delimiter.
DELIMITED_FORMATS = ("edgelist", "csv", "matrix", "two-mode", "adjlist")


def format_of(data: bytes, suffix: str) -> str:
    """Judge a file by its first bytes, else by its suffix. The rest are some kind of table."""
    start = data[:SIGNATURE_BYTES]
    for name, each in FORMATS.items():
        if each.signature and re.match(each.signature, start, re.IGNORECASE | re.DOTALL):
            return name
    by_name = next((name for name, each in FORMATS.items() if suffix in each.suffixes), "csv")
    return "csv" if by_name in BINARY_FORMATS else by_name  # Many an .xls or .mat file is text.
