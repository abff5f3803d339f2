"""`--method search`: a multi-start search, then a final search from the best set found.

1. Collect starting sets from the published heuristics (`portfolio`).
2. Run restarts (`restart`), each with seeds and references of its own. The share of them that chose
   a node is its *support*. They share nothing but the starting sets, and those only if they can
   afford to improve on them, or all would agree on a heuristic's nodes.
3. Run once more, from the best of all those sets and with all that the restarts learned.
"""

import math
from dataclasses import replace

import numpy as np

from netrift.communities.partition import Partition
from netrift.communities.reference import runs_of_each
from netrift.methods.effort import search_detections
from netrift.methods.network_greedy import network_greedy
from netrift.methods.racing import distinct_sets, race
from netrift.methods.request import Choice, Interrupted, Request
from netrift.methods.search import schedule
from netrift.methods.search.fictitious_play import FictitiousPlay
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.portfolio import best_of_all_sets, heuristic_sets
from netrift.methods.search.restart import Findings, run_restart
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import listening, track

_INTERRUPTED_SECONDS = 0.3  # Nominal seconds for picking an answer after Ctrl-C.


def search(request: Request, *, effort: str = "normal") -> Choice:
    detections = search_detections(request.evaluator.cost, effort, not request.draws_references)
    return search_within(request, detections, effort)


def search_within(request: Request, detections: float, effort: str = "normal") -> Choice:
    """Spend about `detections`. Other work counts as the detections that take as long."""
    settings: dict[str, object] = {"effort": effort}
    if not request.budget.leaves_a_choice:
        return Choice(request.budget.choices, settings=settings)
    screening = schedule.screens(request)
    restarts = schedule.restart_count(detections, screening)
    winners: list[Indices] = []
    starts: list[Indices] = []
    with track("Searching", detections) as advance, listening(None):
        final = board = Leaderboard(replace(request, stream=request.stream.child("last")), advance)
        try:
            share = schedule.heuristics_share(screening)
            starts, spent = heuristic_sets(request, share * detections)
            best_sets, cost = best_of_all_sets(request, schedule.ALL_SETS_SHARE * detections)
            starts, spent = [*best_sets, *starts], spent + cost
            advance(spent)
            each = schedule.restarts_share(screening) * (detections - spent) / restarts
            pooled, references = Findings(FictitiousPlay(request.graph)), list[Partition]()
            for restart in range(restarts):
                stream = request.stream.child("restart", restart)
                board = Leaderboard(replace(request, stream=stream), advance)
                drawn, cost = _give_references(board, [], schedule.RESTART_REFERENCES, each)
                findings = Findings(FictitiousPlay(request.graph))
                shared = not screening and schedule.learns(each - cost, request.budget.k, screening)
                run_restart(board, starts if shared else [], findings, each - cost)
                pooled.merge(findings)
                winners.append(board.leaders[0])
                references = [*references, *drawn][: schedule.FINAL_REFERENCES]
            left = detections - spent - restarts * each
            _, cost = _give_references(final, references, schedule.FINAL_REFERENCES, left / 2)
            _finish(final, winners, starts, pooled, left - cost)
        except KeyboardInterrupt:
            best = _best_so_far(request, [*final.leaders, *winners, *board.leaders, *starts])
            raise Interrupted(Choice(best, settings=settings, finished=False)) from None
    nodes = final.leaders[0]
    support = np.mean([np.isin(nodes, winner) for winner in winners], axis=0)
    return Choice(nodes, settings=settings | {"restarts": restarts}, support=support)


def _give_references(
    board: Leaderboard, given: list[Partition], most: int, detections: float
) -> tuple[list[Partition], int]:
    """Make up to `most` references for a board, counting those `given`, with a share of its budget.

    Return the new ones and the detections spent.
    """
    request, drawn, cost = board.request, [], 0
    if request.draws_references:
        evaluator, affordable = request.evaluator, schedule.REFERENCES_SHARE * detections
        if count := min(most - len(given), math.ceil(affordable)):
            cost = count * runs_of_each(request.graph, evaluator.detector, count, affordable)
            drawn = evaluator.draw_references(request.stream, count, cost)
        board.request = request.against([*drawn, *given])
        board.advance(cost)
    return drawn, cost


def _finish(
    board: Leaderboard,
    winners: list[Indices],
    starts: list[Indices],
    pooled: Findings,
    detections: float,
) -> None:
    """Run the final search. If it can only screen, `pooled` says more than a race of winners."""
    k, screening = board.request.budget.k, schedule.screens(board.request)
    left = (1 - schedule.WINNERS_RACE_SHARE) * detections
    learning = schedule.learns(left, k, screening)
    if screening and not learning:
        run_restart(board, starts, pooled, detections, final=True)
    else:
        board.challenge([*winners, *starts], detections - left)
        run_restart(board, [*winners, *starts] if learning else [], pooled, left, final=True)


def _best_so_far(request: Request, sets: list[Indices]) -> Indices:
    """Pick an answer after Ctrl-C, by a brief race of the first `sets`, the most promising.

    The top nodes by degree are added, in case the search has found nothing yet.
    """
    sets = [*sets, network_greedy(request, by="degree").nodes]
    detections = _INTERRUPTED_SECONDS / request.evaluator.cost
    candidates = distinct_sets(sets)[: int(detections)]
    if len(candidates) < 2:
        return sets[0]
    stream = request.stream.child("hurry")
    return race(request, candidates, stream, detections).ranked[0]
