"""The paper's Algorithm 1: score every k-set, then race the leaders on more seeds.

Among so many noisy scores the highest is partly luck, so the pass over all sets (`enumeration`)
only makes a shortlist, and a race picks the winner. Times here are nominal seconds of one core.
"""

import hashlib
import math
from functools import partial
from typing import Any

import numpy as np

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError
from netrift.graph.budget import Budget
from netrift.methods.enumeration import Enumeration, find_leaders
from netrift.methods.racing import distinct_sets, race, swaps
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import Indices, array_digest

MOST_SETS = 10**9
_MOST_SETS_BY_FORCE = 10**15
_MOST_CORE_DAYS = 2
_RUNNERS_UP = 4
_RACE_SHARE = 0.04  # Detections in the race for each set in the pass, within these times:
_RACE_SECONDS, _MOST_RACE_SECONDS = 1.0, 30.0
_FEWEST_ENTRANTS, _RUNS_PER_ENTRANT = 30, 16
_REFERENCES = 24  # For the race.
# A saved pass has leaders for each objective, so one that lacks an objective gets another key.
_FORMAT_1_OBJECTIVES = ("modularity", "nmi", "ari")


def exhaustive(request: Request, *, force: bool = False) -> Choice:
    """One pass finds every objective's leaders, so a checkpoint that holds it serves them all.

    The pass compares with one reference, which is enough for a shortlist. The race uses many.
    """
    evaluator, objective = request.evaluator, request.objective
    enumeration = Enumeration(request.budget.choices, request.budget.k)
    refuse_if_too_long(request.budget, evaluator.cost, force)
    key, saved = _checkpoint_key(request), request.checkpoint
    stream, earlier = request.stream.child("screen"), _earlier_pass(request, key)
    leaders = find_leaders(evaluator, enumeration, stream, saved, key, earlier)
    sets = enumeration.sets(leaders.ranks[evaluator.scorer.objectives.index(objective)])
    run_race = partial(_race_leaders, request, enumeration, sets)
    best, *others = np.array(saved.remember(f"{key}/race/{objective.key}", run_race), np.uint32)
    return Choice(best, settings={"sets": enumeration.size}, runners_up=others)


def _checkpoint_key(request: Request) -> str:
    """Name a pass by everything it depends on, as a checkpoint may serve many graphs and k."""
    scorer = request.evaluator.scorer
    parts = (
        request.graph.digest,
        array_digest(scorer.reference.labels),
        array_digest(request.budget.allowed),
        scorer.detector.name,
        scorer.detector.resolution,
        scorer.target,
        *request.stream.path,
        # Format 1 began with every node scored and Leiden from igraph. Those passes differ.
        *(["compiled"] if scorer.detector.name == "leiden" else []),
        *([] if scorer.scored.all() else [array_digest(scorer.scored)]),
    )
    digest = hashlib.sha256("/".join(map(str, parts)).encode()).hexdigest()[:16]
    added = "".join(f"+{name}" for name in OBJECTIVES if name not in _FORMAT_1_OBJECTIVES)
    return f"exhaustive{added}/{request.budget.k}/{digest}"


def _earlier_pass(request: Request, key: str) -> Any:
    """Return a pass over the same sets that was saved with another reference or detector code.

    It can be recognised only in a checkpoint whose header fixes the graph and the options.
    """
    saved = request.checkpoint
    keys = saved.keys_like(f"{key.rpartition('/')[0]}/*/pass") if "graph" in saved.identity else []
    return saved.get(keys[-1]) if keys else None


def refuse_if_too_long(budget: Budget, cost: float, force: bool) -> None:
    """Refuse a search that nobody could wait for, unless the user insists."""
    pool, k = len(budget.choices), budget.k
    # Logarithms, since the exact count can have a million digits.
    digits = (math.lgamma(pool + 1) - math.lgamma(k + 1) - math.lgamma(pool - k + 1)) / math.log(10)
    instead = "use --method search, or narrow the choice with --candidates"
    if digits > math.log10(_MOST_SETS_BY_FORCE):
        raise NetriftError(
            f"an exhaustive search would score about 10^{digits:.0f} sets, which is out of reach "
            f"even with --force: {instead}"
        )
    sets = math.comb(pool, k)
    core_days = 2 * sets * cost / 86_400  # At roughly two detections a set.
    if not force and (sets > MOST_SETS or core_days > _MOST_CORE_DAYS):
        raise NetriftError(
            f"an exhaustive search would score {sets:,} sets, about {24 * core_days:,.0f} hours "
            f"of one core: {instead}, or insist with --force"
        )


def _race_leaders(request: Request, enumeration: Enumeration, leaders: Indices) -> list[list[int]]:
    """Race the leaders, then twice race the finalists against the winner's one-swap neighbours.

    The neighbours get this second chance because one unlucky run may have dropped the best set.
    However costly a detection is, the race must be long enough to tell damage from luck, so it
    takes in 2% of all sets and at least 30, if there are so many leaders. These are rough choices.
    """
    cost, size = request.evaluator.cost, enumeration.size
    seconds = np.clip(_RACE_SHARE * size * cost, _RACE_SECONDS, _MOST_RACE_SECONDS)
    fewest = min(len(leaders), max(_FEWEST_ENTRANTS, size // 50))
    detections = max(seconds / cost, _RUNS_PER_ENTRANT * fewest)

    request = request.with_references(_REFERENCES, detections / 2)

    def finalists_of(sets: Indices, number: int, share: float) -> list[Indices]:
        stream, kept = request.stream.child("race", number), 1 + _RUNNERS_UP
        label = "Racing the leaders"
        standings = race(request, sets, stream, share * detections, finalists=kept, label=label)
        return standings.ranked[:kept]

    finalists = finalists_of(leaders[: round(detections / _RUNS_PER_ENTRANT)], number=0, share=1)
    neighbours = request.budget.k * (len(enumeration.pool) - request.budget.k)
    if neighbours * _RUNS_PER_ENTRANT <= detections:
        for number in (1, 2):
            sets = distinct_sets([*finalists, *swaps(finalists[0], enumeration.pool)])
            finalists = finalists_of(sets, number, share=0.5)
    return [nodes.tolist() for nodes in finalists]
