"""What every study starts from: the graph, a detector, a reference partition and a runner."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from netrift.api.options import CrossChecking, ReferenceOptions, StudyOptions
from netrift.communities.detector import Detector, make_detector
from netrift.communities.naming import find_community
from netrift.communities.partition import number_communities
from netrift.communities.reference import detect_reference, given_reference
from netrift.damage.assessment import Assessor
from netrift.damage.baselines import default_runs
from netrift.damage.cross_check import CrossChecker
from netrift.damage.evaluator import Evaluator
from netrift.damage.excess import RandomLosses
from netrift.damage.objectives import ARI, Objective
from netrift.damage.precision import fewest_runs
from netrift.damage.recovery import POOR_RECOVERY, best_resolution
from netrift.damage.scoring import Scorer
from netrift.damage.statistics import Interval
from netrift.damage.structure import Structure, measure_structure
from netrift.errors import NetriftError
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph, counted
from netrift.io.load import read_graph
from netrift.io.nodes import read_communities
from netrift.methods.effort import search_detections
from netrift.runtime.arrays import Indices, array_digest
from netrift.runtime.backend import open_runner
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream
from netrift.version import __version__
lazy from netrift.tasks.task import Task
lazy from netrift.tasks.validator import Validator

_CROSS_CHECK_SHARE = 0.15  # Of the nominal time of a default search.


@dataclass(frozen=True)
class Study:
    """The reference is found on first use, so that bad options are refused before any long work."""

    graph: Graph
    runner: Runner
    seed: int
    asked_runs: int | None
    asked_detector: Detector  # Before its resolution is matched to the user's communities.
    match_resolution: bool = False
    given_communities: list[Any] | None = None
    community: Any = None  # The user's name for the one community under attack.
    cross_check: bool = False
    one_reference: bool = False  # Score against the partition of `detect` alone, as the paper does.

    @property
    def stream(self) -> Stream:
        return Stream((self.seed,))

    @property
    def runs(self) -> int:
        """The runs behind a figure. Unless the user set them, a chosen set may get more."""
        return self.asked_runs or fewest_runs(self.asked_detector.cost(self.graph))

    @cached_property
    def evaluator(self) -> Evaluator:
        """Scores against the partition that names the communities, and no other."""
        graph, detector = self.graph, self.asked_detector
        if self.given_communities is None:
            reference = detect_reference(graph, detector, self.stream, self.runner)
        else:
            reference = given_reference(graph, self.given_communities, detector.resolution)
            if self.match_resolution:
                trial = Evaluator(graph, Scorer.of(graph, reference, detector), self.runner)
                # Two resolutions can fit about as well, and the seed must not pick between them.
                detector = replace(detector, resolution=best_resolution(trial, Stream((0,))))
                reference = given_reference(graph, self.given_communities, detector.resolution)
        target = None if self.community is None else find_community(reference, self.community)
        scorer = Scorer.of(graph, reference, detector)
        scorer = replace(scorer, target=target, fixed=scorer.fixed or self.one_reference)
        return Evaluator(graph, scorer, self.runner)

    @cached_property
    def assessor(self) -> Assessor:
        stream = self.stream.child("assessment")
        return Assessor.with_fresh_references(self.evaluator, self.runs, stream)

    def precise_assessor(self, nodes: Indices, objective: Objective) -> Assessor:
        return self.assessor if self.asked_runs else self.assessor.precise_for(nodes, objective)

    def random_losses(self, budget: Budget) -> RandomLosses:
        return RandomLosses(self.assessor.random_means(budget), self.assessor.intact)

    @cached_property
    def structure(self) -> Structure:
        """Whether the network has communities.

        The user's own groups were not made to maximise modularity, so they cannot be compared with
        what the detector finds in rewirings. A detected partition is tested in their place.
        """
        graph, detector, stream = self.graph, self.asked_detector, self.stream.child("structure")
        found = self.evaluator.reference
        if self.given_communities is not None:
            found = detect_reference(graph, detector, self.stream, self.runner)
        stability = Interval.of(self.assessor.intact[:, ARI.column]).mean
        return measure_structure(graph, detector, found.modularity, stability, stream, self.runner)

    @cached_property
    def cross_checker(self) -> CrossChecker:
        """Its effort is the same for every function, so that they agree about one set."""
        cost = Detector().cost(self.graph)
        seconds = _CROSS_CHECK_SHARE * search_detections(cost) * cost
        stream = self.stream.child("cross-check")
        return CrossChecker.of(self.evaluator, seconds, self.asked_runs, stream)

    def validator(self, task: Task, runs: int | None = None) -> Validator:
        stream = self.stream.child("task")
        return Validator(self.graph, self.asked_detector, task, self.runner, runs, stream)

    def settings(self, **own: Any) -> dict[str, Any]:
        """Return what it takes to repeat this study, with a function's `own` settings."""
        detector = self.evaluator.detector if self.match_resolution else self.asked_detector
        return {
            "version": __version__,
            "graph_hash": self.graph.digest,
            "seed": self.seed,
            "runs": self.runs,
            "detector": detector.name,
            "resolution": detector.resolution,
            "resolution_fitted": self.match_resolution,
            "reference": "detected" if self.given_communities is None else "given",
            **own,
        }

    def identity(self, **own: Any) -> dict[str, Any]:
        """Return what a checkpoint must share with this study, without starting any long work."""
        if self.asked_detector.function is not None:
            raise NetriftError("--checkpoint cannot tell one detector function from another")
        given = self.given_communities
        if given and None in given:
            own["first_unlabelled"] = given.index(None)
        return {
            "graph": self.graph.digest,
            "seed": self.seed,
            "runs": self.asked_runs or default_runs(self.asked_detector.format_1_cost(self.graph)),
            "detector": self.asked_detector.name,
            "resolution": None if self.match_resolution else self.asked_detector.resolution,
            "communities": given and array_digest(number_communities(given)[0]),
            **own,
        }

    def notes(self) -> list[str]:
        """Return what was decided about the user's own communities."""
        notes, reference = [], self.evaluator.reference
        if self.match_resolution:
            resolution = self.evaluator.detector.resolution
            notes.append(
                f"The resolution, {resolution:g}, was fitted to your communities; --resolution "
                "sets another."
            )
        if reference.unlabelled_count:
            notes.append(
                f"--communities gives no label to {counted(reference.unlabelled_count, 'node')}. "
                "Such nodes stay in the graph, and are not scored."
            )
        return notes

    def warnings(self) -> list[str]:
        """Return what the user must know before reading any score."""
        if self.given_communities is None:
            return []
        recovery = self.assessor.intact[:, ARI.column].mean()
        if not recovery < POOR_RECOVERY:
            return []
        detector = self.evaluator.detector
        return [
            f"With nothing removed, {detector.name} recovers your communities poorly (ARI "
            f"{recovery:.2f} at resolution {detector.resolution:g}), so the scores say little "
            "about them."
        ]


@contextmanager
def open_study(options: ReferenceOptions, community: Any = None) -> Iterator[Study]:
    """Load the graph and keep a runner open."""
    detector, given = make_detector(options.detector, options.resolution), options.communities
    runs = options.runs if isinstance(options, StudyOptions) else None
    with open_runner(options.jobs, options.scheduler, threads=detector.compiled) as runner:
        graph = read_graph(options)
        detector.refuse_if_too_long(graph)
        matching = given is not None and options.resolution is None and detector.has_resolution
        labels = None if given is None else read_communities(graph, given)
        checked = isinstance(options, CrossChecking) and options.cross_check
        yield Study(
            graph, runner, options.seed, runs, detector, matching, labels, community, checked
        )
