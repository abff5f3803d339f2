"""What can be lost, and how much of it."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property

import numpy as np

from netrift.errors import NetriftError, whole_number
from netrift.graph.graph import Graph, counted
from netrift.runtime.arrays import Flags, Indices


@dataclass(frozen=True, eq=False)
class Budget:
    """Any `k` of the `allowed` nodes can be lost."""

    k: int
    allowed: Flags

    @classmethod
    def among_all(cls, graph: Graph, k: int) -> Budget:
        return cls(k, np.ones(graph.node_count, bool))

    @cached_property
    def choices(self) -> Indices:
        """The allowed nodes, in order."""
        return np.flatnonzero(self.allowed).astype(np.uint32)

    @property
    def leaves_a_choice(self) -> bool:
        return len(self.choices) > self.k

    @property
    def restriction(self) -> dict[str, int]:
        """The setting that records a restricted choice, if this is one."""
        return {} if self.allowed.all() else {"choosable": len(self.choices)}

    def of_size(self, k: int) -> Budget:
        return replace(self, k=k)

    def shielding(self, nodes: Indices) -> Budget:
        """Return the budget of an attacker who cannot have these nodes."""
        allowed = self.allowed.copy()
        allowed[nodes] = False
        return replace(self, allowed=allowed)

    def random_sets(
        self, graph: Graph, count: int, generator: np.random.Generator
    ) -> list[Indices]:
        """Draw losses that spend this budget blindly, on allowed nodes that have an edge.

        Losing an isolated node changes nothing, so sets with them would make any loss look grave.
        They only fill up a set that has taken all the others.
        """
        linked = graph.degrees[self.choices] > 0
        pool, spare = self.choices[linked], self.choices[~linked][: max(0, self.k - linked.sum())]
        return [
            np.r_[generator.choice(pool, self.k - len(spare), replace=False), spare]
            for _ in range(count)
        ]


def describe_loss(k: int, kind: str = "") -> str:
    """Return a loss's size in words, such as "5 nodes" or "5 random nodes"."""
    return counted(k, f"{kind} node".lstrip())


def parse_size(size: int | str, graph: Graph, option: str = "-k") -> int:
    """Turn 5, "5" or "5%" (rounded down, at least 1) into a number of nodes that leaves some."""
    if isinstance(size, str):
        if percent := re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)\s*%\s*", size):
            share = Fraction(percent[1]) / 100
            size = max(int(share * graph.node_count), int(share > 0))
        elif re.fullmatch(r"\s*-?[0-9]{1,18}\s*", size):
            size = int(size)
        else:
            raise NetriftError(f"{option} must be a count like 5 or a share like 5%, not {size!r}")
    count = whole_number(option, size, least=1)
    if count >= graph.node_count:
        raise NetriftError(
            f"{option} is {count:,}, but the graph has {counted(graph.node_count, 'node')}: "
            "at least one must remain"
        )
    return count
