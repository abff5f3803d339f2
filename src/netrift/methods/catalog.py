"""The attack methods. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class Method(NamedTuple):
    function: str  # "module:name" of a function from a Request and these options to a Choice.
    options: tuple[str, ...]


METHODS = {
    "exhaustive": Method("netrift.methods.exhaustive:exhaustive", ("force",)),
    "network-greedy": Method("netrift.methods.network_greedy:network_greedy", ("by",)),
}
