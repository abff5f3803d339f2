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
    is_stacked,
    names_nodes,
    node_pairs,
    paired_columns,
)
from netrift.io.column_values import Column, Rows, are_one_set, columns_of, shared_values
from netrift.io.records import WEIGHT_NAMES, Choices, named, plain_name

SAMPLE_ROWS = 2000
_MOST_COMPARED = 40  # Columns. Every pair of them is compared.
_SHOWN_ROWS, _SHOWN_CHARACTERS = 3, 70
_PARENTS = re.compile("parent|manager|supervisor|boss|reportsto")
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
    # pandas calls a column of counts or stacked values 0.
    if name is None and not choices.unweighted and is_stacked(names):
        name = names[2]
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
        return _checked(table, pairs[0])
    if len(places) > 2 and EDGE_IDS.fullmatch(plain_name(names[places[0]])):
        places = places[columns_of(table.head, places[:1])[places[0]].never_repeats :]
    if len(places) < 2:
        raise unclear(table, None)
    if len(places) > 2:
        return _ends_by_values(table, places)
    if table.has_header and _lists_nodes(table, *places):
        raise _node_table(table, places[0])
    return places[0], places[1]


def _checked(table: Table, pair: Pair) -> Pair:
    """Return a named pair, unless the first two columns look more like the nodes.

    "From" and "to" can be years, and "source" a database.
    """
    if sorted(pair) != [0, 1] and table.head:
        columns = columns_of(table.head, {0, 1, *pair})
        one, other = columns[pair[0]], columns[pair[1]]
        dated = one.has_dates and other.has_dates and shared_values(columns[0], columns[1])
        apart = not shared_values(one, other) and not columns[0].is_numeric
        if dated or (apart and are_one_set(columns[0], columns[1])):
            raise unclear(table, (0, 1))
    return pair


def _ends_by_values(table: Table, places: list[int]) -> Pair:
    first, second, third = places[:3]
    leading = (first, second)
    head = columns_of(table.head, places[:3])
    has_ids = head[first].never_repeats
    if not table.has_header and not has_ids and _is_plain_edge_list(*head.values()):
        return leading

    columns = columns_of(table.sample(), places)
    has_ids &= columns[first].never_repeats
    dated = (at for at in places if columns[at].has_dates and not columns[at].is_numeric)
    usable = sorted({at for at in places if not is_measure(table.names[at])} - set(dated))
    shared = {
        pair: shared_values(columns[pair[0]], columns[pair[1]])
        for pair in combinations(usable, 2)
        if pair == leading or _may_be_ends(table, columns, *pair)
    }
    in_leading = shared.pop(leading, 0)
    numbered = head[first].counts_up or columns[first].is_numbering
    pair_follows = (second, third) in shared and not columns[second].never_repeats
    if has_ids and ((numbered and pair_follows) or _is_called_id(table, columns, first, second)):
        in_leading = 0  # Ids cannot help but meet other whole numbers, so that is no evidence.
    # Only a pair that shares clearly more counts against the first two columns.
    rivals = [pair for pair, count in shared.items() if count > 2 * in_leading]
    rivals.sort(key=lambda pair: -shared[pair])
    if table.has_header:
        clear = in_leading and not rivals
        return leading if clear else _ends_by_names_and_values(table, columns, rivals)
    if rivals:
        raise unclear(
            table, rivals[0], or_leading=rivals[0][0] != first and columns[third].is_numeric
        )
    if not in_leading and _may_be_verb(columns[second], columns[third]):
        raise unclear(table, None)
    return leading


def _is_called_id(table: Table, columns: dict[int, Column], first: int, second: int) -> bool:
    """Return whether the first column is named as an id, and the second not as its parent."""
    name = table.names[first]
    called_id = NODE_IDS.fullmatch(plain_name(name)) or names_nodes(name)
    is_tree = _PARENTS.search(plain_name(table.names[second]))
    enough_rows = len(table.head) > len(columns)
    return bool(called_id and not is_tree and columns[first].is_numeric and enough_rows)


def _may_be_verb(second: Column, third: Column) -> bool:
    """Without shared values, "gene, activates, gene" looks just like "actor, film, role"."""
    worded = not second.is_numeric and not third.is_numeric
    return worded and not second.never_repeats and len(second.values) <= len(third.values)


def _may_be_ends(table: Table, columns: dict[int, Column], one: int, other: int) -> bool:
    # Any count overlaps numbered nodes, so numbers must also be side by side or be named as nodes.
    related = other == one + 1 or all(names_nodes(table.names[at]) for at in (one, other))
    # Multilayer lists have a node, its layer, and then the other node.
    related |= not table.has_header and (one, other) == (0, 2) and not columns[one].never_repeats
    return (related or not columns[one].is_numeric) and are_one_set(columns[one], columns[other])


def _is_plain_edge_list(first: Column, second: Column, third: Column) -> bool:
    """Return whether the first rows already show two nodes, and after them something else."""
    with_third = max(shared_values(first, third), shared_values(second, third))
    return third.has_fractions or 0 < shared_values(first, second) >= with_third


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
        likeliest = (paired or rivals)[0]
        # Ids of two named kinds, such as department_id and manager_id, meet only by chance.
        by_chance = not paired and all(names_nodes(table.names[at]) for at in likeliest)
        raise unclear(table, None if by_chance else likeliest)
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
    interactors = "interactor" in str(table.names[ends[0]]).lower()
    if (ids or interactors) and "-" in labels:
        remedy = f"pass {_options(table, ids[0])}" if ids else "remove those rows"
        raise NetriftError(
            f"{table.where}: some rows have only '-' for {table.called(ends[0])!r} or its "
            f"partner: {remedy}"
        )


def _options(table: Table, ends: Pair) -> str:
    source, target = (shlex.quote(str(table.called(place))) for place in ends)
    return f"--source {source} --target {target}"


def unclear(table: Table, likeliest: Pair | None, or_leading: bool = False) -> NetriftError:
    remedy = "pass --source and --target, each with a column's name or its number from 1"
    if likeliest is not None:
        remedy = f"pass {_options(table, likeliest)} for the likeliest, or the two you mean"
    if likeliest is not None and or_leading:
        remedy = (
            f"pass {_options(table, likeliest)} if the first column is an id or a time, and "
            "otherwise give the nodes' columns as 1 and 2"
        )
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
