"""Whether a network has communities at all.

A detector finds some modularity in any graph, and much in a sparse one (Guimera, Sales-Pardo and
Amaral, 2004). So the reference is compared with what the detector finds in rewirings: random
graphs with the same degrees and weights. They are joined up until they have no more components than
the graph, or else any sparse graph would seem to have communities just for being connected.
"""

import math
from dataclasses import replace
from statistics import NormalDist
from typing import NamedTuple, TypedDict

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.reference import detect_reference, reference_runs
from netrift.damage.statistics import ROUNDING, prediction_bound
from netrift.graph.graph import Graph
from netrift.graph.reconnecting import linked_components, reconnected
from netrift.graph.rewiring import rewired, rewired_sample
from netrift.graph.subgraph import without_weights
from netrift.runtime.arrays import Floats
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream

# The budget is this many nominal seconds, or this many detections if they take longer.
_SECONDS, _DETECTIONS = 0.3, 5
# One more graph beats all of 19 rewirings, or all but two of 59, 5% of the time by chance.
_FEWEST_REWIRINGS, _ENOUGH_REWIRINGS, _MOST_REWIRINGS = 3, 19, 59
_MOST_PAIRS = 8  # Of runs on one rewiring.
# Fewer edges make a poor likeness of a large graph, and more barely improve it.
_SMALLEST_SAMPLE, _LARGEST_SAMPLE = 10_000, 250_000
# Rough fits to timings: rewiring an edge, and a detection on a random graph against a real one.
_SECONDS_AN_EDGE, _SLOWDOWN = 4e-7, 4
# Large rewirings barely differ, so any trait of a graph, such as having grown node by node, is
# significant. A gap must also be this share of the way from their modularity to 0 or 1.
_SMALLEST_GAP = 0.1


class Structure(TypedDict):
    modularity: float  # The reference's.
    rewired_modularity: float  # The mean for a reference that is found in a rewiring.
    stability: float  # The ARI with nothing removed.
    present: bool  # Whether `modularity` is clearly above `rewired_modularity`.


class _Plan(NamedTuple):
    edges: int  # In each rewiring. If the graph has more, each is a `rewired_sample`.
    components: int  # The most that a rewiring may have, not counting isolated nodes.
    rewirings: int
    runs: int  # On each rewiring; an even number.


class _Null(NamedTuple):
    """The modularity of a reference that is found in a rewiring."""

    mean: float
    bound: float  # Anything higher is clearly above the mean.
    erratic: bool  # Whether some run found nothing, or at most half of what another did.


def measure_structure(
    graph: Graph,
    detector: Detector,
    modularity: float,
    stability: float,
    stream: Stream,
    runner: Runner,
) -> Structure:
    """Compare a reference's `modularity` with that of references found in rewirings."""
    if not graph.edge_count:
        return Structure(
            modularity=modularity, rewired_modularity=0.0, stability=stability, present=False
        )
    null = _null(graph, detector, stream, runner)
    bound = null.bound
    if null.erratic and not detector.has_resolution:
        # Infomap and label propagation often find nothing in a random graph, and by luck nearly
        # as much as Louvain. A few runs cannot show how lucky the best of many may have been.
        bound = _null(graph, Detector(), stream, runner).bound
    present = bool(modularity > bound + ROUNDING)
    if not present and modularity > null.mean and (graph.weighted or detector.resolution != 1):
        # Shuffled weights make a small graph's rewirings vary widely, and at an extreme resolution
        # all partitions score alike. The plain test is sharper.
        graph, detector = without_weights(graph), replace(detector, resolution=1.0)
        stream = stream.child("plain")
        found = detect_reference(graph, detector, stream, runner).modularity
        present = measure_structure(graph, detector, found, stability, stream, runner)["present"]
    return Structure(
        modularity=round(modularity, 12) + 0.0,
        rewired_modularity=round(null.mean, 12) + 0.0,
        stability=stability,
        present=present,
    )


def _null(graph: Graph, detector: Detector, stream: Stream, runner: Runner) -> _Null:
    plan = _plan(graph, detector)
    streams = [stream.child("rewiring", number) for number in range(plan.rewirings)]
    found = runner.map(_modularities, streams, graph, detector, plan, label="Rewiring")
    runs = np.array(list(found))
    gain = _expected_best(runs, reference_runs(graph, detector)) - runs.mean()
    # The spread between runs falls with the square root of the size, so a sample overstates it.
    mean = float(runs.mean() + gain * math.sqrt(plan.edges / graph.edge_count))
    best = runs.max(axis=1)
    by_chance = prediction_bound(best - best.mean() + mean)
    by_size = mean + _SMALLEST_GAP * min(abs(mean), 1 - mean)
    # A sample has less room for modularity than the graph has.
    room = _ceiling(graph.edge_count, detector) - _ceiling(plan.edges, detector)
    erratic = bool(runs.min() <= runs.max() / 2 + ROUNDING)
    return _Null(mean, max(by_chance, by_size) + room, erratic)


def _plan(graph: Graph, detector: Detector) -> _Plan:
    """Spend the budget on the size of the rewirings, then on their number and their runs."""
    seconds = max(_SECONDS, _DETECTIONS * detector.cost(graph))
    rewiring, pair = _SECONDS_AN_EDGE * graph.edge_count, 2 * _SLOWDOWN * detector.cost(graph)
    affordable = int(graph.edge_count * seconds / (_FEWEST_REWIRINGS * (rewiring + pair)))
    edges = min(graph.edge_count, _within(affordable, _SMALLEST_SAMPLE, _LARGEST_SAMPLE))
    seconds *= graph.edge_count / edges  # Costs fall with the share of the edges that is kept.
    most_pairs = min(_MOST_PAIRS, reference_runs(graph, detector) // 2)
    pairs = _within((seconds / _ENOUGH_REWIRINGS - rewiring) / pair, 1, most_pairs)
    rewirings = _within(seconds / (rewiring + pairs * pair), _FEWEST_REWIRINGS, _MOST_REWIRINGS)
    components = math.ceil(linked_components(graph) * edges / graph.edge_count)
    return _Plan(edges, components, rewirings, 2 * pairs)


def _within(count: float, least: int, most: int) -> int:
    return max(least, min(most, int(count)))


def _modularities(graph: Graph, detector: Detector, plan: _Plan, stream: Stream) -> list[float]:
    """Return the modularity that each run finds in one rewiring."""
    whole = plan.edges == graph.edge_count
    null = rewired(graph, stream) if whole else rewired_sample(graph, plan.edges, stream)
    null = reconnected(null, plan.components, stream.child("joining"))
    seeds = stream.child("detection").seeds(plan.runs)
    return [detector.detect(null, seed).modularity for seed in seeds]


def _expected_best(runs: Floats, wanted: int) -> float:
    """Estimate the mean of the best of `wanted` runs, from a row of fewer for each rewiring.

    The gain from the best of half a row to the best of all of it is extended as it would grow for
    normal samples. It is near 0 where a few runs already find the optimum. Where runs mostly
    fail and a few do well, it would overshoot, so the best run of all is a limit.
    """
    rewirings, count = runs.shape
    best, best_of_half = runs.max(axis=1).mean(), runs.reshape(2 * rewirings, -1).max(axis=1).mean()
    half, whole, goal = map(_normal_maximum, (count // 2, count, wanted))
    return float(min(best + (best - best_of_half) * (goal - whole) / (whole - half), runs.max()))


def _normal_maximum(count: int) -> float:
    """Return the expected maximum of so many standard normal samples, by Blom's approximation."""
    return NormalDist().inv_cdf((count - 3 / 8) / (count + 1 / 4))


def _ceiling(edges: int, detector: Detector) -> float:
    """Return about the most modularity of a connected graph: that of a ring cut into equal arcs."""
    return 1 - 2 * math.sqrt(detector.resolution / edges)
