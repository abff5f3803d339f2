"""Well-known networks by name: found in the cache, or else downloaded to it."""

from pathlib import Path
from typing import NamedTuple

from netrift.errors import NetriftError, choose
from netrift.runtime.cache import cache_folder

_SNAP = "https://snap.stanford.edu/data/"
_NEWMAN = "http://www-personal.umich.edu/~mejn/netdata/"


class Dataset(NamedTuple):
    url: str
    sha256: str | None = None
    other_names: tuple[str, ...] = ()  # What its file is called once unpacked or renamed.

    @property
    def file_name(self) -> str:
        return self.url.rpartition("/")[2]


DATASETS = {
    "football": Dataset(_NEWMAN + "football.zip", None, ("football.gml",)),
    "dolphins": Dataset(_NEWMAN + "dolphins.zip", None, ("dolphins.gml",)),
    "power": Dataset(_NEWMAN + "power.zip", None, ("power.gml",)),
    "amazon": Dataset(
        _SNAP + "bigdata/communities/com-amazon.ungraph.txt.gz",
        "bb4b9fcf549c9174049e885e9a0a4057c9724846e7297c4a1ea299b8e92eec34",
        ("com-amazon.txt",),
    ),
    "livejournal": Dataset(
        _SNAP + "bigdata/communities/com-lj.ungraph.txt.gz",
        "e0e8996341b963ecbe0a572c71446c03fd6e93a6c521578eaae7566c68ff608e",
        ("com-lj.txt", "com-livejournal.txt"),
    ),
    "dblp": Dataset(
        _SNAP + "bigdata/communities/com-dblp.ungraph.txt.gz",
        "9eb0bd30312ddd04e2624f7c36c0983a2e99b116f0385be5a7fce6d6170f4cb3",
        ("com-dblp.txt",),
    ),
    "youtube": Dataset(
        _SNAP + "bigdata/communities/com-youtube.ungraph.txt.gz",
        "dff1b97ba7d2fa9c59884b67dcd2275e717ff9501f86ed82ce6582ed4971f3e0",
        ("com-youtube.txt",),
    ),
    "roadnet-ca": Dataset(
        _SNAP + "roadNet-CA.txt.gz",
        "383f7b14424530a9e25c392969a9c19dace32ebcfd141f0967a1433498c2acdd",
    ),
    "facebook": Dataset(
        _SNAP + "facebook_combined.txt.gz",
        "125e84db872eeba443d270c70315c256b0af43a502fcfe51f50621166ad035d7",
    ),
    "email-eu-core": Dataset(
        _SNAP + "email-Eu-core.txt.gz",
        "4b47acdb80197b085fe63c819c357ae488131ee904ed93d1b219a68b0f9e245f",
    ),
    "ca-grqc": Dataset(
        _SNAP + "ca-GrQc.txt.gz",
        "a254442cdf5d684712578b630c2e0d7543518ab154ef2341cabb607572ce7230",
    ),
    "email-enron": Dataset(
        _SNAP + "email-Enron.txt.gz",
        "55cfead79b1f0161786179a48796c2a119bd7026a246238b257b6be9d8b69b68",
    ),
}


def download_folder() -> Path:
    return cache_folder() / "datasets"


def fetch_dataset(name: str) -> Path:
    """Return a dataset's file in the cache, downloading it if it is not there."""
    dataset, folder = choose("dataset", name, DATASETS), download_folder()
    usual = {_bare(each) for each in (dataset.file_name, *dataset.other_names)}
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise NetriftError(
            f"cannot keep {name} in {folder} ({error.strerror}): set NETRIFT_CACHE_DIR to a folder "
            f"that can be written, or get {dataset.url} and give that file"
        ) from error
    found = [path for path in folder.rglob("*") if _bare(path.name) in usual and path.is_file()]
    return (
        min(found, key=lambda path: (len(path.parts), path)) if found else _download(name, dataset)
    )


def _bare(file_name: str) -> str:
    return file_name.casefold().removesuffix(".gz")


def _download(name: str, dataset: Dataset) -> Path:
    import pooch

    folder = download_folder()
    remedy = f"get {dataset.url} and put it in {folder}"
    try:
        downloader = pooch.HTTPDownloader(timeout=30)
        path = pooch.retrieve(
            dataset.url, dataset.sha256, dataset.file_name, folder, downloader=downloader
        )
    except OSError as error:
        cause = type(error).__name__
        raise NetriftError(f"could not download {name} ({cause}): {remedy}") from error
    except ValueError as error:
        raise NetriftError(f"the download of {name} fails its checksum: {remedy}") from error
    return Path(path)
