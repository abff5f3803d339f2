"""`detect`: the reference partition."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any, Unpack

from netrift.communities.detector import make_detector
from netrift.communities.partition import Partition
from netrift.communities.reference import detect_reference, reference_runs
from netrift.errors import whole_number
from netrift.graph.graph import Graph, counted
from netrift.io.load import ReadOptions, load
from netrift.runtime.runner import open_runner
from netrift.runtime.seeds import Stream
from netrift.studies.call import record_call
from netrift.studies.display import Displayed
from netrift.studies.files import Destination, check_files, keeping
from netrift.studies.output import write_result
from netrift.version import __version__


@dataclass(frozen=True, eq=False, repr=False)
class DetectResult(Displayed):
    graph: Graph
    settings: dict[str, Any]
    partition: Partition

    @property
    def modularity(self) -> float:
        return self.partition.modularity

    @cached_property
    def membership(self) -> dict[Any, int]:
        """Each node's community, numbered from 0."""
        return dict(zip(self.graph.labels.take(), self.partition.labels.tolist(), strict=True))

    @cached_property
    def communities(self) -> list[set[Any]]:
        """The members of each community."""
        take, partition = self.graph.labels.take, self.partition
        return [set(take(partition.members(number))) for number in range(partition.count)]

    def to_dict(self) -> dict[str, Any]:
        """Return what `--json` prints. Labels are text."""
        labels = self.partition.labels.tolist()
        return {
            "graph": self.graph.to_dict(),
            "settings": self.settings | {"graph_hash": self.graph.digest},
            "reference": {
                "communities": self.partition.count,
                "modularity": round(self.modularity, 12),
            },
            "membership": dict(zip(self.graph.labels.texts(), labels, strict=True)),
        }

    def __repr__(self) -> str:
        found = counted(self.partition.count, "community")
        return f"<DetectResult: {found}, modularity {self.modularity:.4f}>"


def detect(
    graph: Any,
    *,
    seed: int = 0,
    jobs: int | None = None,
    runs: int | None = None,
    detector: Any = None,
    resolution: float | None = None,
    output: Destination = None,
    **options: Unpack[ReadOptions],
) -> DetectResult:
    """Find communities: the highest-modularity partition of `runs` detections.

    With the default `runs`, this is the reference that `attack` and `score` use for the same seed.

    >>> round(detect("karate").modularity, 4)
    0.4198
    """
    call = record_call(detect, locals())
    seed = whole_number("--seed", seed)
    chosen = make_detector(detector, resolution)
    check_files(call)
    with open_runner(jobs, threads=chosen.compiled) as runner:
        loaded = load(graph, **options)
        runs = reference_runs(loaded, chosen) if runs is None else whole_number("--runs", runs, 1)
        partition = detect_reference(loaded, chosen, Stream((seed,)), runner, runs)
    settings = {
        "version": __version__,
        "seed": seed,
        "runs": runs,
        "detector": chosen.name,
        "resolution": chosen.resolution,
    }
    result = DetectResult(loaded, settings, partition)
    if output is not None:
        with keeping(result):
            _write(result, output)
    return result


def _write(result: DetectResult, output: Any) -> None:
    graph, columns = result.graph, {"community": result.partition.labels.tolist()}
    names = {"name": graph.names} if graph.names else {}
    table = {"node": graph.labels.texts(), **columns, **names}
    write_result(result, output, lambda: table, lambda: columns)
