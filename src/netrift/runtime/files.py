"""Where files may go, and writing them whole or not at all."""

import os
import shutil
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import platformdirs

from netrift.errors import NetriftError


def cache_folder() -> Path:
    return Path(os.environ.get("NETRIFT_CACHE_DIR") or platformdirs.user_cache_dir("netrift"))


def check_destination(
    destination: str | os.PathLike[str], option: str, others: Iterable[object] = ()
) -> Path:
    """Refuse, before any long work, a path that cannot be written or that is one of `others`.

    `others` are the call's inputs and other outputs; those that are not paths are passed over.
    """
    path = Path(destination)
    for other in others:
        if isinstance(other, str | os.PathLike) and _same_file(path, Path(other)):
            raise NetriftError(f"{option} would overwrite {other}: choose another name")
    if path.exists() and not path.is_file():
        raise NetriftError(f"{option}: {path} is not a regular file")
    folder = path.resolve().parent
    if not folder.is_dir():
        raise NetriftError(f"{option}: the folder {path.parent} does not exist")
    if not os.access(folder, os.W_OK) or (path.exists() and not os.access(path, os.W_OK)):
        raise NetriftError(f"{option}: no permission to write {path}")
    return path


def _same_file(one: Path, other: Path) -> bool:
    if one.exists() and other.exists():
        return one.samefile(other)
    return one.resolve() == other.resolve()


@contextmanager
def replacing(destination: str | os.PathLike[str]) -> Iterator[Path]:
    """Yield a temporary path, with the same suffix, that becomes `destination` on success."""
    path = Path(destination).resolve()
    temporary = path.with_name(f".netrift-{uuid.uuid4().hex[:12]}{path.suffix}")
    try:
        yield temporary
        with temporary.open("rb+") as written:
            os.fsync(written.fileno())
        if path.exists():
            shutil.copymode(path, temporary)
        temporary.replace(path)
    except OSError as error:
        raise NetriftError(f"could not write {destination}: {error.strerror or error}") from error
    finally:
        temporary.unlink(missing_ok=True)
