"""Node-link JSON, as D3, networkx, vis.js, Sigma and Cytoscape write it."""

import json
from typing import Any

from netrift.io.listing import Listing
from netrift.io.records import Choices, Records, usual_name
from netrift.io.source import Source


def read(source: Source, choices: Choices) -> Records:
    document = _parse(source)
    if isinstance(document, list):
        document = {"edges": document}
    if not isinstance(document, dict):
        document = {}
    for wrapper in ("elements", "graph"):
        if isinstance(inner := document.get(wrapper), dict) and "edges" in inner:
            document = inner
    edges = _items(source, document.get("links", document.get("edges")), '"links" or "edges"')
    nodes = _items(source, document.get("nodes", []), '"nodes"')
    listing = Listing(source, directed=document.get("directed") is True)
    for values in edges:
        keys = (usual_name(values, names) for names in (("source", "from"), ("target", "to")))
        first, second = (_identifier(values.pop(key, None)) for key in keys)
        listing.add_edge(first, second, {k: v for k, v in values.items() if v is not None})
    ends = dict.fromkeys(end for edge in listing.edges for end in edge[:2] if end is not None)
    if not nodes:
        nodes = [{"id": end} for end in ends]
    key = next((k for k in ("id", "key", "name", "label") if all(k in n for n in nodes)), "")
    ids = [_identifier(values.get(key)) for values in nodes]
    places = list(map(str, range(len(nodes))))
    # Older D3 files name the nodes, but link them by their places in the list.
    by_place = not ends.keys() <= set(ids) and ends.keys() <= set(places)
    if not key or (by_place and (key != "id" or ends.keys().isdisjoint(ids))):
        nodes = [{"label": name, **values} for name, values in zip(ids, nodes, strict=True)]
        ids, key = list(places), ""
    for node, values in zip(ids, nodes, strict=True):
        listing.add_node(node, {name: value for name, value in values.items() if name != key})
    return listing.records(choices)


def _parse(source: Source) -> Any:
    try:
        return json.loads(source.data)
    except json.JSONDecodeError as error:
        raise source.error(
            f"the JSON is truncated or damaged ({error.msg}): export it again", error.lineno
        ) from None
    except RecursionError, ValueError:
        raise source.error("the JSON is past the limit on nesting or on digits") from None


def _items(source: Source, items: Any, what: str) -> list[dict[str, Any]]:
    """Return each item's values, wherever its dialect keeps them."""
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise source.error(f"expected a list of objects under {what}, as in node-link JSON")
    for item in items:
        for wrapper in ("data", "attributes", "position"):
            if isinstance(item.get(wrapper), dict):
                item.update(item.pop(wrapper) | item)
    return items


def _identifier(value: Any) -> str | None:
    if isinstance(value, dict):  # D3 swaps an end's id for the node itself.
        value = value.get("id", value.get("name"))
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    return None if value is None else str(value).strip()
