"""The options that commands share. An option is the Python keyword of the same name."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, NamedTuple

import typer

from netrift.communities.catalog import DETECTORS
from netrift.damage.objectives import OBJECTIVES
from netrift.io.catalog import FORMATS
from netrift.methods.catalog import METHODS
from netrift.methods.effort import EFFORTS
from netrift.properties.catalog import COMMUNITY_PROPERTIES, NODE_PROPERTIES
from netrift.version import __version__


def option(kind: Any, metavar: str, help: str, *names: str, panel: str | None = None) -> Any:
    """None means "not given", which leaves the default to the Python function."""
    declared = typer.Option(*names, metavar=metavar, help=help, rich_help_panel=panel)
    return Annotated[kind | None, declared]


def _printing(text: Callable[[typer.Context], str], help: str, *names: str) -> Any:
    """Return a flag that prints a text and ends the command, whatever else is missing."""

    def callback(context: typer.Context, asked: bool) -> None:
        if asked:
            print(text(context))
            raise typer.Exit

    declared = typer.Option(*names, metavar="", help=help, callback=callback, is_eager=True)
    return Annotated[bool | None, declared]


def one_of(names: Iterable[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} or {last}" if others else last


_READING, DETECTION_PANEL, _RUNNING = "Reading the network", "Detecting communities", "Running"

OPTIONS: dict[str, Any] = {
    "graph": Annotated[
        str,
        typer.Argument(
            metavar="GRAPH", help="A file, - for standard input, or a dataset such as karate."
        ),
    ],
    # Choosing nodes
    "k": option(str, "N|N%", "How many nodes are lost: a count, or a share such as 5%.", "-k"),
    "objective": option(str, "NAME", f"The damage that counts: {one_of(OBJECTIVES)} (default)."),
    "method": option(str, "NAME", f"How to choose: {one_of(METHODS)}. The default is search."),
    "by": option(str, "PROPERTY", f"The node property to rank by: {one_of(NODE_PROPERTIES)}."),
    "community_by": option(
        str, "PROPERTY", f"How community-greedy picks a community: {one_of(COMMUNITY_PROPERTIES)}."
    ),
    "lowest": option(bool, "", "Rank the lowest values first.", "--lowest"),
    "adaptive": option(bool, "", "Rank again as nodes are removed.", "--adaptive"),
    "exact": option(bool, "", "Never sample a property, however long it takes.", "--exact"),
    "effort": option(str, "NAME", f"How long search works: {one_of(EFFORTS)}. Default normal."),
    "community": option(str, "C", "Break up this one community: your label, or its number."),
    "force": option(bool, "", "Run an exhaustive search that is refused as too long.", "--force"),
    "protected": option(str, "FILE", "Nodes that cannot be lost, a label a line."),
    "candidates": option(str, "FILE", "The only nodes that can be lost, a label a line."),
    "remove": option(list[str], "NODE", "A node that fails. Repeat the option for more."),
    "remove_file": option(str, "FILE", "Nodes that fail, a label a line."),
    # Reading
    "format": option(str, "NAME", f"If it is misjudged: {one_of(FORMATS)}.", panel=_READING),
    "source": option(str, "COLUMN", "The column of each edge's first node.", panel=_READING),
    "target": option(str, "COLUMN", "The column of each edge's second node.", panel=_READING),
    "weight": option(str, "COLUMN", "The column or attribute of tie strengths.", panel=_READING),
    "encoding": option(str, "NAME", "The file's encoding, if it is not Unicode.", panel=_READING),
    "unweighted": option(bool, "", "Ignore any weights.", "--unweighted", panel=_READING),
    "delimiter": option(str, "C", "What separates fields: a mark, tab or space.", panel=_READING),
    "header": option(
        bool, "", "Whether the first row names the columns.", "--header/--no-header", panel=_READING
    ),
    "nodes": option(str, "FILE", "A table of node ids and attributes.", panel=_READING),
    "add_edges": option(list[str], "FILE", "More edges. Repeat it for more files.", panel=_READING),
    "negative": option(str, "drop|abs", "What to do with negative weights.", panel=_READING),
    "min_weight": option(float, "W", "Keep the edges of at least this weight.", panel=_READING),
    "density": option(
        str, "N%", "Keep the strongest edges: this share of all pairs.", panel=_READING
    ),
    # Detecting
    "communities": option(
        str, "FILE|NAME", "Your own communities: a file or a node attribute.", panel=DETECTION_PANEL
    ),
    "detector": option(
        str, "NAME", f"{one_of(DETECTORS)}. The default is louvain.", panel=DETECTION_PANEL
    ),
    "resolution": option(
        float,
        "NUMBER",
        "Higher finds smaller communities. The default is 1, or what best recovers --communities.",
        panel=DETECTION_PANEL,
    ),
    "runs": option(
        int,
        "N",
        "Detections behind each figure. The default shrinks with size.",
        panel=DETECTION_PANEL,
    ),
    # Writing
    "output": option(str, "FILE", "Write the result as .csv, .parquet, .json, .graphml or .gexf."),
    "report": option(str, "OUT.html", "Write a page that shows how the communities break."),
    # Running
    "scheduler": option(str, "ADDRESS", "Run on this Dask scheduler.", panel=_RUNNING),
    "checkpoint": option(str, "FILE", "Keep progress here, and resume from it.", panel=_RUNNING),
    "seed": option(int, "N", "The same seed gives the same output. Default 0.", panel=_RUNNING),
    "jobs": option(int, "N", "Threads to use. The default is every usable core.", panel=_RUNNING),
    "json": option(bool, "", "Print one JSON object.", "--json", panel=_RUNNING),
    # Asking
    "version": _printing(lambda _: f"netrift {__version__}", "Print the version.", "--version"),
    # In place of Typer's own, whose help shows it as taking a value.
    "help": _printing(lambda context: context.get_help(), "Show this message.", "--help", "-h"),
}

READING = (
    *("format", "source", "target", "weight", "unweighted", "encoding", "delimiter", "header"),
    *("nodes", "add_edges", "negative", "min_weight", "density"),
)
DETECTION = ("detector", "resolution", "runs")
STUDY = (*READING, "communities", *DETECTION)
CHOOSING = (
    "objective",
    "method",
    "effort",
    "by",
    "community_by",
    "lowest",
    "adaptive",
    "exact",
    "force",
    "protected",
    "candidates",
)
_EVERYWHERE = ("seed", "jobs", "json", "help")


class Command(NamedTuple):
    """A command calls the public function of the same name and prints its result."""

    help: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    printer: str  # "module:name" of the function that turns the result into things to print.
    own_options: Mapping[str, Any] = {}  # Declared like OPTIONS, and looked up first.

    @property
    def options(self) -> dict[str, Any]:
        """The declaration of each option that the command takes."""
        declared = {**OPTIONS, **self.own_options}
        return {name: declared[name] for name in (*self.required, *self.optional, *_EVERYWHERE)}
