"""Timings of netrift beside its peers, in the same run."""
