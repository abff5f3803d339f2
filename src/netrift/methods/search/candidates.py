"""The nodes worth screening: those that look as if they hold a large community together.

ARI counts pairs, so the rankings favour large communities. They only have to put the good nodes
somewhere in a long list, since `screening` measures each one.
"""

import numpy as np

from netrift.graph.subgraph import induced_subgraph
from netrift.methods.request import Request
from netrift.properties.betweenness import betweenness
from netrift.properties.request import PropertyRequest
from netrift.runtime.arrays import Indices
from netrift.runtime.seeds import Stream

_BETWEENNESS_COST = 3  # Detections' worth of time in one reference, or the smallest sample's.
RANKING_COST = _BETWEENNESS_COST + 1


def likely_nodes(request: Request, count: int, references: int, stream: Stream) -> Indices:
    """Return up to `count` allowed nodes, the likeliest first, from three rankings in turn.

    They are betweenness inside a node's community, its share of that community's edges times the
    community's pairs, and its strength. The first two are summed over so many `references`, so that
    they suit no single one. With none, betweenness is left out, as too dear.
    """
    graph, evaluator, choices = request.graph, request.evaluator, request.budget.choices
    between, holding = np.zeros((2, graph.node_count))
    everyone = np.arange(graph.node_count, dtype=np.uint32)
    for at, reference in enumerate(evaluator.scorer.references.distinct[: max(1, references)]):
        inside, labels = induced_subgraph(graph, everyone, reference.labels), reference.labels
        if references:
            seconds = _BETWEENNESS_COST * evaluator.cost
            sampling = PropertyRequest(inside, seconds, stream.child(at), evaluator.runner)
            between += betweenness(sampling).values
        volumes = np.maximum(np.bincount(labels, inside.strengths), np.finfo(float).tiny)
        holding += inside.strengths / volumes[labels] * reference.sizes[labels].astype(float) ** 2
    best_rank = np.full(len(choices), np.inf)
    for values in [holding, graph.strengths, *([between] if references else [])]:
        top = np.argsort(-values[choices], kind="stable")[:count]
        best_rank[top] = np.minimum(best_rank[top], np.arange(len(top)))
    return choices[np.argsort(best_rank, kind="stable")[:count]]
