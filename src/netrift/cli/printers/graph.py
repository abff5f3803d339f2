"""Printing the results of `info` and `detect`."""

from collections.abc import Iterator

from rich.console import RenderableType

from netrift.cli.terminal import line, table
from netrift.communities.naming import some_members
from netrift.graph.graph import counted
from netrift.results.detect import DetectData
from netrift.results.info import InfoData

_MOST_COMMUNITIES = 15
_NAMED = 5, 55  # The most members to name, and the most characters for them.


def info(result: InfoData) -> Iterator[RenderableType]:
    graph = result.graph
    yield line(graph.describe())
    if graph.origin.format:
        yield line(f"Format: {graph.origin.format}")
    yield line(
        f"{counted(result.components, 'component')}, the largest with "
        f"{counted(result.largest_component, 'node')}; {result.isolated:,} isolated; "
        f"highest degree {result.highest_degree:,}"
    )
    yield line(f"First nodes: {', '.join(graph.captions(range(min(5, graph.node_count))))}")
    if graph.attributes:
        yield line(f"Node attributes: {', '.join(graph.attributes)}")


def detection(result: DetectData) -> Iterator[RenderableType]:
    graph, partition, settings = result.graph, result.partition, result.settings
    yield line(graph.describe())
    yield line(
        f"{counted(partition.count, 'community')}, modularity {partition.modularity:.4f} (best of "
        f"{counted(settings['runs'], settings['detector'] + ' run')} at resolution "
        f"{settings['resolution']:g})"
    )
    yield line()
    largest = partition.largest_first[:_MOST_COMMUNITIES]
    yield table(
        ["Community", "Size", "Best-connected members"],
        (
            [f"#{c}", f"{partition.sizes[c]:,}", some_members(graph, partition.members(c), *_NAMED)]
            for c in largest
        ),
        "rr",
    )
    if rest := partition.count - len(largest):
        yield line(f"... and {rest:,} more; --output and --json list every node.")
