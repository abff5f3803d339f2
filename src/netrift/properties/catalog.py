"""The properties. This module loads no numeric library, so the help can list them."""

from functools import partial
from typing import NamedTuple

from netrift.properties.costs import BETWEENNESS_SWEEPS, DISTANCE_SWEEPS, VITALITY_SWEEPS


class NodeProperty(NamedTuple):
    """Costs are in sweeps, each one pass over every node and edge."""

    function: str  # "module:name": from a PropertyRequest to values or a Measurement.
    sweeps: float  # The fixed part of the cost.
    sweeps_per_source: float = 0.0  # Above 0 if it searches from every node, or from a sample.
    iterative: bool = False  # Whether it is refined until it converges or its budget ends.
    communal: bool = False  # Whether it depends on the reference communities.
    whole: bool = False  # Whether its values are whole numbers.
    local: bool = False  # Whether a removal changes little but the neighbours' values.
    in_paper: bool = False  # Whether the study that `reproduce` repeats uses it.

    @property
    def approximable(self) -> bool:
        return self.iterative or self.sweeps_per_source > 0


class CommunityProperty(NamedTuple):
    function: str  # "module:name" of a function with the arguments of `community.conductance`.
    lowest: bool  # Whether the community with the lowest value is picked.
    sweeps_per_source: float = 0.0  # Above 0 if it needs searches, not only edge counts.


_in_paper = partial(NodeProperty, in_paper=True)
_communal = partial(NodeProperty, communal=True)

NODE_PROPERTIES = frozendict(
    {
        "degree": _in_paper("netrift.properties.degrees:degree", 0.2, whole=True, local=True),
        "coreness": _in_paper("netrift.properties.degrees:coreness", 3, whole=True),
        "clustering": _in_paper("netrift.properties.triangles:clustering", 10, local=True),
        "eigenvector": _in_paper("netrift.properties.eigenvector:eigenvector", 200, iterative=True),
        "betweenness": _in_paper(
            "netrift.properties.betweenness:betweenness", 3, BETWEENNESS_SWEEPS
        ),
        "closeness": _in_paper("netrift.properties.distances:closeness", 3, DISTANCE_SWEEPS),
        "eccentricity": _in_paper(
            "netrift.properties.distances:eccentricity", 3, DISTANCE_SWEEPS, whole=True
        ),
        "diversity": _in_paper("netrift.properties.degrees:diversity", 3, local=True),
        "constraint": _in_paper("netrift.properties.triangles:constraint", 10, local=True),
        "closeness-vitality": _in_paper(
            "netrift.properties.vitality:closeness_vitality", 40, VITALITY_SWEEPS, whole=True
        ),
        "modularity-vitality": _communal(
            "netrift.properties.membership:modularity_vitality", 4, local=True
        ),
        "participation": _communal("netrift.properties.membership:participation", 3, local=True),
        "internal-degree": _communal(
            "netrift.properties.membership:internal_degree", 3, whole=True, local=True
        ),
        "external-degree": _communal(
            "netrift.properties.membership:external_degree", 3, whole=True, local=True
        ),
        "cut-off": NodeProperty("netrift.properties.articulation:cut_off", 6, whole=True),
        "community-cut-off": _communal(
            "netrift.properties.articulation:community_cut_off", 8, whole=True
        ),
    }
)

# `--by` also takes the damage itself. That is measured by detections, in `damage/alone`.
DAMAGE = "damage"
RANKINGS = frozendict.fromkeys([DAMAGE, *NODE_PROPERTIES])

COMMUNITY_PROPERTIES = frozendict(
    {
        "link-density": CommunityProperty(
            "netrift.properties.community:link_density", lowest=False
        ),
        "conductance": CommunityProperty("netrift.properties.community:conductance", lowest=True),
        "compactness": CommunityProperty(
            "netrift.properties.community:compactness", True, DISTANCE_SWEEPS
        ),
    }
)
