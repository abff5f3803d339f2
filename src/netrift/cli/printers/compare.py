"""Printing the result of `compare`: a ranking for each objective, with a column for each budget."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from netrift.cli.printers.damage import heading
from netrift.cli.terminal import line, table, width
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.statistics import Interval
from netrift.results.compare import CompareData
from netrift.results.verdict import interval_text

_MOST_BUDGETS = 5
_FIXED_WIDTH, _BUDGET_WIDTH = 24, 10  # Of the rank and area together, and of each budget.


def comparison(result: CompareData) -> Iterator[RenderableType]:
    yield from heading(result)
    room = width() - _FIXED_WIDTH - max(map(len, [*result.methods, RANDOM_REMOVAL]))
    count, last = min(max(room // _BUDGET_WIDTH, 1), _MOST_BUDGETS), len(result.budgets) - 1
    places = {last - round(last * step / max(count - 1, 1)) for step in range(count)}
    shown = [result.budgets[place] for place in sorted(places)]
    for objective in result.objectives:
        yield line()
        yield from _ranking(result, objective, shown)
    yield line()
    yield line("* beyond chance.  = tied with the method above, as far as these runs can tell.")
    yield line("Area is the mean excess over the budgets. --output and --json give every interval.")
    yield line("Ranks come from other runs than these figures, so close areas may be out of order.")
    if (check := result.cross_check) and check["leads"]:
        name, runs = check["detector"].title(), check["runs"]
        yield line(f"The winner's lead was checked under {name}, in {runs:,} runs.")
    if len(shown) < len(result.budgets):
        yield line(f"Only {len(shown)} of the {len(result.budgets)} budgets are shown.")
    yield from map(line, result.notes)
    yield from (line(verdict, "bold") for verdict in result.verdicts.values())


def _ranking(result: CompareData, objective: str, budgets: list[int]) -> Iterator[RenderableType]:
    goal = OBJECTIVES[objective]
    cells = {
        (row["method"], row["k"]): row for row in result.table if row["objective"] == objective
    }

    def means(method: str) -> list[str]:
        found = (cells[method, k] for k in budgets)
        return [goal.format(row["mean"]) + " *"[bool(row["beyond_chance"])] for row in found]

    rows: list[list[Any]] = []
    for row in (row for row in result.ranking if row["objective"] == objective):
        tie = "=" if rows and rows[-1][1] in row["tied_with"] else ""
        area = interval_text(goal.format, Interval(row["area"], row["low"], row["high"]))
        rows.append([f"{tie}{row['rank']}", row["method"], area, *means(row["method"])])
    rows += [["", baseline, "", *means(baseline)] for baseline in (RANDOM_REMOVAL, NO_REMOVAL)]
    yield line(
        f"{goal.title} ({goal.worse} is more damage), over {result.settings['runs']:,} fresh runs"
    )
    headers = ["Rank", "Method", "Area", *(f"k={k:,}" for k in budgets)]
    yield table(headers, rows, "r r" + "r" * len(budgets))
