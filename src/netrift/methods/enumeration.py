"""One streamed pass over every k-set, which keeps the best sets for all objectives at once.

The pass is a multi-stage screening: a set gets more runs of the detector only while its mean damage
beats a threshold on some objective. The thresholds come from a pilot sample, and a set's seeds from
its *rank*, its number in the enumeration. So blocks of sets can be scored independently, in any
order. Times are nominal seconds of one core, and the constants are rough choices.
"""

import math
import time
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from netrift.damage.evaluator import Evaluator
from netrift.damage.scoring import Scorer, score_sets
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Integers
from netrift.runtime.checkpoint import Checkpoint
from netrift.runtime.seeds import Stream

LEADERS = 1500  # The sets kept for each objective.
_SURVIVOR_BONUS = 1000.0  # Far above any damage.
# The runs that a set has had after each stage, as multiples of the first stage's.
_STAGE_RUNS = (1, 2, 4, 8, 16)
# The share of all sets that each objective lets past each stage but the last.
_STAGE_SHARES = (0.08, 0.025, 0.008, 0.003)
_FIRST_STAGE_SECONDS, _MOST_FIRST_RUNS = 8.0, 8
_PILOT_SECONDS = 30.0
_BLOCK_SECONDS = 0.5  # Long enough to hide a trip to a Dask worker, and short enough for Ctrl-C.
_SAVE_EVERY_SECONDS = 2.0  # Real seconds, unlike the others. No result depends on it.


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
        """Return the sets with these ranks, one in each row."""
        places = np.empty((len(ranks), self.k), np.int64)
        remainder = ranks.copy()
        for place in reversed(range(self.k)):
            column = self._binomials[place].searchsorted(remainder, side="right") - 1
            remainder -= self._binomials[place][column]
            places[:, place] = place + column
        return self.pool[places]


@dataclass(frozen=True, eq=False)
class Screen:
    """The plan of the screening: all that a block needs besides the graph and the scorer."""

    enumeration: Enumeration
    stream: Stream
    first_runs: int  # The runs that every set gets.
    block: int  # The sets in one task.
    thresholds: Floats  # The mean damage to beat after each stage but the last, by objective.


@dataclass(frozen=True)
class Leaders:
    """The best sets so far, highest priority first, with a row for each objective."""

    ranks: Integers
    priorities: Floats  # Mean damage, plus a bonus for beating every threshold.

    @classmethod
    def none(cls, objectives: int) -> Leaders:
        return cls(np.empty((objectives, 0), np.int64), np.empty((objectives, 0)))

    def record(self, done: int) -> dict[str, Any]:
        """Return what a checkpoint keeps of a pass that has scored `done` sets."""
        return {"sets": done, "ranks": self.ranks.tolist(), "merits": self.priorities.tolist()}

    def merged(self, other: Leaders) -> Leaders:
        ranks, priorities = np.c_[self.ranks, other.ranks], np.c_[self.priorities, other.priorities]
        best = np.argsort(-priorities, axis=1, kind="stable")[:, :LEADERS]
        return Leaders(np.take_along_axis(ranks, best, 1), np.take_along_axis(priorities, best, 1))


def find_leaders(
    evaluator: Evaluator,
    enumeration: Enumeration,
    stream: Stream,
    saved: Checkpoint,
    key: str,
    earlier: Any = None,
) -> Leaders:
    """Make the pass, or the part of it that the checkpoint lacks under `key`.

    An `earlier` saved pass, whose scores meant something else, counts once its leaders have been
    scored again.

    Blocks are sized for about twice the first stage's runs, and are at most an eighth of the sets
    so that a small pass still runs in parallel. The checkpoint format calls the thresholds "bars"
    and the priorities "merits".
    """
    size, cost = enumeration.size, evaluator.cost
    first_runs = int(np.clip(_FIRST_STAGE_SECONDS / (size * cost), 1, _MOST_FIRST_RUNS))
    block = max(1, min(int(_BLOCK_SECONDS / (2 * first_runs * cost)), -(-size // 8)))
    thresholds = saved.remember(
        f"{key}/bars",
        lambda: _thresholds(evaluator, enumeration, stream.child("pilot"), first_runs),
    )
    screen = Screen(enumeration, stream.child("sets"), first_runs, block, np.array(thresholds))
    done, leaders = 0, Leaders.none(len(evaluator.scorer.objectives))
    if stored := saved.get(f"{key}/pass"):
        done, leaders = stored["sets"], Leaders(*map(np.array, (stored["ranks"], stored["merits"])))
    elif earlier:
        done, kept = earlier["sets"], np.unique(earlier["ranks"])
        for start in range(0, len(kept), block):
            found = _screen(evaluator.graph, evaluator.scorer, screen, kept[start : start + block])
            leaders = leaders.merged(found)
        saved.put(f"{key}/pass", leaders.record(done))
    starts = range(done, size, block)
    label = f"Scoring {size - done:,}{' more' if done else ''} sets"
    shared, last_saved = (evaluator.graph, evaluator.scorer, screen), time.monotonic()
    results = evaluator.runner.map(screen_block, starts, *shared, label=label)
    for start, found in zip(starts, results, strict=True):
        leaders, done = leaders.merged(found), min(start + block, size)
        if done == size or time.monotonic() - last_saved > _SAVE_EVERY_SECONDS:
            saved.put(f"{key}/pass", leaders.record(done))
            last_saved = time.monotonic()
    return leaders


def _thresholds(
    evaluator: Evaluator, enumeration: Enumeration, stream: Stream, first_runs: int
) -> list[list[float]]:
    """Return the quantiles of mean damage that let each stage's share of the sets through.

    They are estimated from a pilot sample of 2% of the sets. It has at least 20, and at most what
    `_PILOT_SECONDS` pays for, taken to be between 200 and 20,000.
    """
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
    """Score the block of sets from rank `start`."""
    ranks = np.arange(start, min(start + screen.block, screen.enumeration.size))
    return _screen(graph, scorer, screen, ranks)


def _screen(graph: Graph, scorer: Scorer, screen: Screen, ranks: Integers) -> Leaders:
    """Score the sets with these ranks, dropping the hopeless ones stage by stage."""
    sets = screen.enumeration.sets(ranks)
    stage_runs = [screen.first_runs * multiple for multiple in _STAGE_RUNS]
    first_seeds = screen.stream.seeds(1) + (ranks * stage_runs[-1]).astype(np.uint64)
    totals = np.zeros((len(ranks), len(scorer.objectives)))
    priorities = np.empty_like(totals)
    alive, done = np.arange(len(ranks)), 0
    for stage, runs in enumerate(stage_runs):
        seeds = np.add.outer(first_seeds[alive], np.arange(done, runs, dtype=np.uint64))
        totals[alive] += _damage(scorer, score_sets(graph, scorer, sets[alive], seeds)).sum(1)
        means, done = totals[alive] / runs, runs
        priorities[alive] = means
        if stage < len(screen.thresholds):
            alive = alive[(means > screen.thresholds[stage]).any(axis=1)]
    # A set that is still near the top outranks the rest, whose few runs may have been lucky.
    priorities[alive] += _SURVIVOR_BONUS * (priorities[alive] > screen.thresholds[-1])
    found = Leaders(np.tile(ranks, (totals.shape[1], 1)), priorities.T)
    return Leaders.none(totals.shape[1]).merged(found)


def _damage(scorer: Scorer, scores: Floats) -> Floats:
    columns = [each.column for each in scorer.objectives]
    return scores[..., columns] * np.array([each.sign for each in scorer.objectives], np.float64)
