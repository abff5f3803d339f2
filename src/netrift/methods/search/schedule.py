"""How a search divides its detections among its stages.

The search as a whole pays first for starting sets: the heuristics and, on a tiny problem, a race
of every set. Half of the rest goes to independent restarts, which guard against local optima and
show how stable the answer is. The other half goes to a final search from their winners.

The reasons given here explain which shares are large and which small. The exact values are rough
choices, and changing any of them changes the results for a given seed.
"""

from typing import NamedTuple

HEURISTICS_SHARE, ALL_SETS_SHARE = 0.15, 0.3  # Of all the detections, at most.
RESTARTS_SHARE = 0.5  # Of what those two leave.
WINNERS_RACE_SHARE = 0.15  # Of the final search, to pick the set that it starts from.
LEARNED_RACE_SHARE = 0.12  # Of a restart's improving phase, to race the sets that it learned.


class Schedule(NamedTuple):
    """How one restart spends its detections.

    What proposing and racing leave goes to the improving phase: learning, a race and swapping.
    """

    proposing: float  # The share for the surrogates.
    racing: float  # The share for racing their sets.
    learning: float = 0.0  # The cross-entropy method's share of improving. 0 skips the phase.
    exploration: float = 0.0  # Where learning starts: 0 at the leaders, 1 with all nodes alike.

    @property
    def swapping(self) -> float:
        """The share of the improving phase that is left for local search."""
        return 1 - LEARNED_RACE_SHARE - self.learning if self.learning else 0.0


def restart_schedule(detections: float, k: int, final: bool) -> Schedule:
    """Choose by the detections available for each node of the set.

    With few, one node's effect cannot be told from noise, so nearly all go to the surrogates.
    From about 12 a node, the cross-entropy method can refine the leaders, and gets about half.
    From 150, single swaps can be tested too. The surrogates are then only a start, and restarts
    can afford to look for other optima far from the leaders. The `final` search stays nearer.
    """
    can_swap = detections >= 150 * k
    if detections < 12 * k + 300:  # Too few to learn from, so there is no improving phase.
        return Schedule(proposing=0.1 if can_swap else 0.85, racing=0.15)
    if can_swap:
        return Schedule(proposing=0.1, racing=0.1, learning=0.55, exploration=0.4 if final else 0.8)
    return Schedule(proposing=0.35, racing=0.1, learning=0.88, exploration=0.1)


def restart_count(detections: float) -> int:
    """Return one for each 5,000 detections, from 4 to 12, or 2 if there are very few to share."""
    return min(max(int(detections / 5000), 4), 12) if detections >= 200 else 2
