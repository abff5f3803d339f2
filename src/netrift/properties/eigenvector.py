"""Eigenvector centrality: the limit of iterating A + I from a uniform start, scaled to 1.

That limit is the uniform vector's projection on the leading eigenspace. Restarted Lanczos finds
it in about the square root of the plain iteration's steps, running twice instead of storing its
basis. Plain steps (power iteration) follow, which make tiny entries accurate too.
"""

from math import sqrt
from typing import NamedTuple

import numpy as np

from netrift.graph.adjacency import Adjacency, edges_of, weight
from netrift.graph.components import components
from netrift.graph.graph import Graph
from netrift.properties.request import Measurement, PropertyRequest, sweep_cost
from netrift.properties.tridiagonal import Tridiagonal, project_on_leading
from netrift.runtime.arrays import Floats
from netrift.runtime.kernel import kernel, step

_CONVERGED = 1e-13  # The residual, relative to the eigenvalue.
_SAME_EIGENVALUE = 1e-10  # Components whose eigenvalues are this close, relatively, tie.
_FIRST_STEPS, _MOST_STEPS, _MOST_RESTARTS = 24, 384, 500  # Steps double at each restart.
_FEWEST_PLAIN_STEPS, _MOST_PLAIN_STEPS = 8, 400
_CALL_SECONDS = 0.1  # Nominal seconds in one kernel call, so that Ctrl-C is answered.


class _Recurrence(NamedTuple):
    previous: Floats
    current: Floats
    mixed: Floats  # The vectors so far, weighted by the tridiagonal matrix's leading eigenvector.


def eigenvector(request: PropertyRequest) -> Measurement:
    graph = request.graph
    if not graph.edge_count:
        return Measurement(np.ones(graph.node_count))
    sweep = sweep_cost(graph)
    allowed, per_call = request.seconds / sweep, max(1, int(_CALL_SECONDS / sweep))
    # Long sums round more, which limits the residual that can be reached.
    tolerance = _CONVERGED * max(1.0, graph.degrees.max() / 100, graph.node_count / 100_000)
    vector, steps, spent = np.ones(graph.node_count), _FIRST_STEPS, 0
    for _ in range(_MOST_RESTARTS):
        vector, taken, converged = _restart(graph, vector, steps, tolerance, per_call)
        spent += 2 * taken
        steps = int(min(2 * steps, _MOST_STEPS, (allowed - spent) / 2))
        if converged or steps < _FIRST_STEPS:
            break
    vector, eigenvalue = _leading_components(graph, np.abs(vector))
    spare = np.empty_like(vector)
    plain = int(min(max(allowed - spent, _FEWEST_PLAIN_STEPS), _MOST_PLAIN_STEPS))
    for start in range(0, plain, per_call):
        wanted = min(per_call, plain - start)
        taken = _iterate(graph.adjacency, eigenvalue, wanted, vector, spare)
        spent += taken
        if taken < wanted:
            break
    return Measurement(vector / vector.max(), converged, spent * sweep)


def _restart(
    graph: Graph, start: Floats, steps: int, tolerance: float, per_call: int
) -> tuple[Floats, int, bool]:
    """Return a better vector, the steps taken, and whether it has converged."""
    start = start / sqrt((start * start).sum())
    matrix = Tridiagonal(*np.zeros((4, steps + 1)))

    def run(steps: int, may_stop: bool) -> tuple[int, Floats]:
        state = _Recurrence(0 * start, start.copy(), 0 * start)
        for first in range(0, steps, per_call):
            span = (first, min(first + per_call, steps))
            if enough := _lanczos(graph.adjacency, span, may_stop * tolerance, matrix, state):
                return enough, state.mixed
        return steps, state.mixed

    steps, _ = run(steps, may_stop=True)
    converged = project_on_leading(matrix, steps) <= tolerance
    return run(steps, may_stop=False)[1], steps, converged


def _leading_components(graph: Graph, vector: Floats) -> tuple[Floats, float]:
    """Keep the components with the largest eigenvalue, each as a uniform start would weight it."""
    labels, _ = components(graph)
    vector /= vector.max()
    vector[vector < 1e-100] = 0  # Their squares would underflow.
    product = np.zeros_like(vector)
    _multiply(graph.adjacency, vector, 0.0, product)
    squares = np.maximum(np.bincount(labels, vector * vector), 1e-300)
    eigenvalues = np.bincount(labels, vector * product) / squares
    leading = eigenvalues >= eigenvalues.max() * (1 - _SAME_EIGENVALUE)
    return vector * (leading * np.bincount(labels, vector) / squares)[labels], eigenvalues.max()


@kernel
def _multiply(graph: Adjacency, vector: Floats, kept: float, result: Floats) -> float:
    """Set `result` to A `vector` + `kept` `result`, and return its product with `vector`."""
    dot = 0.0
    for node in range(len(vector)):
        total = 0.0
        for edge in edges_of(graph, node):
            total += weight(graph, edge) * vector[graph.neighbours[edge]]
        result[node] = total + kept * result[node]
        dot += result[node] * vector[node]
    return dot


@kernel
def _lanczos(
    graph: Adjacency,
    span: tuple[int, int],
    tolerance: float,
    matrix: Tridiagonal,
    state: _Recurrence,
) -> int:
    """Take a span of steps. Once a `tolerance` above 0 is met, return the steps so far; else 0.

    Steps past convergence would amplify rounding, and give symmetric nodes different values.
    """
    previous, current, mixed = state
    diagonal, beside, leading, _ = matrix
    for number in range(span[0], span[1]):
        diagonal[number] = _multiply(graph, current, -beside[number], previous)
        share, squares = leading[number], 0.0
        for node in range(len(current)):
            mixed[node] += share * current[node]
            previous[node] -= diagonal[number] * current[node]
            squares += previous[node] * previous[node]
        beside[number + 1] = sqrt(squares)
        # The test takes longer as the matrix grows, so it is made ever less often.
        due = number % (1 + number // 16) == 0 or beside[number + 1] <= tolerance * diagonal[0]
        if tolerance > 0 and due and project_on_leading(matrix, number + 1) <= tolerance:
            return number + 1
        _advance(previous, current, 1 / beside[number + 1])
    return 0


@step
def _advance(previous: Floats, current: Floats, scale: float) -> None:
    for node in range(len(current)):
        previous[node], current[node] = current[node], previous[node] * scale


@kernel
def _iterate(graph: Adjacency, eigenvalue: float, steps: int, vector: Floats, spare: Floats) -> int:
    """Take plain steps until no entry changes, and return how many changed something."""
    for number in range(steps):
        for node in range(len(vector)):
            spare[node] = vector[node]
        # Keeping some of the old vector stops a bipartite graph from swinging between its sides.
        _multiply(graph, spare, eigenvalue / 4, vector)
        changed = False
        for node in range(len(vector)):
            vector[node] /= 1.25 * eigenvalue
            changed |= abs(vector[node] - spare[node]) > 1e-12 * vector[node]
        if not changed:
            return number
    return steps
