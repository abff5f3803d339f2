"""The entry point: builds the application from `commands`, and handles every way to end."""

import gc
import json
import logging
import os
import sys
from collections.abc import Callable, Container
from functools import partial
from inspect import Parameter, Signature
from pkgutil import iter_modules, resolve_name
from typing import Any

import typer

import netrift
from netrift.cli import commands
from netrift.cli.options import OPTIONS, Command
from netrift.cli.terminal import show, showing_progress
from netrift.errors import NetriftError
from netrift.runtime.text import printable

CLOSED_PIPE, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _run(name: str, command: Command, arguments: dict[str, Any]) -> int:
    as_json = arguments.pop("json")
    given = {key: value for key, value in arguments.items() if value is not None}
    try:
        with showing_progress():
            result = getattr(netrift, name)(**given)
    except (KeyboardInterrupt, Exception) as error:
        # An interrupted search, or a file that could not be written, hands over the work done.
        if (result := getattr(error, "result", None)) is not None:
            _print(result, command, as_json)
        if isinstance(error, KeyboardInterrupt):
            return INTERRUPTED
        raise
    _print(result, command, as_json)
    return 0


def _print(result: Any, command: Command, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    else:
        show(resolve_name(command.printer)(result))
    sys.stdout.flush()


def _declaring(
    action: Callable[[dict[str, Any]], int], options: dict[str, Any], required: Container[str] = ()
) -> Callable[..., int]:
    """Return a function whose signature declares `options` to Typer, and that runs `action`."""

    def callback(**arguments: Any) -> int:
        return action(arguments)

    callback.__annotations__ = options
    callback.__signature__ = Signature(  # type: ignore[attr-defined]
        [
            Parameter(
                name,
                Parameter.KEYWORD_ONLY,
                default=Parameter.empty if name in required else None,
                annotation=declared,
            )
            for name, declared in options.items()
        ]
    )
    return callback


class _OncePerOption(typer.core.TyperCommand):
    """Refuses an option that takes one value and is given twice. Typer would keep the last."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        given = self.make_parser(ctx).parse_args(list(args))[2]
        for option in given:
            if not option.multiple and given.count(option) > 1:
                names = " or ".join(option.opts + option.secondary_opts)
                raise NetriftError(f"{names} is given more than once: give it once")
        return super().parse_args(ctx, args)


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Find the nodes whose loss most damages a network's communities.",
        callback=_declaring(lambda _: 0, {name: OPTIONS[name] for name in ("version", "help")}),
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in iter_modules(commands.__path__):
        name, command = module.name, resolve_name(f"{commands.__name__}.{module.name}:COMMAND")
        callback = _declaring(partial(_run, name, command), command.options, command.required)
        app.command(name, help=command.help, cls=_OncePerOption)(callback)
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        status = build_app()(arguments or ["--help"], prog_name="netrift", standalone_mode=False)
        sys.stdout.flush()
        return int(status or 0)
    except NetriftError as error:
        message = str(error)
    except typer.TyperException as error:
        message = error.format_message()
    except BrokenPipeError:
        return CLOSED_PIPE
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory: try fewer --jobs"
    except KeyboardInterrupt, typer.Abort:
        return INTERRUPTED
    print(f"netrift: {printable(message)}", file=sys.stderr)
    return BAD_INPUT


def main() -> None:
    # Nothing here gains from BLAS threads, and they cost start-up time.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # Imports make many objects and little garbage, so frequent collection only slows the start.
    gc.set_threshold(100_000)
    logging.disable()  # Dask logs tracebacks for failures that we report in one line.
    sys.stdout.reconfigure(errors="backslashreplace")  # type: ignore[union-attr]
    status = run(sys.argv[1:])
    if status:
        # A normal exit would wait for tasks that threads are still running, and would try again
        # to write output that a closed pipe or a full disk has refused.
        os._exit(status)
    gc.freeze()  # Spares the collection at exit.
