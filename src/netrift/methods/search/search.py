"""`--method search`: a multi-start search, then a final search from the best set found.

1. Collect starting sets from the published heuristics (`portfolio`).
2. Run independent restarts (`restart`). The share of them that chose a node is its *support*.
3. Race their winners, and run once more from the best, with the prices that all restarts learned.
"""

from dataclasses import replace

import numpy as np

from netrift.communities.reference import detect_reference, reference_runs
from netrift.methods.effort import search_detections
from netrift.methods.network_greedy import network_greedy
from netrift.methods.racing import distinct_sets, race
from netrift.methods.request import Choice, Interrupted, Request
from netrift.methods.search import schedule
from netrift.methods.search.fictitious_play import FictitiousPlay
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.portfolio import best_of_all_sets, heuristic_sets
from netrift.methods.search.restart import run_restart
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import listening, track

_INTERRUPTED_SECONDS = 0.3  # Nominal seconds for picking an answer after Ctrl-C.


def search(request: Request, *, effort: str = "normal") -> Choice:
    return search_within(request, search_detections(request.evaluator.cost, effort), effort)


def search_within(request: Request, detections: float, effort: str = "normal") -> Choice:
    """Spend about `detections`. Other work counts as the detections that take as long."""
    settings: dict[str, object] = {"effort": effort}
    if not request.budget.leaves_a_choice:
        return Choice(request.budget.choices, settings=settings)
    restarts = schedule.restart_count(detections)
    winners: list[Indices] = []
    starts: list[Indices] = []
    with track("Searching", detections) as advance, listening(None):
        final = board = Leaderboard(replace(request, stream=request.stream.child("last")), advance)
        try:
            starts, spent = heuristic_sets(request, schedule.HEURISTICS_SHARE * detections)
            best_sets, cost = best_of_all_sets(request, schedule.ALL_SETS_SHARE * detections)
            starts, spent = [*best_sets, *starts], spent + cost
            advance(spent)
            left = detections - spent
            pooled = FictitiousPlay(request.graph)
            for restart in range(restarts):
                board = Leaderboard(_restart_request(request, restart), advance)
                play = FictitiousPlay(request.graph)
                run_restart(board, starts, play, schedule.RESTARTS_SHARE * left / restarts)
                pooled.merge(play)
                winners.append(board.leaders[0])
                if restart == 0:  # Only this one is sure to have used the true reference.
                    final.leaders = board.leaders[:1]
            left *= 1 - schedule.RESTARTS_SHARE
            final.challenge([*winners, *starts], schedule.WINNERS_RACE_SHARE * left)
            left *= 1 - schedule.WINNERS_RACE_SHARE
            run_restart(final, [*winners, *starts], pooled, left, final=True)
        except KeyboardInterrupt:
            best = _best_so_far(request, [*final.leaders, *winners, *board.leaders, *starts])
            raise Interrupted(Choice(best, settings=settings, finished=False)) from None
    nodes = final.leaders[0]
    support = np.mean([np.isin(nodes, winner) for winner in winners], axis=0)
    return Choice(nodes, settings=settings | {"restarts": restarts}, support=support)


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


def _restart_request(request: Request, restart: int) -> Request:
    """Give a restart its own seeds and, after the first, its own detected reference.

    A detected reference is one of many about as good. Varying it means that support is high only
    for nodes that matter whichever was drawn. It stays if the user gave it or named a community in
    it, and if the objective does not depend on it.
    """
    stream, evaluator = request.stream.child("restart", restart), request.evaluator
    scorer = evaluator.scorer
    fixed = scorer.reference.names is not None or scorer.target is not None
    if restart and not fixed and request.objective.compares_members:
        graph, detector = request.graph, evaluator.detector
        runs = max(1, reference_runs(graph, detector) // 2)
        reference = detect_reference(graph, detector, stream, evaluator.runner, runs)
        evaluator = replace(evaluator, scorer=replace(scorer, reference=reference))
    return replace(request, evaluator=evaluator, stream=stream)
