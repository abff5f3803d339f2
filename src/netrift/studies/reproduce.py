"""`reproduce`: the paper's tables and figures, beside our own measurements."""

from os import PathLike
from pathlib import Path
from typing import Any

from netrift.errors import NetriftError, choose, whole_number
from netrift.methods.effort import EFFORTS
from netrift.runtime.checkpoint import open_checkpoint
from netrift.runtime.progress import notice
from netrift.studies.contenders import as_list
from netrift.studies.files import Destination, keeping
from netrift.studies.paper.measure import measure_network
from netrift.studies.paper.networks import locate
from netrift.studies.paper.published import NETWORKS
from netrift.studies.paper.result import ReproduceResult
from netrift.studies.paper.write import prepare_folder, write_folder
from netrift.studies.study import open_study
from netrift.version import __version__


def reproduce(
    *,
    data: str | PathLike[str] | None = None,
    output: Destination = None,
    quick: bool = False,
    network: Any = None,
    effort: str = "normal",
    seed: int = 0,
    jobs: int | None = None,
    scheduler: Any = None,
    checkpoint: Destination = None,
) -> ReproduceResult:
    """Measure the paper's Tables 1 to 7 and Figures 1 to 8 again, and judge its claims.

    Networks are looked for under the folder `data`, or else downloaded; karate is built in.
    `network` picks some of them, and `quick` the small ones, with Algorithm 1 on karate alone.
    A `checkpoint` stays valid when networks are added or `quick` is dropped. The folder `output`
    gets a Markdown page, its figures and every table as CSV.
    """
    seed = whole_number("--seed", seed)
    choose("--effort", effort, EFFORTS)
    wanted = _wanted(as_list(network), quick)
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
            with open_study(
                source, seed=seed, jobs=jobs, scheduler=scheduler, unweighted=True
            ) as study:
                notice(f"Measuring {NETWORKS[name].title}.")
                measured[name] = measure_network(name, study, saved, quick, effort)
    settings = {"version": __version__, "seed": seed, "quick": quick, "effort": effort}
    result = ReproduceResult(settings, measured, missing)
    if output is not None:
        with keeping(result):
            write_folder(result, Path(output))
    return result


def _wanted(names: list[Any], quick: bool) -> list[str]:
    for name in names:
        if choose("--network", name, NETWORKS).large and quick:
            raise NetriftError(f"--quick leaves out the large networks, and {name} is one")
    return [
        name
        for name, each in NETWORKS.items()
        if (name in names if names else not (quick and each.large))
    ]
