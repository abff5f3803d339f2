"""`compare`: any methods against any budgets and objectives."""

from dataclasses import replace
from functools import partial
from itertools import product
from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError, choose
from netrift.graph.graph import Graph
from netrift.methods.catalog import METHOD_OPTIONS
from netrift.methods.heuristics import PAPER_HEURISTICS
from netrift.runtime.arrays import array_digest
from netrift.runtime.checkpoint import open_checkpoint
from netrift.studies.call import record_call
from netrift.studies.compare_result import CompareResult
from netrift.studies.contenders import Contender, as_list, name_contenders
from netrift.studies.contest import Contest
from netrift.studies.files import Destination, check_files, input_paths, keeping
from netrift.studies.output import write_result
from netrift.studies.selection import allowed_nodes, check_reach, choosable, parse_budget
from netrift.studies.study import Study, StudyOptions, open_study

_USUAL_STEPS, _SHARES_FROM_NODES = 5, 500
_ALL_HEURISTICS_SECONDS = 120.0
_FEW_HEURISTICS = ["network-greedy", "community-greedy", "network-greedy:degree"]


def compare(
    graph: Any,
    k: Any = None,
    *,
    objective: Any = "ari",
    method: Any = None,
    effort: str | None = None,
    by: Any = None,
    community_by: Any = None,
    lowest: bool = False,
    adaptive: bool = False,
    exact: bool = False,
    force: bool = False,
    protected: Any = None,
    candidates: Any = None,
    output: Destination = None,
    report: Destination = None,
    checkpoint: Destination = None,
    **options: Unpack[StudyOptions],
) -> CompareResult:
    """Measure the damage of several methods at several budgets, and rank the methods.

    `k`, `objective`, `method`, `by` and `community_by` each take one value or a list. A method is
    one of `attack`'s, a heuristic's full name such as "community-greedy:conductance:coreness",
    "paper" for all 40 of the paper's, or "rivals" for the community-aware ones.

    >>> result = compare("karate", [1, 2], by=["degree", "eccentricity"], runs=20)
    >>> result.nodes("network-greedy:degree")
    ['33', '0']
    """
    call = record_call(compare, locals())
    objectives = as_list(objective)
    for name in objectives or [None]:
        choose("--objective", name, OBJECTIVES)
    objectives = list(dict.fromkeys(objectives))
    methods = as_list(method) or _implied_methods(by, community_by, lowest or adaptive)
    tuning = {name: call[name] for name in METHOD_OPTIONS}
    contenders = name_contenders(methods or ["search"], **tuning)
    if not contenders:
        raise NetriftError("--by and --community-by must each name at least one property")
    if checkpoint is not None and any(map(callable, as_list(by))):
        raise NetriftError("--checkpoint cannot tell one --by function from another")
    check_files(call, network=False)
    with open_study(graph, **options) as study:
        asked = sorted({parse_budget(each, study.graph) for each in as_list(k)})
        allowed = allowed_nodes(study.graph, max(asked, default=1), protected, candidates)
        budgets = asked or _usual_budgets(study.graph, int(allowed.sum()))
        heuristics, notes = ([], []) if methods else _usual_heuristics(study, budgets[-1])
        contenders += heuristics
        for each, count in product(contenders, budgets):
            check_reach(each.method, study, allowed, count, force)
        own: dict[str, Any] = {
            "methods": [each.name for each in contenders],
            "objectives": objectives,
            "k": budgets,
        }
        tuned = {"effort": effort or "normal", "exact": bool(exact)}
        identity = partial(study.identity, **own, **tuned, candidates=array_digest(allowed))
        with open_checkpoint(checkpoint, identity, input_paths(call)) as saved:
            result = Contest(study, allowed, saved).compare(contenders, budgets, objectives)
        settings = result.settings | tuned | choosable(allowed)
        result = replace(result, settings=settings, notes=notes + result.notes)
    with keeping(result):
        if output is not None:
            write_result(result, output, lambda: result.table)
        if report is not None:
            from netrift.studies.reporting import write_compare_report

            write_compare_report(result, call)
    return result


def _usual_budgets(graph: Graph, most: int) -> list[int]:
    """Return 1 to 5 nodes on a small graph and 1% to 5% on a larger one, as in the paper."""
    if graph.node_count >= _SHARES_FROM_NODES:
        usual: list[int | str] = [f"{share}%" for share in range(1, _USUAL_STEPS + 1)]
    else:
        usual = [*range(1, min(_USUAL_STEPS, max(1, graph.node_count - 1)) + 1)]
    return sorted({min(parse_budget(each, graph), most) for each in usual})


def _implied_methods(by: Any, community_by: Any, ranks: bool) -> list[str]:
    if community_by is not None:
        return ["community-greedy"]
    return ["network-greedy"] if by is not None or ranks else []


def _usual_heuristics(study: Study, k: int) -> tuple[list[Contender], list[str]]:
    """Return all of the paper's heuristics where that is affordable, and else a few and a note."""
    cost = sum(each.cost(study.graph, study.asked_detector, k) for each in PAPER_HEURISTICS)
    if cost <= _ALL_HEURISTICS_SECONDS:
        return name_contenders(["paper"]), []
    return name_contenders(_FEW_HEURISTICS), [
        "At this size only the paper's recommended heuristics and degree are run by default: "
        "--method search --method paper runs them all."
    ]
