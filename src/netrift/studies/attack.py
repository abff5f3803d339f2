"""`attack`: choose the nodes whose loss most damages the communities."""

from functools import partial
from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import choose
from netrift.methods.catalog import METHOD_OPTIONS
from netrift.methods.request import Request
from netrift.runtime.arrays import array_digest
from netrift.runtime.checkpoint import open_checkpoint
from netrift.studies.damage_result import DamageResult, assess
from netrift.studies.files import Destination, check_files, input_paths, write_files
from netrift.studies.selection import allowed_nodes, bind_method, parse_budget
from netrift.studies.study import StudyOptions, open_study


def attack(
    graph: Any,
    k: int | str,
    *,
    objective: str = "ari",
    method: str = "network-greedy",
    effort: str | None = None,
    by: Any = None,
    community_by: str | None = None,
    lowest: bool = False,
    adaptive: bool = False,
    exact: bool = False,
    force: bool = False,
    protected: Any = None,
    candidates: Any = None,
    community: Any = None,
    output: Destination = None,
    report: Destination = None,
    checkpoint: Destination = None,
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
    call = {"command": "attack", **locals()}
    call |= call.pop("options")
    goal = choose("--objective", objective, OBJECTIVES)
    tuning = {name: call[name] for name in METHOD_OPTIONS}
    pick = bind_method(method, checkpoint=checkpoint, **tuning)
    inputs = input_paths(graph, protected, candidates, options.get("communities"))
    check_files(output, report, [*inputs, checkpoint])
    with open_study(graph, **options) as study:
        count = parse_budget(k, study.graph)
        allowed = allowed_nodes(study.graph, count, protected, candidates)
        own = {"method": method, "objective": objective, "k": count}
        identity = partial(study.identity, **own, allowed=array_digest(allowed))
        with open_checkpoint(checkpoint, identity, inputs) as saved:
            stream = study.stream.child("method")
            choice = pick(Request(study.evaluator, count, goal, allowed, stream, saved))
        result = assess(study.assessor, choice, goal, study.settings(**own), study.warnings())
        write_files(result, study, call, output, report)
    return result
