"""Partitions spelled out as a list of community names."""

import numpy as np

from netrift.communities.detector import Detector
from netrift.communities.overlay import References
from netrift.communities.partition import Partition, number_communities
from netrift.damage.scoring import Scorer

REMOVED = -1


def partition_of(names):
    names = np.asarray(names)
    numbers, distinct = number_communities(names[names != REMOVED].tolist())
    labels = np.full(len(names), len(distinct), np.uint32)
    labels[names != REMOVED] = numbers
    return Partition(labels, len(distinct), 0.0)


def scorer_of(*references, scored=None, **options):
    """Score against these lists of names, of which the first names the communities."""
    partitions = list(map(partition_of, references))
    scored = np.ones(len(references[0]), bool) if scored is None else np.asarray(scored)
    drawn = References.of(partitions, scored)
    return Scorer(partitions[0], Detector(), scored, drawn=drawn, **options)
