"""What every study starts from: the graph, a detector, a reference partition and a runner."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from netrift.api.options import ReferenceOptions, StudyOptions
from netrift.communities.detector import Detector, make_detector
from netrift.communities.naming import find_community
from netrift.communities.partition import number_communities
from netrift.communities.reference import detect_reference, given_reference
from netrift.damage.assessment import Assessor
from netrift.damage.baselines import default_runs
from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import ARI
from netrift.damage.recovery import POOR_RECOVERY, best_resolution
from netrift.damage.scoring import Scorer
from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.io.load import read_graph
from netrift.io.nodes import read_communities
from netrift.runtime.arrays import array_digest
from netrift.runtime.backend import open_runner
from netrift.runtime.runner import Runner
from netrift.runtime.seeds import Stream
from netrift.version import __version__
lazy from netrift.tasks.task import Task
lazy from netrift.tasks.validator import Validator


@dataclass(frozen=True)
class Study:
    """The reference is found on first use, so that bad options are refused before any long work."""

    graph: Graph
    runner: Runner
    seed: int
    runs: int
    asked_detector: Detector  # Before its resolution is matched to the user's communities.
    match_resolution: bool = False
    given_communities: list[Any] | None = None
    community: Any = None  # The user's name for the one community under attack.

    @property
    def stream(self) -> Stream:
        return Stream((self.seed,))

    @cached_property
    def evaluator(self) -> Evaluator:
        graph, detector = self.graph, self.asked_detector
        if self.given_communities is None:
            reference = detect_reference(graph, detector, self.stream, self.runner)
        else:
            reference = given_reference(graph, self.given_communities, detector.resolution)
            if self.match_resolution:
                trial = Evaluator(graph, Scorer(reference, detector), self.runner)
                detector = replace(detector, resolution=best_resolution(trial, self.stream))
                reference = given_reference(graph, self.given_communities, detector.resolution)
        target = None if self.community is None else find_community(reference, self.community)
        return Evaluator(graph, Scorer(reference, detector, target), self.runner)

    @cached_property
    def assessor(self) -> Assessor:
        return Assessor(self.evaluator, self.runs, self.stream.child("assessment"))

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
            "reference": "detected" if self.given_communities is None else "given",
            **own,
        }

    def identity(self, **own: Any) -> dict[str, Any]:
        """Return what a checkpoint must share with this study, without starting any long work."""
        if self.asked_detector.function is not None:
            raise NetriftError("--checkpoint cannot tell one detector function from another")
        given = self.given_communities
        return {
            "graph": self.graph.digest,
            "seed": self.seed,
            "runs": self.runs,
            "detector": self.asked_detector.name,
            "resolution": None if self.match_resolution else self.asked_detector.resolution,
            "communities": given and array_digest(number_communities(given)[0]),
            **own,
        }

    def warnings(self) -> list[str]:
        """Return what the user must know before reading any score."""
        if self.given_communities is None:
            return []
        recovery = self.assessor.intact()[:, ARI.column].mean()
        if recovery >= POOR_RECOVERY:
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
        runs = runs or default_runs(detector.cost(graph))
        yield Study(graph, runner, options.seed, runs, detector, matching, labels, community)
