"""One restart of the search: find promising sets, then improve the best on the measured damage.

1. For a few nodes among many, by NMI or ARI: `screening`.
2. Propose sets from surrogates. For modularity: `fictitious_play` and `stripping`. Otherwise:
   `evolution`.
3. Race them all.
4. Improve, if the `schedule` can afford it: `cross_entropy`, then `swapping`, on a `pool` of nodes.

The surrogates scale to any k but only approximate the damage. The improving phase measures the
damage itself, but needs many detections for each node of the set.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netrift.damage.objectives import COHESION, MODULARITY
from netrift.methods.search.candidates import RANKING_COST, likely_nodes
from netrift.methods.search.concentration import concentrated_sets
from netrift.methods.search.cross_entropy import learn
from netrift.methods.search.effects import Evidence
from netrift.methods.search.evolution import POPULATION, SHATTER_COST, evolve
from netrift.methods.search.fictitious_play import RESPONSES, FictitiousPlay
from netrift.methods.search.leaderboard import Leaderboard
from netrift.methods.search.pool import pool_size, promising_nodes
from netrift.methods.search.schedule import LEARNED_RACE_SHARE, restart_schedule, screens
from netrift.methods.search.screening import partitions_affordable, screen
from netrift.methods.search.shatter import ShatterPlan, shatter_prices
from netrift.methods.search.stripping import STRIP_COST, strip
from netrift.methods.search.swapping import swap
from netrift.runtime.arrays import NO_NODES, Floats, Indices

_STEP_OVERHEAD = 1e-3  # Nominal seconds that a surrogate's step takes on top of its detection.
_CANDIDATES = 30  # For screening: this many times the root of its detections, and 4 for each node.
_AGREEMENT = 0.6  # The share of the leader that earlier evidence must rank among its top 2k.
_STRIPPING_SHARE = 0.1  # Of what the surrogates for modularity may spend.
_MOST_ROUNDS, _MOST_GENERATIONS, _MOST_PROPOSALS = 300, 30, 12  # Rough caps, for small graphs.


@dataclass
class Findings:
    """What a restart learns besides its best sets. A later one can go on from there."""

    play: FictitiousPlay
    evidence: Evidence = field(default_factory=Evidence.none)

    def merge(self, other: Findings) -> None:
        self.play.merge(other.play)
        self.evidence = self.evidence.merged(other.evidence)


def run_restart(
    board: Leaderboard,
    starts: Sequence[Indices],
    findings: Findings,
    detections: float,
    final: bool = False,
) -> None:
    """Spend about `detections`, leaving the best sets in `board.leaders`.

    `starts` are sets found elsewhere. A `final` search stays closer to its leaders.
    """
    k = board.request.budget.k
    schedule = restart_schedule(detections, k, final, screens(board.request))
    screening, proposing, racing = (share * detections for share in schedule[:3])
    shortlist = _screen(board, findings, screening) if screening else NO_NODES
    candidates = [*(_propose(board, findings.play, proposing) if proposing else []), *starts]
    if screening and schedule.learning:
        candidates += concentrated_sets(board.request)
    if racing:  # Each set needs a detection at least.
        share = 0.5 if screening else 1.0
        board.challenge(candidates[: int(share * racing) + 1], share * racing)
    if screening:
        board.favour(shortlist[:k], racing / 2)
    if schedule.learning:
        left = detections - screening - proposing - racing
        pool, chances = _pool(board, candidates, findings.play, shortlist, left)
        chances = (1 - schedule.exploration) * chances + schedule.exploration * k / len(pool)
        learned = learn(board, pool, chances, schedule.learning * left)
        board.challenge(learned, LEARNED_RACE_SHARE * left)
        if schedule.swapping:
            swap(board, pool, schedule.swapping * left)


def _screen(board: Leaderboard, findings: Findings, detections: float) -> Indices:
    """Return the candidates, the most damaging first.

    Earlier evidence is built on, unless the leading set is of another kind than it points to. Nodes
    then have to be measured anew, in the company of that set.
    """
    request, k = board.request, board.request.budget.k
    count = int(4 * k + _CANDIDATES * np.sqrt(detections))
    leader, known = (board.leaders or [NO_NODES])[0], findings.evidence
    best = known.nodes[known.ranking(request.budget.allowed)[: 2 * k]]
    if len(best) == 2 * k and np.isin(leader, best).sum() >= _AGREEMENT * len(leader):
        count = max(4 * k, count // 4)
    else:
        references = partitions_affordable(detections)
        likely = likely_nodes(request, count, references, board.new_stream())
        findings.evidence = Evidence.none(np.r_[leader, likely[~np.isin(likely, leader)]])
        detections -= references * RANKING_COST
        board.advance(references * RANKING_COST)
    return screen(board, findings.evidence, count, detections)


def _propose(board: Leaderboard, play: FictitiousPlay, detections: float) -> list[Indices]:
    """Return the surrogates' sets, the likeliest to win first.

    A round of fictitious play takes a step for each response and one to choose the nodes. For
    NMI and ARI, three rounds are added if they are a small part of the budget: communities that
    are too dense to shatter can still be weakened until they merge.
    """
    objective = board.request.objective
    steps = detections / (1 + _STEP_OVERHEAD / board.request.evaluator.cost)
    rounds = steps / (RESPONSES + 1)
    if objective == MODULARITY:
        strips = int(np.clip(_STRIPPING_SHARE * steps / STRIP_COST, 1, _MOST_PROPOSALS))
        rounds -= strips * STRIP_COST / (RESPONSES + 1)
        *earlier, latest = play.run(board, int(np.clip(rounds, 2, _MOST_ROUNDS)))[-_MOST_PROPOSALS:]
        return [latest, *strip(board, strips), *reversed(earlier)]
    generations = int(np.clip(steps / (POPULATION * (SHATTER_COST + 1)), 1, _MOST_GENERATIONS))
    proposals = evolve(board, detections, generations)
    if objective != COHESION and rounds >= 20:
        proposals.insert(1, play.run(board, 3)[-1])
    return proposals


def _pool(
    board: Leaderboard,
    sets: Sequence[Indices],
    play: FictitiousPlay,
    shortlist: Indices,
    detections: float,
) -> tuple[Indices, Floats]:
    """Return the nodes that the improving phase may use, and each one's chance of being drawn.

    Nodes are judged by the prices for shattering into large pieces, small ones and single nodes,
    by those of fictitious play and by screening. These are rough choices.
    """
    request, seeds = board.request, board.new_stream().seeds(3)
    graph, scorer, k = request.graph, request.evaluator.scorer, request.budget.k
    prices = [
        shatter_prices(graph, scorer, ShatterPlan(k, resolution, boundary_penalty=0.3), seed)
        for resolution, seed in zip((3.0, 3.0 + k, np.inf), seeds, strict=True)
    ]
    if play.responses:
        prices.append(play.prices)
    return promising_nodes(board, sets, prices, shortlist, pool_size(k, detections))
