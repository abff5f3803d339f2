"""`reproduce --output`: a Markdown page, its figures, and every table as CSV."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from netrift.api.steps.output import write_table
from netrift.errors import NetriftError
from netrift.paper.claims import RULES
from netrift.paper.published import DEPARTURES, NETWORKS
from netrift.paper.result import ReproduceResult
from netrift.runtime.files import check_destination, replacing
from netrift.runtime.text import printable
lazy from netrift.paper.figures import build_figures
lazy from netrift.report.charts.theme import save_chart

FILES = (
    "reproduction.md",
    *(f"{name}.csv" for name in ("claims", "damage", "tasks")),
    *(f"table-{number}.csv" for number in range(1, 8)),
    *(f"figure-{number}.png" for number in range(1, 9)),
)
_MARKUP = re.compile(r"[\\`*_\[\]<>|&]")


def prepare_folder(folder: Path, others: Sequence[object]) -> None:
    """Make the folder, and refuse before any long work if its files cannot be written."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetriftError(
            f"--output: cannot use {folder} as a folder: {error.strerror}"
        ) from error
    for name in FILES:
        check_destination(folder / name, "--output", others)


def write_folder(result: ReproduceResult, folder: Path) -> None:
    for table in result.tables:
        write_table(table.rows, folder / f"table-{table.number}.csv")
    claims = [
        {"claim": claim.text, "verdict": claim.verdict, "network": name, **evidence._asdict()}
        for claim in result.claims
        for name, evidence in claim.evidence.items()
    ]
    write_table(claims, folder / "claims.csv")
    write_table(result.damage_rows(), folder / "damage.csv")
    write_table(result.task_rows(), folder / "tasks.csv")
    titles = {}
    for number, title, chart in build_figures(result.measured):
        save_chart(chart, folder / f"figure-{number}.png", scale=1)
        titles[number] = title
    with replacing(folder / "reproduction.md") as temporary:
        temporary.write_text("\n\n".join(_page(result, titles)) + "\n", encoding="utf-8")


def _page(result: ReproduceResult, figures: dict[int, str]) -> Iterator[str]:
    settings = result.settings
    runs = (
        f"{each.heuristics.settings['runs']:,} on {each.network.title}"
        for each in result.measured.values()
    )
    yield "# The paper's study, measured again"
    yield (
        f"Made by `netrift reproduce{' --quick' * settings['quick']}`, version "
        f"{settings['version']}, seed {settings['seed']}. Louvain runs behind each damage figure: "
        f"{', '.join(runs)}."
    )
    if result.notes:
        yield _bullets(result.notes)
    yield from ("## Claims", RULES, _table(*result.claim_grid()), "## Tables")
    for table in result.tables:
        yield f"### Table {table.number}: {table.title}"
        yield from (table.caption, _table(table.columns, table.texts()))
    yield "## Figures"
    for number, title in figures.items():
        yield from (f"### Figure {number}: {title}", f"![{title}](figure-{number}.png)")
    yield from ("## Where this departs from the paper", _bullets(DEPARTURES), "## Evidence")
    evidence = (
        [claim.text, NETWORKS[name].title, *each]
        for claim in result.claims
        for name, each in claim.evidence.items()
    )
    yield _table(["Claim", "Network", "Outcome", "Measured"], evidence)


def _table(headers: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = (headers, ["---"] * len(headers), *rows)
    return "\n".join(f"| {' | '.join(map(_plain, cells))} |" for cells in lines)


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {_plain(text)}" for text in texts)


def _plain(text: str) -> str:
    """Keep labels and file names from being read as Markdown or HTML."""
    return _MARKUP.sub(r"\\\g<0>", printable(text))
