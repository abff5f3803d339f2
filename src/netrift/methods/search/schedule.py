"""How a search divides its detections among its stages.

The search as a whole pays first for starting sets: the heuristics and, on a tiny problem, a race
of every set. Independent restarts then guard against local optima and show how stable the answer
is. At least half goes to a final search from what they found.

The reasons given here explain which shares are large and which small. The exact values are rough
choices, and changing any of them changes the results for a given seed.
"""

from typing import NamedTuple

from netrift.methods.request import Request

ALL_SETS_SHARE = 0.3  # Of all the detections, at most.
REFERENCES_SHARE = 0.12  # Of a restart, for making references of its own.
# What a node does varies as much between references as between runs, so a search needs many.
RESTART_REFERENCES, FINAL_REFERENCES = 16, 48  # At most.
WINNERS_RACE_SHARE = 0.15  # Of the final search, to pick the set that it starts from.
LEARNED_RACE_SHARE = 0.12  # Of a restart's improving phase, to race the sets that it learned.
_SMALL_NETWORK = 300  # Nodes.


class Schedule(NamedTuple):
    """How one restart spends its detections.

    What the first three leave goes to the improving phase: learning, a race and swapping.
    """

    screening: float
    proposing: float  # The share for the surrogates.
    racing: float  # The share for racing their sets.
    learning: float = 0.0  # The cross-entropy method's share of improving. 0 skips the phase.
    exploration: float = 0.0  # Where learning starts: 0 at the leaders, 1 with all nodes alike.

    @property
    def swapping(self) -> float:
        """The share of the improving phase that is left for local search."""
        return 1 - LEARNED_RACE_SHARE - self.learning if self.learning else 0.0


def screens(request: Request) -> bool:
    """Tell whether this is a loss of a few nodes among many, by an objective that has local parts.

    In a small network, learning can try every node. A large loss does its damage by cutting
    communities apart, which no node does alone, so it is left to the surrogates.
    """
    k, nodes = request.budget.k, request.graph.node_count
    return request.objective.averages_references and nodes >= max(_SMALL_NETWORK, k**2)


def heuristics_share(screening: bool) -> float:
    """Screening starts from much the same nodes as the heuristics, so they add little to it."""
    return 0.04 if screening else 0.15


def restarts_share(screening: bool) -> float:
    """Return the restarts' share of what the starting sets leave.

    With screening, the final search pools their evidence and makes better use of a detection.
    """
    return 0.4 if screening else 0.5


def restart_schedule(detections: float, k: int, final: bool, screening: bool) -> Schedule:
    """Choose by the detections available for each node of the set.

    With few, one node's effect cannot be told from the whole network's noise, so nearly all go to
    screening or else to the surrogates. From about 12 a node, the cross-entropy method can refine
    the leaders. From 150, single swaps can be tested too. The surrogates are then only a start,
    and restarts can afford to look for other optima far from the leaders. The `final` search stays
    nearer.
    """
    to_learn, to_swap = 12 * k + 300, 150 * k
    if screening and 0.7 * detections >= max(to_learn, to_swap):
        return Schedule(0.3, 0.05, 0.05, learning=0.45, exploration=0.3)
    if screening and 0.4 * detections >= to_learn:
        return Schedule(0.6, 0.05, 0.05, learning=0.88, exploration=0.3)
    if screening:
        return Schedule(0.85, 0.05, 0.1) if final else Schedule(1.0, 0.0, 0.0)
    if detections < to_learn:
        return Schedule(0.0, proposing=0.85, racing=0.15)
    if detections >= to_swap:
        return Schedule(0.0, 0.1, 0.1, learning=0.55, exploration=0.4 if final else 0.8)
    return Schedule(0.0, 0.35, 0.1, learning=0.88, exploration=0.1)


def learns(detections: float, k: int, screening: bool) -> bool:
    """Tell whether a restart can afford its improving phase."""
    return restart_schedule(detections, k, False, screening).learning > 0


def restart_count(detections: float, screening: bool) -> int:
    """Return one for each 5,000 detections, from 4 to 12, or 2 if there are very few to share."""
    if detections < (1000 if screening else 200):
        return 2
    return min(max(int(detections / 5000), 4), 12)
