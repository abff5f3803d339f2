"""The measures of damage. This module loads no numeric library, so the help can list them."""

from pkgutil import resolve_name
from typing import NamedTuple

lazy from netrift.communities.agreement import Agreement
lazy from netrift.runtime.arrays import Floats


class Objective(NamedTuple):
    key: str  # Its name among a result's scores.
    title: str
    function: str  # "module:name" of a function from an Agreement to the score of each run.
    sign: int  # 1 if a higher value is more damage, -1 if a lower one is.
    meaning: str  # A sentence for a reader who has not met it.
    digits: int = 3
    compares_members: bool = True  # If not, another reference would only shift it by a constant.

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
        return self.sign * scores[..., self.column]

    def format(self, value: float) -> str:
        return f"{round(value, self.digits) + 0.0:.{self.digits}f}"  # Adding 0.0 clears a "-0".


_AGREEMENT = "compares the communities before and after: 1 if they are the same, 0 if unrelated."
MODULARITY = Objective(
    "modularity_drop",
    "modularity drop",
    "netrift.communities.agreement:modularity_drop",
    sign=1,
    meaning="Modularity measures how sharply a network divides into communities: a drop means "
    "that the divisions blur, and a negative drop that they sharpen.",
    digits=4,
    compares_members=False,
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
)
OBJECTIVES = frozendict(modularity=MODULARITY, nmi=NMI, ari=ARI)

# Checkpoints hold arrays of scores, so these four keep their places. Any more go after them, and
# into the names of saved scores, so that an older checkpoint's are measured again.
_FIRST_COLUMNS = (MODULARITY, NMI, ARI, COHESION)
COLUMNS = tuple(dict.fromkeys((*_FIRST_COLUMNS, *OBJECTIVES.values())))
CHECKPOINT_SUFFIX = "".join(f"+{each.key}" for each in COLUMNS[len(_FIRST_COLUMNS) :])
