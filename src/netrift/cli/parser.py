"""Parsing a command line by the options that a public function declares."""

from collections.abc import Callable, Mapping
from inspect import Parameter, Signature
from typing import Annotated, Any

import typer

from netrift.errors import NetriftError
from netrift.options import Declared, flag
from netrift.version import __version__


def _printing(text: Callable[[typer.Context], str], help: str, *names: str) -> Any:
    """Return a flag that prints a text and ends the command, whatever else is missing."""

    def callback(context: typer.Context, asked: bool) -> None:
        if asked:
            print(text(context))
            raise typer.Exit

    return Annotated[
        bool | None, typer.Option(*names, metavar="", help=help, callback=callback, is_eager=True)
    ]


VERSION = _printing(lambda _: f"netrift {__version__}", "Print the version.", "--version")
# In place of Typer's own, whose help shows it as taking a value.
HELP = _printing(lambda context: context.get_help(), "Show this message.", "--help", "-h")
JSON = Annotated[bool | None, typer.Option("--json", metavar="", help="Print one JSON object.")]


def callback_for(
    action: Callable[[dict[str, Any]], int], options: Mapping[str, Declared], **flags: Any
) -> Callable[..., int]:
    """Return a function whose signature declares these options to Typer, and that runs `action`.

    The action gets only the options that were given, so the Python function sets the defaults.
    """

    def callback(**arguments: Any) -> int:
        return action({name: value for name, value in arguments.items() if value is not None})

    required = {name for name, it in options.items() if it.parameter.default is Parameter.empty}
    callback.__annotations__ = {name: _for_typer(name, it) for name, it in options.items()} | flags
    vars(callback)["__signature__"] = Signature(
        [
            Parameter(name, Parameter.KEYWORD_ONLY, annotation=annotation).replace(
                default=Parameter.empty if name in required else None
            )
            for name, annotation in callback.__annotations__.items()
        ]
    )
    return callback


def _for_typer(name: str, declared: Declared) -> Any:
    option = declared.option
    if name == "graph":
        return Annotated[str, typer.Argument(metavar=option.metavar, help=declared.help)]
    spelling = flag(name) + (f"/{flag(f'no_{name}')}" if declared.negatable else "")
    help = declared.help + " Repeat it for more." * option.repeatable
    return Annotated[
        (list[str] if option.repeatable else declared.kind) | None,
        typer.Option(spelling, metavar=option.metavar, help=help, rich_help_panel=declared.group),
    ]


class OncePerOption(typer.core.TyperCommand):
    """Refuses an option that takes one value and is given twice. Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if not option.multiple and given.count(option) > 1:
                names = " or ".join(option.opts + option.secondary_opts)
                raise NetriftError(f"{names} is given more than once: give it once")
        return super().parse_args(ctx, args)
