"""From the user's options to a chosen set: the budget, the allowed nodes and the method."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from fractions import Fraction
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np

from netrift.damage.objectives import Objective
from netrift.errors import NetriftError, choose, whole_number
from netrift.graph.budget import Budget
from netrift.graph.graph import Graph, counted
from netrift.io.nodes import read_nodes
from netrift.methods.catalog import METHODS
from netrift.methods.effort import EFFORTS
from netrift.methods.request import Choice, Request
from netrift.runtime.arrays import NO_NODES, Flags, Indices, array_digest
from netrift.runtime.checkpoint import open_checkpoint
from netrift.studies.call import Call, flag, given_options
from netrift.studies.files import input_paths
from netrift.studies.study import Study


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
            f"{option} is {count:,}, but the graph has {counted(graph.node_count, 'node')}: "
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


def choosable(allowed: Flags) -> dict[str, int]:
    """Return the setting that records a restricted choice, if it is one."""
    return {} if allowed.all() else {"choosable": int(allowed.sum())}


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
    given = given_options(options)
    choose("--effort", given.get("effort", "normal"), EFFORTS)
    for name in sorted(given.keys() - {*entry.options, *entry.honours}):
        users = [other for other, its in METHODS.items() if name in (*its.options, *its.honours)]
        raise NetriftError(
            f"{flag(name)} has no effect with --method {method}: "
            f"it belongs to --method {' or '.join(users)}"
        )
    own = {name: given[name] for name in entry.options if name in given}
    return partial(resolve_name(entry.function), **own)


def check_reach(method: str, study: Study, allowed: Flags, k: int, force: bool) -> None:
    """Let a method refuse a budget at once, not after the reference has been found."""
    if check := METHODS[method].check_reach:
        resolve_name(check)(Budget(k, allowed), study.asked_detector.cost(study.graph), force)


@contextmanager
def open_request(
    study: Study, call: Call, goal: Objective, allowed: Flags, own: dict[str, Any]
) -> Iterator[Request]:
    """Yield the request for one choice of nodes, with the call's checkpoint open.

    `own` holds the "method", "k" and any other settings that a checkpoint must share.
    """
    check_reach(own["method"], study, allowed, own["k"], call["force"])
    identity = partial(study.identity, **own, candidates=array_digest(allowed))
    with open_checkpoint(call["checkpoint"], identity, input_paths(call)) as saved:
        yield Request(
            study.evaluator, Budget(own["k"], allowed), goal, study.stream.child("method"), saved
        )
