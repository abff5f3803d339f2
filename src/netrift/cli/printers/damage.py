"""Printing the result of `attack` and `score`."""

from collections.abc import Iterator
from typing import Any

from rich.console import RenderableType

from netrift.cli.terminal import community_kind, line, node_kind, table
from netrift.communities.naming import community_caption
from netrift.communities.partition import Partition
from netrift.damage.objectives import COLUMNS
from netrift.graph.graph import Graph, counted
from netrift.results.compare import CompareData
from netrift.results.cross_check import finding
from netrift.results.damage import DamageData
from netrift.results.fragility import FragilityData
from netrift.results.verdict import FATE_NAMES, interval_text, main_moves, move_sentence
from netrift.runtime.arrays import Indices

MOST_NODES, _MOST_COMMUNITIES = 15, 6
_NOTABLE_REST = 0.05


def heading(result: DamageData | CompareData | FragilityData) -> Iterator[RenderableType]:
    settings, reference = result.settings, result.reference
    fitted = " (fitted)" if settings["resolution_fitted"] else ""
    yield from (line(warning, "bold yellow") for warning in result.warnings)
    yield line(result.graph.describe())
    count = counted(reference.community_count, "community")
    among = f" among the {reference.labelled.sum():,} labelled nodes"
    yield line(
        f"Reference: {count} ({settings['reference']}), modularity {reference.modularity:.4f}"
        f"{among if reference.unlabelled_count else ''}; {settings['detector']} at resolution "
        f"{settings['resolution']:g}{fitted}, seed {settings['seed']}"
    )


def damage(result: DamageData) -> Iterator[RenderableType]:
    yield from heading(result)
    if result.target is not None:
        caption = community_caption(result.graph, result.reference, result.target)
        yield line(
            f"Target: {caption}. Cohesion is the share of its surviving pairs still together."
        )
    if not result.finished:
        yield line("UNFINISHED: interrupted, so this is only the best set so far.", "bold yellow")
    for section in (_nodes, _scores, _communities, _runners_up):
        if parts := list(section(result)):
            yield line()
            yield from parts
    yield line()
    yield from map(line, result.notes)
    yield line(result.verdict, "bold")


def node_columns(graph: Graph, reference: Partition, nodes: Indices) -> dict[str, list[str]]:
    return {
        "Node": graph.captions(nodes),
        "Degree": [f"{degree:,}" for degree in graph.degrees[nodes]],
        "Community": [
            community_caption(graph, reference, each) for each in reference.labels[nodes]
        ],
    }


def the_rest(count: int) -> Iterator[RenderableType]:
    if count > MOST_NODES:
        yield line(f"... and {count - MOST_NODES:,} more; --output and --json list them all.")


def _nodes(result: DamageData) -> Iterator[RenderableType]:
    graph, shown = result.graph, result.removed[:MOST_NODES]
    if not len(shown):
        return
    intervals, format = result.put_back.intervals, result.objective.format
    columns = node_columns(graph, result.reference, shown)
    if intervals:
        columns["Damage it adds"] = [
            interval_text(format, each) for each in intervals[: len(shown)]
        ]
    else:
        columns["Adds (estimate)"] = [f"{mean:.2g}" for mean in result.put_back.means[: len(shown)]]
    if result.support is not None:
        columns["Support"] = [
            f"{share:4.0%}{' core' if core else ''}"
            for share, core in zip(result.support[: len(shown)], result.in_core, strict=False)
        ]
    yield table(
        list(columns),
        zip(*columns.values(), strict=True),
        f"{node_kind(graph)}r{community_kind(result.reference)}r",
    )
    yield from the_rest(len(result.removed))
    if result.support is not None:
        yield line("Support is the share of independent searches that chose the node.", "dim")


def _scores(result: DamageData) -> Iterator[RenderableType]:
    groups = (result.scores, result.no_removal, result.random_removal, result.excess)
    yield table(
        [
            f"{result.settings['runs']:,} runs",
            "These nodes",
            "Nothing removed",
            "Random nodes",
            "Excess",
        ],
        (
            [
                each.title,
                *(interval_text(each.format, scores[each.key], "±") for scores in groups),
            ]
            for each in COLUMNS
            if each.key in result.scores
        ),
        " rrrr",
    )
    lower = [each.title for each in COLUMNS if each.key in result.scores and each.sign < 0]
    yield line(
        f"Lower is worse for {', '.join(lower)}; higher for the rest and for every excess.", "dim"
    )
    if check := result.cross_check:
        objective = result.objective
        score, nothing, excess = (
            interval_text(objective.format, scores[objective.key])
            for scores in (check["scores"], check["no_removal"], check["excess"])
        )
        yield line(
            f"Under {check['detector'].title()}, in {check['runs']:,} runs: {objective.title} "
            f"{score}, nothing removed {nothing}, excess {excess}; {finding(check)}."
        )


def _communities(result: DamageData) -> Iterator[RenderableType]:
    affected = [row for row in result.community_table if row["affected"]]
    if not affected:
        return
    shown = affected[:_MOST_COMMUNITIES]
    yield table(
        ["Community", "Size", "Lost", "Share", "Fate, in a share of runs"],
        (
            [
                row["name"],
                f"{row['size']:,}",
                f"{row['lost']:,}",
                "" if row["excess_share"] is None else f"{row['excess_share']:z.0%}",
                _fate(row),
            ]
            for row in shown
        ),
        f"{community_kind(result.reference)}rrr",
    )
    if rest := len(affected) - len(shown):
        yield line(f"... and {rest:,} more that are affected beyond chance.")
    yield from _other_shares(shown)
    yield line("Share is of the excess in ARI. In brackets: with nothing removed.", "dim")
    if moves := main_moves(shown, result.move_table):
        yield line()
        yield from (line(move_sentence(row)) for row in moves)
        yield line("--members FILE lists who moves and who is cut off.", "dim")


def _other_shares(shown: list[dict[str, Any]]) -> Iterator[RenderableType]:
    """Account for the rest of the excess, if the shares above are far from adding up."""
    if shown[0]["excess_share"] is not None:
        rest = 1 - sum(row["excess_share"] for row in shown)
        if abs(rest) >= _NOTABLE_REST:
            why = "they become steadier" if rest < 0 else "--json lists them"
            yield line(f"The other communities have {rest:.0%}: {why}.")


def _fate(row: dict[str, Any]) -> str:
    if not (fate := row["change"]):
        return ""
    return f"{FATE_NAMES[fate]} {row[fate]:.0%} ({row[f'{fate}_no_removal']:.0%})"


def _runners_up(result: DamageData) -> Iterator[RenderableType]:
    key, format = result.objective.key, result.objective.format
    if result.runners_up and len(result.removed) <= MOST_NODES:
        yield table(
            ["Runners-up", result.objective.title],
            (
                [", ".join(map(str, other.nodes)), interval_text(format, other.scores[key])]
                for other in result.runners_up
            ),
            " r",
        )
