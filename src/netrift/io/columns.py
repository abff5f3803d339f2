"""Which columns of a table hold an edge's ends."""

import re
from collections.abc import Sequence
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io.records import WEIGHT_NAMES, Choices, named, plain_name

_ROLES = (
    ("source", "target"),
    ("from", "to"),
    ("src", "dst"),
    ("src", "dest"),
    ("src", "tgt"),
    ("source", "destination"),
    ("source", "dest"),
    ("origin", "destination"),
    ("origin", "dest"),
    ("sender", "receiver"),
    ("sender", "recipient"),
    ("ego", "alter"),
    ("bait", "prey"),
)
_NODE = "node|vertex|id|name|preferredname|protein|gene|interactor|officialsymbolinteractor|user"
_ROLE_EXTRAS = ("", "id", "node", "nodeid", "nid", "name", "label")
_FIRST_OF_TWO = re.compile(rf"({_NODE}|person|actor|author|character|member)(id)?([1a])")
_ROW_NUMBERS = ("", "id", "index", "row", "edge", "edgeid", "unnamed0")


def usual_ends(names: Sequence[Any]) -> tuple[int, int] | None:
    """Return the places of two columns with names such as Source and Target, or node1 and node2."""
    plain = list(map(plain_name, names))
    pairs = [
        pair
        for extra in _ROLE_EXTRAS
        for first, second in _ROLES
        for pair in ((first + extra, second + extra), (extra + first, extra + second))
    ]
    pairs += [
        (name, name[:-1] + chr(ord(name[-1]) + 1))
        for name in plain
        if _FIRST_OF_TWO.fullmatch(name)
    ]
    found = next((pair for pair in pairs if pair[0] in plain and pair[1] in plain), None)
    return found and (plain.index(found[0]), plain.index(found[1]))


def is_numbering(names: Sequence[str]) -> bool:
    """Return whether these are the names that pandas gives to two or three unnamed columns."""
    return list(names) in (["0", "1"], ["0", "1", "2"])


def is_position(option: object) -> bool:
    return re.fullmatch("[0-9]{1,6}", str(option)) is not None


def column_of(names: Sequence[Any], wanted: object, where: str) -> int:
    """Return the place of the column that an option names, or numbers from 1."""
    if wanted not in names and is_position(wanted) and 1 <= int(str(wanted)) <= len(names):
        return int(str(wanted)) - 1
    return names.index(named(names, wanted, where))


def weight_column(names: Sequence[Any], choices: Choices, where: str) -> int | None:
    if choices.weight is not None:
        return column_of(names, choices.weight, f"{where}: --weight")
    name = choices.weight_among(names, where)
    return None if name is None else names.index(name)


def end_columns(
    names: Sequence[Any], sample: Sequence[Sequence[Any]], choices: Choices, where: str
) -> tuple[int, int]:
    """Return the ends' places: as given, else by name, else where they can hardly be elsewhere."""
    source, target = (
        None if wanted is None else column_of(names, wanted, f"{where}: {option}")
        for option, wanted in (("--source", choices.source), ("--target", choices.target))
    )
    weight = weight_column(names, choices, where)
    if source is None or target is None:
        usual = usual_ends(names) or _evident_ends(names, sample, weight) or ()
        others = [place for place in usual if place not in (source, target)]
        if len(others) != (source, target).count(None):
            raise NetriftError(
                f"{where}: cannot tell which of the columns {list_some(list(map(str, names)))} "
                "hold the two nodes: name them with --source and --target"
            )
        source, target = (others.pop(0) if end is None else end for end in (source, target))
    if source == target or (choices.weight is not None and weight in (source, target)):
        raise NetriftError(f"{where}: --source, --target and --weight must be different columns")
    for place in (source, target, weight):
        if place is not None and names[place] and names.count(names[place]) > 1:
            raise NetriftError(f"{where}: two columns are called {names[place]!r}: rename one")
    return source, target


def columns_meet(sample: Sequence[Sequence[Any]], first: int = 0, second: int = 1) -> bool:
    """Return whether two columns share a value, as the two ends of edges nearly always do."""
    rows = [row for row in sample if len(row) > max(first, second)]
    return not {str(row[first]) for row in rows}.isdisjoint(str(row[second]) for row in rows)


def _evident_ends(
    names: Sequence[Any], sample: Sequence[Sequence[Any]], weight: int | None
) -> list[int] | None:
    places = [
        place
        for place, name in enumerate(names)
        if place != weight and plain_name(name) not in WEIGHT_NAMES
    ]
    if len(places) > 2 and plain_name(names[places[0]]) in _ROW_NUMBERS:
        # An id column could be the first node, unless the next two are clearly the pair.
        return places[1:3] if not names[0] or not columns_meet(sample, *places[:2]) else None
    evident = len(places) == 2 or (len(places) > 2 and columns_meet(sample, *places[:2]))
    return places[:2] if evident else None
