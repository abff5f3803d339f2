"""A call to a public function, kept so that its options can be checked and its report repeat it."""

from collections.abc import Callable, Mapping
from typing import Any, get_args

import numpy as np

from netrift.errors import suggestion

type Call = Mapping[str, Any]  # The function's name, under "command", and its arguments.


def record_call(function: Callable[..., Any], arguments: Mapping[str, Any]) -> Call:
    """Return the call, given the `locals()` at the top of a function that ends in `**options`.

    Python lets any keyword into `options`, so those that its annotation lacks are refused here.
    """
    own = dict(arguments)
    options = own.pop("options")
    (shared,) = get_args(function.__annotations__["options"])
    for keyword in options:
        if keyword not in shared.__annotations__:
            hint = suggestion(keyword, [*own, *shared.__annotations__])
            raise TypeError(
                f"{function.__name__}() got an unexpected keyword argument {keyword!r}{hint}"
            )
    return {"command": function.__name__, **own, **options}


def given_options(options: Mapping[str, Any]) -> dict[str, Any]:
    """Drop the options that were left at None or False, and make NumPy's scalars plain."""
    plain = {
        name: value.item() if isinstance(value, np.generic) else value
        for name, value in options.items()
    }
    return {
        name: value
        for name, value in plain.items()
        if value is not None and (value is not False or name == "header")  # For --no-header.
    }


def flag(keyword: str) -> str:
    """Return a keyword's spelling on the command line."""
    return f"-{keyword}" if len(keyword) == 1 else f"--{keyword.replace('_', '-')}"
