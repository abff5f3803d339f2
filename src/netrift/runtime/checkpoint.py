"""Keeping finished work in a file, so that a killed run can resume."""

import json
import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from netrift.errors import NetriftError
from netrift.runtime.files import check_destination, replacing


class Checkpoint:
    """Named pieces of JSON data. Without a path, nothing is written."""

    def __init__(self, path: Path | None = None, identity: dict[str, Any] | None = None) -> None:
        self._path, self._identity = path, identity
        self._entries: dict[str, Any] = {}
        if path and path.exists():
            stored = json.loads(path.read_bytes())
            if stored["identity"] != identity:
                raise NetriftError(f"--checkpoint: {path} belongs to another run")
            self._entries = stored["entries"]

    def get(self, key: str) -> Any:
        return self._entries.get(key)

    def put(self, key: str, value: Any) -> None:
        self._entries[key] = value
        if self._path:
            with replacing(self._path) as temporary:
                temporary.write_text(
                    json.dumps({"identity": self._identity, "entries": self._entries})
                )

    def remember(self, key: str, compute: Callable[[], Any]) -> Any:
        """Return the stored value, or else compute and store it."""
        if key not in self._entries:
            self.put(key, json.loads(json.dumps(compute())))
        return self._entries[key]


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
