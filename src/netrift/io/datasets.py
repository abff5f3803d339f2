"""Well-known networks by name: found in the cache, or else downloaded to it."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from pathlib import Path
from typing import NamedTuple

lazy import pooch

from netrift.errors import NetriftError, choose
from netrift.runtime.files import cache_folder, replacing
from netrift.runtime.progress import notice
lazy from netrift.graph.graph import Graph

type Reader = Callable[[Path], Graph]

_SNAP = "https://snap.stanford.edu/data/"
_NEWMAN = "https://public.websites.umich.edu/~mejn/netdata/"
_PATIENCE_SECONDS = 30  # For a server that has gone silent.


class Dataset(NamedTuple):
    url: str
    counts: tuple[int, int]  # Nodes and edges, once it is undirected and simple.
    sha256: str | None = None
    other_names: tuple[str, ...] = ()  # What its file is called once unpacked or renamed.

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


DATASETS = {
    "football": Dataset(_NEWMAN + "football.zip", (115, 613), None, ("football.gml",)),
    "dolphins": Dataset(_NEWMAN + "dolphins.zip", (62, 159), None, ("dolphins.gml",)),
    "power": Dataset(_NEWMAN + "power.zip", (4_941, 6_594), None, ("power.gml",)),
    "amazon": Dataset(
        _SNAP + "bigdata/communities/com-amazon.ungraph.txt.gz",
        (334_863, 925_872),
        "bb4b9fcf549c9174049e885e9a0a4057c9724846e7297c4a1ea299b8e92eec34",
        ("com-amazon.txt",),
    ),
    "livejournal": Dataset(
        _SNAP + "bigdata/communities/com-lj.ungraph.txt.gz",
        (3_997_962, 34_681_189),
        "e0e8996341b963ecbe0a572c71446c03fd6e93a6c521578eaae7566c68ff608e",
        ("com-lj.txt", "com-livejournal.txt"),
    ),
    "dblp": Dataset(
        _SNAP + "bigdata/communities/com-dblp.ungraph.txt.gz",
        (317_080, 1_049_866),
        "9eb0bd30312ddd04e2624f7c36c0983a2e99b116f0385be5a7fce6d6170f4cb3",
        ("com-dblp.txt",),
    ),
    "youtube": Dataset(
        _SNAP + "bigdata/communities/com-youtube.ungraph.txt.gz",
        (1_134_890, 2_987_624),
        "dff1b97ba7d2fa9c59884b67dcd2275e717ff9501f86ed82ce6582ed4971f3e0",
        ("com-youtube.txt",),
    ),
    "roadnet-ca": Dataset(
        _SNAP + "roadNet-CA.txt.gz",
        (1_965_206, 2_766_607),
        "383f7b14424530a9e25c392969a9c19dace32ebcfd141f0967a1433498c2acdd",
    ),
    "facebook": Dataset(
        _SNAP + "facebook_combined.txt.gz",
        (4_039, 88_234),
        "125e84db872eeba443d270c70315c256b0af43a502fcfe51f50621166ad035d7",
    ),
    "email-eu-core": Dataset(
        _SNAP + "email-Eu-core.txt.gz",
        (1_005, 16_064),
        "4b47acdb80197b085fe63c819c357ae488131ee904ed93d1b219a68b0f9e245f",
    ),
    "ca-grqc": Dataset(
        _SNAP + "ca-GrQc.txt.gz",
        (5_242, 14_484),
        "a254442cdf5d684712578b630c2e0d7543518ab154ef2341cabb607572ce7230",
    ),
    "email-enron": Dataset(
        _SNAP + "email-Enron.txt.gz",
        (36_692, 183_831),
        "55cfead79b1f0161786179a48796c2a119bd7026a246238b257b6be9d8b69b68",
    ),
}


def download_folder() -> Path:
    return cache_folder() / "datasets"


def fetch_dataset(name: str, read: Reader) -> Path:
    """Return a dataset's file in the cache, downloading it if no file there holds that network.

    `read` loads a file, so that its nodes and edges can be counted.
    """
    dataset, folder = choose("dataset", name, DATASETS), download_folder()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetriftError(
            f"cannot keep {name} in {folder} ({error.strerror}): set NETRIFT_CACHE_DIR to a folder "
            f"that can be written, or get {dataset.url} and give that file"
        ) from error
    found = _cached_files(dataset)
    # Checking a large network takes as long as loading it, so the file that passed is noted.
    note = folder / f".{name}.checked"
    with suppress(OSError, UnicodeError):
        checked = note.read_text("utf-8")
        if path := next((path for path in found if _stamp(path) == checked), None):
            return path
    path = _first_sound_file(name, found, read)
    with suppress(OSError):
        note.write_text(_stamp(path), "utf-8")
    return path


def _cached_files(dataset: Dataset) -> list[Path]:
    usual = {_bare(each) for each in (dataset.file_name, *dataset.other_names)}
    everything = download_folder().rglob("*")
    found = [path for path in everything if _bare(path.name) in usual and path.is_file()]
    return sorted(found, key=lambda path: (len(path.parts), path))


def _bare(file_name: str) -> str:
    return file_name.casefold().removesuffix(".gz")


def _stamp(path: Path) -> str:
    status = path.stat()
    return ascii((str(path), status.st_size, status.st_mtime_ns))


def _first_sound_file(name: str, found: list[Path], read: Reader) -> Path:
    """Return the first of these files that holds the dataset, or else a download that does."""
    dataset, faults = DATASETS[name], []
    for path in found:
        if (fault := _fault(dataset, path, read)) is None:
            break
        faults.append(f"{path} is not {name}: it {fault}")
    else:
        try:
            path = _download(name, dataset, read)
        except NetriftError as error:
            raise NetriftError("; ".join([*faults, str(error)])) from error
    for fault in faults:
        notice(f"{fault}. It was not used.")
    return path


def _fault(dataset: Dataset, path: Path, read: Reader) -> str | None:
    """Return what shows that a file is not the dataset, or None if it is."""
    if _has_checksum(dataset, path):
        return None
    try:
        graph = read(path)
    except NetriftError:
        return "cannot be read as a network, and may be a web page"
    if (graph.node_count, graph.edge_count) == dataset.counts:
        return None
    nodes, edges = dataset.counts
    found = f"{graph.node_count:,} nodes and {graph.edge_count:,} edges"
    return f"has {found}, not {nodes:,} and {edges:,}"


def _has_checksum(dataset: Dataset, path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == dataset.sha256
    return False


def _download(name: str, dataset: Dataset, read: Reader) -> Path:
    """A download gets its name only once it is checked: servers send error pages as successes."""
    path = download_folder() / dataset.file_name
    remedy = f"get {dataset.url} and put it in {path.parent}"
    notice(f"Downloading {name} from {dataset.url}.")
    with replacing(path) as temporary:
        with temporary.open("wb") as file:
            try:
                pooch.HTTPDownloader(timeout=_PATIENCE_SECONDS)(dataset.url, file, None)
            except OSError as error:
                cause = type(error).__name__
                raise NetriftError(f"could not download {name} ({cause}): {remedy}") from error
        if dataset.sha256 is None:
            fault = _fault(dataset, temporary, read)
        else:
            fault = None if _has_checksum(dataset, temporary) else "fails its checksum"
        if fault:
            raise NetriftError(f"the download of {name} {fault}: {remedy}")
        if path.exists():
            _set_aside(path)
    return path


def _set_aside(path: Path) -> None:
    """Make way for a download. The file may be the user's own, so it is never deleted."""
    names = (path.with_name(f"{path.name}.old{number}") for number in count(1))
    free = next(each for each in names if not each.exists())
    path.rename(free)
    notice(f"Moved {path} to {free.name}.")
