"""The sentences that verdicts are made of."""

from collections.abc import Sequence
from typing import Any

from netrift.damage.statistics import Interval, measurable
from netrift.damage.structure import Structure
from netrift.graph.graph import counted

_MOST_NAMED = 3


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


def no_structure_sentence(structure: Structure, given: bool) -> str:
    if structure["present"]:
        return ""
    groups = "your groups" if given else "the groups found"
    return (
        f"There are no communities to damage: {groups} have modularity "
        f"{structure['modularity']:.3f}, not clearly above the "
        f"{structure['rewired_modularity']:.3f} of random networks with the same degrees."
    )


def displaced_sentence(excess: Interval) -> str:
    """Give the count to two digits, since it is an estimate."""
    count = round(float(f"{excess.mean:.2g}"))
    if not measurable(excess) or not count:
        return ""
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
        "No stable core is claimed, since the nodes are too many to measure one by one; most "
        f"independent searches chose {agreed:,} of them, and the rest are interchangeable."
    )


def paragraph(*sentences: str) -> str:
    return " ".join(filter(None, sentences))
