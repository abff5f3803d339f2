"""What the values of a table's columns say about them."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from operator import eq
from typing import Any

type Rows = Sequence[Sequence[Any]]

_NUMBER = re.compile(r"[-+]?[0-9]*[.,]?[0-9]+([eE][-+]?[0-9]+)?")
_WHOLE = re.compile(r"[0-9]{1,18}(\.0+)?")
_DATE = re.compile(r"(19|20)[0-9]{2}|[0-9]{1,4}([-/.])[0-9]{1,2}\2[0-9]{1,4}([ T].*)?")
# Small counts and node numbers have a few values in common by chance.
_FEWEST_SHARED_NUMBERS = 4


@dataclass(frozen=True)
class Column:
    """A sample of one column, as text."""

    cells: list[str]

    @cached_property
    def values(self) -> set[str]:
        return set(self.cells) - {""}

    @cached_property
    def is_numeric(self) -> bool:
        return all(map(_NUMBER.fullmatch, self.values))

    @cached_property
    def has_fractions(self) -> bool:
        return self.is_numeric and not all(map(_WHOLE.fullmatch, self.values))

    @property
    def has_dates(self) -> bool:
        return all(map(_DATE.fullmatch, self.values))

    @property
    def never_repeats(self) -> bool:
        return len(self.values) == len(self.cells)

    @property
    def counts_up(self) -> bool:
        """Whether these are whole numbers that rise from each row to the next, as ids do."""
        if not self.never_repeats or not all(map(_WHOLE.fullmatch, self.cells)):
            return False
        return all(above < below for above, below in pairwise(map(float, self.cells)))

    @property
    def is_numbering(self) -> bool:
        """Whether these are all the whole numbers of a range, each once, in any order."""
        if not self.never_repeats or not all(map(_WHOLE.fullmatch, self.cells)):
            return False
        return self.highest - min(map(float, self.cells), default=0) == len(self.cells) - 1

    @property
    def highest(self) -> float:
        return max(map(float, self.values), default=0)


def columns_of(rows: Rows, places: Iterable[int]) -> dict[int, Column]:
    return {
        at: Column([str(row[at]) if at < len(row) and row[at] is not None else "" for row in rows])
        for at in places
    }


def shared_values(one: Column, other: Column) -> int:
    """Count the values in both columns. A column that mostly copies the other shares none."""
    copies = 2 * sum(map(eq, one.cells, other.cells, strict=True)) > len(one.cells)
    return 0 if copies else len(one.values & other.values)


def are_one_set(one: Column, other: Column) -> bool:
    """Return whether two columns draw on one set of values, as an edge's two ends do."""
    if "" in one.cells or "" in other.cells or one.has_fractions or other.has_fractions:
        return False
    shared = shared_values(one, other)
    if one.is_numeric and other.is_numeric:
        # A weight after a node would take fewer values than the node does, and lower ones.
        varied = 2 * len(other.values) >= len(one.values) and other.highest >= 0.75 * one.highest
        return shared >= _FEWEST_SHARED_NUMBERS and varied
    # First and last names also have a few values in common.
    return not one.has_dates and 4 * shared >= min(len(one.values), len(other.values))


def columns_meet(rows: Rows, first: int = 0, second: int = 1) -> bool:
    """Return whether two columns share any value."""
    rows = [row for row in rows if len(row) > max(first, second)]
    return not {str(row[first]) for row in rows}.isdisjoint(str(row[second]) for row in rows)
