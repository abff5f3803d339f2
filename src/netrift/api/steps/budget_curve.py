"""Damage against budget: the first nodes of a chosen set, scored for its chart."""

from typing import Any

import numpy as np

from netrift.damage.assessment import Assessor
from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.evaluator import Evaluator
from netrift.damage.statistics import Interval
from netrift.results.damage import DamageData
from netrift.results.protect import ProtectData
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream

# Nominal seconds for all the prefixes of one curve, and how many of them are scored.
_CURVE_SECONDS, _FEWEST_PREFIXES, _MOST_PREFIXES = 1.0, 2, 9
_RUNS_A_PREFIX = 3  # When more cannot be afforded.


def assessor_of(result: DamageData, runner: Runner) -> Assessor:
    """Return an assessor like the one that measured a result."""
    stream = Stream((result.settings["seed"],)).child("assessment")
    return Assessor(Evaluator(result.graph, result.scorer, runner), result.settings["runs"], stream)


def damage_curve_rows(result: DamageData, assessor: Assessor) -> list[dict[str, Any]]:
    return _rows({"first nodes of this set": result}, assessor)


def protect_curve_rows(result: ProtectData, assessor: Assessor) -> list[dict[str, Any]]:
    attacks = {"unshielded": result.before, "shielded": result.after}
    return _rows(
        {f"first nodes of the {name} attack": it for name, it in attacks.items()}, assessor
    )


def _rows(results: dict[str, DamageData], assessor: Assessor) -> list[dict[str, Any]]:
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
        scores = evaluator.scores_by_reference(sets, seeds, "Scoring smaller budgets")
        samples = assessor.samples_of(np.concatenate(list(scores)))
        return row(method, len(sets[0]), Interval.of(samples[:, goal.column]))

    rows = []
    for name, result in results.items():
        rows.append(row(name, 0, first.no_removal[goal.key]))
        rows += [measured(name, [result.removed[:at]], stream.seeds(runs)) for at in budgets]
        rows.append(row(name, k, result.scores[goal.key]))
    if with_random:
        rows.append(row(RANDOM_REMOVAL, 0, first.no_removal[goal.key]))
        generator = stream.generator()
        for budget in budgets:
            sets = first.budget.of_size(budget).random_sets(first.graph, runs, generator)
            rows.append(measured(RANDOM_REMOVAL, sets, stream.seeds(runs)[:, None]))
    rows.append(row(RANDOM_REMOVAL, k, first.random_removal[goal.key]))
    return rows + [row(NO_REMOVAL, budget, first.no_removal[goal.key]) for budget in (0, k)]
