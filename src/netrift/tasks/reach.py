"""How far cascades can get on a graph, and the probability that takes them half as far."""

import math
from collections.abc import Callable

import numpy as np

from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.runtime.progress import track

# Cascades die out at once where even the largest hub activates only so many neighbours on average.
_DYING_OFFSPRING = 0.1
_BISECTIONS = 10  # They narrow a range of a million to one down to about 1%.


def halfway_probability(graph: Graph, reach: Callable[[float], float]) -> float:
    """Return the probability whose `reach` is midway between those of 0 and 1.

    There, cascades are as far as they can be from dying out and from saturating. Half of all nodes
    would not do as a target: on a tree or a graph in pieces, no probability gets that far.
    """
    # Dense graphs need tiny probabilities, so the bisection is of the logarithm.
    low, high = _DYING_OFFSPRING / int(graph.degrees.max()), 1.0
    with track("Fitting the probabilities of diffusion", _BISECTIONS) as advance:
        target = (reach(0.0) + reach(1.0)) / 2
        for _ in range(_BISECTIONS):
            middle = math.sqrt(low * high)
            low, high = (middle, high) if reach(middle) < target else (low, middle)
            advance(1)
    return math.sqrt(low * high)


def highest_reach(graph: Graph, starters: int) -> float:
    """Return the expected share of nodes whose component holds one of so many random starters."""
    nodes = graph.node_count
    sizes = np.bincount(components(graph)[0])
    # Entry i is the chance that i + 1 given nodes include no starter.
    left = nodes - np.arange(sizes.max())
    missed = np.cumprod(np.maximum(left - starters, 0) / left)
    return float(np.sum(sizes * (1 - missed[sizes - 1])) / nodes)
