"""`reproduce`: the paper's tables and figures, beside our own measurements."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

from netrift.api.options import CHECKPOINT, EFFORT, Distributed, StudyOptions
from netrift.errors import NetriftError
from netrift.options import File, Option, public
from netrift.paper.published import NETWORKS
from netrift.version import __version__
lazy from netrift.api.steps.files import handing_over
lazy from netrift.api.steps.study import open_study
lazy from netrift.damage.baselines import default_runs
lazy from netrift.paper.measure import measure_network
lazy from netrift.paper.networks import locate
lazy from netrift.paper.result import ReproduceResult
lazy from netrift.paper.write import prepare_folder, write_folder
lazy from netrift.runtime.checkpoint import open_checkpoint
lazy from netrift.runtime.progress import notice


class ReproduceOptions(Distributed):
    data: Annotated[File | None, Option("DIR", "Read the networks here; download nothing.")] = None
    output: Annotated[
        File | None, Option("DIR", "Write a Markdown page, figures and tables here.", role="output")
    ] = None
    quick: Annotated[bool, Option("", "Only small networks; Algorithm 1 only on karate.")] = False
    network: Annotated[Any, Option("NAME", "Only {choices}.", NETWORKS, repeatable=True)] = None
    effort: Annotated[str, EFFORT] = "normal"
    checkpoint: Annotated[File | None, CHECKPOINT] = None


@public(ReproduceOptions)
def reproduce(options: ReproduceOptions) -> ReproduceResult:
    """Measure the paper's tables and figures again, and judge its claims.

    Networks are looked for under the folder `data`, or else downloaded; karate is built in. A
    `checkpoint` stays valid when networks are added or `quick` is dropped.

    Returns
    -------
    ReproduceResult
        Tables 1 to 7 as `tables`, a verdict on each of the `claims`, and `plot(1)` to `plot(8)`.

    Examples
    --------
    >>> result = reproduce(quick=True, output="study")  # doctest: +SKIP
    """
    data, output, checkpoint = options.data, options.output, options.checkpoint
    seed, quick, effort = options.seed, options.quick, options.effort
    wanted = _wanted(options.network or [], quick)
    if data is not None and not Path(data).is_dir():
        raise NetriftError(f"--data: {data} is not a folder")
    if output is not None:
        prepare_folder(Path(output), [checkpoint])
    sources, missing, measured = {}, {}, {}
    for name in wanted:
        try:
            sources[name] = locate(name, None if data is None else Path(data))
        except NetriftError as error:
            missing[name] = str(error)
            notice(f"{NETWORKS[name].title} is missing: {error}.")
    if not sources:
        raise NetriftError("; ".join(f"{name} is missing: {why}" for name, why in missing.items()))
    identity = {"command": "reproduce", "seed": seed}
    with open_checkpoint(checkpoint, lambda: identity, sources.values()) as saved:
        for name, source in sources.items():
            running = options.given(Distributed.declared())
            with open_study(StudyOptions(source, unweighted=True, **running)) as study:
                notice(f"Measuring {NETWORKS[name].title}.")
                runs = default_runs(study.asked_detector.cost(study.graph))
                as_published = replace(study, asked_runs=runs, one_reference=True)
                measured[name] = measure_network(name, as_published, saved, quick, effort)
    settings = {"version": __version__, "seed": seed, "quick": quick, "effort": effort}
    result = ReproduceResult(settings, measured, missing)
    if output is not None:
        with handing_over(result):
            write_folder(result, Path(output))
    return result


def _wanted(names: list[Any], quick: bool) -> list[str]:
    for name in names:
        if NETWORKS[name].large and quick:
            raise NetriftError(f"--quick leaves out the large networks, and {name} is one")
    return [
        name
        for name, each in NETWORKS.items()
        if (name in names if names else not (quick and each.large))
    ]
