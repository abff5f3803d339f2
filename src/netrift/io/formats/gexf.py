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
    default_type, mutual, dynamic = None, [], False
    for element in closed_elements(source, "gexf"):
        tag, get, parent = element.tag, element.attributes.get, element.parent
        if parent is None:
            break
        if tag == "attvalue" and (owner := parent.parent):
            key = get("for") or get("id", "")
            name, kind = declared.get((owner.tag, key), (key, None))
            value = typed(get("value", ""), kind)
            if owner.tag == "edge" and name in owner.values:
                # An edge's value comes again for each interval of time. A list holds them all.
                if not isinstance(owner.values[name], list):
                    owner.values[name], dynamic = [owner.values[name]], True
                owner.values[name].append(value)
            else:
                owner.values[name] = value
        elif tag == "position":
            parent.values.update({axis: typed(get(axis, ""), "float") for axis in "xy"})
        elif tag == "node":
            label = {"label": get("label")} if get("label") else {}
            listing.add_node(get("id"), defaults[tag] | element.values | label, element.line)
            if parent.parent and parent.parent.tag == "node":
                listing.groups.add(parent.parent.attributes.get("id"))
            elif get("pid", "0") != "0":  # Early Gephi wrote 0 for no parent.
                listing.groups.add(get("pid"))
        elif tag == "edge":
            weight = {"weight": get("weight")} if get("weight") else {}
            values = defaults[tag] | weight | element.values
            listing.add_edge(get("source"), get("target"), values, element.line)
            if default_type is None:
                graph = element.inside("graph") or parent
                default_type = graph.attributes.get("defaultedgetype", "undirected")
            direction = get("type", default_type)
            listing.directed |= direction == "directed"
            if direction == "mutual":
                mutual.append((get("target"), get("source"), values, element.line))
        elif tag == "default":
            parent.values[tag] = element.text.strip()
        elif tag == "attribute":
            group, name = parent.attributes.get("class", "node"), get("title") or get("id", "")
            if group == "edge" and "weight" in (get("id"), name.lower()):
                name = "weight"  # The same value as an edge's own weight="...".
            declared[group, get("id")] = name, get("type")
            if element.values.get("default") and group in defaults:
                defaults[group][name] = typed(element.values["default"], get("type"))
    if listing.directed:
        listing.edges += mutual  # Among one-way edges, a mutual one stands for one each way.
    if dynamic:
        _repeat_for_intervals(listing, choices)
    return listing.records(choices)


def _repeat_for_intervals(listing: Listing, choices: Choices) -> None:
    """List an edge once for each weight that it has had, so that they add up as repeats do."""
    weight, edges = listing.weight_name(choices), listing.edges
    listing.edges = []
    for source, target, values, line in edges:
        if isinstance(values.get(weight), list):
            listing.edges += [(source, target, {weight: each}, line) for each in values[weight]]
        else:
            listing.add_edge(source, target, values, line)
