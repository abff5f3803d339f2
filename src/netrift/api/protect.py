"""`protect`: choose nodes to shield, so that the worst remaining attack does least damage."""

from dataclasses import field
from typing import Annotated

from netrift.api.options import (
    EFFORT,
    OBJECTIVE,
    REPORT,
    TABLE_OUTPUT,
    CrossChecking,
    K,
    Restricting,
    StudyOptions,
)
from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError
from netrift.methods.effort import search_detections
from netrift.options import File, Option, public
lazy from netrift.api.results import ProtectResult
lazy from netrift.api.steps.assess import assess
lazy from netrift.api.steps.budget_curve import protect_curve_rows
lazy from netrift.api.steps.choosing import read_budget
lazy from netrift.api.steps.files import check_files, handing_over
lazy from netrift.api.steps.output import write_table
lazy from netrift.api.steps.report_file import write_report
lazy from netrift.api.steps.study import open_study
lazy from netrift.damage.gain import gain_of
lazy from netrift.graph.budget import parse_size
lazy from netrift.methods.protection import choose_shield
lazy from netrift.methods.request import Choice, Request
lazy from netrift.report.pages import protect_page


class ProtectOptions(Restricting, StudyOptions, CrossChecking):
    k: Annotated[int | str, K] = field(kw_only=False)
    p: Annotated[int | str, Option("N|N%", "How many can be shielded.")] = field(kw_only=False)
    objective: Annotated[str, OBJECTIVE] = "ari"
    effort: Annotated[str, EFFORT] = "normal"
    output: Annotated[File | None, TABLE_OUTPUT] = None
    report: Annotated[File | None, REPORT] = None


@public(ProtectOptions)
def protect(options: ProtectOptions) -> ProtectResult:
    """Choose p nodes to shield, so that the worst loss of k others does least damage.

    `protected` nodes are shielded already, and if `candidates` are given only they can be lost.
    The worst attack is the worst that was found: a stronger attacker may do more.

    Returns
    -------
    ProtectResult
        The `nodes` to shield, the worst attack `before` and `after`, and the `gain`.

    Examples
    --------
    >>> protect("karate", k=1, p=1, effort="quick").measurable
    True
    """
    objective = OBJECTIVES[options.objective]
    check_files(options, network=False)
    with open_study(options) as study:
        budget = read_budget(study.graph, options.k, options)
        k, p = budget.k, parse_size(options.p, study.graph, "-p")
        if k + p > len(budget.choices):
            raise NetriftError(
                f"-k {k:,} and -p {p:,} need {k + p:,} nodes that can be lost, "
                f"but there are {len(budget.choices):,}"
            )
        request = Request(study.evaluator, budget, objective, study.stream.child("protect"))
        detections = search_detections(study.evaluator.cost, options.effort)
        found = choose_shield(request, p, detections, study.runs)
        settings = study.settings(method="protect", objective=options.objective, k=k, p=p)
        settings |= {
            "effort": options.effort,
            "attacks_kept": found.attacks_kept,
            "defences_tried": found.defences_tried,
        }
        assessor = study.precise_assessor(found.worst_before, objective)
        before, after = (
            assess(study, Choice(nodes), budget, objective, settings, assessor)
            for nodes in (found.worst_before, found.worst_after)
        )
        settings = before.settings
        gain = gain_of(assessor, objective, (before.trials, after.trials), found.repeats)
        result = ProtectResult(study.graph, settings, found.shielded, before, after, gain)
        with handing_over(result):
            if options.output is not None:
                write_table(result.node_table, options.output)
            if options.report is not None:
                page = protect_page(result, protect_curve_rows(result, study.assessor))
                write_report(page, settings, options, options.report)
    return result
