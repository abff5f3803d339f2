"""`attack`: choose the nodes whose loss most damages the communities."""

from dataclasses import replace
from typing import Any, Unpack

from netrift.damage.objectives import COHESION, OBJECTIVES
from netrift.errors import choose
from netrift.methods.catalog import METHOD_OPTIONS, METHODS
from netrift.methods.request import Choice, Interrupted, Request
from netrift.studies.assess import assess
from netrift.studies.call import record_call
from netrift.studies.damage_files import write_damage_files
from netrift.studies.damage_result import DamageResult
from netrift.studies.files import Destination, check_files
from netrift.studies.selection import (
    allowed_nodes,
    bind_method,
    choosable,
    open_request,
    parse_budget,
)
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
    call = record_call(attack, locals())
    goal = choose("--objective", objective, OBJECTIVES)
    tuning = {name: call[name] for name in METHOD_OPTIONS}
    pick = bind_method(method, checkpoint=checkpoint, community=community, **tuning)
    check_files(call)
    if community is not None:
        goal, objective = COHESION, COHESION.key
    with open_study(graph, **options) as opened:
        study = replace(opened, community=community)
        count = parse_budget(k, study.graph)
        allowed = allowed_nodes(study.graph, count, protected, candidates)
        own = {"method": method, "objective": objective, "k": count}
        own |= {} if community is None else {"community": str(community)}
        own |= choosable(allowed)

        def finish(choice: Choice) -> DamageResult:
            return assess(study.assessor, choice, goal, study.settings(**own), study.warnings())

        def choose_and_finish(request: Request) -> DamageResult:
            choice = pick(request)
            try:
                return finish(choice)
            except KeyboardInterrupt:
                if METHODS[method].interruptible:
                    raise Interrupted(replace(choice, finished=False)) from None
                raise

        with open_request(study, call, goal, allowed, own) as request:
            if METHODS[method].interruptible:  # With its baselines ready, Ctrl-C is answered soon.
                _ = study.assessor.intact(), study.assessor.random_means(count)
            try:
                result = choose_and_finish(request)
            except Interrupted as interrupt:
                interrupt.result = finish(interrupt.choice)
                write_damage_files(interrupt.result, study.assessor, call)
                raise
        write_damage_files(result, study.assessor, call)
    return result
