"""The command that repeats a call, written for someone on another machine."""

import shlex
from collections.abc import Mapping
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import Any

from netrift.api.steps.files import inputs
from netrift.options import Options, flag
from netrift.runtime.text import printable

_MOST_LISTED = 200
_REPORT = "report.html"


class _Variable(str):
    """Stands for an object that cannot be written out, such as a networkx graph."""

    def __repr__(self) -> str:
        return str(self)


def rerun_text(options: Options) -> tuple[str, str]:
    """Return a shell command, or else a Python call, and a sentence on how to use it.

    Files go by their names alone, so that a page says nothing of the folders of whoever made it.
    """
    declared = options.declared()
    # Options such as --jobs and --output change no result, and would tell of the sender's machine.
    given = options.given(
        name for name in declared if declared[name].option.role in (None, "input")
    )
    arguments = {name: _plain(name, value) for name, value in given.items()}
    arguments |= _file_names(inputs(options)) | {"report": _REPORT}
    if all(_fits_a_shell(it, declared[name].option.repeatable) for name, it in arguments.items()):
        words = ["netrift", options.command, arguments.pop("graph")]
        for name, value in arguments.items():
            for each in value if isinstance(value, list) else [value]:
                words += _option(name, each)
        if words[2] == "-":
            return shlex.join(words), "Run this with the same network on standard input."
        return shlex.join(words), "Run this in a folder that holds any files that it names."
    variables = [value for value in arguments.values() if isinstance(value, _Variable)]
    listed = [repr(arguments.pop("graph")), *(f"{key}={it!r}" for key, it in arguments.items())]
    bound = f", with the same objects as before for: {', '.join(variables)}" if variables else ""
    return f"netrift.{options.command}({', '.join(listed)})", f"Run this in Python{bound}."


def _file_names(given: Mapping[str, Any]) -> dict[str, Any]:
    """Return the inputs that are files, by name. Namesakes get a folder named for their option."""
    paths = {
        (option, at): Path(each)
        for option, value in given.items()
        for at, each in enumerate(value if option == "add_edges" and _are_paths(value) else [value])
        if isinstance(each, str | PathLike)
    }
    names: dict[str, Any] = {}
    for (option, at), path in paths.items():
        ambiguous = any(other.name == path.name and other != path for other in paths.values())
        folder = f"{option}{at or ''}/" if ambiguous else "./" * (path.name[:1] == "-" != path.name)
        name = folder + path.name
        names[option] = [*names.get(option, []), name] if option == "add_edges" else name
    return names


def _are_paths(value: Any) -> bool:
    return isinstance(value, list | tuple) and all(isinstance(it, str | PathLike) for it in value)


def _plain(name: str, value: Any) -> Any:
    """Return a value as text, a number or a short list of them, or else a variable for it."""
    if isinstance(value, bool | str):
        return str(value) if isinstance(value, str) else value
    if isinstance(value, Real):
        return int(value) if isinstance(value, Integral) else float(value)
    if isinstance(value, list | tuple | set | frozenset | range) and len(value) <= _MOST_LISTED:
        items = [_plain(name, each) for each in value]
        if not any(isinstance(each, list | _Variable) for each in items):
            return sorted(items, key=str) if isinstance(value, set | frozenset) else items
    return _Variable(name)


def _fits_a_shell(value: Any, repeatable: bool = False) -> bool:
    if isinstance(value, list):
        return repeatable and bool(value) and all(map(_fits_a_shell, value))
    return not isinstance(value, _Variable) and printable(value) == str(value)


def _option(name: str, value: Any) -> list[str]:
    if isinstance(value, bool):
        return [flag(name if value else f"no_{name}")]
    return [f"{flag(name)}={value}"] if str(value).startswith("-") else [flag(name), str(value)]
