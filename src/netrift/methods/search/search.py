"""`--method search`: independent restarts, then a last line of search from the best of them."""

from dataclasses import replace

import numpy as np

from netrift.communities.reference import detect_reference, reference_runs
from netrift.methods.effort import search_detections
from netrift.methods.network_greedy import network_greedy
from netrift.methods.racing import distinct_sets, race
from netrift.methods.request import Choice, Interrupted, Request
from netrift.methods.search.fictitious_play import Play
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.portfolio import best_of_all_sets, heuristic_sets
from netrift.methods.search.restart import run_restart
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import listening, track

_HEURISTICS_SHARE, _ALL_SETS_SHARE, _RESTARTS_SHARE = 0.15, 0.3, 0.5
_HURRIED_SECONDS = 0.3  # Nominal.


def search(request: Request, *, effort: str = "normal") -> Choice:
    detections = search_detections(request.evaluator.cost, effort)
    return search_within(request, detections, effort)


def search_within(request: Request, detections: float, effort: str = "normal") -> Choice:
    """Spend about so many detections, or as much other work."""
    settings: dict[str, object] = {"effort": effort}
    if not request.budget.leaves_a_choice:
        return Choice(request.budget.choices, settings=settings)
    restarts = int(np.clip(detections / 5000, 4, 12)) if detections >= 200 else 2
    winners: list[Indices] = []
    known: list[Indices] = []
    with track("Searching", detections) as advance, listening(None):
        main = board = Leaderboard(replace(request, stream=request.stream.child("last")), advance)
        try:
            known, spent = heuristic_sets(request, _HEURISTICS_SHARE * detections)
            screened, screening = best_of_all_sets(request, _ALL_SETS_SHARE * detections)
            known, spent = [*screened, *known], spent + screening
            advance(spent)
            left = detections - spent
            pooled = Play(request.graph)
            for restart in range(restarts):
                board = Leaderboard(_independent(request, restart), advance)
                play = Play(request.graph)
                run_restart(board, known, play, _RESTARTS_SHARE * left / restarts)
                pooled.absorb(play)
                winners.append(board.leaders[0])
                if restart == 0:
                    main.leaders = board.leaders[:1]
            left *= 1 - _RESTARTS_SHARE
            main.challenge([*winners, *known], 0.15 * left)
            run_restart(main, [*winners, *known], pooled, 0.85 * left, last=True)
        except KeyboardInterrupt:
            best = _best_in_a_hurry(request, [*main.leaders, *winners, *board.leaders, *known])
            raise Interrupted(Choice(best, settings=settings, finished=False)) from None
    nodes = main.leaders[0]
    support = np.mean([np.isin(nodes, winner) for winner in winners], axis=0)
    return Choice(nodes, settings=settings | {"restarts": restarts}, support=support)


def _best_in_a_hurry(request: Request, sets: list[Indices]) -> Indices:
    """Race as many of the sets, which come likeliest first, as a moment allows."""
    sets = [*sets, network_greedy(request, by="degree").nodes]
    detections = _HURRIED_SECONDS / request.evaluator.cost
    entrants = distinct_sets(sets)[: int(detections)]
    if len(entrants) < 2:
        return sets[0]
    stream = request.stream.child("hurry")
    order = race(request.evaluator, entrants, request.objective, stream, detections).order
    return np.asarray(entrants[order[0]])


def _independent(request: Request, restart: int) -> Request:
    """Give a restart seeds of its own and, where the reference was a matter of luck, another."""
    stream, evaluator = request.stream.child("restart", restart), request.evaluator
    scorer = evaluator.scorer
    fixed = scorer.reference.names is not None or scorer.target is not None
    if restart and not fixed and request.objective.compares_members:
        graph, detector = request.graph, evaluator.detector
        runs = max(1, reference_runs(graph, detector) // 2)
        reference = detect_reference(graph, detector, stream, evaluator.runner, runs)
        evaluator = replace(evaluator, scorer=replace(scorer, reference=reference))
    return replace(request, evaluator=evaluator, stream=stream)
