"""`validate`: does losing a node set hurt link prediction or diffusion more than chance does?"""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from functools import cached_property
from pkgutil import resolve_name
from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError, choose
from netrift.graph.graph import Graph, counted
from netrift.methods.catalog import METHOD_OPTIONS
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import Indices
from netrift.studies.call import Call, flag, given_options, record_call
from netrift.studies.display import Displayed
from netrift.studies.files import Destination, check_files
from netrift.studies.selection import (
    allowed_nodes,
    bind_method,
    choosable,
    named_nodes,
    open_request,
    parse_budget,
)
from netrift.studies.study import Study, StudyOptions, open_study
from netrift.tasks.catalog import TASK_OPTIONS, TASKS
from netrift.tasks.task import Task
from netrift.tasks.validator import Validation, Validator

_CHOOSING = ("k", "method", *METHOD_OPTIONS, "protected", "candidates", "communities", "checkpoint")


@dataclass(frozen=True, eq=False, repr=False)
class ValidateResult(Validation, Displayed):
    """A task's performance `before` and `after` the loss of `nodes`, beside `random_removal`.

    `original_partition` is the performance after the loss under the communities from before it,
    which separates the effect of lost nodes from that of broken communities.
    """

    graph: Graph
    settings: dict[str, Any]
    task: Task
    removed: Indices
    warnings: list[str]

    @cached_property
    def nodes(self) -> list[Any]:
        return self.graph.labels.take(self.removed)

    @property
    def verdict(self) -> str:
        figures = (
            f"{self.task.measures[0]} is {self.after.mean:.3f}, against {self.before.mean:.3f} "
            f"with nothing removed and {self.random_removal.mean:.3f} with "
            f"{counted(len(self.removed), 'random node')} removed"
        )
        if self.beyond_chance:
            return f"The removal hurts {self.task.title} more than chance does: {figures}."
        return (
            f"Harm to {self.task.title} beyond chance was not detected in "
            f"{self.settings['runs']:,} runs: {figures}."
        )

    @property
    def explanation(self) -> str:
        """Say how much of the change is due to the communities rather than to the lost nodes."""
        effect, measure = self.community_effect, self.task.measures[0]
        if effect.low <= 0 <= effect.high:
            return f"The change of communities has no detectable effect of its own on {measure}."
        return (
            f"The change of communities itself {'raises' if effect.mean > 0 else 'lowers'} "
            f"{measure} by {abs(effect.mean):.2g} (± {effect.high - effect.mean:.2g})."
        )

    def plot(self) -> Any:
        """Return an Altair chart of the four figures and their intervals."""
        from netrift.report.charts.curves import task_comparison
        from netrift.report.charts.theme import themed

        return themed(task_comparison(self.figures(), self.task.measures[0]))

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings,
            "nodes": self.graph.labels.texts(self.removed),
            **self.figures(),
            "verdict": self.verdict,
            "warnings": self.warnings,
            "notes": self.notes,
        }

    def __repr__(self) -> str:
        return f"<ValidateResult: {counted(len(self.removed), 'node')}. {self.verdict}>"


def validate(
    graph: Any,
    k: int | str | None = None,
    *,
    task: str = "link-prediction",
    remove: Any = None,
    remove_file: Any = None,
    link_score: str | None = None,
    hold_out: float | None = None,
    p_inside: float | None = None,
    p_across: float | None = None,
    seed_share: float | None = None,
    cascades: int | None = None,
    steps: int | None = None,
    objective: str = "ari",
    method: str | None = None,
    effort: str | None = None,
    by: Any = None,
    community_by: str | None = None,
    lowest: bool = False,
    adaptive: bool = False,
    exact: bool = False,
    force: bool = False,
    protected: Any = None,
    candidates: Any = None,
    checkpoint: Destination = None,
    **options: Unpack[StudyOptions],
) -> ValidateResult:
    """Run "link-prediction" or "diffusion" before and after the loss of some nodes.

    Name the nodes with `remove` or `remove_file`, or give `k` and the options of `attack` to have
    them chosen. `communities` serves only that choice: the tasks detect their own.

    >>> result = validate("karate", task="diffusion", remove=[0, 2, 32, 33], runs=10)
    >>> result.beyond_chance
    True
    """
    call = record_call(validate, locals())
    chosen_task = make_task(task, **{name: call[name] for name in TASK_OPTIONS})
    choose("--objective", objective, OBJECTIVES)
    named = remove is not None or remove_file is not None
    method = "search" if method is None else method
    if named:
        _refuse_choosing(call)
    elif k is None:
        raise NetriftError("name the nodes with --remove or --remove-file, or choose them with -k")
    else:
        tuning = {name: call[name] for name in METHOD_OPTIONS}
        pick = bind_method(method, checkpoint=checkpoint, **tuning)
    check_files(call)
    with open_study(graph, **options) as study:
        validator = make_validator(study, chosen_task, options.get("runs"))
        if named:
            choice = Choice(named_nodes(study.graph, remove, remove_file))
            own: dict[str, Any] = {"method": "given"}
        else:
            choice = _choose_nodes(study, method, pick, call)
            own = {"method": method, "objective": objective, **choice.settings}
        found = validator.validate(choice.nodes)
        own |= {"k": len(choice.nodes), "task": task, "runs": validator.runs}
        own |= {"task_resolution": validator.detector.resolution, **_task_settings(chosen_task)}
        return ValidateResult(
            **vars(replace(found, notes=choice.notes + found.notes)),
            graph=study.graph,
            settings=study.settings(**own),
            task=chosen_task,
            removed=choice.nodes,
            warnings=study.warnings(),
        )


def make_task(name: str, **options: Any) -> Task:
    """Return the task with the options that were given, refusing those that it would ignore."""
    entry = choose("--task", name, TASKS)
    given = {option: value for option, value in options.items() if value is not None}
    for option in sorted(given.keys() - set(entry.options)):
        owner = next(other for other in TASKS if option in TASKS[other].options)
        raise NetriftError(
            f"{flag(option)} has no effect with --task {name}: it belongs to --task {owner}"
        )
    task: Task = resolve_name(entry.factory)(**given)
    return task


def make_validator(study: Study, task: Task, runs: int | None = None) -> Validator:
    graph, detector = study.graph, study.asked_detector
    return Validator(graph, detector, task, study.runner, runs, study.stream.child("task"))


def _choose_nodes(
    study: Study, method: str, pick: Callable[[Request], Choice], call: Call
) -> Choice:
    """Choose the nodes that `attack` would."""
    count = parse_budget(call["k"], study.graph)
    allowed = allowed_nodes(study.graph, count, call["protected"], call["candidates"])
    own = {"method": method, "objective": call["objective"], "k": count}
    with open_request(study, call, OBJECTIVES[call["objective"]], allowed, own) as request:
        choice = pick(request)
    return replace(choice, settings=choice.settings | choosable(allowed))


def _refuse_choosing(call: Call) -> None:
    for option in given_options({name: call.get(name) for name in _CHOOSING}):
        raise NetriftError(
            f"{flag(option)} has no effect with --remove or --remove-file: "
            "it serves only to choose the nodes"
        )


def _task_settings(task: Any) -> dict[str, Any]:
    """Return the task's options as plain values, whichever number types the caller used."""
    defaults = asdict(type(task)())
    return {name: type(defaults[name])(value) for name, value in asdict(task).items()}
