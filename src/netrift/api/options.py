"""The groups of options that the public functions share."""

from typing import Annotated, Any

from netrift.communities.catalog import DETECTORS
from netrift.damage.objectives import OBJECTIVES
from netrift.io.options import ReadOptions
from netrift.methods.catalog import METHODS
from netrift.methods.effort import EFFORTS
from netrift.options import File, Option, Options
from netrift.properties.catalog import COMMUNITY_PROPERTIES, RANKINGS

# Options that functions take with different defaults, or that some can repeat.
K = Option("N|N%", "How many nodes are lost: a count, or a share such as 5%.")
OBJECTIVE = Option("NAME", "The damage that counts: {choices}.", OBJECTIVES)
METHOD = Option("NAME", "How to choose: {choices}.", METHODS)
EFFORT = Option("NAME", "How long a search works: {choices}.", EFFORTS)
BY = Option("PROPERTY", "The node property to rank by: {choices}.", RANKINGS, True)
COMMUNITY_BY = Option(
    "PROPERTY", "How community-greedy picks a community: {choices}.", COMMUNITY_PROPERTIES
)
REMOVE = Option("NODE", "A node that fails.", repeatable=True)
REMOVE_FILE = Option("FILE", "Nodes that fail, a label a line.", role="input")
CHECKPOINT = Option("FILE", "Keep progress here, and resume from it.", role="output")
OUTPUT = Option(
    "FILE", "Write the result as .csv, .parquet, .json, .graphml or .gexf.", role="output"
)
TABLE_OUTPUT = OUTPUT._replace(help="Write the result as .csv, .parquet or .json.")
MEMBERS = Option("FILE", "Write who moves and who is cut off, as .csv or .parquet.", role="output")
NULLS = Option("N", "Repeat on N random networks with the same degrees, to compare.", least=1)
REPORT = Option("OUT.html", "Write a page that explains the result.", role="output")


class Running(Options, group="Running"):
    seed: Annotated[int, Option("N", "The same seed gives the same output.")] = 0
    jobs: Annotated[
        int | None,
        Option("N", "Threads to use. The default is every usable core.", least=1, role="machine"),
    ] = None


class Distributed(Running, group="Running"):
    scheduler: Annotated[Any, Option("ADDRESS", "Run on this Dask scheduler.", role="machine")] = (
        None
    )


class Detecting(Options, group="Detecting communities"):
    detector: Annotated[
        Any, Option("NAME", "{choices}. The default is louvain.", DETECTORS, or_function=True)
    ] = None
    resolution: Annotated[
        float | None, Option("NUMBER", "Higher finds smaller communities. The default is 1.")
    ] = None


class ReferenceOptions(Detecting, ReadOptions, Distributed, group="Detecting communities"):
    communities: Annotated[
        Any,
        Option(
            "FILE|NAME",
            "Your own communities: a file or a node attribute. The default resolution is then "
            "fitted to them.",
            role="input",
        ),
    ] = None


class StudyOptions(ReferenceOptions, group="Detecting communities"):
    runs: Annotated[
        int | None,
        Option("N", "Detections behind each figure. By default, as precision needs.", least=3),
    ] = None


class CrossChecking(Options, group="Detecting communities"):
    cross_check: Annotated[
        bool, Option("", "Measure again with Leiden (with Louvain if Leiden is the detector).")
    ] = True


class Restricting(Options):
    protected: Annotated[
        Any, Option("FILE", "Nodes that cannot be lost, a label a line.", role="input")
    ] = None
    candidates: Annotated[
        Any, Option("FILE", "The only nodes that can be lost, a label a line.", role="input")
    ] = None


class Ranking(Options):
    lowest: Annotated[bool, Option("", "Rank the lowest values first.")] = False
    exact: Annotated[bool, Option("", "Never sample a property, however long it takes.")] = False


class Tuning(Ranking, Restricting):
    """A method's entry in METHODS names those of these options that it takes."""

    effort: Annotated[str | None, EFFORT._replace(help=f"{EFFORT.help} Default normal.")] = None
    adaptive: Annotated[bool, Option("", "Rank again as nodes are removed.")] = False
    force: Annotated[bool, Option("", "Run an exhaustive search that is refused as long.")] = False
    checkpoint: Annotated[File | None, CHECKPOINT] = None


class Choosing(Tuning):
    objective: Annotated[str, OBJECTIVE] = "ari"
    by: Annotated[Any, BY] = None
    community_by: Annotated[str | None, COMMUNITY_BY] = None
