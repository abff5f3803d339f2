"""Which columns of a table hold an edge's ends. Files and data frames follow the same rules.

The evidence is names that form a pair, values that are drawn from one set, and that an id column
never repeats. Where it is not clear, the table is refused with the likeliest columns.
"""

import re
import shlex
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from netrift.errors import NetriftError
from netrift.io.column_names import (
    EDGE_IDS,
    NODE_IDS,
    Pair,
    is_measure,
    names_nodes,
    node_pairs,
    paired_columns,
)
from netrift.io.column_values import Column, Rows, are_one_set, columns_of, shared_values
from netrift.io.records import WEIGHT_NAMES, Choices, named, plain_name

SAMPLE_ROWS = 2000
_MOST_COMPARED = 40  # Columns. Every pair of them is compared.
_SHOWN_ROWS, _SHOWN_CHARACTERS = 3, 70
_NODE_ATTRIBUTES = re.compile("label|name|title|community|cluster|group|class|type|category")


@dataclass(frozen=True)
class Table:
    where: str
    names: Sequence[Any]  # Without a header, "1", "2" and so on.
    has_header: bool
    head: Rows  # The first rows.
    sample: Callable[[], Rows]  # Rows from all over, since a sorted table's first ones mislead.

    def called(self, place: int) -> str | int:
        """Return a column's name, or else its number from 1."""
        return str(self.names[place]) if self.has_header and self.names[place] != "" else place + 1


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
    # STRING's web service gives the combined score this plainer name.
    if name is None and not choices.unweighted and {"stringId_A", "score"} <= set(names):
        name = "score"
    return None if name is None else names.index(name)


def is_directed(table: Table) -> bool:
    """Gephi gives each edge's direction in a column called Type."""
    places = [at for at, name in enumerate(table.names) if plain_name(name) == "type"]
    return any("Directed" in column.values for column in columns_of(table.head, places).values())


def end_columns(table: Table, choices: Choices) -> Pair:
    """Return the places of the ends: as the options give them, or else as the evidence does."""
    names, where = table.names, table.where
    source, target = (
        None if wanted is None else column_of(names, wanted, f"{where}: {option}")
        for option, wanted in (("--source", choices.source), ("--target", choices.target))
    )
    weight = weight_column(names, choices, where)
    if source is None or target is None:
        others = [at for at in _evident_ends(table, weight) if at not in (source, target)]
        if len(others) != (source, target).count(None):
            raise NetriftError(f"{where}: give both --source and --target")
        source, target = (others.pop(0) if end is None else end for end in (source, target))
    if source == target or (choices.weight is not None and weight in (source, target)):
        raise NetriftError(f"{where}: --source, --target and --weight must be different columns")
    for place in (source, target, weight):
        if place is not None and names[place] and names.count(names[place]) > 1:
            raise NetriftError(f"{where}: two columns are called {names[place]!r}: rename one")
    return source, target


def _evident_ends(table: Table, weight: int | None) -> Pair:
    names = table.names
    places = [
        place
        for place, name in enumerate(names[:_MOST_COMPARED])
        if place != weight and plain_name(name) not in WEIGHT_NAMES
    ]
    if table.has_header and (pairs := node_pairs(names)):
        return _finest(table, pairs)
    if len(places) > 2 and EDGE_IDS.fullmatch(plain_name(names[places[0]])):
        places = places[columns_of(table.head, places[:1])[places[0]].never_repeats :]
    if len(places) < 2:
        raise unclear(table, None)
    if len(places) > 2:
        return _ends_by_values(table, places)
    if table.has_header and _lists_nodes(table, *places):
        raise _node_table(table, places[0])
    return places[0], places[1]


def _finest(table: Table, pairs: list[Pair]) -> Pair:
    """Of pairs such as zone ids and bus ids, return the first that tells most nodes apart."""
    columns = columns_of(table.head, {0, 1}.union(*pairs))
    first, second = max(pairs, key=lambda at: len(columns[at[0]].values | columns[at[1]].values))
    dated = columns[first].has_dates and columns[second].has_dates
    if table.head and dated and min(first, second) > 1 and not columns[0].is_numeric:
        raise unclear(table, (0, 1))  # As in: person, friend, from, to.
    return first, second


def _ends_by_values(table: Table, places: list[int]) -> Pair:
    first, second, third = places[:3]
    leading = (first, second)
    head = columns_of(table.head, places[:3])
    numbered = head[first].counts_up and not head[second].counts_up
    if not table.has_header and not numbered and _is_plain_edge_list(*head.values()):
        return leading

    columns = columns_of(table.sample(), places)
    usable = [at for at in places if not is_measure(table.names[at])]
    shared = {
        pair: shared_values(columns[pair[0]], columns[pair[1]])
        for pair in combinations(usable, 2)
        if pair == leading or _may_be_ends(table, columns, *pair)
    }
    in_leading = shared.pop(leading, 0)
    if numbered and columns[first].never_repeats and (second, third) in shared:
        in_leading = 0  # Row numbers and node numbers cannot help but meet.
    # Only a pair that shares clearly more counts against the first two columns.
    rivals = [pair for pair, count in shared.items() if count > 2 * in_leading]
    rivals.sort(key=lambda pair: -shared[pair])
    if not rivals and (in_leading or not table.has_header):
        return leading
    if not table.has_header:
        raise unclear(table, rivals[0])
    return _ends_by_names_and_values(table, columns, rivals)


def _may_be_ends(table: Table, columns: dict[int, Column], one: int, other: int) -> bool:
    # Any count overlaps numbered nodes, so numbers must also be side by side or be named as nodes.
    related = other == one + 1 or all(names_nodes(table.names[at]) for at in (one, other))
    return (related or not columns[one].is_numeric) and are_one_set(columns[one], columns[other])


def _is_plain_edge_list(first: Column, second: Column, third: Column) -> bool:
    """Return whether the first rows already show two nodes, and after them something else."""
    return third.has_fractions or 0 < shared_values(first, second) >= shared_values(second, third)


def _ends_by_names_and_values(table: Table, columns: dict[int, Column], rivals: list[Pair]) -> Pair:
    """Choose the ends of a table with a header, whose first two columns share few values."""
    first, second, third, *_ = columns
    paired = [
        (one, other)
        for one, other in paired_columns(table.names)
        if {one, other} <= set(columns)
        and not columns[one].has_fractions
        and (shared_values(columns[one], columns[other]) or {one, other} == {first, second})
    ]
    if len(paired) == 1 or (paired and paired[0] == (first, second)):
        return paired[0]
    has_id = columns[first].never_repeats
    if len(rivals) == 1 and not paired:
        # Two columns of numbers may as well be wins and losses, so they need more to go on.
        after_id = has_id and plain_name(table.names[first]) == "id" and (second, third) in rivals
        apart = not shared_values(columns[first], columns[second])
        if not columns[rivals[0][0]].is_numeric or (after_id and apart):
            return rivals[0]
    if paired or rivals:
        raise unclear(table, (paired or rivals)[0])
    if has_id and len(table.head) > 2:
        raise _node_table(table, first)
    raise unclear(table, None)


def _lists_nodes(table: Table, first: int, second: int) -> bool:
    """Return whether two columns are a node and something about it, such as id and label."""
    if not NODE_IDS.fullmatch(plain_name(table.names[first])) or len(table.head) < 3:
        return False
    ids, other = columns_of(table.sample(), (first, second)).values()
    name = table.names[second]
    about = _NODE_ATTRIBUTES.fullmatch(plain_name(name)) or is_measure(name) or other.has_fractions
    apart = other.never_repeats and not shared_values(ids, other)
    return ids.never_repeats and bool(about or apart)


def check_for_placeholder(table: Table, ends: Pair, labels: Sequence[Any]) -> None:
    """BioGRID writes - for a gene with no symbol. As a node, that would join them all."""
    others = [pair for pair in paired_columns(table.names) if pair != ends]
    ids = [pair for pair in others if "id" in str(table.names[pair[0]]).lower().split()]
    if ids and "-" in labels:
        raise NetriftError(
            f"{table.where}: some rows have only '-' for {table.called(ends[0])!r} or its "
            f"partner: pass {_options(table, ids[0])}"
        )


def _options(table: Table, ends: Pair) -> str:
    source, target = (shlex.quote(str(table.called(place))) for place in ends)
    return f"--source {source} --target {target}"


def unclear(table: Table, likeliest: Pair | None) -> NetriftError:
    remedy = "pass --source and --target, each with a column's name or its number from 1"
    if likeliest is not None:
        remedy = f"pass {_options(table, likeliest)} for the likeliest, or the two you mean"
    return NetriftError(
        f"{table.where}: cannot tell which columns hold an edge's two nodes in "
        f"{_first_rows(table)}: {remedy}"
    )


def _node_table(table: Table, ids: int) -> NetriftError:
    return NetriftError(
        f"{table.where}: this looks like a table of nodes, since column {table.called(ids)!r} "
        f"never repeats and no two columns pair up in {_first_rows(table)}: give the table of "
        "edges as the network, and this one as --nodes (if its rows are edges, name their "
        "columns with --source and --target)"
    )


def _first_rows(table: Table) -> str:
    rows = [table.names] * table.has_header + list(table.head[:_SHOWN_ROWS])
    texts = (", ".join(map(str, row)) for row in rows[:_SHOWN_ROWS])
    cut = (t if len(t) <= _SHOWN_CHARACTERS else t[:_SHOWN_CHARACTERS] + "..." for t in texts)
    return " / ".join(map(repr, cut))
