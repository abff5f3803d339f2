"""What a verdict says when the other detector gives another answer."""

import math
from typing import TypedDict

from netrift.damage.cross_check import CrossCheck
from netrift.damage.objectives import Objective
from netrift.damage.statistics import ROUNDING, Interval, measurable
from netrift.results.verdict import interval_text

# Detectors differ in how stable they are, so a smaller factor between excesses means little.
_NOTABLE_FACTOR = 2
_FINDINGS = ("not detected", "measurable, but not shown to be beyond chance", "beyond chance")


class Lead(TypedDict):
    """By how much the winner of a comparison is ahead of a rival, under the other detector."""

    objective: str
    winner: str
    rival: str
    lead: Interval  # In area under the damage curve.


class LeadCheck(TypedDict):
    detector: str
    runs: int
    leads: list[Lead]


def finding(check: CrossCheck) -> str:
    return _FINDINGS[check["measurable"] + check["beyond_chance"]]


def disagreement_sentence(
    check: CrossCheck, objective: Objective, detector: str, excess: Interval, grade: int
) -> str:
    """`grade` is 1 if the study's own `excess` is measurable, and 2 if it is beyond chance too.

    Near a threshold, noise alone gives another answer. So that is called a disagreement only if
    the intervals of the two excesses are apart, and in the same direction.
    """
    name, theirs = check["detector"].title(), check["excess"][objective.key]
    their_grade, bound = check["measurable"] + check["beyond_chance"], check["random_bound"]
    smaller, larger = theirs.high < excess.low, theirs.low > excess.high
    figures = (
        f"The excess is {interval_text(objective.format, theirs)} under {check['detector']} and "
        f"{interval_text(objective.format, excess)} under {detector}"
    )
    if their_grade == grade:
        low, high = sorted([theirs.mean, excess.mean])
        if not (grade and (smaller or larger) and high > _NOTABLE_FACTOR * low):
            return ""
        return f"{name} disagrees on the size of the damage. {figures}."
    if bound is not None and not math.isnan(bound):
        figures += f"; under {check['detector']}, random losses reach {objective.format(bound)}"
    if larger if their_grade > grade else smaller:
        answer = f"{name} disagrees: under it the damage is {finding(check)}"
    elif their_grade > grade:
        answer = f"{name} sees no clearly larger excess, but does find the damage {finding(check)}"
    elif check["measurable"]:
        answer = f"{name} sees the damage too, but its short check cannot tell it from chance"
    else:
        answer = f"{name} does not confirm the damage, but {check['runs']:,} runs may be too few"
    return f"{answer}. {figures}."


def lead_sentence(check: LeadCheck, objective: Objective, ties: list[str]) -> str:
    """Name the rival that overtakes the winner, or else one that newly ties with it."""
    name = check["detector"].title()
    own = [it for it in check["leads"] if it["objective"] == objective.key]
    closest_first = sorted(own, key=lambda it: it["lead"].mean)
    for each in closest_first:
        if each["lead"].high < -ROUNDING:
            opening = f"Under {name}," if each["rival"] in ties else f"{name} disagrees: under it"
            return (
                f"{opening} {each['rival']} does more damage than "
                f"{each['winner']}, by {objective.format(-each['lead'].mean)} in area."
            )
    for each in closest_first:
        if each["rival"] not in ties and not measurable(each["lead"]):
            return (
                f"{name} does not confirm the lead: in {check['runs']:,} runs under it, "
                f"{each['winner']} ties with {each['rival']}."
            )
    return ""


def gain_sentence(before: CrossCheck, after: CrossCheck, objective: Objective) -> str:
    """Say so if shields that help under the study's detector are not shown to under the other."""
    unshielded, shielded = (it["excess"][objective.key] for it in (before, after))
    if not unshielded.mean - shielded.mean <= math.hypot(unshielded.margin, shielded.margin):
        return ""
    return (
        f"{before['detector'].title()} does not confirm the gain in {before['runs']:,} runs: under "
        f"it the excess goes from {interval_text(objective.format, unshielded)} to "
        f"{interval_text(objective.format, shielded)}."
    )
