"""`protect` beside three simple defences, all judged against one pooled set of attacks."""

import netrift
from benchmarks import harness

K = P = 3
FRESH = 1  # The seed of the attacks that join the pool, which `protect` has not seen.


def run():
    defences = ("protect", "degree", "betweenness", "first attack")
    harness.header("Worst ARI allowed (higher is safer)", "Nobody", *defences, "Never worse")
    for path in harness.network_paths("karate.gml", "dolphins.gml", "football.gml", "power.gml"):
        graph = netrift.load(path)
        result = netrift.protect(graph, K, P)
        shields = [
            result.nodes,
            *(
                netrift.attack(graph, P, method="network-greedy", by=by).nodes
                for by in defences[1:3]
            ),
            result.before.nodes[:P],
        ]
        same = {"seed": FRESH}
        pool = [result.before.nodes, result.after.nodes]
        pool += [netrift.attack(graph, K, protected=each, **same).nodes for each in shields]
        scores = [
            netrift.score(graph, each, runs=800, **same).scores["ari"].to_dict() for each in pool
        ]
        worst = [
            min(
                (s for s, attack in zip(scores, pool, strict=True) if set(attack).isdisjoint(each)),
                key=lambda score: score["mean"],
            )
            for each in [[], *shields]
        ]
        holds = all(worst[1]["high"] >= other["low"] for other in worst[2:])
        harness.row(path.stem, *map(harness.figure, worst), "yes" if holds else "NO")
