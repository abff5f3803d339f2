"""Choosing nodes to shield, by alternating attacks and defences and keeping every attack.

Shielding an attack's own nodes only moves the next attack elsewhere. So each defence is attacked
in turn, and the next one must block the worst of all the attacks so far (a cutting-plane method
for the defender-attacker problem). A defence is judged by the worst kept attack that it allows.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from netrift.damage.assessment import Assessor
from netrift.damage.put_back import put_back
from netrift.methods.blocking import block_most
from netrift.methods.network_greedy import network_greedy
from netrift.methods.request import Request
from netrift.methods.search.fictitious_play import Play
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.restart import run_restart
from netrift.methods.search.search import search_within
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.progress import Advance, listening, track

# As multiples of one search's budget: all the rounds together, and one round.
_ROUNDS_BUDGET, _ROUND_BUDGET = 3.0, 1 / 14
_FEWEST_DETECTIONS_A_ROUND = 40
_MOST_FULL_SEARCHES = 3
_REPAIRED = 6


@dataclass(frozen=True)
class Protection:
    shielded: Indices  # The most needed first.
    worst_before: Indices
    worst_after: Indices
    attacks_kept: int
    defences_tried: int


def choose_shield(request: Request, p: int, detections: float, runs: int) -> Protection:
    """Shield `p` of the allowed nodes against `request`, given one search's budget."""
    each_round = max(_ROUND_BUDGET * detections, min(detections, _FEWEST_DETECTIONS_A_ROUND))
    rounds = max(4, int(_ROUNDS_BUDGET * detections / each_round))
    total = rounds * each_round + 2 * detections
    with track("Attacking and defending", total) as advance, listening(None):
        game = _Game(
            request, Assessor(request.evaluator, runs, request.stream.child("judge")), advance
        )
        game.search_afresh(NO_NODES, detections)
        first_attack = game.most_needed(NO_NODES, p)
        shields = replace(request, budget=request.budget.of_size(p))
        by_hubs = (network_greedy(shields, by=by) for by in ("degree", "betweenness"))
        for defence in (first_attack, *(choice.nodes for choice in by_hubs)):
            game.answer(defence, each_round)
        for turn in range(rounds - 3):
            blockers = block_most(game.attacks_worst_first(), p)
            blocking = game.most_needed(blockers, p)
            if game.has_tried(blocking) and len(blockers) == p:
                break  # No other defence blocks more, and this one has had its answer.
            popular = game.most_needed(NO_NODES, p)
            use_popular = turn % 3 == 2 and not game.has_tried(popular)
            game.answer(popular if use_popular else blocking, each_round)
        # A defence may lead only because its attacker was weak, so the leader meets a full search.
        searched: list[Indices] = []
        while len(searched) < _MOST_FULL_SEARCHES:
            leader = min(game.defences, key=game.worst_damage)
            if any(leader is other for other in searched):
                break
            game.search_afresh(leader, detections)
            searched.append(leader)
    best = min(searched, key=game.worst_damage)
    return Protection(
        best[np.lexsort((best, -game.need()[best]))],
        game.attacks_worst_first()[0],
        game.attacks_worst_first(best)[0],
        len(game.attacks),
        len(game.defences),
    )


@dataclass
class _Game:
    request: Request
    judge: Assessor  # Scores every kept attack on the same seeds.
    advance: Advance
    attacks: dict[bytes, tuple[float, Indices]] = field(default_factory=dict)
    defences: list[Indices] = field(default_factory=list)
    _turns: int = 0

    def __post_init__(self) -> None:
        count = self.request.graph.node_count
        self._harm, self._exposed = np.zeros(count), np.zeros(count)
        self._play = Play(self.request.graph)

    def search_afresh(self, defence: Indices, detections: float) -> None:
        request = self._against(defence)
        self._keep([search_within(request, detections).nodes], request.budget.allowed)
        self.advance(detections)

    def answer(self, defence: Indices, detections: float) -> None:
        """Attack a defence, starting from the kept attacks with their shielded nodes replaced."""
        if not self.has_tried(defence):
            self.defences.append(np.sort(defence))
        request = self._against(defence)
        starts = [
            self._repaired(each, request.budget.allowed)
            for each in self.attacks_worst_first()[:_REPAIRED]
        ]
        starts += self.attacks_worst_first(defence)[:_REPAIRED]
        board = Leaderboard(request, self.advance)
        board.challenge(starts, 0.1 * detections)
        if request.budget.leaves_a_choice:
            self._play.nodes = board.leaders[0]
            run_restart(board, starts, self._play, 0.9 * detections, last=True)
        affordable = max(1, int(0.3 * detections / self.judge.runs))
        self._keep(board.leaders[:affordable], request.budget.allowed)

    def has_tried(self, defence: Indices) -> bool:
        return any(np.array_equal(np.sort(defence), other) for other in self.defences)

    def attacks_worst_first(self, defence: Indices = NO_NODES) -> list[Indices]:
        """Return the kept attacks that a defence still allows."""
        ordered = sorted(self.attacks.values(), key=lambda attack: -attack[0])
        return [nodes for _, nodes in ordered if not np.isin(nodes, defence).any()]

    def worst_damage(self, defence: Indices) -> float:
        return self.attacks[self.attacks_worst_first(defence)[0].tobytes()][0]

    def need(self) -> Floats:
        """Return each node's mean share of the damage, over the attacks that could choose it."""
        return self._harm / np.maximum(self._exposed, 1)

    def most_needed(self, given: Indices, count: int) -> Indices:
        """Fill `given` up to `count` nodes."""
        order = self._by_need(self.request.budget.allowed)
        return np.concatenate([given, order[~np.isin(order, given)]])[:count]

    def _by_need(self, allowed: Flags) -> Indices:
        order = np.lexsort((-self.request.graph.strengths, -self.need().round(12)))
        return order[allowed[order]].astype(np.uint32)

    def _repaired(self, attack: Indices, allowed: Flags) -> Indices:
        kept, spare = attack[allowed[attack]], allowed.copy()
        spare[attack] = False
        return np.union1d(kept, self._by_need(spare)[: len(attack) - len(kept)])

    def _against(self, defence: Indices) -> Request:
        self._turns += 1
        budget, stream = self.request.budget.shielding(defence), self.request.stream
        return replace(self.request, budget=budget, stream=stream.child(self._turns))

    def _keep(self, found: list[Indices], allowed: Flags) -> None:
        """Keep what one search found, best first, and note which nodes did the damage."""
        objective, sets = self.request.objective, [np.sort(nodes) for nodes in found]
        trials = self.judge.trials(sets[0])
        shares = np.maximum(put_back(self.judge, sets[0], trials, objective).means, 0) + 1e-12
        self._harm[sets[0]] += shares / shares.sum()
        self._exposed += allowed
        for nodes in sets:
            scores = trials.scores if nodes is sets[0] else self.judge.scores(nodes)
            damage = float(objective.damage(scores).mean())
            self.attacks[nodes.tobytes()] = (round(damage, 12), nodes)
