"""What pages and notebook displays are made of. All text is escaped when it is rendered."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

import jinja2
from markupsafe import Markup

from netrift.runtime.text import printable


class Cell(NamedTuple):
    text: str
    number: float | None = None  # What it sorts by. Cells that have one are aligned right.
    aside: str = ""  # Follows the text, more quietly.
    colour: str | None = None  # Of a dot before the text.


@dataclass(frozen=True)
class Table:
    headers: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    caption: str = ""
    left_out: int = 0

    def numeric(self, column: int) -> bool:
        return any(row[column].number is not None for row in self.rows)

    def head(self, count: int) -> Table:
        left_out = self.left_out + len(self.rows[count:])
        return Table(self.headers, self.rows[:count], self.caption, left_out)


def table_of(
    headers: Sequence[str], rows: Iterable[Iterable[Any]], caption: str = "", left_out: int = 0
) -> Table:
    """Make a table from cells or plain values."""
    return Table(headers, [[_cell(value) for value in row] for row in rows], caption, left_out)


def _cell(value: Any) -> Cell:
    match value:
        case Cell():
            return value
        case None:
            return Cell("")
        case bool():
            return Cell("yes" if value else "no")
        case int():
            return Cell(f"{value:,}", value)
        case float():
            return Cell(f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.4g}", value)
    return Cell(str(value))


class Chart(NamedTuple):
    chart: Any  # An Altair chart: panels side by side, or one view that takes the page's width.
    description: str  # For those who cannot see it.
    switch: str = ""  # The label of a box that, when ticked, shows `alternative` instead.
    alternative: Any = None


@dataclass(frozen=True)
class Section:
    title: str
    text: str = ""
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()
    footnote: str = ""


class KeyFigure(NamedTuple):
    value: str
    label: str


@dataclass(frozen=True)
class Summary:
    """A result in a few lines: the top of its page, or its whole display in a notebook."""

    headline: str
    about: str
    paragraphs: Sequence[str] = ()
    warnings: Sequence[str] = ()
    figures: Sequence[KeyFigure] = ()
    tables: Sequence[Table] = ()
    notes: Sequence[str] = ()


class Page(NamedTuple):
    summary: Summary
    sections: Sequence[Section]


def render(template: str, **values: Any) -> str:
    return _environment().get_template(template).render(values)


@cache
def _environment() -> jinja2.Environment:
    return jinja2.Environment(
        loader=jinja2.PackageLoader("netrift.report"),
        autoescape=True,
        finalize=lambda value: value if isinstance(value, Markup) else printable(value),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
