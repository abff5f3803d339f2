"""`load`: read a network once, to pass to the other functions."""

from netrift.io.options import ReadOptions
from netrift.options import public
lazy from netrift.graph.graph import Graph
lazy from netrift.io.load import read_graph


@public(ReadOptions)
def load(options: ReadOptions) -> Graph:
    """Read a network as an undirected simple graph.

    Here and in every other function, `graph` may also be a networkx, igraph or NetworKit graph, a
    SciPy or NumPy matrix, a pandas or Polars frame of edges, or a list of pairs, and `nodes` and
    `add_edges` may be frames. A file's format is judged from its content and name. Columns go by
    name, or by number from 1. Anything that cannot be read with confidence raises NetriftError.

    Returns
    -------
    Graph

    Examples
    --------
    >>> load([("a", "b", 2.5), ("b", "c", 1), ("b", "a", 1)])
    <Graph edge list: 3 nodes, 2 edges, weighted by weight (1 repeated or reverse edge merged)>
    """
    return read_graph(options)
