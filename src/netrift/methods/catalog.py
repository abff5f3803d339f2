"""The attack methods. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class Method(NamedTuple):
    function: str  # "module:name" of a function from a Request and these options to a Choice.
    options: tuple[str, ...]
    resumable: bool = False  # Whether it keeps its progress in a checkpoint.


METHODS = {
    "search": Method("netrift.methods.search.search:search", ("effort",)),
    "exhaustive": Method("netrift.methods.exhaustive:exhaustive", ("force",), resumable=True),
    "network-greedy": Method(
        "netrift.methods.network_greedy:network_greedy", ("by", "lowest", "adaptive", "exact")
    ),
    "community-greedy": Method(
        "netrift.methods.community_greedy:community_greedy",
        ("by", "community_by", "lowest", "exact"),
    ),
}
METHOD_OPTIONS = tuple(dict.fromkeys(name for each in METHODS.values() for name in each.options))

# Each effort multiplies the detections that `search` may spend.
EFFORTS = {"quick": 0.2, "normal": 1.0, "thorough": 5.0}
