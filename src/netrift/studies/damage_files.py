"""The `--output` and `--report` of `attack` and `score`."""

from pathlib import Path

from netrift.damage.assessment import Assessor
from netrift.io.write_table import Columns
from netrift.runtime.progress import notice
from netrift.studies.call import Call
from netrift.studies.damage_result import DamageResult, typical_run
from netrift.studies.files import check_files, keeping
from netrift.studies.output import write_result


def write_damage_files(result: DamageResult, assessor: Assessor, call: Call) -> None:
    with keeping(result):
        if not result.finished:
            call = _marked_unfinished(call)
        if call["output"] is not None:
            write_result(result, call["output"], lambda: result.node_table, lambda: _marks(result))
        if call["report"] is not None:
            from netrift.studies.reporting import write_damage_report

            write_damage_report(result, assessor, call)


def _marked_unfinished(call: Call) -> Call:
    """Rename the files, so that they neither replace a finished result nor pass for one."""
    paths = {name: Path(call[name]) for name in ("output", "report") if call[name] is not None}
    renamed = {name: path.with_name(f"unfinished-{path.name}") for name, path in paths.items()}
    check_files({**call, **renamed})
    for path in renamed.values():
        notice(f"Writing the unfinished result to {path}.")
    return {**call, **renamed}


def _marks(result: DamageResult) -> Columns:
    """Return each node's communities before and after the loss, and its part in that loss."""
    after = result.after.partitions[typical_run(result.after, result.objective)].labels.tolist()
    ranks: list[int | None] = [None] * result.graph.node_count
    for rank, node in enumerate(result.removed.tolist(), 1):
        ranks[node], after[node] = rank, None
    return {
        "community_before": list(map(result.community_id, result.reference.labels.tolist())),
        "community_after": after,
        "removal_rank": ranks,
        "removed": [rank is not None for rank in ranks],
    }
