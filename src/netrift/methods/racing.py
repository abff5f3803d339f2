"""Racing: finding the best of many noisy candidates by successive halving (Karnin et al., 2013).

Each round has an equal share of the detections, and only its best sets go on to the next, so
little is spent on poor ones. All sets run on the same seeds (common random numbers).
"""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from netrift.methods.request import Request
from netrift.runtime.arrays import Indices, Integers
from netrift.runtime.progress import track
from netrift.runtime.seeds import Stream

_REDUCTION = 3  # Each round keeps one candidate in this many.
_MOST_RUNS = 2000  # For one set. A rough point past which more runs settle little.


class Standings(NamedTuple):
    ranked: list[Indices]  # The sets, best first: by the round reached, then by mean damage.
    detections: int  # How many were spent.
    order: Integers  # The places of the `ranked` sets among those that were given.


def race(
    request: Request,
    sets: Indices | Sequence[Indices],
    stream: Stream,
    detections: float,
    *,
    finalists: int = 2,
    incumbents: int = 0,
    label: str | None = None,
) -> Standings:
    """Rank `sets` by their damage, with about `detections` and at least one for each set.

    The first `incumbents` sets won earlier races, and go through to the last round whatever they
    score. Ties are broken at random. Otherwise every restart would pick the same of several equal
    nodes, and it would look important. Means that differ only by rounding error count as tied.
    """
    sets = np.asarray(sets, np.uint32)
    order, totals = np.arange(len(sets)), np.zeros(len(sets))
    tie_breaks = stream.child("ties").generator().random(len(sets))
    rounds = 1 + max(0, math.ceil(math.log(len(sets) / finalists, _REDUCTION)))
    running, runs, spent = len(sets), 0, 0
    with track(label, rounds) as advance:
        for rounds_left in range(rounds, 0, -1):
            affordable = int((detections - spent) / rounds_left / running)
            more = min(max(affordable, runs == 0), _MOST_RUNS - runs)
            alive = order[:running]
            if more > 0:
                seeds = stream.seeds(more, start=runs)
                damage = request.evaluator.damage(sets[alive], seeds, request.objective)
                totals[alive] += damage.sum(axis=1)
                runs, spent = runs + more, spent + more * running
                means = (totals[alive] / runs).round(12)
                order[:running] = alive[np.lexsort((tie_breaks[alive], -means))]
            if rounds_left > 1:
                alive, running = order[:running], max(finalists, math.ceil(running / _REDUCTION))
                through = (np.arange(len(alive)) < running) | (alive < incumbents)
                order[: len(alive)] = np.r_[alive[through], alive[~through]]
                running = int(through.sum())
            advance(1)
    return Standings(list(sets[order]), spent, order)


def distinct_sets(sets: Indices | Sequence[Indices]) -> Indices:
    """Return the distinct sets, each sorted, in order of first appearance."""
    rows = np.sort(np.asarray(sets, np.uint32), axis=1)
    first: dict[bytes, int] = {}
    for place, row in enumerate(rows):
        first.setdefault(row.tobytes(), place)
    return rows[list(first.values())]


def swaps(nodes: Indices, replacements: Indices) -> Indices:
    """Return every set made by exchanging one of `nodes` for one of the `replacements`."""
    replacements = np.setdiff1d(replacements, nodes)
    sets = np.tile(nodes, (len(nodes), len(replacements), 1))
    for place in range(len(nodes)):
        sets[place, :, place] = replacements
    return sets.reshape(-1, len(nodes))
