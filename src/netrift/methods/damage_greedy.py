"""`--by damage`: ranking nodes by what each one's loss is measured to do."""

import math

import numpy as np

from netrift.damage.alone.table import damage_alone
from netrift.damage.assessment import Assessor
from netrift.damage.precision import fewest_runs
from netrift.methods.effort import table_detections
from netrift.methods.request import Choice, Request
from netrift.properties.catalog import DAMAGE
from netrift.properties.ranking import rank_nodes
from netrift.runtime.arrays import NO_NODES, Floats, Indices

_MOST_RANKINGS = 5  # With `adaptive`. They share the detections of two.


def damage_values(
    request: Request, lowest: bool, gone: Indices = NO_NODES, share: float = 1.0
) -> Floats:
    """Return what each allowed node adds to the loss of `gone`, on the method's own seeds."""
    evaluator, stream = request.evaluator, request.stream.child(DAMAGE, len(gone))
    assessor = Assessor.with_fresh_references(evaluator, fewest_runs(evaluator.cost), stream)
    allowed, detections = request.budget.shielding(gone).allowed, table_detections(evaluator.cost)
    return damage_alone(
        assessor, request.objective, share * detections, allowed, lowest, np.sort(gone)
    ).excess


def damage_greedy(request: Request, lowest: bool, adaptive: bool) -> Choice:
    """Take the top k nodes. With `adaptive`, take them in batches, each given those before."""
    k, chosen = request.budget.k, NO_NODES
    batch = math.ceil(k / _MOST_RANKINGS) if adaptive else k
    share = min(1.0, 2 / math.ceil(k / batch))
    while len(chosen) < k:
        values = damage_values(request, lowest, chosen, share)
        allowed = request.budget.shielding(chosen).allowed
        ranking = rank_nodes(values, min(batch, k - len(chosen)), lowest, allowed)
        chosen = np.concatenate((chosen, ranking.nodes))
    settings = {"by": DAMAGE, "lowest": lowest, "adaptive": adaptive, "exact": False}
    settings |= {"batch": batch} if adaptive else {}
    return Choice(chosen, ranked=True, settings=settings, notes=ranking.tie_notes(DAMAGE))
