"""The sentences that verdicts are made of."""

import math
from collections.abc import Callable, Sequence
from typing import Any

from netrift.damage.statistics import Interval, measurable
from netrift.damage.structure import Structure
from netrift.graph.graph import counted

_MOST_NAMED = 3
_NOTABLE_SHARE = 0.05
# What a reader is told for each fate. "Dissolved" would suggest that nothing is left.
FATE_NAMES = frozendict(held="held", split="split", merged="merged", dissolved="split and merged")
_FATE_VERBS = frozendict(
    split="splits", merged="merges with another", dissolved="splits and mixes with others"
)


def wiped_out_sentence(rows: Sequence[dict[str, Any]]) -> str:
    if not rows:
        return ""
    named = [f"“{row['name']}” loses {row['lost']:,} of {row['size']:,}" for row in rows]
    if len(rows) > _MOST_NAMED:
        named[_MOST_NAMED:] = [f"and {len(rows) - _MOST_NAMED:,} more"]
    return (
        f"The loss wipes out at least half of {counted(len(rows), 'community')}: "
        f"{'; '.join(named)}."
    )


def largest_loss_sentence(rows: Sequence[dict[str, Any]]) -> str:
    """Name the community that loses most members, if that is a notable part of it."""
    hit = [row for row in rows if row["lost"] >= max(2, _NOTABLE_SHARE * row["size"])]
    if not hit:
        return ""
    row = max(hit, key=lambda row: row["lost"])
    return f"The loss takes {row['lost']:,} of the {row['size']:,} members of “{row['name']}”."


def fate_clause(row: dict[str, Any]) -> str:
    """Describe a row of the community table that has a `change`."""
    fate = row["change"]
    return (
        f"“{row['name']}” {_FATE_VERBS[fate]} in {row[fate]:.0%} of runs "
        f"({row[fate + '_no_removal']:.0%} with nothing removed)"
    )


def main_moves(
    communities: Sequence[dict[str, Any]], moves: Sequence[dict[str, Any]]
) -> list[dict[str, Any]]:
    """Return the first row of the move table for each of these communities that has one."""
    first = {row["community"]: row for row in reversed(moves)}
    return [first[row["community"]] for row in communities if row["community"] in first]


def move_sentence(row: dict[str, Any]) -> str:
    """Describe a row of the move table."""
    who = f"{row['count']:,} nodes ({row['who']}) leave"
    who = f"Node {row['who']} leaves" if row["count"] == 1 else who
    where = row["to_name"] if row["to"] is None else f"“{row['to_name']}”"
    return (
        f"{who} “{row['name']}” for {where} in {row['moved']:.0%} of runs "
        f"({row['moved_no_removal']:.0%} with nothing removed)."
    )


def no_structure_sentence(structure: Structure) -> str:
    if structure["present"]:
        return ""
    return (
        "There are no communities to damage, beyond what the nodes' degrees explain: the groups "
        f"found have modularity {structure['modularity']:.3f}, not clearly above the "
        f"{structure['rewired_modularity']:.3f} of random networks with the same degrees."
    )


def displaced_sentence(excess: Interval) -> str:
    if not measurable(excess) or not (count := round(excess.mean)):
        return ""
    count = round(count, min(0, 2 - len(str(count))))  # An estimate deserves two digits.
    who = "1 more node ends" if count == 1 else f"{count:,} more nodes end"
    return f"About {who} up in another group than when nothing is lost."


def cut_off_sentence(count: int) -> str:
    if not count:
        return ""
    who = "1 survivor is" if count == 1 else f"{count:,} survivors are"
    return f"{who} cut off from the main part of the network."


def core_sentence(core: int, count: int) -> str:
    if not core:
        return (
            "There is no stable core: no node was both chosen by most independent searches and "
            "shown to add damage, so treat them as interchangeable."
        )
    if core == count:
        return f"Independent searches agree on {'this node' if count == 1 else 'every node'}."
    return f"The stable core has {core:,} of the {count:,} nodes; the rest are interchangeable."


def unmeasured_core_sentence(agreed: int) -> str:
    return (
        "No stable core is claimed, since the nodes were not measured one by one; most "
        f"independent searches chose {agreed:,} of them, and the rest are interchangeable."
    )


def interval_text(format: Callable[[float], str], interval: Interval, sign: str = " ± ") -> str:
    if math.isnan(interval.mean):
        return format(interval.mean)
    return f"{format(interval.mean)}{sign}{format(interval.margin)}"


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
