"""Printing the result of `validate`."""

from collections.abc import Iterator
from functools import partial

from rich.console import RenderableType

from netrift.cli.terminal import line, table
from netrift.graph.budget import describe_loss
from netrift.results.validate import ValidateData
from netrift.results.verdict import interval_text
from netrift.tasks.catalog import ARMS, TASKS

_MOST_NODES = 10


def validation(result: ValidateData) -> Iterator[RenderableType]:
    settings, graph, removed = result.settings, result.graph, result.removed
    yield from (line(warning, "bold yellow") for warning in result.warnings)
    yield line(graph.describe())
    rest = len(removed) - _MOST_NODES
    yield line(
        f"Removed {describe_loss(len(removed))} ({settings['method']}): "
        + ", ".join(graph.captions(removed[:_MOST_NODES]))
        + (f" and {rest:,} more" if rest > 0 else "")
    )
    names = TASKS[settings["task"]].options
    options = (f"{name.replace('_', '-')} {settings[name]}" for name in names)
    yield line(f"Task: {result.task.title} ({', '.join(options)}), seed {settings['seed']}")
    yield line()
    arms = {title: getattr(result, arm) for arm, title in ARMS.items()}
    text = partial(interval_text, "{:.4f}".format)
    yield table(
        [f"{settings['runs']:,} runs", *result.task.measures],
        ([title, *map(text, filter(None, (arm, arm.auc)))] for title, arm in arms.items()),
        " " + "r" * len(result.task.measures),
    )
    yield line()
    yield line(f"Fall in {result.task.measures[0]}, run by run: {text(result.excess)}")
    yield from map(line, result.notes)
    yield line(result.explanation)
    yield line(result.verdict, "bold")
