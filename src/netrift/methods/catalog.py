"""The attack methods. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class Method(NamedTuple):
    function: str  # "module:name" of a function from a Request and these options to a Choice.
    options: tuple[str, ...]
    honours: tuple[str, ...] = ()  # Options that reach it through the Request.
    # "module:name" of a function of (budget, cost of a detection, force) that refuses too much.
    refuse_if_too_long: str = ""
    interruptible: bool = False  # Whether Ctrl-C makes it hand over its best set so far.

    @property
    def resumable(self) -> bool:
        return "checkpoint" in self.honours


METHODS = frozendict(
    {
        "search": Method(
            "netrift.methods.search.search:search", ("effort",), ("community",), interruptible=True
        ),
        "exhaustive": Method(
            "netrift.methods.exhaustive:exhaustive",
            ("force",),
            ("checkpoint", "community"),
            refuse_if_too_long="netrift.methods.exhaustive:refuse_if_too_long",
        ),
        "network-greedy": Method(
            "netrift.methods.network_greedy:network_greedy", ("by", "lowest", "adaptive", "exact")
        ),
        "community-greedy": Method(
            "netrift.methods.community_greedy:community_greedy",
            ("by", "community_by", "lowest", "exact"),
        ),
    }
)
METHOD_OPTIONS = tuple(dict.fromkeys(name for each in METHODS.values() for name in each.options))
