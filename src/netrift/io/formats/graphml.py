"""GraphML, as networkx, igraph, Gephi, Cytoscape and yEd write it."""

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
        elif tag == "edge":
            values = defaults[tag] | element.values
            listing.add_edge(get("source"), get("target"), values, element.line)
            listing.directed |= get("directed") == "true"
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
        elif tag == "NodeLabel":
            _take_drawn_label(element)
    # igraph numbers the nodes itself, and keeps what the user called them in "name".
    if all(node == f"n{place}" for place, node in enumerate(listing.nodes)):
        for node, each in listing.nodes.items():
            if "name" in each:
                listing.nodes[node] = {"label": each["name"], **each}
    return listing.records(choices)


def _take_drawn_label(label: Element) -> None:
    """yEd keeps a node's label deep inside its drawing."""
    node = label.parent
    while node and node.tag != "node":
        node = node.parent
    if node and label.text:
        node.values.setdefault("label", label.text.strip())
