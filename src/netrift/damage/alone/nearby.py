"""The damage near each reference community: all that would not be there without its members.

For ARI, that is the pairs with at least one node in the community. It covers a split and a merger
alike, and none of the detector's noise in the rest of the network. The scores are linearised as in
`attribution`, but these values overlap where that module's add up.
"""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from netrift.communities.contingency import (
    Counts,
    count_row,
    match_rows,
    new_counts,
    split_atoms,
    take_cell,
)
from netrift.communities.overlay import Overlay
from netrift.damage.attribution import NodeTerm, linearise, measure_of
from netrift.damage.objectives import Objective
from netrift.damage.scoring import Scorer, partition_sums, scores_of
from netrift.graph.graph import Graph
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.kernel import kernel, step


class Gauge(NamedTuple):
    """What a task needs to turn a detection into the damage near and far."""

    scorer: Scorer
    objective: Objective
    term: NodeTerm

    @classmethod
    def of(cls, scorer: Scorer, objective: Objective, usual: float) -> Gauge:
        """`usual` is the score with nothing removed. Modularity is taken to have no near part."""
        local = objective.averages_references
        term = linearise(scorer, objective, usual) if local else NodeTerm(0.0, 0.0, 0.0, False)
        return cls(replace(scorer, counts_displaced=False), objective, term)

    def read(self, graph: Graph, sets: Sequence[Indices], seeds: Seeds) -> tuple[Floats, Floats]:
        """Detect without each sorted set, on its seed, and return the damage in both measures.

        The near damage has the shape (sets, rows, 2), and the whole (sets, references, 2).
        """
        scorer, counts = self.scorer, new_counts(graph.node_count)
        overlay = scorer.references.overlay
        found = [
            scorer.detector.detect(graph, seed, nodes, paired=True)
            for nodes, seed in zip(sets, seeds, strict=True)
        ]
        near = np.empty((len(found), overlay.first_rows[-1], 2))
        displaced = np.empty((len(found), len(scorer.references.distinct)))
        for at, each in enumerate(found):
            _fill_near(overlay, self.term, each.labels, each.count, counts, near[at], displaced[at])
        whole = self.objective.damage(scores_of(partition_sums(scorer, found)))
        return near, np.stack([whole, displaced], axis=-1)


@kernel
def _fill_near(
    overlay: Overlay,
    term: NodeTerm,
    labels: Indices,
    count: int,
    counts: Counts,
    near: Floats,
    displaced: Floats,
) -> None:
    """A row's displaced nodes are its own, and the outsiders in the column that is its match."""
    split_atoms(overlay, labels, count, counts)
    survivors = 0
    for column in range(count):
        survivors += counts.sizes[column]
    for reference in range(len(overlay.first_rows) - 1):
        displaced[reference] = survivors - match_rows(overlay, reference, count, counts)
        for row in range(overlay.first_rows[reference], overlay.first_rows[reference + 1]):
            size, to_match, cells, margins = 0, 0.0, 0.0, 0.0
            for place in range(count_row(overlay, row, counts)):
                column, overlap = take_cell(place, counts)
                size += overlap
                cells += _total(overlay, term, overlap)
                margins += _added_by(overlay, term, overlap, counts.sizes[column])
                if counts.match_sizes[column] and counts.match_rows[column] == row:
                    to_match = float(counts.sizes[column]) - 2.0 * overlap
            margins += _total(overlay, term, size)
            whole = _added_by(overlay, term, size, survivors)
            chance = term.base * whole / measure_of(overlay, term, survivors) if whole else 0.0
            near[row, 0] = term.margin * margins - term.cell * cells - chance
            near[row, 1] = size + to_match


@step
def _total(overlay: Overlay, term: NodeTerm, size: int) -> float:
    """A group's part in the sums behind the score: n squared for ARI, and n log n for NMI."""
    return float(overlay.x_log_x[size]) if term.logarithms else float(size) * size


@step
def _added_by(overlay: Overlay, term: NodeTerm, some: int, size: int) -> float:
    return _total(overlay, term, size) - _total(overlay, term, int(size) - int(some))
