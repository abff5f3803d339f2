"""Keeping finished work in a file, so that a killed run can resume.

The file is JSON Lines: a header, then a `[key, value]` line for each put, of which a key's last
counts. A line is a record only once its newline is there, so a kill loses that one put at most.
The file is created, and cleared of outdated lines, by atomic replacement.
"""

import fnmatch
import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Lock
from typing import Any

from netrift.errors import NetriftError
from netrift.runtime.files import check_destination, replacing

FORMAT, VERSION = "netrift checkpoint", 1
_LONGEST_HEADER = 2**20  # A large file of another kind is not read whole.
_SPARE_BYTES = 2**20  # The file is rewritten once it has doubled and grown by this much more.
_APPEND = os.O_WRONLY | os.O_APPEND | getattr(os, "O_BINARY", 0)

_writing = Lock()


class Checkpoint:
    """Named pieces of JSON data. Without a path, nothing is written."""

    def __init__(self, path: Path | None = None, identity: dict[str, Any] | None = None) -> None:
        self._path, self.identity = path, identity or {}
        self._header = _line({"format": FORMAT, "version": VERSION, "identity": self.identity})
        self._lines = _read(path, json.loads(self._header)["identity"]) if path else {}
        self._room = 0  # Bytes to append before the next rewrite. The first put drops a torn line.

    def get(self, key: str) -> Any:
        """Return the stored value, as JSON gives it back, or None."""
        return json.loads(self._lines[key])[1] if key in self._lines else None

    def keys_like(self, pattern: str) -> list[str]:
        """Return the stored keys that match a pattern, in which * stands for any text."""
        return fnmatch.filter(self._lines, pattern)

    def put(self, key: str, value: Any) -> None:
        line = _line([key, value])
        with _writing:
            self._lines[key] = line
            if self._path:
                self._write(self._path, line)

    def remember(self, key: str, compute: Callable[[], Any]) -> Any:
        """Return the stored value, or else compute and store it."""
        if key not in self._lines:
            self.put(key, compute())
        return self.get(key)

    def _write(self, path: Path, line: bytes) -> None:
        # No room is left if this write fails, so that nothing is appended to half a line.
        room, self._room = self._room - len(line), 0
        if room < 0 or not _append(path, line):
            whole = b"".join([self._header, *self._lines.values()])
            with replacing(path) as temporary:
                temporary.write_bytes(whole)
            room = len(whole) + _SPARE_BYTES
        self._room = room


def _line(value: Any) -> bytes:
    return json.dumps(value, separators=(",", ":")).encode() + b"\n"


def _append(path: Path, line: bytes) -> bool:
    """Tell whether the whole line went onto the end of an existing file."""
    try:
        with os.fdopen(os.open(path, _APPEND), "ab", buffering=0) as file:
            return file.write(line) == len(line)
    except OSError:
        return False


def _read(path: Path, identity: dict[str, Any]) -> dict[str, bytes]:
    if not path.exists() or not path.stat().st_size:
        return {}
    with path.open("rb") as file:
        _check_header(path, _parse(file.readline(_LONGEST_HEADER)), identity)
        lines = {}
        for number, line in enumerate(file, start=2):
            if not line.endswith(b"\n"):
                break
            match _parse(line):
                case [str(key), _]:
                    lines[key] = line
                case _:
                    raise NetriftError(f"--checkpoint: {path} is damaged at line {number}")
    return lines


def _parse(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError, RecursionError:
        return None


def _check_header(path: Path, header: Any, identity: dict[str, Any]) -> None:
    foreign = f"--checkpoint: {path} exists and is not a netrift checkpoint: choose another name"
    if not isinstance(header, dict) or header.get("format") != FORMAT:
        raise NetriftError(foreign)
    if header.get("version") != VERSION:
        raise NetriftError(
            f"--checkpoint: {path} has format version {header.get('version')}, and this netrift "
            f"reads version {VERSION}"
        )
    if not isinstance(stored := header.get("identity"), dict):
        raise NetriftError(foreign)
    differences = [
        f"{name} {json.dumps(stored.get(name))} there, {json.dumps(identity.get(name))} here"
        for name in identity | stored
        if stored.get(name) != identity.get(name)
    ]
    if differences:
        raise NetriftError(
            f"--checkpoint: {path} belongs to another run ({'; '.join(differences)}): "
            "repeat that run's options, or choose another name"
        )


@contextmanager
def open_checkpoint(
    path: str | os.PathLike[str] | None,
    identity: Callable[[], dict[str, Any]],
    others: Iterable[object] = (),
) -> Iterator[Checkpoint]:
    """Open the checkpoint of the run that `identity` describes: its graph and its options."""
    if path is None:
        yield Checkpoint()
    else:
        yield Checkpoint(check_destination(path, "--checkpoint", others), identity())
