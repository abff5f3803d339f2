"""From results to what their charts show. Altair loads with this module."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from netrift.communities.naming import community_caption, group_caption
from netrift.communities.partition import Partition
from netrift.damage.assessment import Trials
from netrift.damage.objectives import OBJECTIVES, Objective
from netrift.errors import choose
from netrift.graph.budget import describe_loss
from netrift.graph.graph import counted
from netrift.report.charts.curves import damage_curve
from netrift.report.charts.flow import End, flow_chart
from netrift.report.charts.moves import Detections, trace_moves
from netrift.report.charts.scene import Scene, State, compose
from netrift.report.charts.theme import QUIET
from netrift.results.compare import CompareData
from netrift.results.damage import DamageData, typical_run
from netrift.results.protect import ProtectData

_MOST_FLOWS, _HIGHLIGHTED = 10, 6


def most_affected(result: DamageData) -> list[int]:
    """Return the numbers of the communities in `community_table`, an attack's target first."""
    numbers = {result.community_id(number): number for number in range(result.reference.count)}
    ids = (row["community"] for row in result.community_table)
    listed = [numbers[each] for each in ids if each is not None]
    return list(dict.fromkeys([*([] if result.target is None else [result.target]), *listed]))


def damage_scene(result: DamageData) -> Scene:
    """The panels are the reference, a run with nothing removed, and a run after the removal."""
    count = counted(result.reference.community_count, "community")
    found = f"{count}, {result.settings['reference']}"
    before = State("Before", found, result.reference, targeted=result.removed)
    after = _aftermath(f"After losing {describe_loss(len(result.removed))}", result)
    again = _typical(
        "Detected again, with nothing lost", result.no_removal_trials, result.objective
    )
    return compose(result.graph, result.reference, [before, again, after], _wanted(result))


def protect_scene(result: ProtectData) -> Scene:
    states = [
        _aftermath("Worst attack found, unshielded", result.before),
        replace(_aftermath("Worst attack found, shielded", result.after), shielded=result.shielded),
    ]
    reference = result.before.reference
    wanted = np.r_[reference.labels[result.shielded], _wanted(result.after, result.before)]
    return compose(result.graph, reference, states, wanted)


def _aftermath(title: str, result: DamageData) -> State:
    state = _typical(title, result.trials, result.objective)
    objective = result.objective
    noise = f" ({objective.format(result.no_removal[objective.key].mean)} with nothing lost)"
    return replace(state, subtitle=state.subtitle + noise, removed=result.removed)


def _typical(title: str, trials: Trials, goal: Objective) -> State:
    run = typical_run(trials, goal)
    score = goal.format(trials.scores[run, goal.column])
    return State(title, f"A typical run: {goal.title} {score}", trials.partitions[run])


def _wanted(*results: DamageData) -> Any:
    """Return the communities that a picture of only some must include."""
    return np.array(
        [
            community
            for result in results
            for community in (
                *most_affected(result)[:_MOST_FLOWS],
                *result.reference.labels[result.removed[:_MOST_FLOWS]],
            )
        ],
        np.int64,
    )


def flow_of(result: DamageData, scene: Scene) -> Any:
    """Chart where the most affected communities went, in the run and colours of the last panel."""
    panel = scene.panels[-1]
    graph, reference, found = result.graph, result.reference, panel.state.partition
    others = [each for each in result.trials.partitions if each is not found]
    # With nothing affected, the largest communities show that nothing moved.
    largest = reference.largest_first[:_MOST_FLOWS].tolist()
    followed = most_affected(result)[:_MOST_FLOWS] or largest
    moves = trace_moves(
        reference, Detections(found, others, result.no_removal_trials.partitions), followed
    )

    def ends(partition: Partition, colours: dict[int, str], used: Sequence[int]) -> dict[int, End]:
        caption = community_caption if partition is reference else group_caption
        return {at: End(caption(graph, partition, at), colours.get(at, QUIET)) for at in used}

    pieces = [move.piece for move in moves if move.piece >= 0]
    return flow_chart(
        moves, ends(reference, scene.colours, followed), ends(found, panel.colours, pieces)
    )


def compare_curve(result: CompareData, objective: str) -> Any:
    """Chart damage against budget, with the leading methods in colour."""
    goal = choose("objective", objective, {name: OBJECTIVES[name] for name in result.objectives})
    rows = [row for row in result.table if row["objective"] == objective]
    leaders = [row["method"] for row in result.ranking if row["objective"] == objective]
    return damage_curve(rows, goal, leaders[:_HIGHLIGHTED])
