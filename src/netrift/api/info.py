"""`info`: what was read."""

lazy import numpy as np

from netrift.api.options import Running
from netrift.io.options import ReadOptions
from netrift.options import public
lazy from netrift.api.results import InfoResult
lazy from netrift.graph.components import components
lazy from netrift.io.load import read_graph


class InfoOptions(ReadOptions, Running):
    pass


@public(InfoOptions)
def info(options: InfoOptions) -> InfoResult:
    """Show what was read.

    Nothing here depends on `seed` or `jobs`.

    Returns
    -------
    InfoResult
        The `graph`, and counts of its components, isolated nodes and highest degree.

    Examples
    --------
    >>> info("karate").graph.edge_count
    78
    """
    graph = read_graph(options)
    labels, count = components(graph)
    return InfoResult(
        graph,
        components=count,
        largest_component=int(np.bincount(labels).max(initial=0)),
        isolated=int((graph.degrees == 0).sum()),
        highest_degree=int(graph.degrees.max(initial=0)),
    )
