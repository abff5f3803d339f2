"""From results to what their charts show. Altair loads with this module."""

from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, Any

import numpy as np

from netrift.communities.naming import community_caption
from netrift.communities.partition import Partition
from netrift.damage.assessment import Assessor, Trials
from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer
from netrift.damage.statistics import Interval
from netrift.graph.graph import counted
from netrift.report.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.report.charts.curves import damage_curve
from netrift.report.charts.flow import End, flow_chart
from netrift.report.charts.moves import Runs, trace_moves
from netrift.report.charts.scene import Panel, Scene, State, compose
from netrift.report.charts.theme import QUIET
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream
from netrift.studies.damage_result import DamageResult, format_score, typical_run

if TYPE_CHECKING:
    from netrift.studies.protect import ProtectResult

PREFIXES = "first nodes of this set"
_MOST_FLOWS = 10
# Nominal seconds for all the prefixes of one curve, and how many of them are scored.
_CURVE_SECONDS, _FEWEST_PREFIXES, _MOST_PREFIXES = 1.0, 2, 9
_RUNS_A_PREFIX = 3  # When more cannot be afforded.


def most_affected(result: DamageResult) -> list[int]:
    """Return the numbers of the communities in `community_table`, an attack's target first."""
    numbers = {result.community_id(number): number for number in range(result.reference.count)}
    listed = [numbers[row["community"]] for row in result.community_table]
    return list(dict.fromkeys([*([] if result.target is None else [result.target]), *listed]))


def damage_scene(result: DamageResult) -> Scene:
    """The panels are the reference, a run with nothing removed, and a run after the removal."""
    found = f"{counted(result.reference.count, 'community')}, {result.settings['reference']}"
    before = State("Before", found, result.reference, doomed=result.removed)
    after = _aftermath(f"After losing {counted(len(result.removed), 'node')}", result)
    again = _typical("Detected again, with nothing lost", result.before, result.objective)
    return compose(result.graph, result.reference, [before, again, after], _wanted(result))


def protect_scene(result: ProtectResult) -> Scene:
    states = [
        _aftermath("Worst attack found, unshielded", result.before),
        replace(_aftermath("Worst attack found, shielded", result.after), shielded=result.shielded),
    ]
    reference = result.before.reference
    wanted = np.r_[reference.labels[result.shielded], _wanted(result.after, result.before)]
    return compose(result.graph, reference, states, wanted)


def _aftermath(title: str, result: DamageResult) -> State:
    state = _typical(title, result.after, result.objective)
    key = result.objective.key
    noise = f" ({format_score(key, result.no_removal[key].mean)} with nothing lost)"
    return replace(state, subtitle=state.subtitle + noise, removed=result.removed)


def _typical(title: str, trials: Trials, goal: Objective) -> State:
    run = typical_run(trials, goal)
    score = format_score(goal.key, trials.scores[run, goal.column])
    return State(title, f"A typical run: {goal.title} {score}", trials.partitions[run])


def _wanted(*results: DamageResult) -> Any:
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


def flow_of(result: DamageResult, scene: Scene, panel: Panel) -> Any:
    """Chart where the most affected communities went, in the run and colours of a panel."""
    graph, reference, found = result.graph, result.reference, panel.state.partition
    others = [each for each in result.after.partitions if each is not found]
    # With nothing affected, the largest communities show that nothing moved.
    largest = reference.largest_first[:_MOST_FLOWS].tolist()
    followed = most_affected(result)[:_MOST_FLOWS] or largest
    moves = trace_moves(reference, Runs(found, others, result.before.partitions), followed)

    def ends(partition: Partition, colours: dict[int, str], used: Sequence[int]) -> dict[int, End]:
        return {
            at: End(community_caption(graph, partition, at), colours.get(at, QUIET)) for at in used
        }

    pieces = [move.piece for move in moves if move.piece >= 0]
    return flow_chart(
        moves, ends(reference, scene.colours, followed), ends(found, panel.colours, pieces)
    )


def assessor_of(result: DamageResult, runner: Runner) -> Assessor:
    """Return an assessor like the one that measured a result."""
    scorer = Scorer(result.reference, result.detector, result.target)
    stream = Stream((result.settings["seed"],)).child("assessment")
    return Assessor(Evaluator(result.graph, scorer, runner), result.settings["runs"], stream)


def damage_budget(result: DamageResult, assessor: Assessor) -> Any:
    return damage_curve(budget_rows({PREFIXES: result}, assessor), result.objective)


def protect_budget(result: ProtectResult, assessor: Assessor) -> Any:
    attacks = {"unshielded attack": result.before, "shielded attack": result.after}
    named = {f"first nodes of the {name}": attack for name, attack in attacks.items()}
    return damage_curve(budget_rows(named, assessor), result.before.objective)


def budget_rows(results: dict[str, DamageResult], assessor: Assessor) -> list[dict[str, Any]]:
    """Score prefixes on seeds of their own; both ends of a curve are the result's own figures.

    Where detections are dear, there are fewer prefixes and runs, and random removal is measured
    at the full budget only.
    """
    first, evaluator = next(iter(results.values())), assessor.evaluator
    goal, k, stream = first.objective, len(first.removed), assessor.stream.child("prefixes")
    detections = int(_CURVE_SECONDS / evaluator.cost)
    prefixes = int(np.clip(detections // _RUNS_A_PREFIX, _FEWEST_PREFIXES, _MOST_PREFIXES))
    budgets = sorted({round(k * step / (prefixes + 1)) for step in range(prefixes + 1)} - {0, k})
    runs = min(assessor.runs, max(_RUNS_A_PREFIX, detections // max(1, len(budgets))))
    with_random = detections >= 2 * runs * len(budgets)

    def row(method: str, budget: int, interval: Interval) -> dict[str, Any]:
        return {"method": method, "k": budget, **interval.to_dict()}

    def measured(method: str, sets: Any, seeds: Any) -> dict[str, Any]:
        scores = evaluator.scores(sets, seeds, "Scoring smaller budgets")[..., goal.column]
        return row(method, len(sets[0]), Interval.of(scores.ravel()))

    rows = []
    for name, result in results.items():
        rows.append(row(name, 0, first.no_removal[goal.key]))
        rows += [measured(name, [result.removed[:at]], stream.seeds(runs)) for at in budgets]
        rows.append(row(name, k, result.scores[goal.key]))
    if with_random:
        rows.append(row(RANDOM_REMOVAL, 0, first.no_removal[goal.key]))
        generator, nodes = stream.generator(), first.graph.node_count
        for budget in budgets:
            sets = [generator.choice(nodes, budget, replace=False) for _ in range(runs)]
            rows.append(measured(RANDOM_REMOVAL, sets, stream.seeds(runs)[:, None]))
    rows.append(row(RANDOM_REMOVAL, k, first.random_removal[goal.key]))
    return rows + [row(NO_REMOVAL, budget, first.no_removal[goal.key]) for budget in (0, k)]
