"""From the user's options to a chosen set: the budget, the allowed nodes and the method."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pkgutil import resolve_name
from typing import Any

import numpy as np

from netrift.api.options import Restricting, Tuning
from netrift.api.steps.files import input_paths
from netrift.api.steps.study import Study
from netrift.damage.objectives import Objective
from netrift.errors import NetriftError
from netrift.graph.budget import Budget, parse_size
from netrift.graph.graph import Graph
from netrift.io.nodes import read_nodes
from netrift.methods.catalog import METHODS
from netrift.methods.request import Choice, Request
from netrift.options import flag
from netrift.runtime.arrays import NO_NODES, Indices, array_digest
from netrift.runtime.checkpoint import open_checkpoint


def read_budget(graph: Graph, k: int | str, options: Restricting) -> Budget:
    """Allow the candidates, or else all nodes, less the protected."""
    count, allowed = parse_size(k, graph), np.full(graph.node_count, options.candidates is None)
    if options.candidates is not None:
        allowed[read_nodes(graph, options.candidates, "--candidates")] = True
    if options.protected is not None:
        allowed[read_nodes(graph, options.protected, "--protected")] = False
    if (left := allowed.sum()) < count:
        raise NetriftError(
            f"-k is {count:,}, but --candidates and --protected leave only {left:,} to choose"
        )
    return Budget(count, allowed)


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


def bind_method(method: str, options: Tuning) -> Callable[[Request], Choice]:
    """Return the method with the options that were given, refusing those that it would ignore."""
    users: dict[str, list[str]] = {}
    for other, entry in METHODS.items():
        for name in (*entry.options, *entry.honours):
            users.setdefault(name, []).append(other)
    for name in options.given(sorted(users)):
        if method not in users[name]:
            raise NetriftError(
                f"{flag(name)} has no effect with --method {method}: "
                f"it belongs to --method {' or '.join(users[name])}"
            )
    return partial(resolve_name(METHODS[method].function), **options.given(METHODS[method].options))


def refuse_if_too_long(method: str, study: Study, budget: Budget, force: bool) -> None:
    """Let a method refuse a budget at once, not after the reference has been found."""
    if check := METHODS[method].refuse_if_too_long:
        resolve_name(check)(budget, study.asked_detector.cost(study.graph), force)


@contextmanager
def open_request(
    study: Study, options: Tuning, objective: Objective, budget: Budget, settings: dict[str, Any]
) -> Iterator[Request]:
    """Yield the request for one choice of nodes, with the checkpoint open.

    `settings` holds the "method" and whatever else a checkpoint must share with this run.
    """
    refuse_if_too_long(settings["method"], study, budget, options.force)
    identity = partial(study.identity, **settings, candidates=array_digest(budget.allowed))
    with open_checkpoint(options.checkpoint, identity, input_paths(options)) as saved:
        yield Request(study.evaluator, budget, objective, study.stream.child("method"), saved)
