"""What to call an option's value, which may be a name or the caller's own function."""

from typing import Any


def name_of(value: Any) -> str:
    """Never a `repr`: that holds an address, which would differ from run to run."""
    if not callable(value):
        return str(value)
    function = getattr(value, "func", value)  # A `functools.partial` has no name of its own.
    return str(getattr(function, "__name__", type(function).__name__))
