"""A second opinion: the same loss under another detector, with references of its own."""

from dataclasses import dataclass, replace
from typing import TypedDict

import numpy as np

from netrift.communities.detector import Detector
from netrift.damage.assessment import Assessor
from netrift.damage.baselines import FEWEST_RUNS
from netrift.damage.evaluator import Evaluator
from netrift.damage.excess import Loss, RandomLosses
from netrift.damage.objectives import DISPLACED, Objective
from netrift.damage.precision import most_runs, reference_effort
from netrift.damage.statistics import Interval, prediction_bound
from netrift.graph.budget import Budget
from netrift.runtime.arrays import Indices
from netrift.runtime.seeds import Stream

# How the detections are shared out. The set and the intact graph each get the first share.
_RUNS_SHARE, _REFERENCES_SHARE, _RANDOM_SHARE = 0.25, 0.15, 0.35
_FEWEST_REFERENCES, _MOST_RUNS = 2, 500


class CrossCheck(TypedDict):
    detector: str
    runs: int
    scores: dict[str, Interval]
    no_removal: dict[str, Interval]
    excess: dict[str, Interval]
    random_bound: float | None  # The excess to pass for `beyond_chance`, if that was in question.
    measurable: bool
    beyond_chance: bool


def other_detector(detector: Detector) -> Detector:
    """Return Leiden at the same resolution, or Louvain if that would be no other."""
    is_leiden = detector.compiled and detector.name == "leiden"
    return Detector("louvain" if is_leiden else "leiden", detector.resolution)


@dataclass(frozen=True)
class CrossChecker:
    assessor: Assessor
    random_detections: float

    @classmethod
    def of(
        cls, evaluator: Evaluator, seconds: float, runs: int | None, stream: Stream
    ) -> CrossChecker:
        """Plan for about so many nominal seconds, or for the `runs` that the user asked for.

        The user's own communities remain the reference, and a target remains the target.
        """
        scorer = replace(evaluator.scorer, detector=other_detector(evaluator.detector))
        evaluator = replace(evaluator, scorer=replace(scorer, counts_displaced=True))
        cost, detections = evaluator.cost, seconds / evaluator.cost
        most = min(most_runs(cost), _MOST_RUNS)
        runs = runs or int(np.clip(_RUNS_SHARE * detections, FEWEST_RUNS, most))
        if not scorer.fixed:
            count, usual = reference_effort(cost, runs)
            affordable = min(usual, _REFERENCES_SHARE * detections)
            count = int(np.clip(affordable, _FEWEST_REFERENCES, count))
            drawn = evaluator.draw_references(stream, count, affordable)
            # Modularity falls from the best that this detector finds, not the other.
            best = replace(scorer.reference, modularity=max(it.modularity for it in drawn))
            evaluator = replace(evaluator, scorer=replace(evaluator.scorer, reference=best))
            evaluator = evaluator.against(drawn)
        return cls(Assessor(evaluator, runs, stream, explains=False), _RANDOM_SHARE * detections)

    @property
    def detector(self) -> str:
        return self.assessor.evaluator.detector.name

    def check(
        self, nodes: Indices, budget: Budget, objective: Objective, has_communities: bool
    ) -> CrossCheck:
        assessor = self.assessor
        samples = assessor.samples([nodes], label=f"Checking with {self.detector.title()}")[0]
        loss, columns = (
            Loss(samples, assessor.intact),
            (*assessor.evaluator.scorer.objectives, DISPLACED),
        )
        measurable, beyond_chance, bound = loss.measurable(objective), False, None
        if measurable and has_communities:  # Otherwise random sets could not change the answer.
            means = assessor.random_means(budget, self.random_detections)
            random = RandomLosses(means, assessor.intact)
            beyond_chance = loss.worse_than(random, objective)
            bound = round(prediction_bound(random.excess(objective)), 12)
        return CrossCheck(
            detector=self.detector,
            runs=assessor.runs,
            scores={each.key: loss.score(each) for each in columns},
            no_removal={each.key: loss.no_removal(each) for each in columns},
            excess={each.key: loss.excess(each) for each in columns},
            random_bound=bound,
            measurable=measurable,
            beyond_chance=beyond_chance,
        )
