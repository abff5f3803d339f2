"""One Louvain run beside igraph's and NetworKit's PLM, on every network over 1,000 nodes."""

import networkit

from benchmarks import detections, harness


def run():
    detections.compare("louvain", harness.igraph_louvain, networkit.community.PLM)
