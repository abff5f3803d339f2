"""From `compare`'s options to the methods that it runs, each under its own name."""

from collections.abc import Iterator
from itertools import product
from pkgutil import resolve_name
from typing import Any, NamedTuple

from netrift.errors import NetriftError, suggestion
from netrift.methods.catalog import METHOD_OPTIONS, METHODS
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS, RIVALS, Heuristic
from netrift.methods.request import Choice, Request
from netrift.options import as_list, flag, name_of

GROUPS = {"paper": PAPER_HEURISTICS, "rivals": RIVALS}
_PROPERTIES = ("community_by", "by")
_FLAGS = ("lowest", "adaptive")
# The options that change what a method chooses, but are no part of its name.
UNNAMED_OPTIONS = [it for it in METHOD_OPTIONS if it not in (*_PROPERTIES, *_FLAGS, "force")]


class NamedMethod(NamedTuple):
    name: str
    method: str
    options: dict[str, Any]

    @classmethod
    def of(cls, heuristic: Heuristic) -> NamedMethod:
        options = dict(heuristic.options)
        return cls(heuristic.name, options.pop("method"), options)

    def choose(self, request: Request) -> Choice:
        choice: Choice = resolve_name(METHODS[self.method].function)(request, **self.options)
        return choice

    @property
    def greedy(self) -> bool:
        """Whether it ranks by properties, so that one long ranking serves every budget."""
        return "by" in METHODS[self.method].options

    @property
    def follows_objective(self) -> bool:
        """A greedy method looks at the objective only to fill in a property that was not given."""
        needed = set(_PROPERTIES) & set(METHODS[self.method].options)
        return not self.greedy or not needed <= self.options.keys()


def name_methods(methods: list[Any], **given: Any) -> list[NamedMethod]:
    """Expand groups and heuristics' full names. The `given` options go to the plain methods."""
    found = [each for method in methods for each in _expand(method, given)]
    used = {option for method in methods if method in METHODS for option in METHODS[method].options}
    for option in sorted(given.keys() - used):
        users = " or ".join(name for name in METHODS if option in METHODS[name].options)
        raise NetriftError(
            f"{flag(option)} has no effect with these methods: "
            f"it belongs to a plain --method {users}"
        )
    distinct: dict[str, NamedMethod] = {}
    for each in found:
        if distinct.setdefault(each.name, each) != each:
            raise NetriftError(f"two different methods are both called {each.name}")
    return list(distinct.values())


def _expand(method: Any, given: dict[str, Any]) -> Iterator[NamedMethod]:
    known = [*METHODS, *GROUPS, *HEURISTICS]
    if not isinstance(method, str) or method not in known:
        raise NetriftError(
            f"unknown --method {method!r}{suggestion(str(method), known)}: choose from "
            f"{', '.join([*METHODS, *GROUPS])}, or a full name such as {next(iter(HEURISTICS))}"
        )
    if method not in METHODS:
        yield from map(NamedMethod.of, GROUPS.get(method) or [HEURISTICS[method]])
        return
    own = {name: given[name] for name in METHODS[method].options if name in given}
    varied = [name for name in _PROPERTIES if name in own]
    for values in product(*(as_list(own[name]) for name in varied)):
        options = own | dict(zip(varied, values, strict=True))
        parts = [method, *(name_of(options[name]) for name in varied)]
        parts += [name for name in _FLAGS if name in options]
        yield NamedMethod(":".join(parts), method, options)
