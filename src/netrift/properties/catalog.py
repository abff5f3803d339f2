"""The properties. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class NodeProperty(NamedTuple):
    """Costs are in sweeps: passes over every node and edge."""

    function: str  # "module:name": from a PropertyRequest to values or a Measurement.
    sweeps: float
    sweeps_per_source: float = 0.0  # Above 0 if it searches from every node, or from a sample.
    iterative: bool = False  # Whether it is refined until it converges or its budget ends.
    communal: bool = False  # Whether it depends on the reference communities.
    whole: bool = False  # Whether its values are whole numbers.
    local: bool = False  # Whether a removal changes little but the neighbours' values.
    in_paper: bool = False

    @property
    def approximable(self) -> bool:
        return self.iterative or self.sweeps_per_source > 0


class CommunityProperty(NamedTuple):
    function: str  # "module:name" of a function from a Ledger and communities to their values.
    lowest: bool  # Whether the community with the lowest value is picked.
    sweeps_per_source: float = 0.0  # Above 0 if it needs searches, not only the ledger's counts.


# Searches for distances alone go 64 at a time.
DISTANCE_SWEEPS, BETWEENNESS_SWEEPS, VITALITY_SWEEPS = 0.4, 2.5, 8.0

_IN = "netrift.properties."
NODE_PROPERTIES = {
    "degree": NodeProperty(_IN + "degrees:degree", 0.2, whole=True, local=True, in_paper=True),
    "coreness": NodeProperty(_IN + "degrees:coreness", 3, whole=True, in_paper=True),
    "clustering": NodeProperty(_IN + "triangles:clustering", 10, local=True, in_paper=True),
    "eigenvector": NodeProperty(
        _IN + "eigenvector:eigenvector", 200, iterative=True, in_paper=True
    ),
    "betweenness": NodeProperty(
        _IN + "betweenness:betweenness", 3, BETWEENNESS_SWEEPS, in_paper=True
    ),
    "closeness": NodeProperty(_IN + "distances:closeness", 3, DISTANCE_SWEEPS, in_paper=True),
    "eccentricity": NodeProperty(
        _IN + "distances:eccentricity", 3, DISTANCE_SWEEPS, whole=True, in_paper=True
    ),
    "diversity": NodeProperty(_IN + "degrees:diversity", 3, local=True, in_paper=True),
    "constraint": NodeProperty(_IN + "triangles:constraint", 10, local=True, in_paper=True),
    "closeness-vitality": NodeProperty(
        _IN + "vitality:closeness_vitality", 40, VITALITY_SWEEPS, whole=True, in_paper=True
    ),
    "modularity-vitality": NodeProperty(
        _IN + "membership:modularity_vitality", 4, communal=True, local=True
    ),
    "participation": NodeProperty(_IN + "membership:participation", 3, communal=True, local=True),
    "internal-degree": NodeProperty(
        _IN + "membership:internal_degree", 3, communal=True, whole=True, local=True
    ),
    "external-degree": NodeProperty(
        _IN + "membership:external_degree", 3, communal=True, whole=True, local=True
    ),
    "cut-off": NodeProperty(_IN + "articulation:cut_off", 6, whole=True),
    "community-cut-off": NodeProperty(
        _IN + "articulation:community_cut_off", 8, communal=True, whole=True
    ),
}

COMMUNITY_PROPERTIES = {
    "link-density": CommunityProperty(_IN + "community:link_density", lowest=False),
    "conductance": CommunityProperty(_IN + "community:conductance", lowest=True),
    "compactness": CommunityProperty(_IN + "community:compactness", True, DISTANCE_SWEEPS),
}
