"""The decorators that turn a function into compiled code, and the cache that keeps it.

Compiled functions release the GIL and never allocate: the caller passes every buffer in. That
lets Numba drop reference counting, which otherwise dominates small steps.
"""

import hashlib
import re
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

import numba
from numba.core import caching, event
from numba.core.runtime import rtsys

from netrift.runtime.cache import cache_folder

_SOURCE_ROOT = Path(__file__).parents[2]
_OWN_IMPORT = re.compile(rb"^from (netrift[\w.]*) import", re.MULTILINE)
_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = _Cache(function)
    return cast(F, dispatcher)


def step[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only other compiled functions call, inlined into them."""
    return cast(F, numba.njit(**_OPTIONS, forceinline=True, no_cpython_wrapper=True)(function))


def on_first_compile(announce: Callable[[], None]) -> AbstractContextManager[Any]:
    """Call `announce` when, in any thread, a kernel is first compiled rather than loaded."""

    class Watch(event.Listener):
        pending = True

        def on_start(self, _event: Any) -> None:
            if self.pending:
                self.pending = False
                announce()

        def on_end(self, _event: Any) -> None:
            pass

    return cast(AbstractContextManager[Any], event.install_listener("numba:compile", Watch()))


@cache
def source_digest(path: Path) -> str:
    """Digest a module and every netrift module that it imports, directly or not.

    Numba notices only edits to a kernel's own file, and would keep running the old body of a
    step that changed elsewhere.
    """
    source = path.read_bytes()
    digest = hashlib.sha256(source)
    for module in _OWN_IMPORT.findall(source):
        imported = _SOURCE_ROOT.joinpath(*module.decode().split(".")).with_suffix(".py")
        if imported.exists():
            digest.update(source_digest(imported).encode())
    return digest.hexdigest()[:16]


class _Locator(caching.InTreeCacheLocator):
    """Puts a module's kernels in the user's cache, in a folder named for all that shapes them."""

    def get_cache_path(self) -> str:
        checked = "-checked" if numba.config.BOUNDSCHECK else ""
        source = Path(self._py_file)
        folder = f"{source.stem}-{source_digest(source)}-{numba.__version__}{checked}"
        return str(cache_folder() / "kernels" / folder)

    @classmethod
    def from_function(cls, py_func: Callable[..., Any], py_file: str) -> _Locator:
        """Unlike Numba's, this accepts a folder that cannot be written: it may still be read."""
        return cls(py_func, py_file)


class _CacheImpl(caching.CompileResultCacheImpl):
    _locator_classes = (_Locator,)


class _Files(caching.IndexDataCacheFile):
    """One file for each signature and processor, named by its digest.

    Numba numbers them in a shared index, where two processes can take the same number and then
    load each other's code.
    """

    def save(self, key: Any, data: Any) -> None:
        self._save_data(self._name(key), data)

    def load(self, key: Any) -> Any:
        return self._load_data(self._name(key))

    def _name(self, key: Any) -> str:
        digest = hashlib.sha256(repr(key).encode()).hexdigest()[:16]
        return str(Path(self._index_name).with_suffix(f".{digest}.nbc"))


class _Cache(caching.FunctionCache):
    """A cache whose failure, as on a full disk, costs compile time and nothing else."""

    _impl_class = _CacheImpl

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file = _Files(self.cache_path, self._impl.filename_base, None)

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        """Skip Numba's import of its whole compiler, which only compiling needs."""
        rtsys.initialize(target_context)
        with suppress(Exception):  # A damaged file can make unpickling raise anything.
            return self._load_overload(sig, target_context)
        return None

    def save_overload(self, sig: Any, data: Any) -> None:
        with suppress(OSError):
            super().save_overload(sig, data)
