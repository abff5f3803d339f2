"""Partitions spelled out as a list of community names."""

import numpy as np

from netrift.communities.partition import Partition, number_communities

REMOVED = -1


def partition_of(names):
    names = np.asarray(names)
    numbers, distinct = number_communities(names[names != REMOVED].tolist())
    labels = np.full(len(names), len(distinct), np.uint32)
    labels[names != REMOVED] = numbers
    return Partition(labels, len(distinct), 0.0)
