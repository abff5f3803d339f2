"""The community table: where in the network the damage is, and what becomes of each community."""

import numpy as np

from netrift.communities.naming import community_caption, community_ids
from netrift.damage.assessment import Trials
from netrift.damage.changes import above_zero, changed_fates
from netrift.damage.fates import FATES, HELD
from netrift.damage.scoring import Scorer
from netrift.damage.statistics import ROUNDING
from netrift.graph.graph import Graph
from netrift.results.rows import Rows
from netrift.runtime.arrays import Indices, Integers

_ALL_LISTED = 100  # With more communities, those that lost nobody and always held are left out.
_NOTABLE_SHARE = 0.02  # Of the excess. Every community feels a loss a little, through chance pairs.


def community_rows(
    graph: Graph, scorer: Scorer, removed: Indices, trials: tuple[Trials, Trials], shares: bool
) -> tuple[Integers, Rows]:
    """Return the communities and their rows: the affected ones first, each kind by its excess.

    `trials` are those after the loss and before it. Without `shares`, there is no excess to share.
    """
    reference, (after, before) = scorer.reference, trials
    lost = np.bincount(reference.labels[removed], minlength=reference.count)
    fates, usual = (each.fate_counts / each.runs for each in trials)
    changes, ids = changed_fates(after, before), community_ids(reference)
    falls = before.agreement - after.agreement
    excess = falls.mean(axis=0).round(12) + 0.0
    total = float(excess.sum())
    affected = above_zero(falls) & (excess > _NOTABLE_SHARE * abs(total))
    affected |= [change is not None for change in changes]
    listed = affected | (lost > 0) | (fates[:, HELD] < 1) | (usual[:, HELD] < 1)
    listed |= reference.community_count <= _ALL_LISTED
    listed &= np.arange(reference.count) != reference.unlabelled
    order = np.lexsort((-excess, ~affected))
    order, shares = order[listed[order]], shares and total > ROUNDING
    return order, Rows(
        {
            "community": ids[at],
            "name": community_caption(graph, reference, at),
            "size": int(reference.sizes[at]),
            "lost": int(lost[at]),
            **dict(zip(FATES, fates[at].tolist(), strict=True)),
            **{f"{it}_no_removal": float(usual[at, fate]) for fate, it in enumerate(FATES)},
            "change": changes[at],
            "excess": float(excess[at]),
            "excess_share": round(float(excess[at]) / total, 12) if shares else None,
            "affected": bool(affected[at]),
        }
        for at in order.tolist()
    )
