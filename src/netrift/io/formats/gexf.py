"""GEXF of every version. A dynamic network is read with all the edges that it ever has."""

from typing import Any

from netrift.io.formats.xml import closed_elements, typed
from netrift.io.listing import Listing
from netrift.io.records import Choices, Records
from netrift.io.source import Source


def read(source: Source, choices: Choices) -> Records:
    listing = Listing(source)
    declared: dict[tuple[str, str | None], tuple[str, str | None]] = {}
    defaults: dict[str, dict[str, Any]] = {"node": {}, "edge": {}}
    for element in closed_elements(source, "gexf"):
        tag, get, parent = element.tag, element.attributes.get, element.parent
        if parent is None:
            break
        if tag == "attvalue" and (owner := parent.parent):
            key = get("for") or get("id", "")
            name, kind = declared.get((owner.tag, key), (key, None))
            owner.values[name] = typed(get("value", ""), kind)
        elif tag == "position":
            parent.values.update({axis: typed(get(axis, ""), "float") for axis in "xy"})
        elif tag == "node":
            label = {"label": get("label")} if get("label") else {}
            listing.add_node(get("id"), defaults[tag] | element.values | label, element.line)
        elif tag == "edge":
            weight = {"weight": get("weight")} if get("weight") else {}
            values = defaults[tag] | weight | element.values
            listing.add_edge(get("source"), get("target"), values, element.line)
            listing.directed |= get("type") == "directed"
        elif tag == "default":
            parent.values[tag] = element.text.strip()
        elif tag == "attribute":
            group, name = parent.attributes.get("class", "node"), get("title") or get("id", "")
            declared[group, get("id")] = name, get("type")
            if element.values.get("default") and group in defaults:
                defaults[group][name] = typed(element.values["default"], get("type"))
        elif tag == "graph":
            listing.directed |= get("defaultedgetype") == "directed"
    return listing.records(choices)
