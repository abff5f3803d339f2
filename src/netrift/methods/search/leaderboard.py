"""One line of search: what it may spend, and the best sets that it has met."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from netrift.methods.racing import distinct_sets, race
from netrift.methods.request import Request
from netrift.runtime.arrays import Indices
from netrift.runtime.progress import Advance
from netrift.runtime.seeds import Stream

FINALISTS = 4


@dataclass
class Leaderboard:
    request: Request
    advance: Advance  # Takes the detections just spent.
    leaders: list[Indices] = field(default_factory=list)  # Best first.
    _streams: int = 0

    def new_stream(self) -> Stream:
        self._streams += 1
        return self.request.stream.child(self._streams)

    def challenge(self, sets: Indices | Sequence[Indices], detections: float) -> bool:
        """Race new sets with the leaders, and tell whether the lead changed hands."""
        request, champion = self.request, self.leaders[:1]
        entrants = distinct_sets([*self.leaders, *sets])
        standings = race(
            request.evaluator,
            entrants,
            request.objective,
            self.new_stream(),
            detections,
            finalists=min(FINALISTS, max(2, int(detections) // 12)),
            seeded=len(champion),
        )
        self.leaders = list(entrants[standings.order[:FINALISTS]])
        self.advance(standings.detections)
        return not (champion and np.array_equal(champion[0], self.leaders[0]))
