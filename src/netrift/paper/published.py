"""What the paper reports. Nothing here is measured, and no measurement is tuned toward it."""

from typing import NamedTuple


class Network(NamedTuple):
    """A row of Table 1."""

    title: str
    nodes: int
    edges: int
    communities: int  # Its known groups, not those that Louvain finds.
    large: bool


NETWORKS = {
    "karate": Network("Karate", 34, 78, 2, large=False),
    "football": Network("Football", 115, 613, 12, large=False),
    "railway": Network("Railway", 301, 1_224, 21, large=False),
    "coauthorship": Network("Co-authorship", 103_667, 352_183, 24, large=True),
    "amazon": Network("Amazon", 334_863, 925_872, 75_149, large=True),
    "livejournal": Network("LiveJournal", 3_997_962, 34_681_189, 287_512, large=True),
}
COMMUNITY_COLUMNS = ("link-density", "conductance", "compactness")


class Optimum(NamedTuple):
    nodes: tuple[int, ...]
    value: float


class Findings(NamedTuple):
    """One objective's section of the paper."""

    tables: tuple[int, int]  # The numbers of its tables for Algorithms 1 and 3.
    figures: tuple[int, int]  # The numbers of its figures for Algorithms 2 and 3.
    optima: dict[str, Optimum]
    best_scores: dict[str, tuple[float, float, float]]  # In the order of COMMUNITY_COLUMNS.
    network_by: str  # The best node property for Algorithm 2.
    community_by: str  # The best community property for Algorithm 3,
    by: str  # and the best node property to go with it.
    task_by: str  # The node property that goes with it in Figures 7 and 8.


FINDINGS = {
    "modularity": Findings(
        tables=(2, 3),
        figures=(1, 2),
        optima={
            "karate": Optimum((0, 1, 3, 5, 6), 0.13436),
            "football": Optimum((23, 33, 24, 32, 45), 0.10492),
            "railway": Optimum((105, 76, 203, 123, 97), 0.14723),
        },
        best_scores={
            "karate": (0.04194, 0.00116, 0.02219),
            "football": (0.04202, 0.02193, 0.00490),
            "railway": (0.06422, 0.03174, 0.03749),
            "coauthorship": (0.13037, 0.03609, 0.00285),
            "amazon": (0.13052, 0.00550, 0.01783),
            "livejournal": (0.05289, 0.00016, 0.03749),
        },
        network_by="clustering",
        community_by="link-density",
        by="eigenvector",
        task_by="eigenvector",
    ),
    "nmi": Findings(
        tables=(4, 5),
        figures=(3, 4),
        optima={
            "karate": Optimum((33, 10, 32, 6, 23), 0.36762),
            "football": Optimum((32, 33, 5, 6, 1), 0.38580),
            "railway": Optimum((51, 143, 2, 89, 287), 0.38723),
        },
        best_scores={
            "karate": (0.62484, 0.68425, 0.79993),
            "football": (0.75558, 0.96877, 0.91794),
            "railway": (0.51372, 0.80825, 0.62484),
            "coauthorship": (0.59279, 0.71568, 0.79993),
            "amazon": (0.58566, 0.76560, 0.65510),
            "livejournal": (0.58566, 0.62484, 0.78850),
        },
        network_by="eccentricity",
        community_by="link-density",
        by="clustering",
        task_by="eccentricity",
    ),
    "ari": Findings(
        tables=(6, 7),
        figures=(5, 6),
        optima={
            "karate": Optimum((32, 7, 12, 18, 2), -0.46342),
            "football": Optimum((61, 85, 16, 99, 7), 0.36342),
            "railway": Optimum((171, 229, 236, 75, 204), -0.28694),
        },
        best_scores={
            "karate": (0.45034, 0.25670, 0.82691),
            "football": (0.82530, 0.64736, 0.89587),
            "railway": (0.44367, 0.26693, 0.27997),
            "coauthorship": (0.71958, 0.45670, 0.75187),
            "amazon": (0.69230, 0.64979, 0.76453),
            "livejournal": (0.44367, 0.25670, 0.26693),
        },
        network_by="closeness-vitality",
        community_by="conductance",
        by="coreness",
        task_by="closeness-vitality",
    ),
}
TASK_FIGURES = {"link-prediction": 7, "diffusion": 8}
PAPER_LINK_SCORES = ("within-inter-cluster", "common-neighbours", "resource-allocation")

DEPARTURES = (
    "Every figure is against one reference partition, as in the paper. `attack` uses many.",
    "Every figure is a mean over Louvain runs on seeds that no method used. The paper reports no "
    "repeats, and two runs on an untouched network already disagree.",
    "Algorithm 1 races its leading sets on more seeds, since the best of one run each is mostly "
    "the luckiest.",
    "Clustering is the local coefficient: the paper's global one has no value per node. Closeness "
    "vitality sums over connected pairs, so it is finite for nodes that disconnect the network.",
    "Algorithm 3 takes the highest link density, the lowest conductance or the lowest compactness, "
    "and passes over communities with no edge inside. The paper gives no directions.",
    "On large networks, properties that need all distances are sampled and Algorithm 3 re-detects "
    "in batches, since neither is affordable as written.",
    "Link prediction detects communities without the held-out edges, which the full network's "
    "partition would leak, and predicts an edge where the score is above 0.",
    "Diffusion starts from a random 1% of the nodes. The paper gives no number.",
    "Both tasks are also run without random nodes, to tell a good choice from any loss of nodes.",
)
