"""For `fragility`: finding each community's worst loss, and measuring it on fresh seeds."""

import numpy as np

from netrift.api.steps.study import Study
from netrift.damage.baselines import default_runs, random_effort, spread_over_more_sets
from netrift.damage.cohesions import Cohesions
from netrift.damage.precision import most_runs
from netrift.damage.statistics import Interval, measurable, worse_than_random
from netrift.graph.budget import Budget
from netrift.methods.effort import fragility_detections
from netrift.methods.fragility.worst_losses import worst_losses
from netrift.results.fragility import WorstLoss
from netrift.runtime.arrays import Floats, Indices, Seeds
from netrift.runtime.progress import track

_MEASURING_SHARE = 0.12  # On top of a normal search.
_FEWEST_TEAMS = 4


def measured_losses(
    study: Study, budget: Budget, effort: str
) -> tuple[list[WorstLoss], int, list[str]]:
    """Return the losses with the most fragile first, the runs behind them, and any notes."""
    cohesions, cost = Cohesions(study.evaluator), study.evaluator.cost
    communities = study.evaluator.reference.largest_first.tolist()
    too_small = {
        it: nodes for it in communities if (nodes := _all_but_one(study, budget, it)) is not None
    }
    larger, found = [each for each in communities if each not in too_small], {}
    if larger:
        detections, stream = (
            fragility_detections(cost, len(larger), effort),
            study.stream.child("method"),
        )
        found = worst_losses(cohesions, budget, larger, detections, stream)
    affordable = _MEASURING_SHARE * fragility_detections(cost, len(communities))
    runs = study.asked_runs or int(
        np.clip(affordable / len(communities), study.runs, most_runs(cost))
    )
    teams = cohesions.teams(larger, max(_FEWEST_TEAMS, int(affordable / min(runs, study.runs))))
    seeds = study.assessor.first_seeds(runs)
    with track("Scoring on fresh seeds", 3) as advance:
        intact = cohesions.of_all(np.empty((runs, 0), np.uint32), seeds)
        advance(1)
        repeated = {each: np.tile(nodes, (runs, 1)) for each, nodes in found.items()}
        after = cohesions.of_each(repeated, teams, seeds) | dict.fromkeys(too_small, np.zeros(runs))
        advance(1)
        random = _random_excess(study, cohesions, budget, intact, seeds)
    losses = []
    for each in communities:
        excess = Interval.of(intact[:, each] - after[each])
        nodes = too_small[each] if each in too_small else found[each]
        beyond = study.structure["present"] and worse_than_random(excess, random[:, each])
        losses.append(
            WorstLoss(
                each,
                nodes[np.argsort(-study.graph.strengths[nodes], kind="stable")],
                Interval.of(intact[:, each]),
                Interval.of(after[each]),
                measurable(excess),
                beyond,
                each in too_small,
            )
        )
    shared = (
        f"To save time, each loss was measured together with those of communities far from it, in "
        f"{len(teams):,} teams."
    )
    notes = [shared] if len(teams) < len(larger) else []
    return sorted(losses, key=lambda loss: -loss.share_lost), runs, notes


def _all_but_one(study: Study, budget: Budget, community: int) -> Indices | None:
    """Return the fewest allowed nodes that leave a community no pair, if the budget has them."""
    scorer = study.evaluator.scorer
    members = scorer.reference.members(community)
    members = members[scorer.scored[members]]
    needed, allowed = max(0, len(members) - 1), members[budget.allowed[members]]
    if needed > min(budget.k, len(allowed)):
        return None
    return allowed[np.argsort(-study.graph.strengths[allowed], kind="stable")[:needed]]


def _random_excess(
    study: Study, cohesions: Cohesions, budget: Budget, intact: Floats, seeds: Seeds
) -> Floats:
    """Return a row for each random set: its mean excess in every community, on paired seeds."""
    cost = study.evaluator.cost
    count, runs = spread_over_more_sets(*random_effort(cost, min(len(seeds), default_runs(cost))))
    generator = study.stream.child("assessment", "random removal", budget.k).generator()
    sets = np.repeat(np.array(budget.random_sets(study.graph, count, generator)), runs, axis=0)
    turns = np.arange(count * runs) % len(seeds)
    falls = intact[turns] - cohesions.of_all(sets, seeds[turns])
    return np.asarray(falls.reshape(count, runs, -1).mean(axis=1))
