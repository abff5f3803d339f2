"""Partitions, the detectors that find them and the measures that compare them."""
