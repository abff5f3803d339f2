"""`attack`: choose the nodes whose loss most damages the communities."""

from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import choose
from netrift.methods.request import Request
from netrift.studies.damage_result import DamageResult, assess
from netrift.studies.selection import allowed_nodes, bind_method, parse_budget
from netrift.studies.study import StudyOptions, open_study


def attack(
    graph: Any,
    k: int | str,
    *,
    objective: str = "ari",
    method: str = "network-greedy",
    by: Any = None,
    force: bool = False,
    protected: Any = None,
    candidates: Any = None,
    **options: Unpack[StudyOptions],
) -> DamageResult:
    """Choose `k` nodes, or a share such as "5%", whose loss most damages the communities.

    `objective` is "ari", "nmi" or "modularity". The chosen set is then scored on fresh seeds,
    beside removing nothing and removing random nodes. `protected` nodes are never chosen, and if
    `candidates` are given, only they are; both take a list of labels or a file's path.

    >>> result = attack("karate", 2, method="network-greedy", by="degree")
    >>> result.nodes
    ['33', '0']
    """
    goal = choose("--objective", objective, OBJECTIVES)
    pick = bind_method(method, by=by, force=force)
    with open_study(graph, **options) as study:
        count = parse_budget(k, study.graph)
        allowed = allowed_nodes(study.graph, count, protected, candidates)
        choice = pick(Request(study.evaluator, count, goal, allowed, study.stream.child("method")))
        settings = study.settings(method=method, objective=objective, k=count)
        return assess(study.assessor, choice, goal, settings, study.warnings())
