"""How well the detector recovers the user's own partition, with nothing removed."""

from dataclasses import replace

import numpy as np

from netrift.damage.evaluator import Evaluator
from netrift.damage.objectives import ARI
from netrift.runtime.arrays import NO_NODES
from netrift.runtime.progress import track
from netrift.runtime.seeds import Stream

POOR_RECOVERY = 0.5
_COARSE_EXPONENTS = (0, 1, -1, 2, -2, 3, -3, 4, 5, 6, 8, 10, 12)
_REFINEMENTS = (1, 0.5, 0.25)


def best_resolution(evaluator: Evaluator, stream: Stream) -> float:
    """Return the resolution with the highest mean ARI: powers of two, then steps between them."""
    runs = evaluator.detector.affordable(evaluator.graph, seconds=0.1, least=1, most=50)
    seeds = stream.child("resolution").seeds(runs)
    recovery: dict[float, float] = {}

    def try_exponents(*exponents: float) -> float:
        for resolution in (float(f"{2.0**exponent:.3g}") for exponent in exponents):
            if resolution not in recovery:
                detector = replace(evaluator.detector, resolution=resolution)
                trial = replace(evaluator, scorer=replace(evaluator.scorer, detector=detector))
                scores = trial.scores([NO_NODES], seeds)
                recovery[resolution] = -ARI.damage(scores).mean()
            advance(1)
        return max(recovery, key=recovery.__getitem__)  # The first tried wins a tie.

    with track(
        "Matching the resolution", len(_COARSE_EXPONENTS) + 2 * len(_REFINEMENTS)
    ) as advance:
        best = try_exponents(*_COARSE_EXPONENTS)
        for step in _REFINEMENTS:
            exponent = round(4 * float(np.log2(best))) / 4
            best = try_exponents(exponent - step, exponent + step)
    return best
