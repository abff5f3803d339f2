"""GML. igraph's reader takes only whole-number ids and drops nested values such as positions."""

import re
from collections.abc import Iterator
from typing import Any

from netrift.io.formats.escapes import without_references
from netrift.io.limits import DEEPEST_NESTING
from netrift.io.listing import Listing
from netrift.io.records import Choices, Records
from netrift.io.source import Source

_ITEM = re.compile(
    r"""(?:\s++|\#[^\n]*+)*+
    (?: (?P<close>\])
      | (?P<key>[^\W\d][\w.-]*+) \s*+
        (?: (?P<open>\[) | "(?P<text>[^"]*+)" | (?P<bare>[^\s\[\]"]++) )
      | (?P<stray>.) | \Z )""",
    re.VERBOSE,
)
_NODE, _EDGE = ["graph", "node"], ["graph", "edge"]
_IDENTIFIERS = {"id", "label", "source", "target"}


def read(source: Source, choices: Choices) -> Records:
    listing, graphs = Listing(source), 0
    for path, values, line in _blocks(source):
        if path == _EDGE:
            listing.add_edge(values.pop("source", None), values.pop("target", None), values, line)
        elif path == _NODE:
            if values.get("isGroup") == 1:  # As yEd marks its boxes.
                listing.groups.add(values.get("id"))
            listing.add_node(values.pop("id", None), values, line)
        elif path == ["graph"]:
            listing.directed, graphs = values.get("directed") in (1, "1"), graphs + 1
            if graphs > 1:
                raise source.error("a second graph begins: keep one in each file", line)
    return listing.records(choices)


def _blocks(source: Source) -> Iterator[tuple[list[str], dict[str, Any], int]]:
    """Yield each bracketed block as it closes: the keys that lead to it, its values, its line."""
    text, line, counted = source.data.decode(), 1, 0
    path: list[str] = []
    blocks: list[tuple[dict[str, Any], int]] = [({}, 1)]
    for item in _ITEM.finditer(text):
        kind, key = item.lastgroup, item["key"]
        if kind == "bare":
            blocks[-1][0][key] = item[kind] if key in _IDENTIFIERS else _number(item[kind])
        elif kind == "text":
            if item[kind]:  # Graphviz writes "" for a value that was never set.
                blocks[-1][0][key] = without_references(item[kind])
        elif kind == "close" and path:
            values, first_line = blocks.pop()
            yield path, values, first_line
            if path.pop() == "graphics" and path[-1:] == ["node"]:
                blocks[-1][0].update({axis: values[axis] for axis in "xy" if axis in values})
        elif kind:
            start = item.start("key" if key else kind)
            line, counted = line + text.count("\n", counted, start), start
            if kind != "open":
                found = text[start : start + 20].partition("\n")[0]
                raise source.error(f"{found!r} is not GML: correct it, or pass --format", line)
            if len(path) == DEEPEST_NESTING:
                raise source.error(f"nesting is past the limit of {DEEPEST_NESTING} levels", line)
            path.append(key)
            blocks.append(({}, line))
    if path:
        raise source.error(
            f"this {path[-1]} is never closed: the file is truncated, so get it again",
            blocks[-1][1],
        )


def _number(text: str) -> int | float | str:
    try:
        return int(text) if text.lstrip("+-").isdecimal() else float(text)
    except ValueError:
        return text
