"""The paper's Algorithm 2: rank the nodes by a property and take the top k."""

import numpy as np

from netrift.errors import choose
from netrift.methods.request import Choice, Request


def network_greedy(request: Request, *, by: str = "degree") -> Choice:
    values = choose("--by", by, {"degree": request.graph.degrees}).astype(np.int64)
    order = np.argsort(-values, kind="stable").astype(np.uint32)
    return Choice(order[request.allowed[order]][: request.k], ranked=True, settings={"by": by})
