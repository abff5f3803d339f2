"""The search of one community, as a generator, so that many can share their detections.

It yields a row of nodes for each of the `draws` detections of a step, and is sent the damage that
each did. Its stages are those of `methods/search`: a race, the cross-entropy method, then swaps.
"""

import math
from collections.abc import Generator, Sequence
from typing import NamedTuple

import numpy as np

from netrift.methods.fragility.starts import Start
from netrift.methods.racing import distinct_sets, swaps
from netrift.methods.search.cross_entropy import draw_sets, toward_elite
from netrift.runtime.arrays import Floats, Indices

type Steps[T] = Generator[Indices, Floats, T]

RACE_STEPS = 3
_LEADERS = 4
_GENERATIONS, _SWAPS = 20, 3
_EXPLORATION = (0.3, 0.8, 0.8, 0.8)  # For each restart: 0 starts at the leaders, 1 anywhere.
_DETECTIONS_A_RESTART, _FEWEST_DRAWS = 6_000, 12


class Plan(NamedTuple):
    draws: int
    restarts: int  # Of the cross-entropy method. With none, there are no swaps either.

    @classmethod
    def within(cls, detections: float) -> Plan:
        restarts = int(np.clip(detections / _DETECTIONS_A_RESTART, 1, len(_EXPLORATION)))
        steps = RACE_STEPS * (2 + _SWAPS) + restarts * _GENERATIONS
        if detections / steps < _FEWEST_DRAWS:
            return cls(max(_LEADERS, int(detections / RACE_STEPS)), 0)
        return cls(int(detections / steps), restarts)


def search(start: Start, plan: Plan, generator: np.random.Generator) -> Steps[Indices]:
    """Return the best few sets."""
    (pool, sets), k = start, start.sets.shape[1]
    leaders = yield from race(sets, plan.draws)
    if not plan.restarts or len(pool) == k:
        return leaders
    known = 0.7 * _shares(pool, [leaders[0], *leaders]) + 0.3 * _shares(pool, list(sets))
    found, promise = [], np.zeros(len(pool))
    for exploration in _EXPLORATION[: plan.restarts]:
        chances = (1 - exploration) * known + exploration * k / len(pool)
        for generation in range(_GENERATIONS):
            places = draw_sets(chances, k, plan.draws, generator)
            chances, likely = toward_elite(chances, places, (yield pool[places]))
            found += [(generation, pool[each]) for each in likely]
            promise += chances
    latest_first = [nodes for _, nodes in sorted(found, key=lambda it: -it[0])]
    leaders = yield from race([*leaders, *latest_first], plan.draws)
    by_promise = pool[np.argsort(-promise, kind="stable")]
    for _ in range(_SWAPS):
        others = by_promise[~np.isin(by_promise, leaders[0])][: plan.draws // (3 * k)]
        leaders = yield from race([*leaders, *swaps(leaders[0], others)], plan.draws)
    return leaders


def race(sets: Indices | Sequence[Indices], draws: int) -> Steps[Indices]:
    """Return the best few of the first `sets`, by successive halving. The very first stays in."""
    sets = distinct_sets(sets)[: max(_LEADERS, draws // 2)]
    alive, (totals, runs) = np.arange(len(sets)), np.zeros((2, len(sets)))
    for steps_left in reversed(range(RACE_STEPS)):
        rows = np.resize(alive, draws)
        totals += np.bincount(rows, (yield sets[rows]), len(sets))
        runs += np.bincount(rows, minlength=len(sets))
        order = alive[np.argsort(-(totals[alive] / runs[alive]).round(12), kind="stable")]
        kept = order[: max(_LEADERS, math.ceil(len(order) / 3))]
        alive = np.union1d(kept, 0) if steps_left else kept[:_LEADERS]
    return sets[alive]


def _shares(pool: Indices, sets: list[Indices]) -> Floats:
    return np.bincount(np.searchsorted(pool, np.concatenate(sets)), minlength=len(pool)) / len(sets)
