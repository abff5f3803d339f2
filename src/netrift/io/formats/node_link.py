"""Node-link JSON, as D3, networkx, vis.js, Sigma, graphology and Cytoscape write it."""

from typing import Any

from netrift.io.formats.escapes import composed
from netrift.io.listing import Listing
from netrift.io.records import Choices, Records, usual_name
from netrift.io.source import Source

type Item = dict[str, Any]

_END_KEYS = (("source", "target"), ("from", "to"))
_ID_KEYS = ("id", "key")
_NAME_KEYS = ("name", "label")


def read(source: Source, choices: Choices) -> Records:
    document = _unwrapped(source.as_json(object_hook=_composed if b"\\u" in source.data else None))
    edges = _items(source, _edges_in(document), '"links" or "edges"')
    nodes = _items(source, document.get("nodes", []), '"nodes"')
    # A node's own id or key outranks one that is merely among its attributes.
    key = _shared_key(nodes, _ID_KEYS)
    nodes, edges = list(map(_flattened, nodes)), list(map(_flattened, edges))
    listing = Listing(source, directed=_is_directed(document, edges))
    ends_are_numbers = True
    for values in edges:
        first, second = _take_ends(values)
        ends_are_numbers &= isinstance(first, int | float) and isinstance(second, int | float)
        present = {name: value for name, value in values.items() if value is not None}
        listing.add_edge(_identifier(first), _identifier(second), present)
    ends = dict.fromkeys(end for edge in listing.edges for end in edge[:2] if end is not None)
    if not nodes:
        for end in ends:
            listing.add_node(end, {})
        return listing.records(choices)
    key = key or _shared_key(nodes, _ID_KEYS + _NAME_KEYS)
    ids = [_identifier(values.get(key)) for values in nodes]
    if not key or _links_by_place(source, nodes, key, set(ends), ends_are_numbers):
        nodes = [{"label": name, **values} for name, values in zip(ids, nodes, strict=True)]
        ids, key = [str(place) for place in range(len(nodes))], ""
    for node, values in zip(ids, nodes, strict=True):
        listing.add_node(node, {name: value for name, value in values.items() if name != key})
    if "elements" in document:  # Cytoscape draws a box around the nodes that share a parent.
        listing.groups.update(_identifier(values.get("parent")) for values in nodes)
    return listing.records(choices)


def _composed(item: Item) -> Item:
    return {
        composed(key): composed(value) if isinstance(value, str) else value
        for key, value in item.items()
    }


def _unwrapped(document: Any) -> Item:
    """Bring the lists of nodes and edges to the top, beside what the file says of the graph."""
    if isinstance(document, list):
        document = {"elements" if any(map(_is_cytoscape_node, document)) else "edges": document}
    if not isinstance(document, dict):
        return {}
    for wrapper in ("elements", "graph"):
        inner = document.get(wrapper)
        if wrapper == "elements" and isinstance(inner, list):
            inner = {
                "nodes": [item for item in inner if _is_cytoscape_node(item)],
                "edges": [item for item in inner if not _is_cytoscape_node(item)],
            }
        # In networkx's files "graph" holds the graph's attributes, whatever they are called.
        if isinstance(inner, dict) and _edges_in(document) is None:
            document = document | inner
    return dict(document)


def _edges_in(document: Item) -> list[Any] | None:
    lists = [document[key] for key in ("links", "edges") if isinstance(document.get(key), list)]
    return next(filter(None, lists), []) if lists else None


def _is_cytoscape_node(item: Any) -> bool:
    if not isinstance(item, dict) or not isinstance(item.get("data"), dict):
        return False
    if "group" in item:
        return bool(item["group"] == "nodes")
    keys = item.keys() | item["data"].keys()
    return "id" in item["data"] and not any(keys.issuperset(pair) for pair in _END_KEYS)


def _items(source: Source, items: Any, what: str) -> list[Item]:
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise source.error(f"expected a list of objects under {what}, as in node-link JSON")
    return items


def _flattened(item: Item) -> Item:
    """Return an item's values, wherever its dialect keeps them."""
    for wrapper in ("data", "attributes", "metadata", "position"):
        if isinstance(item.get(wrapper), dict):
            item.update(item.pop(wrapper) | item)
    return item


def _shared_key(nodes: list[Item], keys: tuple[str, ...]) -> str:
    return next((key for key in keys if all(key in node for node in nodes)), "")


def _is_directed(document: Item, edges: list[Item]) -> bool:
    options = document.get("options")
    kind = options.get("type") if isinstance(options, dict) else None
    if kind in ("directed", "mixed"):  # graphology marks the edges that have no direction.
        return not all(edge.get("undirected") for edge in edges)
    return document.get("directed") in (True, "true") or any(
        edge.get("directed") is True or edge.get("arrows") for edge in edges
    )


def _take_ends(edge: Item) -> tuple[Any, Any]:
    """Only a whole pair of keys counts: beside "from" and "to", "source" is a citation."""
    for pair in _END_KEYS:
        exact = pair[0] in edge and pair[1] in edge
        first, second = pair if exact else (usual_name(edge, [name]) for name in pair)
        if first and second:
            return edge.pop(first), edge.pop(second)
    return None, None


def _links_by_place(
    source: Source, nodes: list[Item], key: str, ends: set[Any], ends_are_numbers: bool
) -> bool:
    """Return whether links give their ends' places in the list of nodes, as in older D3 files."""
    ids = [_identifier(node[key]) for node in nodes]
    places = list(map(str, range(len(nodes))))
    if ids == places or not ends <= set(places):
        return False
    if not ends <= set(ids):
        return key not in _ID_KEYS or ends.isdisjoint(ids)
    # The ends fit either way, so only their type can tell.
    same_type = ends_are_numbers != all(isinstance(node[key], str) for node in nodes)
    if not ends_are_numbers or (key in _ID_KEYS and same_type):
        return False
    if key in _NAME_KEYS and not same_type:
        return True
    raise source.error(
        f'the links may give each node\'s "{key}" or its place in the list: give each node an '
        '"id" that is written just as the links write it'
    )


def _identifier(value: Any) -> str | None:
    if isinstance(value, dict):  # D3 swaps an end's id for the node itself.
        value = next((value[key] for key in (*_ID_KEYS, *_NAME_KEYS) if key in value), None)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else str(value).strip()
