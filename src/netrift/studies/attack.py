"""`attack`: choose the nodes whose loss most damages the communities."""

from dataclasses import replace
from functools import partial
from typing import Any, Unpack

from netrift.damage.objectives import COHESION, OBJECTIVES
from netrift.errors import choose
from netrift.methods.catalog import METHOD_OPTIONS
from netrift.methods.exhaustive import check_reach
from netrift.methods.request import Choice, Interrupted, Request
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
    method: str = "search",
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

    `objective` is "ari", "nmi" or "modularity". With `community`, the aim is instead to break up
    that one reference community. The chosen set is then scored on fresh seeds, beside removing
    nothing and removing random nodes. `protected` nodes are never chosen, and if `candidates` are
    given, only they are; both take a list of labels or a file's path.

    `method` is "search" (with `effort`), or one of the paper's: "exhaustive" (with `force`,
    `checkpoint`), "network-greedy" (with `by`, `lowest`, `adaptive`, `exact`) or
    "community-greedy" (with `by`, `community_by`, `lowest`, `exact`).

    Ctrl-C during a search raises a KeyboardInterrupt whose `result` is the best set so far.

    >>> sorted(attack("karate", 2, effort="quick").nodes)
    ['32', '33']
    """
    call = {"command": "attack", **locals()}
    call |= call.pop("options")
    goal = choose("--objective", objective, OBJECTIVES)
    tuning = {name: call[name] for name in METHOD_OPTIONS}
    pick = bind_method(method, checkpoint=checkpoint, community=community, **tuning)
    inputs = input_paths(graph, protected, candidates, options.get("communities"))
    check_files(output, report, [*inputs, checkpoint])
    if community is not None:
        goal, objective = COHESION, COHESION.key
    with open_study(graph, **options) as opened:
        study = replace(opened, community=community)
        count = parse_budget(k, study.graph)
        allowed = allowed_nodes(study.graph, count, protected, candidates)
        if method == "exhaustive":  # Refused at once, not after finding the reference.
            check_reach(int(allowed.sum()), count, study.asked_detector.cost(study.graph), force)
        own = {"method": method, "objective": objective, "k": count}
        own |= {} if community is None else {"community": str(community)}
        own |= {} if allowed.all() else {"choosable": int(allowed.sum())}
        identity = partial(study.identity, **own, allowed=array_digest(allowed))

        def finish(choice: Choice) -> DamageResult:
            return assess(study.assessor, choice, goal, study.settings(**own), study.warnings())

        with open_checkpoint(checkpoint, identity, inputs) as saved:
            stream = study.stream.child("method")
            request = Request(study.evaluator, count, goal, allowed, stream, saved)
            if method == "search":  # With its baselines ready, Ctrl-C gets a quick answer.
                study.assessor.prepare(count)
            try:
                result = finish(pick(request))
            except Interrupted as interrupt:
                interrupt.result = finish(interrupt.choice)
                raise
        write_files(result, study, call, output, report)
    return result
