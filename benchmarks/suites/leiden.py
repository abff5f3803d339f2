"""One Leiden run beside igraph's and NetworKit's, on every network over 1,000 nodes."""

import networkit

from benchmarks import detections, harness


def run():
    detections.compare("leiden", harness.igraph_leiden, networkit.community.ParallelLeiden)
