"""GraphML, as networkx, igraph, Gephi, Cytoscape and yEd write it."""

from contextlib import suppress
from typing import Any

from netrift.io.formats.xml import Element, closed_elements, typed
from netrift.io.listing import Listing
from netrift.io.records import Choices, Records
from netrift.io.source import Source


def read(source: Source, choices: Choices) -> Records:
    listing, graphs = Listing(source), 0
    keys: dict[str | None, tuple[str, str | None]] = {}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    for element in closed_elements(source, "graphml"):
        tag, get, parent = element.tag, element.attributes.get, element.parent
        if parent is None:
            break
        if tag == "data" and (text := element.text.strip()):
            name, kind = keys.get(get("key"), (get("key", ""), None))
            parent.values[name] = typed(text, kind)
        elif tag == "node":
            listing.add_node(get("id"), defaults[tag] | element.values, element.line)
            if get("yfiles.foldertype"):
                listing.groups.add(get("id"))
            if parent.parent and parent.parent.tag == "node":
                listing.groups.add(parent.parent.attributes.get("id"))
        elif tag == "edge":
            values = defaults[tag] | element.values
            listing.add_edge(get("source"), get("target"), values, element.line)
            listing.directed |= get("directed") in ("true", "1")
        elif tag == "default":
            parent.values[tag] = element.text.strip()
        elif tag == "key":
            name, kind = keys[get("id")] = get("attr.name") or get("id", ""), get("attr.type")
            for owner, values in defaults.items():
                if element.values.get("default") and get("for", "all") in (owner, "all"):
                    values[name] = typed(element.values["default"], kind)
        elif tag == "graph":
            listing.directed |= get("edgedefault") == "directed"
            graphs += parent.tag == "graphml"
            if graphs > 1:
                raise source.error("a second graph begins: keep one in each file", element.line)
        elif tag == "hyperedge":
            raise source.error("hyperedges are not read: list them as pairs", element.line)
        elif tag in ("NodeLabel", "Geometry"):
            _take_from_drawing(element)
    # igraph numbers the nodes itself, and keeps what the user called them in "name".
    if all(node == f"n{place}" for place, node in enumerate(listing.nodes)):
        for node, each in listing.nodes.items():
            if "name" in each:
                listing.nodes[node] = {"label": each["name"], **each}
    return listing.records(choices)


def _take_from_drawing(part: Element) -> None:
    """yEd keeps a node's label and position deep inside its drawing."""
    if not (node := part.inside("node")):
        return
    if part.tag == "NodeLabel" and part.text:
        node.values.setdefault("label", part.text.strip())
    elif part.tag == "Geometry":
        with suppress(ValueError):
            left, top, width, height = (
                float(part.attributes.get(name, 0)) for name in ("x", "y", "width", "height")
            )
            node.values.setdefault("x", left + width / 2)
            node.values.setdefault("y", -(top + height / 2))  # yEd's y grows downward.
