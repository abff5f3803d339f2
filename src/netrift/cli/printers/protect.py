"""Printing the result of `protect`."""

from collections.abc import Iterator

from rich.console import RenderableType

from netrift.cli.printers.damage import MOST_NODES, heading, node_columns, the_rest
from netrift.cli.terminal import community_kind, line, node_kind, table
from netrift.results.protect import ProtectData
from netrift.results.verdict import interval_text


def protection(result: ProtectData) -> Iterator[RenderableType]:
    graph, before, objective = result.graph, result.before, result.before.objective
    yield from heading(before)
    yield line()
    columns = node_columns(graph, before.reference, result.shielded[:MOST_NODES])
    yield table(
        ["Shield", *list(columns)[1:]],
        zip(*columns.values(), strict=True),
        f"{node_kind(graph)}r{community_kind(before.reference)}",
    )
    yield from the_rest(len(result.shielded))
    yield line()
    attacks = [
        [
            title,
            interval_text(objective.format, attack.scores[objective.key]),
            f"{attack.cut_off:,}",
            ", ".join(graph.captions(attack.removed[:8])) + ", ..." * (len(attack.removed) > 8),
        ]
        for title, attack in (("Worst attack now", before), ("Worst once shielded", result.after))
    ]
    baselines = [
        [title, interval_text(objective.format, scores[objective.key]), "", ""]
        for title, scores in (
            ("Random nodes", before.random_removal),
            ("Nothing removed", before.no_removal),
        )
    ]
    yield table(["", objective.title, "Cut off", "Nodes lost"], [*attacks, *baselines], " rr")
    yield line()
    yield from map(line, before.notes)
    yield line(result.verdict, "bold")
