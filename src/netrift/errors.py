"""The root exception, and checks that word common mistakes the same way everywhere."""

from collections.abc import Iterable, Mapping
from numbers import Integral
lazy from difflib import get_close_matches


class NetriftError(ValueError):
    """Input or options that netrift cannot use. The message is one line that names the cause."""


def suggestion(wrong: str, names: Iterable[str]) -> str:
    """Return " (did you mean ...?)" with the names nearest to `wrong`, or nothing."""
    by_folded = {name.casefold(): name for name in names}
    near = get_close_matches(wrong.casefold(), by_folded, n=3)
    return f" (did you mean {' or '.join(repr(by_folded[n]) for n in near)}?)" if near else ""


def choose[T](option: str, name: object, table: Mapping[str, T]) -> T:
    """Return the entry of `table` that an option names, or say what the choices are."""
    if isinstance(name, str) and name in table:
        return table[name]
    raise NetriftError(
        f"unknown {option} {name!r}{suggestion(str(name), table)}: choose from {', '.join(table)}"
    )


def whole_number(option: str, value: object, least: int | None = None) -> int:
    """Return an option's value as an int, refusing other types and values below `least`."""
    if isinstance(value, bool) or not isinstance(value, Integral):
        raise NetriftError(f"{option} must be a whole number, not {value!r}")
    if least is not None and int(value) < least:
        raise NetriftError(f"{option} must be at least {least}, not {value}")
    return int(value)
