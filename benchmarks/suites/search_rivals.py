"""The default search beside the best published heuristic, and re-scored by igraph's detectors."""

import igraph
import numpy as np

import netrift
from benchmarks import harness
from netrift.communities.detector import Detector
from netrift.damage.objectives import OBJECTIVES
from netrift.damage.scoring import Scorer, score_sets

METHODS = ["search", "paper", "network-greedy:modularity-vitality:adaptive"]
SMALL = 10_000


def igraph_louvain(graph: igraph.Graph):
    return harness.igraph_louvain(graph).membership


def rescored(result, objective, method, k, detector):
    """Return a set's mean score when another detector finds the communities afterwards."""
    graph = result.graph
    runs = int(np.clip(250_000 / graph.edge_count, 2, 200))
    nodes = np.sort(result.outcomes[objective, method, k].nodes)[None]
    seeds = np.arange(runs, dtype=np.uint64)[None]
    scores = score_sets(graph, Scorer.of(graph, result.reference, detector), nodes, seeds)
    return f"{scores[0, :, OBJECTIVES[objective].column].mean():.4f}"


def run():
    peer, leiden = Detector("igraph", function=igraph_louvain), Detector("leiden")
    harness.header(
        *("Network", "k", "Objective", "Search", "Best heuristic", "Its name", "Never worse"),
        *("Search, igraph's Louvain", "Search, Leiden", "Heuristic, Leiden"),
    )
    for path in harness.network_paths():
        graph = netrift.load(path)
        for budget in (5, "5%") if graph.node_count <= SMALL else ("5%",):
            options = {"objective": list(OBJECTIVES), **harness.one_reference(graph)}
            result = netrift.compare(graph, budget, method=METHODS, **options)
            (k,) = result.budgets
            for objective, goal in OBJECTIVES.items():
                rows = [
                    r for r in result.table if r["objective"] == objective and not r["baseline"]
                ]
                ours = next(row for row in rows if row["method"] == "search")
                rival = max((r for r in rows if r is not ours), key=lambda r: goal.sign * r["mean"])
                harness.row(
                    *(path.name, k, objective, harness.figure(ours), harness.figure(rival)),
                    *(rival["method"], harness.keeps_up(ours, rival)),
                    rescored(result, objective, "search", k, peer),
                    rescored(result, objective, "search", k, leiden),
                    rescored(result, objective, rival["method"], k, leiden)
                    if graph.node_count <= SMALL
                    else "",
                )
