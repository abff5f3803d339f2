"""The state that the stages of one restart share: its request, its seeds and its best sets.

Damage is noisy, so a set never takes the lead on a score of its own. It has to win a race against
the present leaders, on fresh seeds.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netrift.methods.racing import distinct_sets, race
from netrift.methods.request import Request
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import Advance
from netrift.runtime.seeds import Stream

_LEADERS = 4  # How many sets are kept.
_DETECTIONS_A_FINALIST = 12  # A short race has fewer finalists, so that each gets several runs.


@dataclass
class Leaderboard:
    request: Request
    advance: Advance  # Reports the detections just spent to the progress display.
    leaders: list[Indices] = field(default_factory=list)  # Best first.
    _streams: int = 0

    def new_stream(self) -> Stream:
        """Return unused seeds. Streams are numbered, so results depend on the order of calls."""
        self._streams += 1
        return self.request.stream.child(self._streams)

    def challenge(self, sets: Indices | Sequence[Indices], detections: float) -> None:
        """Race new sets against the leaders, and keep the best as the new leaders."""
        standings = race(
            self.request,
            distinct_sets([*self.leaders, *sets]),
            self.new_stream(),
            detections,
            finalists=min(_LEADERS, max(2, int(detections) // _DETECTIONS_A_FINALIST)),
            incumbents=1 if self.leaders else 0,
        )
        self.leaders = standings.ranked[:_LEADERS]
        self.advance(standings.detections)

    def favour(self, nodes: Indices, detections: float) -> None:
        """Put a set in the lead, unless the leader beats it by more than a standard error.

        This is for a set that has much evidence of its own, which a short race would ignore.
        """
        sets = list(distinct_sets([nodes, *self.leaders]))
        if self.leaders and not np.array_equal(sets[0], self.leaders[0]):
            seeds = self.new_stream().seeds(max(2, int(detections / 2)))
            ours, theirs = self.request.evaluator.damage(sets[:2], seeds, self.request.objective)
            if np.mean(theirs - ours) > np.std(theirs - ours, ddof=1) / np.sqrt(len(seeds)):
                sets[:2] = sets[1], sets[0]
            self.advance(2 * len(seeds))
        self.leaders = sets[:_LEADERS]
