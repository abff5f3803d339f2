"""The decorators that turn a function into compiled code.

Compiled functions release the GIL and never allocate: the caller passes every buffer in. That
lets Numba drop reference counting, which otherwise dominates small steps. With
`NUMBA_DISABLE_JIT=1` they run as plain Python, so a debugger can step into them.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import wraps
from typing import Any, cast

import numba
import numpy as np
from numba.core import event

from netrift.runtime.kernel_cache import KernelCache

_OPTIONS = {"nogil": True, "error_model": "numpy", "_nrt": False, "no_cfunc_wrapper": True}


def kernel[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that Python calls, and keep the machine code on disk."""
    if numba.config.DISABLE_JIT:
        return cast(F, _interpreted(function))
    dispatcher = numba.njit(**_OPTIONS)(function)
    dispatcher._cache = KernelCache(function)
    return cast(F, dispatcher)


def step[F: Callable[..., Any]](function: F) -> F:
    """Compile a function that only other compiled functions call, inlined into them."""
    return cast(F, numba.njit(**_OPTIONS, forceinline=True, no_cpython_wrapper=True)(function))


def _interpreted(function: Callable[..., Any]) -> Callable[..., Any]:
    """Act as compiled code does: let integers wrap silently, and return Python's own numbers."""

    def plain(value: Any) -> Any:
        if type(value) is tuple:
            return tuple(map(plain, value))
        return value.item() if isinstance(value, np.generic) else value

    quiet = np.errstate(all="ignore")(function)
    return wraps(function)(lambda *arguments: plain(quiet(*arguments)))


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
