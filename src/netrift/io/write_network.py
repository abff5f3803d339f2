"""A network with columns of node values, as GraphML or GEXF for Gephi and Cytoscape."""

import json
import re
from collections.abc import Iterator
from typing import Any
from xml.sax.saxutils import escape

import numpy as np

from netrift.graph.graph import Graph
from netrift.io.spelling import EXACT_LABEL
from netrift.io.write_table import Columns

_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_ENTITIES = {'"': "&quot;", "\n": "&#10;", "\r": "&#13;", "\t": "&#9;"}
_PROLOGUE = '<?xml version="1.0" encoding="UTF-8"?>\n'
_EDGES_AT_ONCE = 1 << 16


def graphml_lines(graph: Graph, columns: Columns) -> Iterator[str]:
    ids = _node_ids(graph)
    columns = {"label": graph.labels.texts()} | columns | _exact_labels(graph)
    yield _PROLOGUE + '<graphml xmlns="http://graphml.graphdrawing.org/xmlns">\n'
    for key, (name, values) in enumerate(columns.items()):
        kind = _type_of(values)
        yield f'<key id="d{key}" for="node" attr.name="{_text(name)}" attr.type="{kind}"/>\n'
    if graph.weighted:
        yield '<key id="weight" for="edge" attr.name="weight" attr.type="double"/>\n'
    yield '<graph edgedefault="undirected">\n'
    for node, node_id in enumerate(ids):
        data = (f'<data key="d{key}">{text}</data>' for key, text in _known(columns, node))
        yield f'<node id="{node_id}">{"".join(data)}</node>\n'
    for source, target, weight in _edges(graph):
        end = f'><data key="weight">{weight}</data></edge>' if graph.weighted else "/>"
        yield f'<edge source="{ids[source]}" target="{ids[target]}"{end}\n'
    yield "</graph>\n</graphml>\n"


def gexf_lines(graph: Graph, columns: Columns) -> Iterator[str]:
    ids, columns = _node_ids(graph), columns | _exact_labels(graph)
    # 1.2draft is the version that Gephi, Cytoscape's importer and networkx have in common.
    space = "http://www.gexf.net/1.2draft"
    yield _PROLOGUE + f'<gexf xmlns="{space}" xmlns:viz="{space}/viz" version="1.2">\n'
    yield '<graph defaultedgetype="undirected" mode="static">\n<attributes class="node">\n'
    for key, (name, values) in enumerate(columns.items()):
        yield f'<attribute id="{key}" title="{_text(name)}" type="{_type_of(values)}"/>\n'
    yield "</attributes>\n<nodes>\n"
    for node, (node_id, label) in enumerate(zip(ids, graph.labels.texts(), strict=True)):
        data = (f'<attvalue for="{key}" value="{text}"/>' for key, text in _known(columns, node))
        yield f'<node id="{node_id}" label="{_text(label)}"><attvalues>{"".join(data)}</attvalues>'
        if graph.coordinates is not None and np.isfinite(graph.coordinates[node]).all():
            x, y = graph.coordinates[node].tolist()
            yield f'<viz:position x="{x}" y="{y}" z="0"/>'
        yield "</node>\n"
    yield "</nodes>\n<edges>\n"
    for edge, (source, target, weight) in enumerate(_edges(graph)):
        end = f' weight="{weight}"/>' if graph.weighted else "/>"
        yield f'<edge id="{edge}" source="{ids[source]}" target="{ids[target]}"{end}\n'
    yield "</edges>\n</graph>\n</gexf>\n"


def _node_ids(graph: Graph) -> list[str]:
    """The labels, unless two are spelled alike, as 1 and "1" are."""
    texts = list(map(_text, graph.labels.texts()))
    return texts if len(set(texts)) == len(texts) else [f"n{node}" for node in range(len(texts))]


def _exact_labels(graph: Graph) -> Columns:
    """Add a column if a label has characters that XML forbids, or ends that readers trim."""
    texts = graph.labels.texts()
    if any(_NOT_XML.search(text) or text != text.strip() for text in texts):
        return {EXACT_LABEL: [json.dumps(text) for text in texts]}
    return {}


def _edges(graph: Graph) -> Iterator[tuple[int, int, str]]:
    sources, targets, weights = graph.edges()
    for start in range(0, len(sources), _EDGES_AT_ONCE):
        part = slice(start, start + _EDGES_AT_ONCE)
        texts = [""] * len(sources[part])
        if weights is not None:
            # 15 digits hide the rounding that scaling by the largest weight brought in.
            texts = [f"{weight * graph.weight_scale:.15g}" for weight in weights[part].tolist()]
        yield from zip(sources[part].tolist(), targets[part].tolist(), texts, strict=True)


def _known(columns: Columns, node: int) -> Iterator[tuple[int, str]]:
    for key, values in enumerate(columns.values()):
        if values[node] is not None:
            yield key, _text(values[node])


def _type_of(values: list[Any]) -> str:
    kinds = set(map(type, values)) - {type(None)}
    if kinds == {bool}:
        return "boolean"
    if kinds <= {int} and all(abs(value or 0) < 2**63 for value in values):
        return "long"
    return "double" if float in kinds and kinds <= {int, float} else "string"


def _text(value: Any) -> str:
    text = str(value).lower() if isinstance(value, bool) else str(value)
    return escape(_NOT_XML.sub(lambda found: ascii(found[0])[1:-1], text), _ENTITIES)


NETWORK_WRITERS = frozendict({".graphml": graphml_lines, ".gexf": gexf_lines})
