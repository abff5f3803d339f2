"""Running many methods on one study, with nothing done twice and each step checkpointed.

A greedy method runs once, at the largest budget, and smaller budgets take its first nodes. An
exhaustive pass serves every objective. Equal sets are scored once, for all objectives.
"""

import base64
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.api.results import CompareResult
from netrift.api.steps.named_methods import NamedMethod
from netrift.api.steps.study import Study
from netrift.damage.assessment import Assessor
from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import COLUMNS, OBJECTIVES
from netrift.damage.scoring import Scorer
from netrift.graph.budget import Budget
from netrift.graph.components import cut_off
from netrift.graph.graph import Graph
from netrift.methods.catalog import METHODS
from netrift.methods.request import Choice, Request
from netrift.results.compare import Outcome
from netrift.runtime.arrays import NO_NODES, Floats, Indices, array_digest
from netrift.runtime.checkpoint import Checkpoint
from netrift.runtime.progress import track
from netrift.runtime.runner import SERIAL
from netrift.runtime.seeds import Stream


@dataclass(frozen=True)
class Comparison:
    study: Study
    budget: Budget  # Each run takes its allowed nodes, and a size of its own.
    checkpoint: Checkpoint

    def run(
        self, methods: Sequence[NamedMethod], budgets: list[int], objectives: list[str]
    ) -> CompareResult:
        """Run and score each method. `budgets` are distinct and rising."""
        self._choose_side_by_side(methods, budgets[-1], objectives)
        entries = [(goal, each, k) for goal in objectives for each in methods for k in budgets]
        outcomes = {}
        with track("Comparing methods", len(entries)) as advance:
            for objective, each, k in entries:
                size = budgets[-1] if each.greedy else k
                choice = self._choice(each, size, objective)
                outcome = self.outcome(_unpack(choice["nodes"], np.uint32)[:k])
                outcomes[objective, each.name, k] = outcome._replace(
                    settings=choice["settings"], notes=choice["notes"] if k == size else []
                )
                advance(1)
        study, names = self.study, [each.name for each in methods]
        assessor = study.assessor
        references = len(assessor.evaluator.scorer.references.drawn)
        return CompareResult(
            graph=study.graph,
            settings=study.settings(
                objectives=objectives, methods=names, k=budgets, references=references
            ),
            reference=study.evaluator.reference,
            objectives=objectives,
            methods=names,
            budgets=budgets,
            outcomes=outcomes,
            no_removal=self._scores("no removal", lambda: assessor.intact),
            selection_no_removal=self._scores("selection", lambda: self._selection_means(NO_NODES))[
                0
            ],
            structure=study.structure,
            random_means={k: self._random_means(k) for k in budgets},
            warnings=study.warnings(),
            notes=study.notes() + _notes(outcomes, budgets),
        )

    def outcome(self, nodes: Indices) -> Outcome:
        """Score a set twice: to rank it, and on the seeds and references that `score` uses."""
        study, key = self.study, array_digest(np.sort(nodes))
        scores = self._scores(key, lambda: study.assessor.samples([nodes])[0])
        selection = self._scores(f"selection/{key}", lambda: self._selection_means(nodes))[0]
        stranded = self.remember(f"cut off/{key}", lambda: cut_off(study.graph, nodes))
        return Outcome(nodes, scores, selection, stranded, {}, [])

    def remember(self, key: str, compute: Callable[[], Any]) -> Any:
        return self.checkpoint.remember(self._scoped(key), compute)

    def _scoped(self, key: str) -> str:
        """One checkpoint may serve several graphs."""
        return f"{self.study.graph.digest}/{key}"

    def _random_means(self, k: int) -> Floats:
        budget = self.budget.of_size(k)
        return self._scores(f"random {k}", lambda: self.study.assessor.random_means(budget))

    @cached_property
    def _selector(self) -> Assessor:
        """The best of many methods is partly the luckiest, so other runs pick it than report it."""
        study = self.study
        stream = study.stream.child("selection")
        return Assessor.with_fresh_references(study.evaluator, study.runs, stream)

    def _selection_means(self, nodes: Indices) -> Floats:
        return np.asarray(self._selector.samples([nodes]).mean(axis=1))

    def _scores(self, key: str, compute: Callable[[], Floats]) -> Floats:
        """The key names the columns, so that figures saved with others are measured again."""
        columns = "+".join(each.key for each in COLUMNS)
        packed = self.remember(f"{columns}/{key}", lambda: _pack(compute()))
        return _unpack(packed, np.float64).reshape(-1, len(COLUMNS))

    def _choose_side_by_side(
        self, methods: Sequence[NamedMethod], k: int, objectives: list[str]
    ) -> None:
        """Give each community-greedy run one core: its steps follow each other and fill no more."""
        waiting = {
            _key(each, k, objective): (each, k, objective, self.study.stream.child("method"))
            for each in methods
            for objective in objectives
            if each.method == "community-greedy"
            and self.checkpoint.get(self._scoped(_key(each, k, objective))) is None
        }
        if len(waiting) > 1:
            evaluator = self.study.evaluator
            shared = (evaluator.graph, evaluator.scorer, self.budget)
            choices = evaluator.runner.map(
                _choose_alone, list(waiting.values()), *shared, label="Running Algorithm 3"
            )
            for key, choice in zip(waiting, choices, strict=True):
                self.checkpoint.put(self._scoped(key), choice)

    def _choice(self, each: NamedMethod, k: int, objective: str) -> Any:
        study = self.study
        # An exhaustive search finds there the pass that it made for another objective.
        saved = self.checkpoint if METHODS[each.method].resumable else Checkpoint()
        goal, stream = OBJECTIVES[objective], study.stream.child("method")
        request = Request(study.evaluator, self.budget.of_size(k), goal, stream, saved)
        return self.remember(_key(each, k, objective), lambda: _record(each.choose(request)))


def _choose_alone(
    graph: Graph, scorer: Scorer, budget: Budget, job: tuple[NamedMethod, int, str, Stream]
) -> dict[str, Any]:
    each, k, objective, stream = job
    request = Request(
        Evaluator(graph, scorer, SERIAL), budget.of_size(k), OBJECTIVES[objective], stream
    )
    return _record(each.choose(request))


def _key(each: NamedMethod, k: int, objective: str) -> str:
    parts = (each.name, each.options.get("effort"), objective * each.follows_objective, str(k))
    return "/".join(["choice", *filter(None, parts)])


def _record(choice: Choice) -> dict[str, Any]:
    return {"nodes": _pack(choice.nodes), "settings": choice.settings, "notes": choice.notes}


def _pack(array: NDArray[Any]) -> str:
    return base64.b64encode(array.astype(array.dtype.newbyteorder("<")).tobytes()).decode()


def _unpack(text: str, kind: Any) -> NDArray[Any]:
    return np.frombuffer(base64.b64decode(text), np.dtype(kind).newbyteorder("<")).astype(kind)


def _notes(outcomes: dict[tuple[str, str, int], Outcome], budgets: list[int]) -> list[str]:
    settings = [(method, outcome.settings) for (_, method, _), outcome in outcomes.items()]
    sampled = {method for method, each in settings if each.get("exact") is False}
    batched = {
        method
        for method, each in settings
        if max(each.get("batch", 1), each.get("ranking_batch", 1)) > 1
    }
    notes = []
    if sampled:
        notes.append(f"Properties were estimated from samples for {len(sampled)} of the methods.")
    if batched:
        notes.append(f"Nodes were removed in batches by {len(batched)} of the methods.")
    # Methods that measure again as nodes go spread their effort over the whole budget.
    stepwise = {
        method for method, each in settings if each.get("adaptive") or "community_by" in each
    }
    if (batched or sampled & stepwise) and len(budgets) > 1:
        notes.append(
            f"Smaller budgets take the first nodes of the run for k = {budgets[-1]:,}. `attack` "
            "would spend more on each of their nodes, so its sets can differ."
        )
    return notes
