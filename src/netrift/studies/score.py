"""`score`: what if these nodes fail?"""

from typing import Any, Unpack

from netrift.damage.objectives import OBJECTIVES
from netrift.errors import NetriftError, choose
from netrift.methods.request import Choice
from netrift.studies.assess import assess
from netrift.studies.call import record_call
from netrift.studies.damage_files import write_damage_files
from netrift.studies.damage_result import DamageResult
from netrift.studies.files import Destination, check_files
from netrift.studies.selection import named_nodes
from netrift.studies.study import StudyOptions, open_study


def score(
    graph: Any,
    remove: Any = None,
    *,
    remove_file: Any = None,
    objective: str = "ari",
    output: Destination = None,
    report: Destination = None,
    **options: Unpack[StudyOptions],
) -> DamageResult:
    """Measure the damage done by losing the nodes in `remove` and in the file `remove_file`.

    All three scores are reported; `objective` picks the one that the verdict is about.

    >>> score("karate", remove=[0]).cut_off
    6
    """
    call = record_call(score, locals())
    goal = choose("--objective", objective, OBJECTIVES)
    if remove is None and remove_file is None:
        raise NetriftError("name the nodes to remove, with --remove or --remove-file")
    check_files(call)
    with open_study(graph, **options) as study:
        nodes = named_nodes(study.graph, remove, remove_file)
        settings = study.settings(method="given", objective=objective, k=len(nodes))
        result = assess(study.assessor, Choice(nodes), goal, settings, study.warnings())
        write_damage_files(result, study.assessor, call)
    return result
