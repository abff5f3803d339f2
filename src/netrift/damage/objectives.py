"""The measures of damage. This module loads no numeric library, so the help can list them."""

import math
from pkgutil import resolve_name
from typing import NamedTuple

lazy import numpy as np

lazy from netrift.communities.agreement import Agreement
lazy from netrift.runtime.arrays import Floats

_UNDEFINED_DAMAGE = 1.0  # As for an NMI or ARI of -1, which no partition reaches.


class Objective(NamedTuple):
    key: str  # Its name among a result's scores.
    title: str
    function: str  # "module:name" of a function from an Agreement to the score of each run.
    sign: int  # 1 if a higher value is more damage, -1 if a lower one is.
    meaning: str  # A sentence for a reader who has not met it.
    digits: int = 3
    averages_references: bool = True  # If not, it is about the partition that `detect` gives.

    @property
    def column(self) -> int:
        """Its place on the last axis of an array of scores."""
        return COLUMNS.index(self)

    @property
    def worse(self) -> str:
        return "higher" if self.sign > 0 else "lower"

    def compute(self, agreement: Agreement) -> Floats:
        scores: Floats = resolve_name(self.function)(agreement)
        return scores

    def damage(self, scores: Floats) -> Floats:
        """Pick this objective from an array of scores, signed so that higher is more damage."""
        return self.signed(scores[..., self.column])

    def signed(self, values: Floats) -> Floats:
        """Sign this objective's values so. A loss that leaves it undefined is the worst of all.

        That serves to order losses. Report their `difference` instead.
        """
        return np.where(np.isnan(values), _UNDEFINED_DAMAGE, self.sign * values)

    def difference(self, scores: Floats, others: Floats) -> Floats:
        """Return how much more damage `scores` show than `others`: NaN if either is undefined."""
        return self.sign * (scores - others)[..., self.column]

    def format(self, value: float) -> str:
        if math.isnan(value):
            return "undefined"
        digits = self.digits if abs(value) < 1000 else 0
        return f"{round(value, digits) + 0.0:,.{digits}f}"  # Adding 0.0 clears a "-0".


_AGREEMENT = "compares the communities before and after: 1 if they are the same, 0 if unrelated."
MODULARITY = Objective(
    "modularity_drop",
    "modularity drop",
    "netrift.communities.agreement:modularity_drop",
    sign=1,
    meaning="Modularity measures how sharply a network divides into communities: a drop means "
    "that the divisions blur, and a negative drop that they sharpen.",
    digits=4,
    averages_references=False,
)
NMI = Objective("nmi", "NMI", "netrift.communities.agreement:nmi", -1, f"NMI {_AGREEMENT}")
ARI = Objective("ari", "ARI", "netrift.communities.agreement:ari", -1, f"ARI {_AGREEMENT}")
# The objective of an attack on one community, which `--community` implies.
COHESION = Objective(
    "cohesion",
    "cohesion",
    "netrift.communities.agreement:cohesion",
    sign=-1,
    meaning="Cohesion is the share of pairs of the community's survivors that stay together.",
    averages_references=False,
)
# Reported with every loss, but nothing to search for.
DISPLACED = Objective(
    "displaced",
    "nodes displaced",
    "netrift.communities.agreement:displaced",
    sign=1,
    meaning="A node is displaced if it ends up in another group than most of its community.",
    digits=1,
)
OBJECTIVES = frozendict(modularity=MODULARITY, nmi=NMI, ari=ARI)

COLUMNS = (*OBJECTIVES.values(), COHESION, DISPLACED)
