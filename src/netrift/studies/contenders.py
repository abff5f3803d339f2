"""From `compare`'s options to the methods that it runs, each under its own name."""

from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from netrift.errors import NetriftError, choose, suggestion
from netrift.methods.catalog import METHODS
from netrift.methods.heuristics import HEURISTICS, PAPER_HEURISTICS, RIVALS, Heuristic
from netrift.properties.catalog import COMMUNITY_PROPERTIES
from netrift.properties.measure import node_property
from netrift.runtime.naming import name_of
from netrift.studies.call import flag, given_options

GROUPS = {"paper": PAPER_HEURISTICS, "rivals": RIVALS}
_PROPERTIES = ("community_by", "by")
_FLAGS = ("lowest", "adaptive")


class Contender(NamedTuple):
    name: str
    method: str
    options: dict[str, Any]

    @classmethod
    def of(cls, heuristic: Heuristic) -> Contender:
        options = dict(heuristic.options)
        return cls(heuristic.name, options.pop("method"), options)

    @property
    def greedy(self) -> bool:
        """Whether it ranks by properties, so that one long ranking serves every budget."""
        return "by" in METHODS[self.method].options

    @property
    def follows_objective(self) -> bool:
        """A greedy method looks at the objective only to fill in a property that was not given."""
        needed = set(_PROPERTIES) & set(METHODS[self.method].options)
        return not self.greedy or not needed <= self.options.keys()


def as_list(value: Any) -> list[Any]:
    """Let an option that can be repeated also be given once, bare."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def name_contenders(methods: list[Any], **options: Any) -> list[Contender]:
    """Expand groups, heuristics' full names and bare methods. `options` go to the bare methods."""
    given = given_options(options)
    found = [each for method in methods for each in _expand(method, given)]
    used = {option for method in methods if method in METHODS for option in METHODS[method].options}
    for option in sorted(given.keys() - used):
        users = " or ".join(name for name in METHODS if option in METHODS[name].options)
        raise NetriftError(
            f"{flag(option)} has no effect with these methods: "
            f"it belongs to a plain --method {users}"
        )
    distinct: dict[str, Contender] = {}
    for each in found:
        if distinct.setdefault(each.name, each) != each:
            raise NetriftError(f"two different methods are both called {each.name}")
    return list(distinct.values())


def _expand(method: Any, given: dict[str, Any]) -> Iterator[Contender]:
    known = [*METHODS, *GROUPS, *HEURISTICS]
    if not isinstance(method, str) or method not in known:
        raise NetriftError(
            f"unknown --method {method!r}{suggestion(str(method), known)}: choose from "
            f"{', '.join([*METHODS, *GROUPS])}, or a full name such as {next(iter(HEURISTICS))}"
        )
    if method not in METHODS:
        yield from map(Contender.of, GROUPS.get(method) or [HEURISTICS[method]])
        return
    own = {name: given[name] for name in METHODS[method].options if name in given}
    varied = [name for name in _PROPERTIES if name in own]
    for values in product(*(as_list(own[name]) for name in varied)):
        options = own | dict(zip(varied, values, strict=True))
        parts = [method]
        if "community_by" in options:
            choose("--community-by", options["community_by"], COMMUNITY_PROPERTIES)
            parts.append(options["community_by"])
        if "by" in options:
            node_property(options["by"])
            parts.append(name_of(options["by"]))
        parts += [flag for flag in _FLAGS if flag in options]
        yield Contender(":".join(parts), method, options)
