"""Tasks that the cluster tests' workers import."""

import os
import time
from functools import cached_property

from netrift.errors import NetriftError

unpacked = []


class Cargo:
    """Notes each time that a process unpacks it."""

    def __init__(self, name):
        self.name = name

    def __setstate__(self, state):
        vars(self).update(state)
        unpacked.append(self.name)

    @cached_property
    def derived(self):
        return self.name.upper()


def report_cargo(cargo, item):
    time.sleep(0.02)
    return os.getpid(), unpacked.count(cargo.name), "derived" in vars(cargo), item


def total(array, item):
    return float(array.sum()) + item


def refuse(item):
    raise NetriftError(f"cannot use {item}")


def signature_counts():
    from netrift.communities.multilevel import find_communities
    from netrift.damage.scoring import _compare, _detect_and_compare

    return [len(each.signatures) for each in (find_communities, _compare, _detect_and_compare)]
