"""`fragility`: which communities break most easily?"""

from dataclasses import field
from typing import Annotated

from netrift.api.options import EFFORT, TABLE_OUTPUT, K, Restricting, StudyOptions
from netrift.options import File, public
lazy from netrift.api.results import FragilityResult
lazy from netrift.api.steps.choosing import read_budget
lazy from netrift.api.steps.community_losses import measured_losses
lazy from netrift.api.steps.files import check_files, handing_over
lazy from netrift.api.steps.output import write_result
lazy from netrift.api.steps.study import open_study


class FragilityOptions(Restricting, StudyOptions):
    k: Annotated[int | str, K] = field(kw_only=False)
    effort: Annotated[str, EFFORT] = "normal"
    output: Annotated[File | None, TABLE_OUTPUT] = None


@public(FragilityOptions)
def fragility(options: FragilityOptions) -> FragilityResult:
    """Find each community's worst loss of k nodes, and rank the communities by it.

    The damage is to a community's cohesion: the share of the pairs of its surviving members that
    are still together. Its worst loss is what `attack` with that `community` would look for.

    Returns
    -------
    FragilityResult
        A `table` with a row for each community, the most fragile first, and a `verdict`.

    Examples
    --------
    >>> fragility("karate", 1, effort="quick").table[0]["nodes"]
    ['1']
    """
    check_files(options, network=False)
    with open_study(options) as study:
        budget = read_budget(study.graph, options.k, options)
        losses, runs, notes = measured_losses(study, budget, options.effort)
        settings = study.settings(k=budget.k, effort=options.effort, **budget.restriction)
        result = FragilityResult(
            study.graph,
            settings | {"runs": runs},
            study.evaluator.reference,
            losses,
            study.structure,
            study.warnings(),
            study.notes() + notes,
        )
    if options.output is not None:
        with handing_over(result):
            write_result(result, options.output, result.flat_table)
    return result
