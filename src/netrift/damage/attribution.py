"""Saying where in the network a detection agrees with the references.

NMI and ARI are ratios N / D of sums over the contingency table. Near a value s, lowering N / D is
the same as lowering N - s D, which to first order is a sum with a term for every node. So one
detection tells apart what a loss did in each community, free of the noise in all the others.
"""

from typing import NamedTuple

import numpy as np

from netrift.communities.contingency import (
    Counts,
    count_row,
    new_counts,
    span,
    split_atoms,
    take_cell,
)
from netrift.communities.overlay import Overlay
from netrift.communities.partition import Partition
from netrift.damage.objectives import NMI, Objective
from netrift.damage.scoring import Scorer
from netrift.runtime.arrays import Floats, Indices
from netrift.runtime.kernel import kernel, step


class NodeTerm(NamedTuple):
    """A node's term is cell * size of its cell - margin * (size of its row + of its column) + base.

    For NMI it has the logarithms of those sizes.
    """

    cell: float
    margin: float
    base: float
    logarithms: bool


def linearise(scorer: Scorer, objective: Objective, score: float) -> NodeTerm:
    """Return the objective's terms near the value `score`, in its own units.

    Detected communities are taken to be about as large as the reference's. Any objective but NMI
    is treated as ARI.
    """
    sizes = np.bincount(scorer.reference.labels[scorer.scored]).astype(np.float64)
    nodes = max(1.0, float(sizes.sum()))
    shares = sizes[sizes > 0] / nodes
    if objective == NMI:
        scale = 1 / (2 * nodes * max(-float(shares @ np.log(shares)), 1 / nodes))
        base = 2 * (1 - score) * float(np.log(nodes).round(12))
        return NodeTerm(2 * scale, (2 - score) * scale, base * scale, True)
    together = float((shares**2).sum())  # The chance that two nodes share a community.
    scale = 1 / (nodes**2 * max(together * (1 - together), 1 / nodes))
    margin, base = score / 2 + (1 - score) * together, (1 - score) * together**2 * nodes
    return NodeTerm(scale, margin * scale, base * scale, False)


def agreement_by_atom(scorer: Scorer, partitions: list[Partition], term: NodeTerm) -> Floats:
    """Return, for each partition, the sum of each atom's terms, averaged over the references."""
    references, counts = scorer.references, new_counts(len(scorer.scored))
    sums, shares = np.zeros((len(partitions), references.atom_count)), references.shares
    for found, out in zip(partitions, sums, strict=True):
        _add_terms(references.overlay, shares, term, found.labels, found.count, counts, out)
    return sums


def agreement_by_community(scorer: Scorer, partitions: list[Partition], term: NodeTerm) -> Floats:
    """Sum those by the communities of `scorer.reference`, each of which must be whole atoms."""
    reference = scorer.reference
    communities = reference.labels[scorer.references.first_members]
    by_atom = agreement_by_atom(scorer, partitions, term)
    return np.array([np.bincount(communities, each, reference.count) for each in by_atom], float)


@kernel
def _add_terms(
    overlay: Overlay,
    shares: Floats,
    term: NodeTerm,
    labels: Indices,
    count: int,
    counts: Counts,
    sums: Floats,
) -> None:
    split_atoms(overlay, labels, count, counts)
    for reference in range(len(shares)):
        for row in range(overlay.first_rows[reference], overlay.first_rows[reference + 1]):
            found, size = count_row(overlay, row, counts), 0
            for place in range(found):
                size += counts.overlaps[counts.touched[place]]
            for place in span(overlay.rows.starts, row):
                atom = overlay.rows.members[place]
                sums[atom] += shares[reference] * _atom_term(overlay, term, atom, size, counts)
            for place in range(found):
                take_cell(place, counts)


@step
def _atom_term(overlay: Overlay, term: NodeTerm, atom: int, row_size: int, counts: Counts) -> float:
    total = 0.0
    for piece in span(counts.first_pieces, atom):
        column = counts.piece_columns[piece]
        cell = measure_of(overlay, term, counts.overlaps[column])
        margins = measure_of(overlay, term, row_size) + measure_of(
            overlay, term, counts.sizes[column]
        )
        total += counts.piece_sizes[piece] * (term.cell * cell - term.margin * margins + term.base)
    return total


@step
def measure_of(overlay: Overlay, term: NodeTerm, size: int) -> float:
    return float(overlay.x_log_x[size] / size if term.logarithms else size)
