"""Formats that people bring and netrift does not read, each with a way to convert it."""

import re
from typing import NamedTuple

from netrift.errors import NetriftError
from netrift.io.signatures import SIGNATURE_BYTES


class Unread(NamedTuple):
    name: str
    start: bytes  # A pattern for the start of the file.
    remedy: str
    suffixes: tuple[str, ...] = ()  # Needed as well, where an edge list could start the same way.


def _with_networkx(reader: str) -> str:
    return f"in Python, run networkx.write_graphml(networkx.{reader}('FILE'), 'network.graphml')"


_PICKLE = "loading one can run code, so only if you trust it, unpickle it for netrift.load(graph)"
_GEPHI = "open it in Gephi and export it as GEXF"
_MAP = (
    "it holds shapes, not links, so use QGIS or momepy to give each line its two end nodes, and "
    "save those as CSV"
)
_DOT_COMMENTS = rb"(?:\s++|(?://|#)[^\n]*+|/\*.*?\*/)*+"

UNREAD = (
    Unread(
        "Graphviz's DOT",
        _DOT_COMMENTS + rb'(?i:(?:strict\s+)?(?:di)?graph)\b\s*(?:"[^"]*"|[^\s{]+)?\s*\{(?![\'}])',
        "run Graphviz's gv2gml -o network.gml FILE",
    ),
    Unread("a Python pickle", rb"\x80[\x02-\x05]", _PICKLE),
    Unread("a Python pickle", rb"\(|c[\w.]+\n", _PICKLE, (".pickle", ".gpickle", ".pkl")),
    Unread(
        "R's own data format",
        rb"RD[ABX][23]\n[ABX]\n|X\n\0\0\0[\x02\x03]",
        "load it in R, and run igraph::write_graph(graph, 'network.graphml', 'graphml') or "
        "write.csv(edges, 'network.csv', row.names = FALSE)",
    ),
    Unread(
        "a MATLAB 7.3 file",
        rb"MATLAB 7\.\d MAT-file",
        "in MATLAB, run data = load('FILE'); save('network.mat', '-struct', 'data', '-v7')",
    ),
    Unread(
        "Octave's text format",
        rb"# Created by Octave[^\n]*\n# name:",
        "load it in Octave, and run save -v7 network.mat",
    ),
    Unread("HDF5", rb"\x89HDF\r\n", "read the matrix with h5py, and save it with numpy.save"),
    Unread(
        "graph-tool's own format",
        rb"\xe2\x9b\xbe gt",
        "in Python, run graph_tool.load_graph('FILE').save('network.graphml')",
    ),
    Unread(
        "an Arrow or Feather table",
        rb"ARROW1\0",
        "in Python, run polars.read_ipc('FILE').write_parquet('network.parquet')",
    ),
    Unread("an SQLite database", rb"SQLite format 3\0", "export its table of edges as CSV"),
    Unread("a shapefile", rb"\0\0\x27\x0a\0\0\0\0", _MAP),
    Unread("GeoJSON", rb'\s*\{[^\[]*"type"\s*:\s*"FeatureCollection"', _MAP),
    Unread(
        "OpenStreetMap's XML",
        rb"\s*(?:<\?xml[^>]*>\s*)?<osm\s",
        "in Python, run osmnx.save_graphml(osmnx.graph_from_xml('FILE'), 'network.graphml')",
    ),
    Unread(
        "a PSS/E case",
        rb"@!|\s*[01][\s,]+\d+\.\d*[\s,/]|.*(?i:END OF BUS DATA)",
        "in MATPOWER, run savecase('network.m', psse2mpc('FILE'))",
        (".raw",),
    ),
    Unread("LEDA's format", rb"(?:\s*+#[^\n]*+)*+\s*LEDA\.GRAPH\s", _with_networkx("read_leda")),
    Unread(
        "LGL",
        rb"\s*# ?\S+\s*\n",
        "in Python, run igraph.Graph.Read_Lgl('FILE', directed=False).write('network.graphml')",
        (".lgl",),
    ),
    Unread(
        "graph6", rb"(?:>>graph6<<)?[?-~]+\s*(?:\n|\Z)", _with_networkx("read_graph6"), (".g6",)
    ),
    Unread("sparse6", rb"(?:>>sparse6<<)?:[?-~]", _with_networkx("read_sparse6"), (".s6", ".g6")),
    Unread("GDF", rb"\s*(?i:nodedef)>", _GEPHI),
    Unread("NetDraw's VNA", rb"\s*(?i:\*(?:node|tie) (?:data|properties))\s", _GEPHI),
    Unread("Tulip's format", rb'\s*\(tlp\s+"', _GEPHI),
    Unread("the Trivial Graph Format", rb"", "open it in yEd and save it as GraphML", (".tgf",)),
    Unread(
        "XGMML",
        rb"\s*(?:<[?!][^>]*>\s*)*<graph\s[^>]*(?i:xgmml)",
        "open it in Cytoscape and export it as GraphML",
    ),
    Unread("a 7z or RAR archive", rb"7z\xbc\xaf\x27\x1c|Rar!\x1a\x07", "unpack it first"),
)


def refuse_unread(data: bytes, suffix: str, name: str) -> None:
    """Stop at a known format, which might otherwise pass for a table of edges."""
    start = data[:SIGNATURE_BYTES]
    for each in UNREAD:
        if (not each.suffixes or suffix in each.suffixes) and re.match(
            each.start, start, re.DOTALL
        ):
            raise NetriftError(f"{name}: this is {each.name}, which is not read: {each.remedy}")
