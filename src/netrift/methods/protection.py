"""Choosing nodes to shield, by alternating attacks and defences and keeping every attack.

A *defence* is a set of nodes that the attacker may not remove. Shielding an attack's own nodes only
moves the next attack elsewhere. So each defence is attacked in turn, and the next must block the
worst of all the attacks so far: a cutting-plane method for the defender-attacker problem. A defence
is judged by the worst kept attack that it allows. The constants are rough choices.
"""

from dataclasses import dataclass, field, replace

import numpy as np

from netrift.damage.assessment import Assessor
from netrift.damage.put_back import put_back
from netrift.graph.budget import Budget
from netrift.methods.blocking import block_most
from netrift.methods.network_greedy import network_greedy
from netrift.methods.request import Request
from netrift.methods.search.fictitious_play import FictitiousPlay
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.restart import Findings, run_restart
from netrift.methods.search.search import search_within
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices
from netrift.runtime.progress import Advance, listening, track

_ALL_ROUNDS_COST, _ROUND_COST = 2.5, 1 / 14  # As multiples of one full search.
_FEWEST_ROUNDS, _FEWEST_DETECTIONS_A_ROUND = 4, 40
_MOST_FULL_SEARCHES = 3  # Against the best defences, at the end.
_REPEATS, _REPEAT_COST = 4, 1 / 5  # Searches with and without the shields, to see how they vary.
_REFERENCES, _REFERENCES_COST = 16, 1 / 14
_STARTS = 6  # A round starts from this many repaired attacks, and as many that are still allowed.
_STARTS_RACE_SHARE = 0.1  # Of a round, for racing those.
_SCORING_SHARE = 0.3  # Of a round and on top of it, for scoring the attacks that it found.


@dataclass(frozen=True)
class Protection:
    shielded: Indices  # Those that did most harm first.
    worst_before: Indices
    worst_after: Indices
    repeats: list[list[Indices]]  # What independent searches find, before and after shielding.
    attacks_kept: int
    defences_tried: int


def choose_shield(request: Request, p: int, detections: float, runs: int) -> Protection:
    """Choose `p` allowed nodes to shield against the attack that `request` describes.

    `detections` is the cost of one full search, and `runs` the detections that score each attack.
    The first defences are the worst attack's nodes and the top nodes by degree and by betweenness.
    Later ones block the worst attacks so far. For variety, every third is instead the nodes that
    have done most harm.
    """
    each_round = max(_ROUND_COST * detections, min(detections, _FEWEST_DETECTIONS_A_ROUND))
    rounds = max(_FEWEST_ROUNDS, int(_ALL_ROUNDS_COST * detections / each_round))
    total = rounds * each_round + 2 * detections  # At least two full searches.
    total += 2 * _REPEATS * _REPEAT_COST * detections
    with track("Attacking and defending", total) as advance, listening(None):
        request = request.with_references(_REFERENCES, _REFERENCES_COST * detections)
        assessor = Assessor(request.evaluator, runs, request.stream.child("judge"))
        game = _DefenderAttackerGame(request, assessor, advance)
        game.attack_fully(NO_NODES, detections)
        first_attack = game.fill_by_harm(NO_NODES, p)
        shields = replace(request, budget=request.budget.of_size(p))
        by_hubs = (network_greedy(shields, by=by) for by in ("degree", "betweenness"))
        for defence in (first_attack, *(choice.nodes for choice in by_hubs)):
            game.attack_briefly(defence, each_round)
        for turn in range(rounds - 3):  # Those three defences took a round each.
            blockers = block_most(game.worst_attacks(), p)
            blocking = game.fill_by_harm(blockers, p)
            if game.has_tried(blocking) and len(blockers) == p:
                break  # No other defence blocks more, and this one has been attacked.
            by_harm = game.fill_by_harm(NO_NODES, p)
            use_harm = turn % 3 == 2 and not game.has_tried(by_harm)
            game.attack_briefly(by_harm if use_harm else blocking, each_round)
        # A defence may lead only because its attacker was weak, so the leader meets a full search.
        searched: list[Indices] = []
        while len(searched) < _MOST_FULL_SEARCHES:
            leader = min(game.defences, key=game.worst_damage)
            if any(leader is other for other in searched):
                break
            game.attack_fully(leader, detections)
            searched.append(leader)
        best = min(searched, key=game.worst_damage)
        repeats = [
            [game.attack_fully(defence, _REPEAT_COST * detections) for _ in range(_REPEATS)]
            for defence in (NO_NODES, best)
        ]
    return Protection(
        best[np.lexsort((best, -game.harm()[best]))],
        game.worst_attacks()[0],
        game.worst_attacks(best)[0],
        repeats,
        len(game.attacks),
        len(game.defences),
    )


@dataclass
class _DefenderAttackerGame:
    """The defences tried and the attacks found so far.

    `attacks` maps each set's bytes to its mean damage and its nodes.
    """

    request: Request
    assessor: Assessor  # Scores every kept attack on the same seeds.
    advance: Advance
    attacks: dict[bytes, tuple[float, Indices]] = field(default_factory=dict)
    defences: list[Indices] = field(default_factory=list)
    _searches: int = 0

    def __post_init__(self) -> None:
        count = self.request.graph.node_count
        self._total_harm, self._times_allowed = np.zeros(count), np.zeros(count)
        self._findings = Findings(FictitiousPlay(self.request.graph))

    def attack_fully(self, defence: Indices, detections: float) -> Indices:
        """Attack a defence with a whole search, which knows nothing of the kept attacks."""
        request = self._against(defence)
        nodes = search_within(request, detections).nodes
        self._keep([nodes], request.budget.allowed)
        self.advance(detections)
        return nodes

    def attack_briefly(self, defence: Indices, detections: float) -> None:
        """Attack a defence with one restart, which starts from the worst kept attacks."""
        if not self.has_tried(defence):
            self.defences.append(np.sort(defence))
        request = self._against(defence)
        starts = [self._repaired(each, request.budget) for each in self.worst_attacks()[:_STARTS]]
        starts += self.worst_attacks(defence)[:_STARTS]
        board = Leaderboard(request, self.advance)
        board.challenge(starts, _STARTS_RACE_SHARE * detections)
        if request.budget.leaves_a_choice:
            self._findings.play.nodes = board.leaders[0]
            left = (1 - _STARTS_RACE_SHARE) * detections
            run_restart(board, starts, self._findings, left, final=True)
        affordable = max(1, int(_SCORING_SHARE * detections / self.assessor.runs))
        self._keep(board.leaders[:affordable], request.budget.allowed)

    def has_tried(self, defence: Indices) -> bool:
        return any(np.array_equal(np.sort(defence), other) for other in self.defences)

    def worst_attacks(self, defence: Indices = NO_NODES) -> list[Indices]:
        """Return the kept attacks that a defence still allows, the most damaging first."""
        ordered = sorted(self.attacks.values(), key=lambda attack: -attack[0])
        return [nodes for _, nodes in ordered if not np.isin(nodes, defence).any()]

    def worst_damage(self, defence: Indices) -> float:
        return self.attacks[self.worst_attacks(defence)[0].tobytes()][0]

    def harm(self) -> Floats:
        """Return each node's mean share of the damage, over the searches that could choose it."""
        return self._total_harm / np.maximum(self._times_allowed, 1)

    def fill_by_harm(self, given: Indices, count: int) -> Indices:
        """Fill `given` up to `count` nodes with those that have done most harm."""
        order = self._by_harm(self.request.budget.allowed)
        return np.concatenate([given, order[~np.isin(order, given)]])[:count]

    def _by_harm(self, allowed: Flags) -> Indices:
        order = np.lexsort((-self.request.graph.strengths, -self.harm().round(12)))
        return order[allowed[order]].astype(np.uint32)

    def _repaired(self, attack: Indices, budget: Budget) -> Indices:
        """Replace an attack's shielded nodes with the most harmful ones that are allowed."""
        kept, spare = attack[budget.allowed[attack]], budget.shielding(attack).allowed
        return np.union1d(kept, self._by_harm(spare)[: len(attack) - len(kept)])

    def _against(self, defence: Indices) -> Request:
        """Return the attacker's request under this defence, with seeds of its own."""
        self._searches += 1
        budget, stream = self.request.budget.shielding(defence), self.request.stream
        return replace(self.request, budget=budget, stream=stream.child(self._searches))

    def _keep(self, found: list[Indices], allowed: Flags) -> None:
        """Keep the sets that one search found, and split the best one's damage among its nodes.

        A node's share follows the damage that goes when it alone is put back. A tiny amount is
        added, so that the shares are equal if no node matters.
        """
        objective, sets = self.request.objective, [np.sort(nodes) for nodes in found]
        trials = self.assessor.trials(sets[0])
        shares = np.fmax(put_back(self.assessor, sets[0], trials, objective).means, 0) + 1e-12
        self._total_harm[sets[0]] += shares / shares.sum()
        self._times_allowed += allowed
        evaluator, seeds = self.assessor.evaluator, self.assessor.seeds
        for nodes in sets:
            scores = trials.scores if nodes is sets[0] else evaluator.scores([nodes], seeds)[0]
            damage = float(objective.damage(scores).mean())
            self.attacks[nodes.tobytes()] = (round(damage, 12), nodes)
