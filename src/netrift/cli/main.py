"""The entry point: builds the application from `commands`, and handles every way to end."""

import gc
import inspect
import json
import logging
import os
import sys
from collections.abc import Callable
from pkgutil import iter_modules, resolve_name
from typing import Annotated, Any

import typer

import netrift
from netrift.cli import commands
from netrift.cli.options import EVERYWHERE, OPTIONS, Command
from netrift.cli.terminal import show, showing_progress
from netrift.errors import NetriftError
from netrift.runtime.text import printable

BAD_INPUT, INTERRUPTED = 2, 130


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


def _callback(name: str, command: Command) -> Callable[..., int]:
    """Return a function whose signature declares the command's options to Typer."""

    def callback(**arguments: Any) -> int:
        return _run(name, command, arguments)

    names = (*command.required, *command.optional, *EVERYWHERE)
    declared = OPTIONS | dict(command.own_options)
    callback.__annotations__ = {option: declared[option] for option in names}
    callback.__signature__ = inspect.Signature(  # type: ignore[attr-defined]
        [
            inspect.Parameter(
                option,
                inspect.Parameter.KEYWORD_ONLY,
                default=inspect.Parameter.empty if option in command.required else None,
                annotation=declared[option],
            )
            for option in names
        ]
    )
    return callback


def _print_version(asked: bool) -> None:
    if asked:
        print(f"netrift {netrift.__version__}")
        raise typer.Exit


def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    """Find the nodes whose loss most damages a network's communities."""


def build_app() -> typer.Typer:
    app = typer.Typer(add_completion=False, pretty_exceptions_enable=False, callback=_root)
    for module in iter_modules(commands.__path__):
        name, command = module.name, resolve_name(f"{commands.__name__}.{module.name}:COMMAND")
        app.command(name, help=command.help)(_callback(name, command))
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
        return 1
    except OSError as error:
        message = f"{error.filename}: {error.strerror}" if error.filename else str(error)
    except MemoryError:
        message = "out of memory: try fewer --jobs"
    except (KeyboardInterrupt, typer.Abort):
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
