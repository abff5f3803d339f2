"""Whether an unnamed number after an edge's two nodes is its weight, or a time, an id or a key."""

from dataclasses import replace

import numpy as np

from netrift.errors import NetriftError
from netrift.io.records import Records
from netrift.runtime.arrays import Floats
from netrift.runtime.progress import notice

_SECONDS_SINCE_1970 = (3e8, 4.2e9)  # From 1979 to 2103.
_TIMES = (
    *(
        (_SECONDS_SINCE_1970[0] * unit, _SECONDS_SINCE_1970[1] * unit)
        for unit in (1, 1e3, 1e6, 1e9)
    ),
    (1800, 2100),  # Years.
    (1900_01_01, 2100_01_01),  # Dates without separators.
    (1900_01_01_000000, 2100_01_01_000000),
)
_FEWEST_TIMES = 3  # One or two weights can fall in such a range by chance.
_FEWEST_IN_ORDER = 20  # A few weights can be in order by chance.


def without_false_weights(records: Records, where: str, option: str) -> Records:
    """Drop weights that are evidently something else. `option` would keep them."""
    meaning = None if records.weights is None else _meaning(records, records.weights, where)
    if meaning is None:
        return records
    notice(f"{where}: the third column holds {meaning}, so it is no weight. If it is, {option}.")
    return replace(records, weights=None, weight=None)


def _meaning(records: Records, values: Floats, where: str) -> str | None:
    if not len(values):
        return None
    low, high = values.min(), values.max()
    in_range = any(start <= low and high <= stop for start, stop in _TIMES)
    if in_range and (high > 1e8 or (len(values) >= _FEWEST_TIMES and _are_whole(values))):
        return "times"
    if len(values) >= _FEWEST_IN_ORDER and low < high and (values[:-1] <= values[1:]).all():
        if (np.diff(values) == 1).all():
            return "the rows' numbers"
        if low == 0 and values[1] > 0:
            return "times"
        # A list sorted by weight has each pair once, or once each way. A log has them again.
        if _are_whole(values) and len(np.unique(records.pair_keys(ordered=True))) < len(values):
            return "times"
    if values[0] == 0 and len(values) > _FEWEST_TIMES and (values[:-1] < values[1:]).all():
        return "times or row numbers, counted from 0"
    if low == 0 and high < len(values) + 1 and _are_whole(values):
        return _as_keys(records, values, where)
    return None


def _as_keys(records: Records, values: Floats, where: str) -> str | None:
    """networkx numbers the parallel edges of each pair 0, 1, 2 and so on."""
    if np.count_nonzero(values == 0) < np.count_nonzero(values == 1):
        return None
    pairs = records.pair_keys()
    without_zero = np.setdiff1d(pairs, pairs[values == 0])
    if not len(without_zero):
        return "a multigraph's keys"
    distinct = len(np.unique(pairs))
    if distinct < len(np.unique(records.pair_keys(ordered=True))):
        return None
    if 2 * len(without_zero) < distinct < len(pairs):
        raise NetriftError(
            f"{where}: the third column may hold weights or a multigraph's keys: name it "
            "'weight' in a header, or leave it out"
        )
    return None


def _are_whole(values: Floats) -> bool:
    return bool((values == np.rint(values)).all())
