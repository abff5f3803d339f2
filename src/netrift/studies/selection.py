"""From the user's options to a chosen set: the budget, the allowed nodes and the method."""

import re
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np

from netrift.errors import NetriftError, choose, whole_number
from netrift.graph.graph import Graph
from netrift.io.nodes import read_nodes
from netrift.methods.catalog import METHODS
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import NO_NODES, Flags, Indices


def parse_budget(budget: int | str, graph: Graph, option: str = "-k") -> int:
    """Turn 5, "5" or "5%" (rounded down, at least 1) into a number of nodes that leaves some."""
    if isinstance(budget, str):
        if percent := re.fullmatch(r"\s*([0-9]{1,9}(?:\.[0-9]*)?|\.[0-9]+)\s*%\s*", budget):
            share = Fraction(percent[1]) / 100
            budget = max(int(share * graph.node_count), int(share > 0))
        elif re.fullmatch(r"\s*-?[0-9]{1,18}\s*", budget):
            budget = int(budget)
        else:
            raise NetriftError(
                f"{option} must be a count like 5 or a share like 5%, not {budget!r}"
            )
    count = whole_number(option, budget, least=1)
    if count >= graph.node_count:
        raise NetriftError(
            f"{option} is {count:,}, but the graph has {graph.node_count:,} nodes: "
            "at least one must remain"
        )
    return count


def allowed_nodes(graph: Graph, k: int, protected: Any = None, candidates: Any = None) -> Flags:
    """Mark the nodes that a method may choose: the candidates, or all, less the protected."""
    allowed = np.full(graph.node_count, candidates is None)
    if candidates is not None:
        allowed[read_nodes(graph, candidates, "--candidates")] = True
    if protected is not None:
        allowed[read_nodes(graph, protected, "--protected")] = False
    if allowed.sum() < k:
        raise NetriftError(
            f"-k is {k:,}, but --candidates and --protected leave only {allowed.sum():,} to choose"
        )
    return allowed


def named_nodes(graph: Graph, remove: Any, remove_file: Any) -> Indices:
    """Return the sorted nodes of `--remove` and `--remove-file` together."""
    nodes = NO_NODES
    if remove is not None:
        one_label = isinstance(remove, str) or not np.iterable(remove)
        # A tuple may be a node itself, as in networkx's grids.
        one_label |= isinstance(remove, tuple) and graph.labels.find(remove) is not None
        nodes = read_nodes(graph, [remove] if one_label else remove, "--remove")
    if remove_file is not None:
        nodes = np.union1d(nodes, read_nodes(graph, remove_file, "--remove-file"))
    if len(nodes) >= graph.node_count:
        raise NetriftError("that would remove every node: at least one must remain")
    return nodes


def bind_method(method: str, **options: Any) -> Callable[[Request], Choice]:
    """Return the method with the options that were given, refusing those that it would ignore."""
    entry = choose("--method", method, METHODS)
    plain = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in options.items()
    }
    given = {
        name: value for name, value in plain.items() if value is not None and value is not False
    }
    for name in sorted(given.keys() - {*entry.options, *entry.honours}):
        users = [other for other, its in METHODS.items() if name in (*its.options, *its.honours)]
        raise NetriftError(
            f"--{name.replace('_', '-')} has no effect with --method {method}: "
            f"it belongs to --method {' or '.join(users)}"
        )
    own = {name: given[name] for name in entry.options if name in given}
    return partial(resolve_name(entry.function), **own)
