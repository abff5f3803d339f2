"""One streamed pass over every k-set, which keeps the leaders for all objectives at once.

A set gets more runs only while it stays near the top on some objective. The bars that it must
clear come from a pilot sample, and its seeds from its rank, so blocks of sets are independent.
"""

import math
import time
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from netrift.damage.evaluator import Evaluator
from netrift.damage.scoring import Scorer, score_sets
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Integers
from netrift.runtime.checkpoint import Checkpoint
from netrift.runtime.seeds import Stream

LEADERS = 1500
# The runs that a set has had after each stage, as multiples of the first stage's.
_STAGE_RUNS = (1, 2, 4, 8, 16)
# The share of all sets that each objective lets past each stage but the last.
_STAGE_SHARES = (0.08, 0.025, 0.008, 0.003)
_FIRST_STAGE_SECONDS, _MOST_FIRST_RUNS = 8.0, 8
_PILOT_SECONDS = 30.0
# Long enough to hide a trip through a Dask scheduler, and short enough for Ctrl-C.
_BLOCK_SECONDS = 0.5
# This one is read off a clock, but no result depends on it.
_SAVE_EVERY_SECONDS = 2.0


@dataclass(frozen=True, eq=False)
class Enumeration:
    """The k-sets of a pool of nodes, numbered in colexicographic order."""

    pool: Indices
    k: int

    @property
    def size(self) -> int:
        return math.comb(len(self.pool), self.k)

    @cached_property
    def _binomials(self) -> Integers:
        """Row j, column i holds C(j + i, j + 1): the sets that precede node j + i at place j."""
        rows = [np.arange(len(self.pool) - self.k + 1)]
        for _ in range(1, self.k):
            rows.append(np.cumsum(rows[-1]))
        return np.array(rows)

    def sets(self, ranks: Integers) -> Indices:
        places = np.empty((len(ranks), self.k), np.int64)
        remainder = ranks.copy()
        for place in reversed(range(self.k)):
            column = self._binomials[place].searchsorted(remainder, side="right") - 1
            remainder -= self._binomials[place][column]
            places[:, place] = place + column
        return self.pool[places]


@dataclass(frozen=True, eq=False)
class Screen:
    """Everything that a block needs besides the graph and the scorer."""

    enumeration: Enumeration
    stream: Stream
    first_runs: int
    block: int
    bars: Floats  # The mean damage to beat after each stage but the last, by objective.


@dataclass(frozen=True)
class Leaders:
    """The best sets so far, one row an objective: proven ones first, then by damage."""

    ranks: Integers
    merits: Floats

    @classmethod
    def none(cls, objectives: int) -> Leaders:
        return cls(np.empty((objectives, 0), np.int64), np.empty((objectives, 0)))

    def merged(self, other: Leaders) -> Leaders:
        ranks, merits = np.c_[self.ranks, other.ranks], np.c_[self.merits, other.merits]
        best = np.argsort(-merits, axis=1, kind="stable")[:, :LEADERS]
        return Leaders(np.take_along_axis(ranks, best, 1), np.take_along_axis(merits, best, 1))


def find_leaders(
    evaluator: Evaluator, enumeration: Enumeration, stream: Stream, saved: Checkpoint, key: str
) -> Leaders:
    """Make the pass, or the part of it that the checkpoint lacks under `key`."""
    size, cost = enumeration.size, evaluator.cost
    first_runs = int(np.clip(_FIRST_STAGE_SECONDS / (size * cost), 1, _MOST_FIRST_RUNS))
    block = max(1, min(int(_BLOCK_SECONDS / (2 * first_runs * cost)), -(-size // 8)))
    bars = saved.remember(
        f"{key}/bars", lambda: _bars(evaluator, enumeration, stream.child("pilot"), first_runs)
    )
    screen = Screen(enumeration, stream.child("sets"), first_runs, block, np.array(bars))
    done, leaders = 0, Leaders.none(len(evaluator.scorer.objectives))
    if stored := saved.get(f"{key}/pass"):
        done, leaders = stored["sets"], Leaders(*map(np.array, (stored["ranks"], stored["merits"])))
    starts = range(done, size, block)
    label = f"Scoring {size - done:,}{' more' if done else ''} sets"
    shared, last_saved = (evaluator.graph, evaluator.scorer, screen), time.monotonic()
    results = evaluator.runner.map(screen_block, starts, *shared, label=label)
    for start, found in zip(starts, results, strict=True):
        leaders, done = leaders.merged(found), min(start + block, size)
        if done == size or time.monotonic() - last_saved > _SAVE_EVERY_SECONDS:
            ranks, merits = leaders.ranks.tolist(), leaders.merits.tolist()
            saved.put(f"{key}/pass", {"sets": done, "ranks": ranks, "merits": merits})
            last_saved = time.monotonic()
    return leaders


def _bars(
    evaluator: Evaluator, enumeration: Enumeration, stream: Stream, first_runs: int
) -> list[list[float]]:
    """Score a pilot sample of sets on every stage's runs, and set the bars from it."""
    size, runs = enumeration.size, first_runs * np.array(_STAGE_RUNS[:-1])
    most = np.clip(_PILOT_SECONDS / (runs[-1] * evaluator.cost), 200, 20_000)
    ranks = stream.generator().integers(size, size=int(np.clip(size // 50, min(size, 20), most)))
    seeds = stream.seeds(len(ranks) * runs[-1]).reshape(len(ranks), -1)
    scores = evaluator.scores(enumeration.sets(ranks), seeds, "Sampling sets")
    means = np.cumsum(_damage(evaluator.scorer, scores), axis=1)[:, runs - 1] / runs[:, None]
    return [
        np.quantile(means[:, stage], 1 - share, axis=0).tolist()
        for stage, share in enumerate(_STAGE_SHARES)
    ]


def screen_block(graph: Graph, scorer: Scorer, screen: Screen, start: int) -> Leaders:
    """Score the block of sets from rank `start`, dropping the hopeless ones stage by stage."""
    ranks = np.arange(start, min(start + screen.block, screen.enumeration.size))
    sets = screen.enumeration.sets(ranks)
    stage_runs = [screen.first_runs * multiple for multiple in _STAGE_RUNS]
    first_seeds = screen.stream.seeds(1) + (ranks * stage_runs[-1]).astype(np.uint64)
    totals = np.zeros((len(ranks), len(scorer.objectives)))
    merits = np.empty_like(totals)
    alive, done = np.arange(len(ranks)), 0
    for stage, runs in enumerate(stage_runs):
        seeds = np.add.outer(first_seeds[alive], np.arange(done, runs, dtype=np.uint64))
        totals[alive] += _damage(scorer, score_sets(graph, scorer, sets[alive], seeds)).sum(1)
        means, done = totals[alive] / runs, runs
        merits[alive] = means
        if stage < len(screen.bars):
            alive = alive[(means > screen.bars[stage]).any(axis=1)]
    # A set that is still near the top outranks the rest, whose few runs may have been lucky.
    merits[alive] += 1000.0 * (merits[alive] > screen.bars[-1])
    found = Leaders(np.tile(ranks, (totals.shape[1], 1)), merits.T)
    return Leaders.none(totals.shape[1]).merged(found)


def _damage(scorer: Scorer, scores: Floats) -> Floats:
    return np.stack([each.damage(scores) for each in scorer.objectives], axis=-1)
