"""Declaring an option once, for Python, the command line and the help of both.

An option is a field of a class of `Options`, annotated with an `Option`. A public function takes
one such class, which inherits the groups of options that it shares with other functions.
"""

import re
from annotationlib import get_annotations
from collections.abc import Callable, Iterable, Mapping
from dataclasses import MISSING, dataclass, field, fields
from functools import cache, cached_property, wraps
from inspect import Parameter, Signature, formatannotation
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar, Literal, NamedTuple, dataclass_transform, get_args

lazy import numpy as np

from netrift.errors import NetriftError, choose, whole_number

File = str | PathLike[str]


class Option(NamedTuple):
    metavar: str  # What stands for its value in the command's help.
    help: str  # "{choices}" lists them.
    choices: Mapping[str, Any] = frozendict()
    or_function: bool = False  # Whether Python may give a function in place of a choice.
    least: int | None = None
    repeatable: bool = False  # In Python, it then takes one value or a list.
    # "input" may name files to read, "output" names one to write, "machine" changes no result.
    role: Literal["input", "output", "machine"] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class Declared:
    """An option, with what its field says about it."""

    parameter: Parameter
    option: Option
    group: str | None

    @cached_property
    def types(self) -> set[Any]:
        return set(get_args(self.parameter.annotation) or [self.parameter.annotation])

    @cached_property
    def kind(self) -> type:
        """What the command line turns its text into."""
        return next((it for it in (bool, int, float) if self.types - {type(None)} == {it}), str)

    @property
    def negatable(self) -> bool:
        """Whether it is a flag for which False, such as --no-header, differs from nothing."""
        return self.types == {bool, type(None)} or self.parameter.default is True

    @property
    def help(self) -> str:
        text, default = self.option.help, self.parameter.default
        text = text.replace("{choices}", one_of(self.option.choices))
        if default is True:
            return f"{text} On by default."
        unsaid = default is None or default is False or default is Parameter.empty
        return text if unsaid else f"{text} The default is {default}."


@dataclass_transform(kw_only_default=True, field_specifiers=(field,))
class Options:
    """A subclass is a dataclass. With a `group`, its options get that title in the help."""

    group: ClassVar[str | None]
    command: ClassVar[str]  # The public function that takes this class.

    def __init_subclass__(cls, group: str | None = None) -> None:
        cls.group = group
        dataclass(cls, kw_only=True, eq=False, repr=False)  # Each extra method slows --help.

    def __post_init__(self) -> None:
        for name, declared in self.declared().items():
            setattr(self, name, _checked(getattr(self, name), declared))

    @classmethod
    @cache
    def declared(cls) -> dict[str, Declared]:
        """Return the options: positional ones, then the class's own, then those of each base."""
        groups: dict[str, str | None] = {}
        for base in cls.__mro__[: cls.__mro__.index(Options)]:
            for name in get_annotations(base):
                groups.setdefault(name, vars(base)["group"])
        by_name = {each.name: each for each in fields(cls)}  # type: ignore[arg-type]
        found = {}
        for name in [*(name for name in by_name if not by_name[name].kw_only), *groups]:
            each = by_name[name]
            annotation, option = get_args(each.type)
            kind = Parameter.KEYWORD_ONLY if each.kw_only else Parameter.POSITIONAL_OR_KEYWORD
            default = Parameter.empty if each.default is MISSING else each.default
            parameter = Parameter(name, kind, default=default, annotation=annotation)
            found[name] = Declared(parameter, option, groups[name])
        return found

    def given(self, names: Iterable[str] | None = None) -> dict[str, Any]:
        """Return these options, or all, less those that are None or are flags left as they were."""
        declared = self.declared()
        return {
            name: value
            for name in (declared if names is None else names)
            if (value := getattr(self, name, None)) is not None
            and (declared[name].types != {bool} or value is not declared[name].parameter.default)
        }


def _checked(value: Any, declared: Declared) -> Any:
    option, name = declared.option, flag(declared.parameter.name)
    if isinstance(value, np.generic) and Any not in declared.types:  # A node can be any object.
        value = value.item()
    if value is None and declared.parameter.default is None:
        return None
    if option.role == "output" and not isinstance(value, str | PathLike):
        raise NetriftError(f"{name} must be a file's path, not {value!r}")
    if option.choices:
        value = as_list(value) if option.repeatable else value
        for each in value if option.repeatable else [value]:
            if not (option.or_function and callable(each)):
                choose(name, each, option.choices)
    return whole_number(name, value, option.least) if declared.kind is int else value


def public[**P, O: Options, R](
    options: Callable[P, O],
) -> Callable[[Callable[[O], R]], Callable[P, R]]:
    """Give a function of `options` the signature of that class, and document its parameters.

    Errors name options as the command spells them; here they are respelled as keywords. The
    command itself calls `__wrapped__` with an instance of `options`.
    """
    cls: Any = options

    def decorate(function: Callable[[O], R]) -> Callable[P, R]:
        declared = cls.declared()

        @wraps(function, assigned=("__module__", "__name__", "__qualname__"))
        def call(*arguments: P.args, **keywords: P.kwargs) -> R:
            try:
                return function(options(*arguments, **keywords))
            except NetriftError as error:
                texts = (*arguments, *keywords.values())
                names = [Path(it) for it in texts if isinstance(it, str | PathLike)]
                error.args = (_in_python(str(error), declared, names),)
                raise

        # A TypeError for an unknown keyword then names the function, not the class.
        cls.command = cls.__init__.__qualname__ = function.__name__
        about, heading, rest = (function.__doc__ or "").partition("Returns\n-------\n")
        returns = rest.partition("\n")[0]  # Its annotation would import the numeric libraries.
        parameters = [each.parameter for each in declared.values()]
        signature = Signature(parameters, return_annotation=returns)
        vars(call).update(options=cls, __signature__=signature)
        call.__annotations__ = {each.name: each.annotation for each in parameters}
        listed = "".join(map(_documented, declared.values()))
        call.__doc__ = f"{about}Parameters\n----------\n{listed}\n{heading}{rest}"
        return call

    return decorate


def _documented(declared: Declared) -> str:
    parameter, option = declared.parameter, declared.option
    more = " Or a function." * option.or_function + " Or a list." * option.repeatable
    return (
        f"{parameter.name} : {formatannotation(parameter.annotation)}\n    {declared.help}{more}\n"
    )


def _in_python(text: str, declared: Mapping[str, Declared], files: Iterable[Path] = ()) -> str:
    """Respell "--by degree" as `by="degree"`, and so on. Quotations and these files' names stay."""

    def respell(match: re.Match[str]) -> str:
        name = (match["flag"] or "").lstrip("-").replace("-", "_")
        if name not in declared:
            negated = name.removeprefix("no_")
            return f"`{negated}=False`{match['next']}" if negated in declared else match[0]
        values = match["next"].strip().split(" or ")
        if values[0].isdigit() or set(values) <= declared[name].option.choices.keys():
            return " or ".join(f"`{name}={it if it.isdigit() else f'"{it}"'}`" for it in values)
        switch = declared[name].kind is bool and values != ["must"]
        return f"`{name}{'=True' * switch}`{match['next']}"

    names = [re.escape(it) for file in files for it in (str(file), file.name) if " -" in it]
    kept = "|".join([*names, *(rf"{quote}.*?{quote}(?!\w)" for quote in "'\"`")])
    word = r"[a-z]+(?:-[a-z]+)*"
    value = rf" (?!{kept})(?:\d+(?![\d.,%])|{word}(?: or {word})*)"
    flags = rf"(?P<flag>--{word}|-[a-z])(?![\w/-]|\.\w)(?P<next>(?:{value})?)"
    return re.sub(rf"(?<![^\s(])(?:{kept}|{flags})", respell, text)


def flag(keyword: str) -> str:
    """Return a keyword's spelling on the command line."""
    return f"-{keyword}" if len(keyword) == 1 else f"--{keyword.replace('_', '-')}"


def one_of(names: Iterable[str]) -> str:
    *others, last = list(names) or [""]
    return f"{', '.join(others)} or {last}" if others else last


def name_of(value: Any) -> str:
    """Name a choice or the caller's function. Its `repr` holds an address, which varies."""
    if not callable(value):
        return str(value)
    function = getattr(value, "func", value)  # A `functools.partial` has no name of its own.
    return str(getattr(function, "__name__", type(function).__name__))


def as_list(value: Any) -> list[Any]:
    """Let an option that can be repeated also be given once, bare."""
    if value is None:
        return []
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]
