"""The measures of damage. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class Objective(NamedTuple):
    key: str  # Its name among a result's scores.
    title: str
    column: int  # Its place in the evaluator's last axis.
    sign: int  # 1 if a higher value is more damage, -1 if a lower one is.


OBJECTIVES = {
    "modularity": Objective("modularity_drop", "modularity drop", 0, 1),
    "nmi": Objective("nmi", "NMI", 1, -1),
    "ari": Objective("ari", "ARI", 2, -1),
}
# The objective of an attack on one community: the share of its surviving pairs still together.
COHESION = Objective("cohesion", "cohesion", 3, -1)
COLUMNS = 4
