"""Racing: finding the best of many noisy candidates by successive halving (Karnin et al., 2013)."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import Objective
from netrift.runtime.arrays import Floats, Indices, Integers
from netrift.runtime.progress import track
from netrift.runtime.seeds import Stream

_CUT = 3  # Each round keeps one candidate in this many.
_MOST_RUNS = 2000


@dataclass(frozen=True)
class Standings:
    order: Integers  # Candidates, best first: by the round that they reached, then by their mean.
    damage: Floats  # Each candidate's mean so far. The leaders' is flattered by selection.
    detections: int


def race(
    evaluator: Evaluator,
    sets: Indices | Sequence[Indices],
    objective: Objective,
    stream: Stream,
    detections: float,
    *,
    finalists: int = 2,
    seeded: int = 0,
    label: str | None = None,
) -> Standings:
    """Spend about `detections` (and at least one a set) on ever fewer sets, on common seeds.

    The first `seeded` sets, which have proved themselves before, go through to the last round.
    Ties fall by lot, so that independent races do not agree on one of many equal sets.
    """
    sets = np.asarray(sets, np.uint32)
    order = np.arange(len(sets))
    totals, damage = np.zeros(len(sets)), np.zeros(len(sets))
    lots = stream.child("ties").generator().random(len(sets))
    rounds = 1 + max(0, math.ceil(math.log(len(sets) / finalists, _CUT)))
    running, runs, spent = len(sets), 0, 0
    with track(label, rounds) as advance:
        for rounds_left in range(rounds, 0, -1):
            share = int((detections - spent) / rounds_left / running)
            more = min(max(share, runs == 0), _MOST_RUNS - runs)
            alive = order[:running]
            if more > 0:
                seeds = stream.seeds(more, start=runs)
                totals[alive] += evaluator.damage(sets[alive], seeds, objective).sum(axis=1)
                runs, spent = runs + more, spent + more * running
                damage[alive] = totals[alive] / runs
                order[:running] = alive[np.lexsort((lots[alive], -damage[alive].round(12)))]
            if rounds_left > 1:
                alive, running = order[:running], max(finalists, math.ceil(running / _CUT))
                through = (np.arange(len(alive)) < running) | (alive < seeded)
                order[: len(alive)] = np.r_[alive[through], alive[~through]]
                running = int(through.sum())
            advance(1)
    return Standings(order, damage, spent)


def distinct_sets(sets: Indices | Sequence[Indices]) -> Indices:
    """Return the distinct sets, each sorted, in order of first appearance."""
    rows = np.sort(np.asarray(sets, np.uint32), axis=1)
    first: dict[bytes, int] = {}
    for place, row in enumerate(rows):
        first.setdefault(row.tobytes(), place)
    return rows[list(first.values())]


def swaps(nodes: Indices, entrants: Indices) -> Indices:
    """Return every set made by exchanging one of `nodes` for one of the other `entrants`."""
    entrants = np.setdiff1d(entrants, nodes)
    sets = np.tile(nodes, (len(nodes), len(entrants), 1))
    for place in range(len(nodes)):
        sets[place, :, place] = entrants
    return sets.reshape(-1, len(nodes))
