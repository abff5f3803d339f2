"""`attack`: choose the nodes whose loss most damages the communities."""

from dataclasses import field, replace
from typing import Annotated, Any

from netrift.api.options import (
    MEMBERS,
    METHOD,
    NULLS,
    OUTPUT,
    REPORT,
    Choosing,
    CrossChecking,
    K,
    StudyOptions,
)
from netrift.damage.objectives import COHESION, OBJECTIVES
from netrift.errors import NetriftError
from netrift.methods.catalog import METHODS
from netrift.options import File, Option, public
lazy from netrift.api.results import DamageResult
lazy from netrift.api.steps.assess import assess
lazy from netrift.api.steps.choosing import bind_method, open_request, read_budget
lazy from netrift.api.steps.damage_files import write_damage_files
lazy from netrift.api.steps.files import check_files
lazy from netrift.api.steps.nulls import finish_with_nulls
lazy from netrift.api.steps.study import Study, open_study
lazy from netrift.methods.request import Choice, Interrupted
lazy from netrift.runtime.arrays import Indices


class AttackOptions(Choosing, StudyOptions, CrossChecking):
    k: Annotated[int | str, K] = field(kw_only=False)
    method: Annotated[str, METHOD] = "search"
    community: Annotated[Any, Option("C", "Break up this one community: its label or number.")] = (
        None
    )
    nulls: Annotated[int | None, NULLS] = None
    output: Annotated[File | None, OUTPUT] = None
    members: Annotated[File | None, MEMBERS] = None
    report: Annotated[File | None, REPORT] = None


@public(AttackOptions)
def attack(options: AttackOptions) -> DamageResult:
    """Choose the k nodes whose loss most damages the communities.

    Damage is a fall in the adjusted Rand index ("ari"), in normalised mutual information ("nmi")
    or in "modularity". The chosen set is scored on fresh seeds and references, beside removing
    nothing and removing random nodes. `protected` and `candidates` also take lists of nodes.

    `method` is "search" (with `effort`), or one of the paper's: "exhaustive" (with `force`,
    `checkpoint`), "network-greedy" (with `by`, `lowest`, `adaptive`, `exact`) or
    "community-greedy" (with `by`, `community_by`, `lowest`, `exact`).

    Ctrl-C during a search raises a KeyboardInterrupt whose `result` is the best set so far.

    Returns
    -------
    DamageResult
        The `nodes`, their `scores` beside both baselines, their `excess`, a `verdict` and the
        explanation.

    Examples
    --------
    >>> sorted(attack("karate", 2, effort="quick").nodes)
    ['32', '33']
    """
    choose_nodes = bind_method(options.method, options)
    if options.nulls and options.community is not None:
        raise NetriftError("--nulls cannot go with --community: a rewiring has no such community")
    check_files(options)
    with open_study(options, options.community) as study:
        budget = read_budget(study.graph, options.k, options)
        settings = {"method": options.method, "objective": options.objective, "k": budget.k}
        objective = OBJECTIVES[options.objective]
        if options.community is not None:
            objective = COHESION
            settings |= {"objective": COHESION.key, "community": str(options.community)}
        settings |= budget.restriction

        def finish(choice: Choice) -> DamageResult:
            return assess(study, choice, budget, objective, study.settings(**settings))

        with open_request(study, options, objective, budget, settings) as request:

            def choose_in(null: Study) -> Indices:
                return choose_nodes(replace(request, evaluator=null.evaluator)).nodes

            interruptible, choice = METHODS[options.method].interruptible, None
            if interruptible:  # With the baselines measured first, Ctrl-C is answered soon.
                _ = study.random_losses(budget), study.structure
            try:
                choice = choose_nodes(request)
                result = finish(choice)
            except KeyboardInterrupt as interrupt:
                choice = interrupt.choice if isinstance(interrupt, Interrupted) else choice
                if choice is None or not interruptible:
                    raise
                unfinished = Interrupted(replace(choice, finished=False))
                unfinished.result = finish(unfinished.choice)
                write_damage_files(unfinished.result, study, options, finished=False)
                raise unfinished from None
            return finish_with_nulls(result, study, options, choose_in)
