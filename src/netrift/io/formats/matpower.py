"""MATPOWER's power grid cases. The tables are read as text, and no code is run."""

import re
from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from netrift.io.records import Choices, Records, named
from netrift.io.source import Source
from netrift.runtime.arrays import Floats
from netrift.runtime.progress import notice

# Columns of MATPOWER's tables, from 0.
_BUS_NUMBER, _BUS_TYPE = 0, 1
_BUS_COLUMNS = {"type": _BUS_TYPE, "Pd": 2, "Qd": 3, "area": 6, "baseKV": 9, "zone": 10}
_REACTANCE, _RATING = 3, 5
_STATUS = {"branch": 10, "dcline": 2}
_ISOLATED = 4  # The type of a bus that is switched off, along with its branches.

_STRING = r"""'(?:[^'\n]|'')*'|"[^"\n]*\""""
_COMMENT = re.compile(
    rf"({_STRING})|^[ \t]*%\{{[ \t]*$(?s:.*?)^[ \t]*%\}}|[%#].*|(\.\.\..*\n)", re.MULTILINE
)
_ASSIGNMENT = re.compile(
    r"(?<![\w.])(?:\w+\.)?(bus|branch|dcline)[ \t]*(\([^\n;]*?\))?[ \t]*=(?!=)\s*"
    r"(?:\[([^\[\]=]*)\][ \t]*(?=[;,\n]))?"
)
# Many cases end by converting the units of columns that have no bearing on who is joined.
_UNITS_ONLY = re.compile(r"\(.*,[\s\[]*(?:(?:[PQ]D|BR_[RXB]|[GB]S|V\w+|RATE_.)\b[\s,\]]*)+\)")
_NAMES = re.compile(rf"\bbus_name\s*=\s*\{{((?:{_STRING}|[\s;,])*+)\}}")


def read(source: Source, choices: Choices) -> Records:
    text = _COMMENT.sub(lambda found: found[1] or " ", source.data.decode())
    tables: dict[str, Any] = {}
    for found in _ASSIGNMENT.finditer(re.sub(_STRING, "''", text)):
        name, part, body = found.groups()
        if part and _UNITS_ONLY.fullmatch(part):
            continue
        if part or body is None or name in tables:
            raise source.error(
                f"the {name} table is cut short, or is computed by code, which is not run: get "
                "the whole file, or in MATPOWER run savecase('plain.m', loadcase('FILE'))"
            )
        tables[name] = _table(source, name, body)
    if names := _NAMES.search(text):
        quoted = re.findall(_STRING, names[1])
        tables["bus_name"] = [name[1:-1].replace("''", "'") for name in quoted]
    return case_records(source, tables, choices)


def _table(source: Source, name: str, body: str) -> Floats:
    rows = [row.replace(",", " ").split() for row in re.split("[;\n]", body)]
    rows = [row for row in rows if row]
    for number, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise source.error(
                f"row {number} of the {name} table has {len(row)} values, not {len(rows[0])}: "
                "make the rows alike"
            )
    return np.array([list(map(_number, row)) for row in rows])


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        return np.nan  # An expression, such as 12/sqrt(3), matters only in a column that is used.


def case_records(source: Source, tables: Mapping[str, Any], choices: Choices) -> Records:
    """Every bus is a node, and every branch or DC line that is in service is an edge."""
    buses = _checked(source, tables, "bus", [_BUS_NUMBER, _BUS_TYPE])
    places = {number: place for place, number in enumerate(buses[:, _BUS_NUMBER].tolist())}
    if len(places) < len(buses):
        raise source.error("two buses have the same number: give each its own")
    has_dc_lines = np.size(tables.get("dcline", [])) > 0
    ends, live = [], []
    for name in ("branch", "dcline") if has_dc_lines else ("branch",):
        lines = _checked(source, tables, name, [0, 1, _STATUS[name]])
        if unknown := set(lines[:, :2].ravel().tolist()) - places.keys():
            raise source.error(f"the {name} table names bus {min(unknown):.0f}, which is unlisted")
        pairs = np.array([[places[bus] for bus in pair] for pair in lines[:, :2].tolist()])
        connected = (buses[pairs, _BUS_TYPE] != _ISOLATED).all(axis=1)
        live.append((lines[:, _STATUS[name]] > 0) & connected)
        ends.append(pairs[live[-1]])
    sources, targets = np.concatenate(ends).T
    if unused := sum(map(len, live)) - len(sources):
        notice(f"{source.name}: branches that are out of service are left out ({unused:,})")
    weight, weights = None, None
    if choices.weight is not None:
        weight, weights = _weights(source, np.atleast_2d(tables["branch"])[live[0]], choices.weight)
        if len(weights) < len(sources):
            raise source.error(f"its DC lines have no {weight}: leave out --weight")
    labels = [f"{number:.0f}" for number in places]
    attributes = _attributes(buses, tables.get("bus_name", []))
    return Records(labels, sources, targets, weights, weight, attributes=attributes)


def _checked(source: Source, tables: Mapping[str, Any], name: str, used: list[int]) -> Floats:
    table: NDArray[Any] = np.atleast_2d(tables.get(name, []))
    if table.dtype.kind not in "iuf" or table.ndim > 2 or table.shape[1] <= max(used):
        raise source.error(
            f"expected a MATPOWER case, whose {name} table has at least {max(used) + 1} columns: "
            "get the whole file, or check --format"
        )
    cells = table[:, used]
    for row, at in np.argwhere(~np.isfinite(cells) | (cells != cells.round()))[:1]:
        raise source.error(
            f"row {row + 1} of the {name} table needs a whole number in column {used[at] + 1}"
        )
    return table.astype(float)


def _weights(source: Source, branches: Floats, wanted: str) -> tuple[str, Floats]:
    """Offer only what grows with a line's strength, as its resistance and reactance do not."""
    with np.errstate(all="ignore"):
        offered = {"rateA": branches[:, _RATING], "susceptance": 1 / abs(branches[:, _REACTANCE])}
    name = named(list(offered), wanted, f"{source.name}: --weight")
    weights = offered[name].astype(float)
    # A rating of 0 means no limit, so it must not pass as no edge.
    for branch in branches[~(np.isfinite(weights) & (weights > 0))][:1]:
        raise source.error(
            f"the branch from bus {branch[0]:.0f} to {branch[1]:.0f} has no finite {name}: "
            "give it one, or leave out --weight"
        )
    return name, weights


def _attributes(buses: Floats, names: Any) -> dict[str, list[Any]]:
    attributes: dict[str, list[Any]] = {}
    for name, column in _BUS_COLUMNS.items():
        if column < buses.shape[1] and np.isfinite(values := buses[:, column]).all():
            whole = (values == values.round()).all()
            attributes[name] = [int(value) if whole else value for value in values.tolist()]
    if np.shape(names) == (len(buses),):
        attributes["name"] = [" ".join(str(name).split()) for name in names]
    return attributes
