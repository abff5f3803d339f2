"""The `--output`, `--members` and `--report` of `attack` and `score`."""

from functools import partial
from pathlib import Path
from typing import Any

from netrift.api.steps.files import check_files, handing_over
from netrift.api.steps.output import write_result, write_table
from netrift.api.steps.study import Study
from netrift.io.write_table import Columns
from netrift.options import Options
from netrift.results.damage import DamageData, typical_run
from netrift.results.rows import node_columns
from netrift.runtime.progress import notice
from netrift.runtime.runner import SERIAL
lazy from netrift.api.steps.budget_curve import damage_curve_rows
lazy from netrift.api.steps.report_file import write_report
lazy from netrift.report.pages import damage_page


def write_damage_files(
    result: DamageData, study: Study, options: Options, finished: bool = True
) -> None:
    with handing_over(result):
        paths = options.given(["output", "members", "report"])
        paths = paths if finished else _marked_unfinished(paths, options)
        if "output" in paths:
            write_result(
                result, paths["output"], lambda: result.node_table, lambda: _node_columns(result)
            )
        if "members" in paths:
            write_table(node_columns(result.graph) | result.member_columns(), paths["members"])
        if "report" in paths:
            curve = partial(damage_curve_rows, result, study.assessor)
            page = damage_page(result, curve, threads=study.runner is not SERIAL)
            write_report(page, result.settings, options, paths["report"])


def _marked_unfinished(paths: dict[str, Any], options: Options) -> dict[str, Any]:
    """Rename the files, so that they neither replace a finished result nor pass for one."""
    renamed = {key: Path(it).with_name(f"unfinished-{Path(it).name}") for key, it in paths.items()}
    check_files(type(options)(**vars(options) | renamed))
    for path in renamed.values():
        notice(f"Writing the unfinished result to {path}.")
    return renamed


def _node_columns(result: DamageData) -> Columns:
    """Return each node's fields in `members`, its rank in the loss and its place in one run."""
    after = result.trials.partitions[typical_run(result.trials, result.objective)].labels.tolist()
    ranks: list[int | None] = [None] * result.graph.node_count
    for rank, node in enumerate(result.removed.tolist(), 1):
        ranks[node], after[node] = rank, None
    members = result.member_columns()
    return {
        "community_before": members["community"],
        "community_after": after,
        "removal_rank": ranks,
        **members,
    }
