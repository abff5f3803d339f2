"""`detect`: the reference partition."""

from typing import Annotated

from netrift.api.options import OUTPUT, Detecting, Running
from netrift.io.options import ReadOptions
from netrift.options import File, Option, public
from netrift.version import __version__
lazy from netrift.api.results import DetectResult
lazy from netrift.api.steps.files import check_files, handing_over
lazy from netrift.api.steps.output import write_result
lazy from netrift.communities.detector import make_detector
lazy from netrift.communities.reference import detect_reference, reference_runs
lazy from netrift.io.load import read_graph
lazy from netrift.runtime.backend import open_runner
lazy from netrift.runtime.seeds import Stream


class DetectOptions(Detecting, ReadOptions, Running):
    runs: Annotated[
        int | None,
        Option("N", "Keep the best of N detections. The default shrinks with size.", least=1),
    ] = None
    output: Annotated[File | None, OUTPUT] = None


@public(DetectOptions)
def detect(options: DetectOptions) -> DetectResult:
    """Find the reference communities.

    They are the highest-modularity partition of `runs` detections. With the default `runs`, this
    is the reference that `attack` and `score` use for the same seed.

    Returns
    -------
    DetectResult
        Each node's `membership`, the `communities` as sets, and their `modularity`.

    Examples
    --------
    >>> round(detect("karate").modularity, 4)
    0.4198
    """
    detector = make_detector(options.detector, options.resolution)
    check_files(options)
    with open_runner(options.jobs, threads=detector.compiled) as runner:
        graph = read_graph(options)
        runs = options.runs or reference_runs(graph, detector)
        partition = detect_reference(graph, detector, Stream((options.seed,)), runner, runs)
    settings = {
        "version": __version__,
        "seed": options.seed,
        "runs": runs,
        "detector": detector.name,
        "resolution": detector.resolution,
    }
    result = DetectResult(graph, settings, partition)
    if options.output is not None:
        with handing_over(result):
            columns = {"community": partition.labels.tolist()}
            names = {"name": graph.names} if graph.names else {}
            table = {"node": graph.labels.texts(), **columns, **names}
            write_result(result, options.output, lambda: table, lambda: columns)
    return result
