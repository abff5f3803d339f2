"""Compiled kernels on disk, in place of Numba's own cache.

Numba notices only edits to a kernel's own file, so it would keep running the old body of a step
that changed elsewhere. It also numbers its files in a shared index, where two processes can take
the same number. Here each file is named by a digest of everything that shapes its content, so
versions and processes can share a folder. A file that is missing, damaged or cannot be written
costs compile time and nothing else.

Numba's private names in use are `Dispatcher._cache`, `CompileResult._reduce` and `_rebuild`.
"""

import ast
import hashlib
import os
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from importlib.util import resolve_name
from pathlib import Path
from typing import Any

import numba
from numba.core import caching, compiler, serialize
from numba.core.runtime import rtsys

from netrift.errors import NetriftError
from netrift.runtime.files import cache_folder, replacing

_SOURCE_ROOT = Path(__file__).parents[2]
_KEPT_SECONDS = 30 * 24 * 3600  # Since a file's last use.
_DIGITS = 16


class KernelCache(caching.NullCache):
    """What a Numba dispatcher asks before it compiles a signature, and tells afterwards."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._name = f"{function.__module__}.{function.__name__}"
        # Read at import, since the files may be edited or upgraded before the first call.
        self._sources = _source_digests(Path(function.__code__.co_filename))

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        # Numba's cache refreshes the context instead, which imports the whole compiler.
        rtsys.initialize(target_context)
        with suppress(Exception):  # A damaged file can make unpickling raise anything.
            stored = _load(self._file(sig, target_context))
            return compiler.CompileResult._rebuild(target_context, *stored)
        return None

    def save_overload(self, sig: Any, compiled: Any) -> None:
        if not compiled.library.has_dynamic_globals:  # Addresses hold in this process only.
            _save(self._file(sig, compiled.target_context), compiled._reduce())
            _remove_unused_files()

    def _file(self, signature: Any, context: Any) -> Path:
        compiler_settings = (sys.version, numba.__version__, bool(numba.config.BOUNDSCHECK))
        processor = context.codegen().magic_tuple()
        return _file_for(self._name, self._sources, signature, compiler_settings, processor)


@cache
def _source_digests(path: Path) -> list[str]:
    """Digest a module and every netrift module that it imports, directly or not."""
    paths = [path]
    for each in paths:
        paths += [imported for imported in _read_module(each)[1] if imported not in paths]
    return [_read_module(each)[0] for each in paths]


@cache
def _read_module(path: Path) -> tuple[str, list[Path]]:
    """Return a module's digest and the netrift files that it imports."""
    source = path.read_bytes()
    digest = hashlib.sha256(source).hexdigest()
    package = ".".join(path.parent.parts[len(_SOURCE_ROOT.parts) :])
    # Parsing every module would slow every command, so the names are cached too.
    file = _file_for("imports", package, digest)
    try:
        names = _load(file)
    except Exception:
        _save(file, names := sorted(set(_imported_names(source, package))))
    stems = (name.replace(".", "/") for name in names if name.partition(".")[0] == "netrift")
    files = (f"{_SOURCE_ROOT}/{stem}{end}" for stem in stems for end in (".py", "/__init__.py"))
    return digest, list(map(Path, filter(os.path.isfile, files)))


def _imported_names(source: bytes, package: str) -> Iterator[str]:
    """Yield all that may name a module: in `from a import b`, both a and a.b."""
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (module, *(f"{module}.{alias.name}" for alias in node.names))


def _file_for(name: str, *key: object) -> Path:
    digest = hashlib.sha256(repr(key).encode()).hexdigest()[:_DIGITS]
    return cache_folder() / "kernels" / f"{name}.{digest}.nbc"


def _load(file: Path) -> Any:
    with suppress(OSError):  # A cache that takes no writes can still be read.
        os.utime(file)
    return pickle.loads(file.read_bytes())


def _save(file: Path, value: Any) -> None:
    with suppress(OSError, NetriftError):
        file.parent.mkdir(parents=True, exist_ok=True)
        with replacing(file) as temporary:
            temporary.write_bytes(serialize.dumps(value))


@cache
def _remove_unused_files() -> None:
    """Run once in a process that compiles, as only those make the cache grow."""
    for file in (cache_folder() / "kernels").rglob(f"*.{'[0-9a-f]' * _DIGITS}.nbc"):
        with suppress(OSError):  # Another process was first, or the folder holds more.
            if time.time() - file.stat().st_mtime > _KEPT_SECONDS:
                file.unlink()
                file.parent.rmdir()
