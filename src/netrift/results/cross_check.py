"""What a verdict says when the other detector gives another answer."""

from typing import TypedDict

from netrift.damage.cross_check import CrossCheck
from netrift.damage.objectives import Objective
from netrift.damage.statistics import ROUNDING, Interval, measurable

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
    check: CrossCheck, objective: Objective, excess: Interval, grade: int
) -> str:
    """`grade` is 1 if the study's own `excess` is measurable, and 2 if it is beyond chance too.

    The check has fewer runs than the study, so a weaker finding contradicts it only if the two
    intervals are apart.
    """
    name, theirs = check["detector"].title(), check["excess"][objective.key]
    their_grade = check["measurable"] + check["beyond_chance"]
    low, high = sorted([theirs, excess], key=lambda interval: interval.mean)
    apart = low.high < high.low
    figures = (
        f"an excess of {objective.format(theirs.mean)} ± {objective.format(theirs.margin)}, "
        f"against {objective.format(excess.mean)}"
    )
    if their_grade == grade:
        if not (grade and apart and high.mean > _NOTABLE_FACTOR * low.mean):
            return ""
        size = "smaller" if low is theirs else "larger"
        return f"{name} disagrees on the size of the damage, which it finds much {size}: {figures}."
    if their_grade > grade or (apart and low is theirs):
        return f"{name} disagrees: under it the damage is {finding(check)} ({figures})."
    return (
        f"{name} does not confirm this in {check['runs']:,} runs: under it the damage is "
        f"{finding(check)} ({figures})."
    )


def lead_sentence(check: LeadCheck, objective: Objective, ties: list[str]) -> str:
    """Name the rival that overtakes the winner, or else one that newly ties with it."""
    name = check["detector"].title()
    own = [it for it in check["leads"] if it["objective"] == objective.key]
    closest_first = sorted(own, key=lambda it: it["lead"].mean)
    for each in closest_first:
        if each["lead"].high < -ROUNDING:
            return (
                f"{name} disagrees: under it {each['rival']} does more damage than "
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
    """Say so if shields that help under the study's detector do not under the other."""
    unshielded, shielded = (it["excess"][objective.key].mean for it in (before, after))
    if not shielded >= unshielded:
        return ""
    return (
        f"{before['detector'].title()} does not confirm the gain: under it the excess goes from "
        f"{objective.format(unshielded)} to {objective.format(shielded)}."
    )
