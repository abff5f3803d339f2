"""`--output`: results as files for other tools. The file's suffix chooses its format."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.io.write_network import NETWORK_WRITERS
from netrift.io.write_table import TABLE_WRITERS, Columns, plain_value, write_json
from netrift.runtime.files import check_destination, replacing

if TYPE_CHECKING:
    from netrift.studies.damage_result import DamageResult
    from netrift.studies.detect import DetectResult

Table = Sequence[Mapping[str, Any]] | Mapping[str, Iterable[Any]]


def check_output(
    output: str | PathLike[str], others: Iterable[object], network: bool = True
) -> None:
    """Refuse a bad destination before any long work. `others` are the call's other files.

    Without `network`, the result is only a table, and GraphML and GEXF are refused too.
    """
    check_destination(output, "--output", others)
    _suffix(output, network)


@contextmanager
def keeping(result: object) -> Iterator[None]:
    """Hand finished work over as the `result` of whatever stops its files from being written."""
    try:
        yield
    except BaseException as error:
        error.result = result  # type: ignore[attr-defined]
        raise


def write_table(table: Table, output: str | PathLike[str]) -> None:
    """Write rows, or columns by name, as CSV, Parquet or JSON. A "node" column becomes text."""
    if not isinstance(table, Mapping):
        names = dict.fromkeys(name for row in table for name in row)
        table = {name: [row.get(name) for row in table] for name in names}
    write = TABLE_WRITERS[_suffix(output, network=False)]
    columns = {
        name: list(map(str if name == "node" else plain_value, values))
        for name, values in table.items()
    }
    with replacing(output) as temporary:
        write(columns, temporary)


def write_network(
    graph: Graph, columns: Mapping[str, Iterable[Any]], output: str | PathLike[str]
) -> None:
    """Write GraphML or GEXF with the nodes' own attributes and these columns, in node order."""
    own = {
        f"original_{name}" if name in columns or name == "label" else name: values
        for name, values in graph.attributes.items()
    }
    plain = {name: list(map(plain_value, values)) for name, values in {**own, **columns}.items()}
    lines = NETWORK_WRITERS[_suffix(output)](graph, plain)
    with replacing(output) as temporary, temporary.open("w", encoding="utf-8") as file:
        file.writelines(lines)


def write_damage(result: "DamageResult", output: str | PathLike[str]) -> None:
    """Write the removed nodes as a table, the whole result as JSON, or the marked-up network."""
    _write(result, output, lambda: result.node_table, lambda: _damage_columns(result))


def write_detection(result: "DetectResult", output: str | PathLike[str]) -> None:
    """Write each node's community as a table, the whole result as JSON, or the network."""
    graph, columns = result.graph, {"community": result.partition.labels.tolist()}
    names = {"name": graph.names} if graph.names else {}
    table = {"node": graph.labels.texts(), **columns, **names}
    with keeping(result):
        _write(result, output, lambda: table, lambda: columns)


def _write(
    result: "DamageResult | DetectResult",
    output: str | PathLike[str],
    table: Callable[[], Table],
    node_columns: Callable[[], Columns],
) -> None:
    suffix = _suffix(output)
    if suffix in NETWORK_WRITERS:
        write_network(result.graph, node_columns(), output)
    elif suffix == ".json":
        with replacing(output) as temporary:
            write_json(result.to_dict(), temporary)
    else:
        write_table(table(), output)


def _damage_columns(result: "DamageResult") -> Columns:
    # Of the runs that were kept, show the one whose score is nearest the reported mean.
    partitions, scores = result.after.partitions, result.after.scores[:, result.objective.column]
    typical = partitions[abs(scores[: len(partitions)] - scores.mean()).argmin()]
    after = typical.labels.tolist()
    ranks: list[int | None] = [None] * result.graph.node_count
    for rank, node in enumerate(result.removed.tolist(), 1):
        ranks[node], after[node] = rank, None
    return {
        "community_before": list(map(result.community_id, result.reference.labels.tolist())),
        "community_after": after,
        "removal_rank": ranks,
        "removed": [rank is not None for rank in ranks],
    }


def _suffix(output: str | PathLike[str], network: bool = True) -> str:
    suffix = Path(output).suffix.lower()
    known = [*TABLE_WRITERS, *(NETWORK_WRITERS if network else ())]
    if suffix not in known:
        raise NetriftError(f"--output {output} must end in one of {', '.join(known)}")
    return suffix
