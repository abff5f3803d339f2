"""Finding the few nodes that matter in a large network, by crediting each with the damage near it.

One node's effect on NMI or ARI is far smaller than the detector's noise, nearly all of which arises
in other parts of the network. So each detection removes a random handful of the candidates, and
`attribution` says where agreement was lost. Regression then gives each candidate's `effects`.

Each round tries fewer candidates, the best so far. The k leaders are removed most of the time, so
nodes are measured in the company that they will have. The constants are rough choices.
"""

from dataclasses import dataclass, replace

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.partition import Partition
from netrift.damage.attribution import NodeTerm, agreement_by_atom, linearise
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer
from netrift.graph.graph import Graph
from netrift.methods.search.effects import REGIONS, Evidence
from netrift.methods.search.leaderboard import Leaderboard
from netrift.runtime.arrays import NO_NODES, Flags, Floats, Indices, Integers, Seeds
from netrift.runtime.seeds import Stream

_FINER = 6.0  # Louvain at this multiple of the resolution finds the parts of communities.
_MOST_PARTITIONS, _DETECTIONS_A_PARTITION = 3, 20
_MOST_ROUNDS, _FEWEST_DRAWS = 10, 20  # The draws are those of one round.
_LAST_POOL = 4  # The candidates in the last round, for each node of the set.
_LOSSES_A_PART = 0.7  # In one detection, besides the leaders.
_MOST_CHANCE, _LEADERS_CHANCE = 0.3, 0.7  # Of being removed in one detection.


@dataclass(frozen=True, eq=False)
class _Regions:
    """What a task needs to turn a detection into the damage around each candidate."""

    scorer: Scorer  # Its overlay has the references, and after them the finer partitions.
    term: NodeTerm
    finer: list[Partition]
    weights: Floats  # For the two narrower regions, each partition's weight.

    def rows_of(self, nodes: Indices) -> Integers:
        """Return the overlay's row that holds each node, for each partition."""
        return self.scorer.references.rows_of(nodes, self.finer)


def partitions_affordable(detections: float) -> int:
    """Return how many partitions the preparations for screening may average over."""
    return min(int(detections / _DETECTIONS_A_PARTITION), _MOST_PARTITIONS)


def screen(board: Leaderboard, evidence: Evidence, count: int, detections: float) -> Indices:
    """Add about `detections` to the `evidence`, starting with its best `count` candidates.

    Return all its allowed candidates, the most damaging first.
    """
    k, allowed = board.request.budget.k, board.request.budget.allowed
    regions = _regions(board, max(1, partitions_affordable(detections)))
    last = min(count, _LAST_POOL * k)
    rounds = max(2, min(_MOST_ROUNDS, int(detections / _FEWEST_DRAWS)))
    draws = max(4, int(detections / rounds))
    for size in np.geomspace(count, last, rounds).round().astype(int):
        places = evidence.ranking(allowed)[:size]
        evidence.add(places, *_experiment(board, regions, evidence.nodes[places], draws))
    return evidence.nodes[evidence.ranking(allowed)]


def _regions(board: Leaderboard, fine_runs: int) -> _Regions:
    request, stream = board.request, board.new_stream()
    evaluator, objective = request.evaluator, request.objective
    scorer, finder = evaluator.scorer, Detector(resolution=_FINER * evaluator.detector.resolution)
    finer = list(
        evaluator.runner.map(_detect, list(stream.seeds(fine_runs)), request.graph, finder)
    )
    references = scorer.references.refined(finer, scorer.scored)
    shares = references.shares
    weights = np.zeros((2, len(shares) + fine_runs))
    weights[0, len(shares) :], weights[1, : len(shares)] = 1 / fine_runs, shares
    board.advance(fine_runs + 2)
    return _Regions(
        replace(scorer, drawn=references),
        linearise(scorer, objective, _usual_score(board, objective, stream)),
        finer,
        weights,
    )


def _detect(graph: Graph, detector: Detector, seed: np.uint64) -> Partition:
    return detector.detect(graph, seed)


def _usual_score(board: Leaderboard, objective: Objective, stream: Stream) -> float:
    seeds = stream.child("intact").seeds(2)
    return -float(board.request.evaluator.damage([NO_NODES], seeds, objective).mean())


def _chances(regions: _Regions, pool: Indices, k: int) -> Floats:
    """Return each candidate's chance of being removed in a detection. The `pool` is best first.

    The leaders go most of the time. The others share a small allowance with those in the same
    part, since removing many from one part would blur their effects together.
    """
    ranks, rows = np.arange(1, len(pool) + 1), regions.rows_of(pool)
    claims = 1 / np.sqrt(ranks)
    all_claims = np.bincount(rows.ravel(), np.tile(claims, len(rows)))[rows]
    exploring = _LOSSES_A_PART * claims / (regions.weights[0][:, None] * all_claims).sum(axis=0)
    leading = _LEADERS_CHANCE * np.minimum(1, (k / ranks) ** 2)
    return np.asarray(np.maximum(np.minimum(exploring, _MOST_CHANCE), leading))


def _experiment(
    board: Leaderboard, regions: _Regions, pool: Indices, draws: int
) -> tuple[Flags, Floats]:
    """Return which of the pool each detection removed, and the damage in each one's regions."""
    request, stream = board.request, board.new_stream()
    evaluator = request.evaluator
    chances = _chances(regions, pool, request.budget.k)
    # Dealing out the removals, where tossing coins would not, gives each candidate its share.
    places = stream.generator().permuted(np.tile(np.arange(draws), (len(pool), 1)), axis=1).T
    chosen = places < np.clip(np.round(chances * draws), 1, draws - 1)
    seeds, batch = stream.child("runs").seeds(draws), evaluator.batch_size(draws)
    tasks = [
        (pool, chosen[at : at + batch], seeds[at : at + batch]) for at in range(0, draws, batch)
    ]
    parts = []
    for part in evaluator.runner.map(_damage_by_region, tasks, request.graph, regions):
        parts.append(part)
        board.advance(part.shape[1])
    return chosen, np.concatenate(parts, axis=1)


def _damage_by_region(
    graph: Graph, regions: _Regions, task: tuple[Indices, Flags, Seeds]
) -> Floats:
    """Return an array of shape (regions, detections, candidates)."""
    pool, chosen, seeds = task
    scorer = regions.scorer
    found = [
        scorer.detector.detect(graph, seed, np.sort(pool[each]))
        for each, seed in zip(chosen, seeds, strict=True)
    ]
    by_atom = -agreement_by_atom(scorer, found, regions.term)
    by_row = scorer.references.sum_by_row(by_atom)
    damage = np.zeros((REGIONS, len(found), len(pool)))
    for rows, weights in zip(regions.rows_of(pool), regions.weights.T, strict=True):
        damage[weights.argmax()] += weights.max() * by_row[:, rows]
    damage[2] = by_atom.sum(axis=1, keepdims=True)
    return damage
