"""The default `attack` on a few nodes, judged by igraph's Louvain on references of igraph's own.

With NETRIFT_EARLIER set to the `src` folder of another version, its sets are judged too.
NETRIFT_SEEDS sets the number of seeds, 5 by default. The large networks take most of an hour.
"""

import os
import random
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from itertools import combinations

import numpy as np

import netrift
from benchmarks import harness

TUNED_ON = {
    "power.gml": 5,
    "ca-GrQc.txt": 10,
    "openflights_world.graphml.gz": 10,
    "com-amazon.txt.gz": 10,
    "polblogs.gml": 10,
    "email-Eu-core.txt": 10,
}
HELD_OUT = (
    *("facebook_combined.txt", "netscience.gml", "../field/scigrid-lines.csv"),
    *("../formats/snap/lastfm_asia_edges.csv", "../formats/snap/as20graph.txt"),
    *("../formats/netrepo/soc-hamsterster.edges", "coauthorship.txt"),
    "tech-RL-caida.edges.gz",
)
LARGE = 100_000  # Edges. Beyond this, igraph takes seconds for a run.


def run():
    seeds, earlier = (
        range(int(os.environ.get("NETRIFT_SEEDS", 5))),
        os.environ.get("NETRIFT_EARLIER"),
    )
    harness.run_command("attack", "karate", "-k", 2)  # Compiles, if need be.
    harness.header(
        *("Network", "k", "Excess ARI by igraph", "Reported", "Earlier version", "Beyond chance"),
        *("Nodes shared", "Core", "Core shared", "Time", "In igraph runs"),
    )
    for path in harness.network_paths(*TUNED_ON, *HELD_OUT):
        k = TUNED_ON.get(path.name, 10)
        commands = [("attack", path, "-k", k, "--seed", seed) for seed in seeds]
        done = [harness.run_command(*command) for command in commands]
        results, seconds = [it.result for it in done], np.median([it.seconds for it in done])
        groups = [[each["nodes"] for each in results]]
        if earlier:
            env = os.environ | {"PYTHONPATH": earlier}
            groups.append([harness.run_command(*it, env=env).result["nodes"] for it in commands])
        ours, *others = _judge(path, groups)
        pairs = list(combinations(results, 2))
        core = [
            node in b["nodes"]
            for pair in pairs
            for a, b in (pair, pair[::-1])
            for node in a["core"]
        ]
        harness.row(
            *(
                path.name,
                k,
                ours,
                f"{np.mean([it['excess']['ari']['mean'] for it in results]):.4f}",
            ),
            others[0] if others else "",
            f"{sum(it['beyond_chance'] for it in results)} of {len(results)}",
            f"{np.mean([len({*a['nodes']} & {*b['nodes']}) for a, b in pairs]):.1f}",
            f"{np.mean([len(it['core']) for it in results]):.1f}",
            f"{np.mean(core):.0%}" if core else "",
            harness.duration(seconds),
            f"{seconds / harness.igraph_louvain_seconds(path):,.1f}",
        )


def _judge(path, groups):
    """Return each group of sets' mean excess, with the 95% margin that is due to igraph's runs."""
    graph = netrift.load(path)
    count, best_of, runs = (16, 2, 100) if graph.edge_count > LARGE else (40, 20, 1000)
    with ProcessPoolExecutor() as pool:

        def detections(name, nodes, how_many, best_of=1):
            removed = sorted(graph.labels.locate(nodes, "").tolist())
            tasks = [(path, removed, f"{name}/{at}", best_of) for at in range(how_many)]
            return pool.map(_best_partition, tasks, chunksize=1 + how_many // 50)

        references = list(detections("reference", [], count, best_of))

        def scores(name, nodes, how_many):
            found = detections(name, nodes, how_many)
            return [np.mean([_ari(it, labels) for it in references]) for labels in found]

        intact, figures = scores("intact", [], runs), []
        for group in groups:
            after = np.array(
                [scores(f"after {at}", it, runs // len(group)) for at, it in enumerate(group)]
            )
            error = np.sqrt(np.var(intact) / runs + after.var(axis=1).mean() / after.size)
            figures.append(f"{np.mean(intact) - after.mean():.4f} ± {1.96 * error:.4f}")
    return figures


@cache
def _peer(path):
    return harness.to_igraph(netrift.load(path))


def _best_partition(task):
    """Return a label for each node: -1 if it is removed, or was isolated before."""
    path, removed, seed, best_of = task
    random.seed(seed)  # igraph draws from this generator.
    rest = _peer(path).copy()
    rest.delete_vertices(removed)
    best = max((harness.igraph_louvain(rest) for _ in range(best_of)), key=lambda it: it.modularity)
    labels = np.full(_peer(path).vcount(), -1, np.int32)
    labels[np.delete(np.arange(len(labels)), removed)] = best.membership
    return np.where(_peer(path).degree(), labels, -1)


def _ari(reference, found):
    reference, found = reference[found >= 0], found[found >= 0]
    width = int(found.max()) + 1
    cells, rows, columns, everyone = (
        float(np.sum(sizes * (sizes - 1.0)))
        for sizes in (
            np.unique_counts(reference.astype(np.int64) * width + found).counts,
            np.bincount(reference),
            np.bincount(found),
            np.array(len(found)),
        )
    )
    expected = rows * columns / everyone
    return (cells - expected) / ((rows + columns) / 2 - expected)
