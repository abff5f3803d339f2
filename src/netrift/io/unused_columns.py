"""Numbers beside the edges that were not read as weights, but may have been meant as such."""

import re
import shlex

from netrift.errors import NetriftError
from netrift.io.column_names import Pair, is_measure
from netrift.io.column_values import columns_of
from netrift.io.columns import Table
from netrift.io.records import Records, plain_name
from netrift.runtime.progress import notice

_STRENGTHS = re.compile("rho|corr?|correlation|similarity|strength|freq|frequency|count|score|n")
_FEWEST_NODES = 10  # A few nodes can all be joined by chance.


def check_unused_numbers(table: Table, ends: Pair, records: Records) -> None:
    """Refuse a matrix in long form: without its values, every pair of nodes would be an edge."""
    others = columns_of(table.head, (at for at in range(len(table.names)) if at not in ends))
    numeric = {at: it for at, it in others.items() if it.values and it.is_numeric}
    named = [at for at in numeric if _STRENGTHS.fullmatch(plain_name(table.names[at]))]
    only = [at for at in numeric if len(others) == 1 and not is_measure(table.names[at])]
    for at in (named or only)[:1]:
        option = f"--weight {shlex.quote(str(table.called(at)))}"
        absent = any(text[0] == "-" or not text.strip("0.,") for text in numeric[at].values)
        nodes = len(records.labels)
        pairs = nodes * (nodes - 1) // 2
        if (absent or nodes >= _FEWEST_NODES) and 2 < pairs <= len(records.sources):
            joins = records.pair_keys()[records.sources != records.targets]
            if len(set(joins.tolist())) == pairs:
                raise NetriftError(
                    f"{table.where}: every pair of nodes is listed, so column "
                    f"{table.called(at)!r} must say which are joined: pass {option}"
                )
        if named and len(others) <= 2:  # Among a power line's many columns, frequency is in hertz.
            notice(f"{table.where}: read without weights. If they should count, pass {option}.")
