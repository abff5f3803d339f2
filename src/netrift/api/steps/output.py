"""`--output`: results as files for other tools. The file's suffix chooses its format."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from netrift.errors import NetriftError
from netrift.graph.graph import Graph
from netrift.io.export import beside_attributes
from netrift.io.write_network import NETWORK_WRITERS
from netrift.io.write_table import TABLE_WRITERS, Columns, plain_value, write_json
from netrift.options import File
from netrift.results.rows import Rows
from netrift.runtime.files import check_destination, replacing

Table = Sequence[Mapping[str, Any]] | Mapping[str, Iterable[Any]]


def check_output(
    output: File, others: Iterable[object], network: bool = True, option: str = "--output"
) -> None:
    """Refuse a bad destination, or an unknown suffix. `others` are the call's other files."""
    check_destination(output, option, others)
    _suffix(output, network, option)


def write_table(table: Table, output: File) -> None:
    """Write rows, or columns by name, as CSV, Parquet or JSON. A "node" column becomes text."""
    if not isinstance(table, Mapping):
        table = Rows(map(dict, table)).columns
    write = TABLE_WRITERS[_suffix(output, network=False)]
    columns = {
        name: list(map(str if name == "node" else plain_value, values))
        for name, values in table.items()
    }
    with replacing(output) as temporary:
        write(columns, temporary)


def write_result(
    result: Any,
    output: File,
    table: Callable[[], Table],
    node_columns: Callable[[], Columns] = dict,
) -> None:
    """Write the whole result as JSON, or else its `table`, or its graph with `node_columns`."""
    suffix = _suffix(output)
    if suffix in NETWORK_WRITERS:
        _write_network(result.graph, node_columns(), output)
    elif suffix == ".json":
        with replacing(output) as temporary:
            write_json(result.to_dict(), temporary)
    else:
        write_table(table(), output)


def _write_network(graph: Graph, columns: Mapping[str, Iterable[Any]], output: File) -> None:
    """Write GraphML or GEXF with the nodes' own attributes and these columns, in node order."""
    fields = beside_attributes(graph, columns, reserved="label")
    plain = {name: list(map(plain_value, values)) for name, values in fields.items()}
    lines = NETWORK_WRITERS[_suffix(output)](graph, plain)
    with replacing(output) as temporary, temporary.open("w", encoding="utf-8") as file:
        file.writelines(lines)


def _suffix(output: File, network: bool = True, option: str = "--output") -> str:
    suffix = Path(output).suffix.lower()
    known = [*TABLE_WRITERS, *(NETWORK_WRITERS if network else ())]
    if suffix not in known:
        raise NetriftError(f"{option} {output} must end in one of {', '.join(known)}")
    return suffix
