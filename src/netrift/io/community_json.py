"""Communities as JSON: lists of members, or a community for each node."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.labels import Labels
from netrift.io.node_files import (
    COMMUNITY_COLUMNS,
    NODE_COLUMNS,
    Assignments,
    json_label,
    names_each_node_once,
    names_every_node,
)
from netrift.io.records import usual_name
from netrift.io.source import Source

_START = re.compile(rb'\s*(\{\s*["}]|\[\s*[\[\]{])')
# Where a larger document keeps them: netrift's own under "membership", CDlib's "communities".
_WRAPPERS = ("membership", "communities", "clusters", "groups", "modules", "partition")
_NODE_KEYS = ("node", "id", *sorted(NODE_COLUMNS))
_MEMBER_KEYS = ("members", "nodes")


def read_community_json(labels: Labels, source: Source) -> Assignments | None:
    """Return the nodes and communities of a JSON file, or None if the file is not JSON."""
    if (document := _parse(source)) is None:
        return None
    match _unwrapped(document):
        case list(groups) if _all(list, groups):
            return _members(labels, enumerate(groups))
        case dict(lists) if _all(list, lists.values()) and not _is_columns(lists):
            return _groups_or_nodes(labels, lists)
        case dict(names) if _all(str | int | float | None, names.values()):
            return _pairs(labels, names.items())
        case list(records) if _all(dict, records):
            if (found := _records(labels, records)) is not None:
                return found
    raise source.error(
        'expected lists of members, as in [["a", "b"], ["c"]] or {"x": ["a", "b"], "y": ["c"]}, '
        'or a community for each node, as in {"a": 1, "b": 1, "c": 2}'
    )


def _parse(source: Source) -> Any:
    def without_repeats(items: list[tuple[str, Any]]) -> dict[str, Any]:
        if len(found := dict(items)) < len(items):
            [(key, _)] = Counter(key for key, _ in items).most_common(1)
            raise source.error(f"the key {key!r} is given twice: give it once")
        return found

    if not source.data.lstrip().startswith((b"[", b"{")):
        return None
    try:
        return source.as_json(object_pairs_hook=without_repeats)
    except NetriftError as error:
        if error.__cause__ and source.suffix != ".json" and not _START.match(source.data):
            return None  # A syntax error: this is a table whose first label starts with a bracket.
        raise


def _unwrapped(document: Any) -> Any:
    if not isinstance(document, dict) or _is_columns(document):
        return document
    for name in _WRAPPERS:
        inner = document.get(name)
        if isinstance(inner, dict) or (isinstance(inner, list) and _all(list | dict, inner)):
            return inner
    return document


def _is_columns(document: dict[str, Any]) -> bool:
    """Return whether this is a table saved by column, whose keys are neither nodes nor groups."""
    keys = (usual_name(document, names) for names in (_NODE_KEYS, COMMUNITY_COLUMNS))
    return all(isinstance(document.get(key), list | dict) for key in keys)


def _groups_or_nodes(labels: Labels, lists: dict[str, list[Any]]) -> Assignments:
    """`{"1": [2]}` may list a group's members, or a node's groups. The graph settles which."""
    groups = _members(labels, lists.items())
    keys = [json_label(labels, key) for key in lists]
    if names_each_node_once(labels, groups[0]) or not names_every_node(labels, keys):
        return groups
    return _pairs(labels, ((node, name) for node, names in lists.items() for name in names))


def _records(labels: Labels, records: list[dict[str, Any]]) -> Assignments | None:
    """Read an object for each group, with its members, or else one for each node."""
    members, node, community = (
        usual_name(records[0], names) for names in (_MEMBER_KEYS, _NODE_KEYS, COMMUNITY_COLUMNS)
    )
    if _all(list, (record.get(members) for record in records)):
        key = community or node
        named = [(each.get(key, at), each[members]) for at, each in enumerate(records)]
        return _members(labels, named) if _all(str | int, (name for name, _ in named)) else None
    pairs = [(record.get(node), record.get(community)) for record in records]
    plain = _all(str | int | float | None, (name for _, name in pairs))
    return _pairs(labels, pairs) if node and community and plain else None


def _members(labels: Labels, groups: Iterable[tuple[Any, list[Any]]]) -> Assignments:
    pairs = [(node, name) for name, members in groups for node in members]
    return [json_label(labels, node) for node, _ in pairs], [name for _, name in pairs]


def _pairs(labels: Labels, pairs: Iterable[tuple[Any, Any]]) -> Assignments:
    nodes, names = [], []
    for node, name in pairs:
        nodes.append(json_label(labels, node))
        missing = name in (None, "") or name != name  # Only NaN differs from itself.
        names.append(None if missing else str(name))
    return nodes, names


def _all(kind: Any, values: Iterable[Any]) -> bool:
    return all(isinstance(value, kind) for value in values)
