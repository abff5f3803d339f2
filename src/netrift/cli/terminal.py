"""Printing to a terminal: plain tables on standard output, progress on standard error."""

import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import timedelta
from time import monotonic
from typing import Any

from rich.console import Console, RenderableType
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from netrift.runtime.progress import Advance, listening
from netrift.runtime.text import printable
lazy from netrift.communities.partition import Partition
lazy from netrift.graph.graph import Graph
lazy from netrift.runtime.kernel import on_first_compile

_PIPE_WIDTH = 80
_QUIET_SECONDS, _LOG_EVERY_SECONDS = 0.5, 15.0


def line(text: object = "", style: str = "") -> Text:
    """Return text to print as it is: never as markup, emoji codes or terminal commands."""
    return Text(printable(text), style)


def table(headers: Sequence[str], rows: Iterable[Sequence[object]], kinds: str = "") -> Table:
    """Return a borderless table. What does not fit goes on over more lines.

    `kinds` has an "r" at each column to align to the right, and an "s" at each to shorten instead.
    """
    result, kinds = Table(box=None, pad_edge=False, header_style="bold"), kinds.ljust(len(headers))
    for header, kind in zip(headers, kinds, strict=True):
        result.add_column(line(header), justify="right" if kind == "r" else "left", overflow="fold")
    for row in rows:
        result.add_row(*map(_cell, row, kinds, strict=True))
    return result


def node_kind(graph: Graph) -> str:
    """Return the kind of a column of nodes: a name may be cut short, but a label alone may not."""
    return "s" if graph.names else " "


def community_kind(reference: Partition) -> str:
    """Our names begin with their number. The user's may differ only at their ends."""
    return "s" if reference.names is None else " "


def _cell(text: object, kind: str) -> Text:
    return Text(printable(text), no_wrap=True, overflow="ellipsis") if kind == "s" else line(text)


def width() -> int:
    """Return the columns that a table may take."""
    return Console().width if sys.stdout.isatty() else _PIPE_WIDTH


def show(parts: Iterable[RenderableType]) -> None:
    console = Console(width=width())
    for part in parts:
        console.print(part, soft_wrap=isinstance(part, Text) and not console.is_terminal)


class _Display:
    """Bars on a terminal; elsewhere, a line now and then. Quick work shows nothing."""

    def __init__(self, bars: Progress) -> None:
        self._bars = bars

    @contextmanager
    def track(self, label: str, total: float) -> Iterator[Advance]:
        bars, began = self._bars, monotonic()
        task = bars.add_task(printable(label), total=total, visible=False)
        done, logged = 0.0, began

        def advance(units: float) -> None:
            nonlocal done, logged
            done, now = done + units, monotonic()
            bars.update(task, completed=done, visible=now - began > _QUIET_SECONDS)
            if bars.disable and now - logged > _LOG_EVERY_SECONDS and 0 < done < total:
                left = timedelta(seconds=round((now - began) * (total - done) / done))
                self.notice(f"{label}: {done / total:.0%}, about {left} left")
                logged = now

        try:
            yield advance
        finally:
            bars.remove_task(task)

    def notice(self, text: str) -> None:
        self._bars.console.print(line(text, "dim"), soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[None]:
    console = Console(stderr=True)
    columns: list[Any] = [TextColumn("{task.description}", markup=False), BarColumn()]
    columns += [TaskProgressColumn(), TimeRemainingColumn()]
    bars = Progress(
        *columns,
        console=console,
        transient=True,
        redirect_stdout=False,
        disable=not console.is_terminal,
    )
    display = _Display(bars)
    compiling = "Compiling for this machine. This takes a few seconds, and the result is cached."
    with bars, listening(display), on_first_compile(lambda: display.notice(compiling)):
        yield
