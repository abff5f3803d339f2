"""`validate`: does losing a node set hurt link prediction or diffusion more than chance does?"""

from dataclasses import asdict, field, replace
from pkgutil import resolve_name
from typing import Annotated, Any

from netrift.api.options import METHOD, REMOVE, REMOVE_FILE, Choosing, K, StudyOptions
from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError
from netrift.options import Option, Options, flag, public
from netrift.tasks.catalog import TASK_OPTIONS, TASKS
from netrift.tasks.link_score_names import LINK_SCORES
lazy from netrift.api.results import ValidateResult
lazy from netrift.api.steps.choosing import bind_method, named_nodes, open_request, read_budget
lazy from netrift.api.steps.files import check_files
lazy from netrift.api.steps.study import open_study
lazy from netrift.methods.request import Choice
lazy from netrift.tasks.task import Task

Share = float | None


class LinkPredictionOptions(Options, group="Link prediction"):
    link_score: Annotated[
        str | None,
        Option(
            "NAME",
            "{choices}. The default is the first, or the last where common neighbours are scarce.",
            LINK_SCORES,
        ),
    ] = None
    hold_out: Annotated[Share, Option("SHARE", "The edges to hide. Default 0.1.")] = None


class DiffusionOptions(Options, group="Diffusion"):
    p_inside: Annotated[Share, Option("P", "To pass within a community. Default: fitted.")] = None
    p_across: Annotated[Share, Option("P", "To pass between communities. Default: fitted.")] = None
    seed_share: Annotated[Share, Option("SHARE", "Nodes that start active. Default 0.01.")] = None
    cascades: Annotated[int | None, Option("N", "How many in a run. Default 200.", least=1)] = None
    steps: Annotated[int | None, Option("N", "Most in a cascade. Default 200.", least=1)] = None


class ValidateOptions(Choosing, LinkPredictionOptions, DiffusionOptions, StudyOptions):
    k: Annotated[int | str | None, K] = field(default=None, kw_only=False)
    task: Annotated[str, Option("NAME", "{choices}.", TASKS)] = "link-prediction"
    remove: Annotated[Any, REMOVE] = None
    remove_file: Annotated[Any, REMOVE_FILE] = None
    method: Annotated[str | None, METHOD] = None


@public(ValidateOptions)
def validate(options: ValidateOptions) -> ValidateResult:
    """Test whether losing some nodes hurts link prediction or diffusion.

    Name the nodes with `remove` or `remove_file`, or give `k` and the options of `attack` to have
    them chosen. `communities` serves only that choice: the tasks detect their own.

    The link score and the probabilities of diffusion are fitted to the graph unless they are given.
    `settings` has the values that were used.

    Returns
    -------
    ValidateResult
        The task's performance `before` and `after` the loss, beside `random_removal`. The fall is
        `excess`; `measurable` and `beyond_chance` tell whether it is harm, and worse than chance.

    Examples
    --------
    >>> result = validate("karate", task="diffusion", remove=[0, 2, 32, 33], runs=10)
    >>> result.measurable, result.beyond_chance
    (True, True)
    """
    given, method = options.given(TASK_OPTIONS), options.method or "search"
    task = make_task(options.task, **given)
    if options.given(["remove", "remove_file"]):
        _refuse_choosing(options)
    elif options.k is None:
        raise NetriftError("name the nodes with --remove or --remove-file, or choose them with -k")
    choose_nodes = bind_method(method, options)
    check_files(options)
    with open_study(options) as study:
        task.check(study.graph)
        budget = None
        if options.k is None:
            choice = Choice(named_nodes(study.graph, options.remove, options.remove_file))
            settings: dict[str, Any] = {"method": "given"}
        else:
            budget = read_budget(study.graph, options.k, options)
            settings = {"method": method, "objective": options.objective}
            objective, identity = OBJECTIVES[options.objective], settings | {"k": budget.k}
            with open_request(study, options, objective, budget, identity) as request:
                choice = choose_nodes(request)
            settings |= choice.settings | budget.restriction
        fit = task.fit(study.graph, study.asked_detector, study.stream.child("task fit"), given)
        validator = study.validator(fit.task, options.runs)
        found = validator.validate(choice.nodes, budget)
        settings |= {"k": len(choice.nodes), "task": options.task, "runs": validator.runs}
        settings |= {"task_resolution": validator.detector.resolution, **_task_settings(fit.task)}
        settings |= {"task_fitted": fit.fitted}
        return ValidateResult(
            **vars(replace(found, notes=choice.notes + fit.notes + found.notes)),
            graph=study.graph,
            settings=study.settings(**settings),
            task=fit.task,
            removed=choice.nodes,
            warnings=study.warnings(),
        )


def make_task(name: str, **given: Any) -> Task:
    """Return the task with the options that were given, refusing those that it would ignore."""
    for option in sorted(given.keys() - set(TASKS[name].options)):
        owner = next(other for other in TASKS if option in TASKS[other].options)
        raise NetriftError(
            f"{flag(option)} has no effect with --task {name}: it belongs to --task {owner}"
        )
    task: Task = resolve_name(TASKS[name].factory)(**given)
    return task


def _refuse_choosing(options: ValidateOptions) -> None:
    choosing = [name for name in Choosing.declared() if name != "objective"]
    for name in options.given(["k", "method", *choosing, "communities"]):
        raise NetriftError(
            f"{flag(name)} has no effect with --remove or --remove-file: "
            "it serves only to choose the nodes"
        )


def _task_settings(task: Any) -> dict[str, Any]:
    """Return the task's options as plain values, whichever number types the caller used."""
    defaults = asdict(type(task)())
    return {name: type(defaults[name])(value) for name, value in asdict(task).items()}
