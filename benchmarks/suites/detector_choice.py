"""Louvain or Leiden: whose attack of 10 nodes is steadier, and holds better under the other?

Each detector attacks on three seeds. All the sets are then scored under both, on a fourth seed.
"""

from concurrent.futures import ProcessPoolExecutor
from itertools import combinations, product
from multiprocessing import get_context

import numpy as np

import netrift
from benchmarks import harness
from netrift.api.options import StudyOptions
from netrift.api.steps.study import open_study
from netrift.damage.objectives import ARI

NETWORKS = (
    *("power.gml", "ca-GrQc.txt", "openflights_world.graphml.gz", "facebook_combined.txt"),
    *("euroroad.txt.gz", "../formats/snap/lastfm_asia_edges.csv"),
)
DETECTORS, SEEDS, K = ("louvain", "leiden"), range(3), 10


def run():
    harness.header(
        *("Network", "Chosen by", "Stability", "Nodes shared"),
        *("Excess under Louvain", "Excess under Leiden"),
    )
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as pool:
        for path in harness.network_paths(*NETWORKS):
            sets = list(pool.map(_attack, product([path], DETECTORS, SEEDS)))
            judged = list(pool.map(_judge, product([path], DETECTORS, [sets])))
            for at, detector in enumerate(DETECTORS):
                own = slice(at * len(SEEDS), (at + 1) * len(SEEDS))
                shared = [len(np.intersect1d(*pair)) for pair in combinations(sets[own], 2)]
                harness.row(
                    *(path.name, detector, f"{judged[at][0]:.3f}", f"{np.mean(shared):.1f}"),
                    *(f"{excess[own].mean():.3f}" for _, excess in judged),
                )


def _attack(task):
    path, detector, seed = task
    return netrift.attack(path, K, detector=detector, seed=seed, cross_check=False, jobs=1).removed


def _judge(task):
    """Return the ARI with nothing removed, and each set's excess."""
    path, detector, sets = task
    with open_study(
        StudyOptions(path, detector=detector, seed=len(SEEDS), runs=200, jobs=1)
    ) as study:
        stability = study.assessor.intact[:, ARI.column].mean()
        return stability, stability - study.assessor.samples(sets)[..., ARI.column].mean(axis=1)
