"""Closeness vitality: W(G) - W(G - v), where W sums the distances of connected pairs.

Losing v ends some pairs, its own and those that it alone joins, and lengthens others. The first
part follows from v's farness and the pieces that fall away. Only the second needs a search from
every source.
"""

import numpy as np

from netrift.properties.articulation import severed
from netrift.properties.detours import detours
from netrift.properties.distances import depths, farness
from netrift.properties.request import Measurement, PropertyRequest
from netrift.properties.sources import Components
from netrift.runtime.arrays import Floats

_FARNESS_SHARE = 0.25  # Of the budget. Its searches are far cheaper than those for detours.


def closeness_vitality(request: PropertyRequest) -> Measurement:
    parts = Components(request.graph)
    own = farness(request._replace(seconds=_FARNESS_SHARE * request.seconds), parts)
    added = detours(request._replace(seconds=(1 - _FARNESS_SHARE) * request.seconds), parts)
    return Measurement(
        np.rint(_ended_pairs(request, parts, own.values) - added.values),
        own.exact and added.exact,
        own.cost + added.cost,
        added.sources or own.sources,
    )


def _ended_pairs(request: PropertyRequest, parts: Components, farness: Floats) -> Floats:
    """Sum the distances of the pairs that end with each node.

    Their paths run through it, so its distance to a member of one piece counts once for every
    node outside that piece.
    """
    # With a central root, an error in a sampled farness falls on the piece where it counts least.
    roots, _ = parts.first(1, np.argsort(farness, kind="stable"))
    pieces = severed(request.graph, roots, depths(request.graph, roots))
    to_root_piece = np.maximum(farness - pieces.distance, 0)
    to_root_piece[roots] = 0
    ended: Floats = pieces.distance * (parts.others + 1) - pieces.distance_by_size
    return ended + to_root_piece * (pieces.size + 1)
