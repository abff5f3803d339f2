"""The paper's Algorithm 1: score every k-set, then race the leaders on more seeds."""

import math
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from netrift.damage.objectives import Objective
from netrift.errors import NetriftError
from netrift.methods.enumeration import Enumeration, Leaders, plan_screen, screen_block
from netrift.methods.racing import distinct_sets, race, swaps
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import Indices

MOST_SETS = 10**9
_MOST_SETS_BY_FORCE = 10**15
_MOST_CORE_DAYS = 2
_RUNNERS_UP = 4
_RACE_SECONDS, _MOST_RACE_SECONDS = 1.0, 30.0


def exhaustive(request: Request, *, force: bool = False) -> Choice:
    return exhaustive_choices(request, [request.objective], force=force)[0]


def exhaustive_choices(
    request: Request, objectives: Sequence[Objective], *, force: bool = False
) -> list[Choice]:
    """Return the best set for each of several objectives, from one pass over all sets."""
    evaluator = request.evaluator
    enumeration = Enumeration(np.flatnonzero(request.allowed).astype(np.uint32), request.k)
    check_reach(len(enumeration.pool), request.k, evaluator.cost, force)
    screen = plan_screen(evaluator, enumeration, request.stream.child("screen"))
    measured = evaluator.yardstick.objectives
    leaders = Leaders.none(len(measured))
    shared = (evaluator.graph, evaluator.yardstick, screen)
    label = f"Scoring {enumeration.size:,} sets"
    for found in evaluator.runner.map(screen_block, range(screen.blocks), *shared, label=label):
        leaders = leaders.merged(found)
    return [
        _race_leaders(
            replace(request, objective=objective),
            enumeration,
            enumeration.sets(leaders.ranks[measured.index(objective)]),
        )
        for objective in objectives
    ]


def check_reach(pool: int, k: int, cost: float, force: bool) -> None:
    """Refuse a search that nobody could wait for, unless the user insists."""
    # Logarithms, since the exact count can have a million digits.
    digits = (math.lgamma(pool + 1) - math.lgamma(k + 1) - math.lgamma(pool - k + 1)) / math.log(10)
    instead = "use --method search, or narrow the choice with --candidates"
    if digits > math.log10(_MOST_SETS_BY_FORCE):
        raise NetriftError(
            f"an exhaustive search would score about 10^{digits:.0f} sets, which is out of reach "
            f"even with --force: {instead}"
        )
    sets = math.comb(pool, k)
    core_days = 2 * sets * cost / 86_400
    if not force and (sets > MOST_SETS or core_days > _MOST_CORE_DAYS):
        raise NetriftError(
            f"an exhaustive search would score {sets:,} sets, about {core_days:,.1f} days of one "
            f"core: {instead}, or insist with --force"
        )


def _race_leaders(request: Request, enumeration: Enumeration, leaders: Indices) -> Choice:
    """Race the leaders, then race the finalists against the winner's neighbours.

    The neighbours get this second chance because one unlucky run may have dropped the best set.
    """
    evaluator, objective = request.evaluator, request.objective
    seconds = np.clip(0.04 * enumeration.size * evaluator.cost, _RACE_SECONDS, _MOST_RACE_SECONDS)
    finalists = leaders
    for heat in range(3):
        neighbours = swaps(finalists[0], enumeration.pool) if heat else finalists[:0]
        entrants = distinct_sets(np.r_[finalists, neighbours])
        standings = race(
            evaluator,
            entrants,
            objective,
            request.stream.child("race", heat),
            seconds / evaluator.cost / (2 if heat else 1),
            finalists=1 + _RUNNERS_UP,
            label="Racing the leaders",
        )
        finalists = entrants[standings.order[: 1 + _RUNNERS_UP]]
    return Choice(finalists[0], settings={"sets": enumeration.size}, runners_up=list(finalists[1:]))
