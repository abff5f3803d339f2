"""`compare`: any methods against any budgets and objectives."""

from dataclasses import field, replace
from functools import partial
from itertools import product
from typing import Annotated, Any

from netrift.api.options import (
    BY,
    COMMUNITY_BY,
    OBJECTIVE,
    REPORT,
    TABLE_OUTPUT,
    CrossChecking,
    StudyOptions,
    Tuning,
)
from netrift.errors import NetriftError
from netrift.methods.catalog import METHOD_OPTIONS, METHODS
from netrift.options import File, Option, as_list, public
lazy from netrift.api.results import CompareResult
lazy from netrift.api.steps.choosing import read_budget, refuse_if_too_long
lazy from netrift.api.steps.comparison import Comparison
lazy from netrift.api.steps.files import check_files, handing_over, input_paths
lazy from netrift.api.steps.leads import check_leads
lazy from netrift.api.steps.named_methods import UNNAMED_OPTIONS, NamedMethod, name_methods
lazy from netrift.api.steps.output import write_result
lazy from netrift.api.steps.report_file import write_report
lazy from netrift.api.steps.study import Study, open_study
lazy from netrift.damage.precision import runs_for_many
lazy from netrift.graph.budget import parse_size
lazy from netrift.graph.graph import Graph
lazy from netrift.methods.heuristics import PAPER_HEURISTICS
lazy from netrift.report.pages import compare_page
lazy from netrift.runtime.arrays import array_digest
lazy from netrift.runtime.checkpoint import open_checkpoint

_USUAL_STEPS, _SHARES_FROM_NODES = 5, 500
_ALL_HEURISTICS_SECONDS = 120.0
_FEW_HEURISTICS = ["network-greedy", "community-greedy", "network-greedy:degree"]


class CompareOptions(Tuning, StudyOptions, CrossChecking):
    k: Annotated[
        Any, Option("N|N%", "A budget. The default is 1 to 5, or 1% to 5%.", repeatable=True)
    ] = field(default=None, kw_only=False)
    objective: Annotated[Any, OBJECTIVE._replace(repeatable=True)] = "ari"
    method: Annotated[
        Any,
        Option(
            "NAME",
            f"{', '.join(METHODS)}, paper (its 40 heuristics), rivals, or a full name such as "
            "network-greedy:degree. The default is search and the paper's.",
            repeatable=True,
        ),
    ] = None
    by: Annotated[Any, BY._replace(repeatable=True)] = None
    community_by: Annotated[Any, COMMUNITY_BY._replace(repeatable=True)] = None
    output: Annotated[File | None, TABLE_OUTPUT] = None
    report: Annotated[File | None, REPORT] = None


@public(CompareOptions)
def compare(options: CompareOptions) -> CompareResult:
    """Compare methods over several budgets, and rank them by the damage that they do.

    A method is one of `attack`'s, a heuristic's full name such as
    "community-greedy:conductance:coreness", "paper" for all 40 of the paper's, or "rivals" for the
    community-aware ones.

    Returns
    -------
    CompareResult
        A `table` of damage, a `ranking` of the methods, and each one's `nodes()`.

    Examples
    --------
    >>> result = compare("karate", [1, 2], by=["degree", "eccentricity"], runs=20)
    >>> result.nodes("network-greedy:degree")
    ['33', '0']
    """
    objectives = list(dict.fromkeys(options.objective))
    named = as_list(options.method) or _implied_methods(options)
    methods = name_methods(named or ["search"], **options.given(METHOD_OPTIONS))
    if not methods or not objectives:
        raise NetriftError("--objective, --by and --community-by must each name at least one")
    if options.checkpoint is not None and any(map(callable, as_list(options.by))):
        raise NetriftError("--checkpoint cannot tell one --by function from another")
    check_files(options, network=False)
    with open_study(options) as study:
        asked = sorted({parse_size(each, study.graph) for each in as_list(options.k)})
        budget = read_budget(study.graph, max(asked, default=1), options)
        sizes = asked or _usual_sizes(study.graph, len(budget.choices))
        heuristics, notes = ([], []) if named else _usual_heuristics(study, sizes[-1])
        methods += heuristics
        for each, k in product(methods, sizes):
            refuse_if_too_long(each.method, study, budget.of_size(k), options.force)
        tuning = {"effort": "normal", "exact": False} | options.given(UNNAMED_OPTIONS)
        run = {"methods": [each.name for each in methods], "objectives": objectives, "k": sizes}
        identity = partial(study.identity, **run, **tuning, candidates=array_digest(budget.allowed))
        cost = study.asked_detector.cost(study.graph)
        runs = options.runs or runs_for_many(len(methods) * len(sizes), cost)
        with open_checkpoint(options.checkpoint, identity, input_paths(options)) as saved:
            comparison = Comparison(replace(study, asked_runs=runs), budget, saved)
            result = comparison.run(methods, sizes, objectives)
        if options.cross_check:
            result = replace(result, cross_check=check_leads(result, study.cross_checker))
        settings = result.settings | tuning | budget.restriction
        result = replace(result, settings=settings, notes=notes + result.notes)
    with handing_over(result):
        if options.output is not None:
            write_result(result, options.output, lambda: result.table)
        if options.report is not None:
            write_report(compare_page(result), settings, options, options.report)
    return result


def _usual_sizes(graph: Graph, most: int) -> list[int]:
    """Return 1 to 5 nodes on a small graph and 1% to 5% on a larger one, as in the paper."""
    if graph.node_count >= _SHARES_FROM_NODES:
        usual: list[int | str] = [f"{share}%" for share in range(1, _USUAL_STEPS + 1)]
    else:
        usual = [*range(1, min(_USUAL_STEPS, max(1, graph.node_count - 1)) + 1)]
    return sorted({min(parse_size(each, graph), most) for each in usual})


def _implied_methods(options: CompareOptions) -> list[str]:
    if options.community_by is not None:
        return ["community-greedy"]
    return ["network-greedy"] if options.given(["by", "lowest", "adaptive"]) else []


def _usual_heuristics(study: Study, k: int) -> tuple[list[NamedMethod], list[str]]:
    """Return all of the paper's heuristics where that is affordable, and else a few and a note."""
    cost = sum(each.cost(study.graph, study.asked_detector, k) for each in PAPER_HEURISTICS)
    if cost <= _ALL_HEURISTICS_SECONDS:
        return name_methods(["paper"]), []
    return name_methods(_FEW_HEURISTICS), [
        "At this size only the paper's recommended heuristics and degree are run by default: "
        "--method search --method paper runs them all."
    ]
