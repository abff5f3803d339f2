"""Sets that spend the whole budget on the hubs of one community.

A dense community may hold until most of its hubs are gone, and then split. No one of them shows an
effect alone, so `screening` passes over them, and such sets have to be tried whole.
"""

import numpy as np

from netrift.graph.subgraph import induced_subgraph
from netrift.methods.request import Request
from netrift.runtime.arrays import Indices

_COMMUNITIES = 8  # The largest ones. A rough choice.


def concentrated_sets(request: Request) -> list[Indices]:
    """Return, for each large community, the k allowed members with most weight inside it."""
    graph, reference, budget = request.graph, request.evaluator.reference, request.budget
    sets = []
    for community in reference.largest_first[:_COMMUNITIES].tolist():
        members = reference.members(community)
        order = np.argsort(-induced_subgraph(graph, members).strengths, kind="stable")
        hubs = members[order][budget.allowed[members[order]]]
        if len(hubs) >= budget.k:
            sets.append(hubs[: budget.k])
    return sets
