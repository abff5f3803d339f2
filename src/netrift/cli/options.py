"""Every option of every command, declared once. An option is the keyword of the same name."""

from collections.abc import Iterable
from typing import Annotated, Any

import typer

from netrift.damage.objectives import OBJECTIVES
from netrift.methods.catalog import METHODS


def _option(kind: Any, metavar: str, help: str, *names: str, panel: str | None = None) -> Any:
    """None means "not given", which leaves the default to the Python function."""
    option = typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)
    return Annotated[kind | None, option]


def _one_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


_READING, _DETECTION, _RUNNING = "Reading the network", "Detecting communities", "Running"

OPTIONS: dict[str, Any] = {
    "graph": Annotated[
        str,
        typer.Argument(
            metavar="GRAPH", help="A file, - for standard input, or a dataset such as karate."
        ),
    ],
    # Choosing nodes
    "k": _option(str, "N|N%", "How many nodes are lost: a count, or a share such as 5%.", "-k"),
    "objective": _option(str, "NAME", f"The damage that counts: {_one_of(OBJECTIVES)} (default)."),
    "method": _option(str, "NAME", f"How to choose: {_one_of(METHODS)}. The default is search."),
    "by": _option(str, "PROPERTY", "The node property to rank by: degree."),
    "force": _option(bool, "", "Run an exhaustive search even if it would take days.", "--force"),
    "protected": _option(str, "FILE", "Nodes that cannot be lost, a label a line."),
    "candidates": _option(str, "FILE", "The only nodes that can be lost, a label a line."),
    "remove": _option(list[str], "NODE", "A node that fails. Repeat the option for more."),
    "remove_file": _option(str, "FILE", "Nodes that fail, a label a line."),
    # Reading
    "format": _option(str, "NAME", "The file's format, if it is misjudged.", panel=_READING),
    "source": _option(str, "COLUMN", "The column of each edge's first node.", panel=_READING),
    "target": _option(str, "COLUMN", "The column of each edge's second node.", panel=_READING),
    "weight": _option(str, "COLUMN", "The column or attribute of tie strengths.", panel=_READING),
    "unweighted": _option(bool, "", "Ignore any weights.", "--unweighted", panel=_READING),
    # Detecting
    "communities": _option(
        str, "FILE", "Your own reference partition: node, community.", panel=_DETECTION
    ),
    "detector": _option(str, "NAME", "The community detector: louvain.", panel=_DETECTION),
    "resolution": _option(
        float,
        "NUMBER",
        "Higher finds smaller communities. The default is 1, or what best recovers --communities.",
        panel=_DETECTION,
    ),
    "runs": _option(
        int, "N", "Detections behind each figure. The default shrinks with size.", panel=_DETECTION
    ),
    # Running
    "seed": _option(int, "N", "The same seed gives the same output. Default 0.", panel=_RUNNING),
    "jobs": _option(int, "N", "Threads to use. The default is every core.", panel=_RUNNING),
    "json": _option(bool, "", "Print one JSON object.", "--json", panel=_RUNNING),
}

READING = ("format", "source", "target", "weight", "unweighted")
DETECTION = ("detector", "resolution", "runs")
STUDY = (*READING, "communities", *DETECTION)
CHOOSING = ("objective", "method", "by", "force", "protected", "candidates")
EVERYWHERE = ("seed", "jobs", "json")
