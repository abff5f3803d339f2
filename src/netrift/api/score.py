"""`score`: what if these nodes fail?"""

from dataclasses import field
from typing import Annotated, Any

from netrift.api.options import (
    MEMBERS,
    NULLS,
    OBJECTIVE,
    OUTPUT,
    REMOVE,
    REMOVE_FILE,
    REPORT,
    CrossChecking,
    StudyOptions,
)
from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError
from netrift.options import File, public
lazy from netrift.api.results import DamageResult
lazy from netrift.api.steps.assess import assess
lazy from netrift.api.steps.choosing import named_nodes
lazy from netrift.api.steps.files import check_files
lazy from netrift.api.steps.nulls import finish_with_nulls
lazy from netrift.api.steps.study import open_study
lazy from netrift.graph.budget import Budget
lazy from netrift.methods.request import Choice


class ScoreOptions(StudyOptions, CrossChecking):
    remove: Annotated[Any, REMOVE] = field(default=None, kw_only=False)
    remove_file: Annotated[Any, REMOVE_FILE] = None
    objective: Annotated[str, OBJECTIVE] = "ari"
    nulls: Annotated[int | None, NULLS] = None
    output: Annotated[File | None, OUTPUT] = None
    members: Annotated[File | None, MEMBERS] = None
    report: Annotated[File | None, REPORT] = None


@public(ScoreOptions)
def score(options: ScoreOptions) -> DamageResult:
    """Measure what happens if the given nodes fail.

    Every score is reported; `objective` picks the one that the verdict is about.

    Returns
    -------
    DamageResult
        The `scores` beside both baselines, their `excess`, a `verdict` and the explanation.

    Examples
    --------
    >>> score("karate", remove=[0]).cut_off
    6
    """
    if options.remove is None and options.remove_file is None:
        raise NetriftError("name the nodes to remove, with --remove or --remove-file")
    check_files(options)
    with open_study(options) as study:
        nodes = named_nodes(study.graph, options.remove, options.remove_file)
        settings = study.settings(method="given", objective=options.objective, k=len(nodes))
        budget = Budget.among_all(study.graph, len(nodes))
        result = assess(study, Choice(nodes), budget, OBJECTIVES[options.objective], settings)
        return finish_with_nulls(result, study, options, lambda _: nodes)
