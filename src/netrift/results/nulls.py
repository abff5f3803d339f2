"""The same loss in random networks with the same degrees, from `--nulls`."""

import math
from typing import TypedDict

from netrift.damage.statistics import Interval


class Null(TypedDict):
    """One rewiring. `score` and `excess` are for the objective."""

    stability: float
    score: Interval
    excess: Interval
    share: float  # The excess as a share of what there was to lose.


class Nulls(TypedDict):
    rewirings: list[Null]
    share: float  # The real network's.
    rank: int  # Its place among them all: 1 if it loses the largest share. Ties count against it.


def rank_among(share: float, rewirings: list[Null]) -> Nulls:
    """An undefined share comes from a total loss, and so is the largest."""
    own, *others = (math.inf if math.isnan(it) else it for it in (share, *_shares(rewirings)))
    return Nulls(rewirings=rewirings, share=share, rank=1 + sum(it >= own for it in others))


def nulls_sentence(nulls: Nulls) -> str:
    shares = [share for share in _shares(nulls["rewirings"]) if not math.isnan(share)]
    if math.isnan(nulls["share"]) or not shares:
        return "The rewired networks cannot be compared with this one: a score is undefined."
    count, (least, most) = len(nulls["rewirings"]), (f"{it(shares):.1%}" for it in (min, max))
    others = "1 rewired network" if count == 1 else f"{count:,} rewired networks"
    return (
        f"The excess is {nulls['share']:.1%} of what there was to lose, against "
        f"{least if least == most else f'{least} to {most}'} in {others} with the same degrees. "
        f"This network ranks {nulls['rank']:,} of {count + 1:,}, where 1 is the most fragile."
    )


def _shares(rewirings: list[Null]) -> list[float]:
    return [each["share"] for each in rewirings]
