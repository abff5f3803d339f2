"""The entry point: runs the command that is asked for, and handles every way to end."""

import gc
import logging
import os
import sys
from functools import partial
from pkgutil import resolve_name
from typing import Any
lazy import json

import typer

import netrift
from netrift.cli.parser import HELP, JSON, VERSION, OncePerOption, callback_for
from netrift.errors import NetriftError
from netrift.runtime.text import printable
lazy from netrift.cli.terminal import show, showing_progress

# A command calls the public function of its name. Its printer turns the result into lines.
PRINTERS = frozendict(
    attack="netrift.cli.printers.damage:damage",
    compare="netrift.cli.printers.compare:comparison",
    detect="netrift.cli.printers.graph:detection",
    fragility="netrift.cli.printers.fragility:fragility",
    info="netrift.cli.printers.graph:info",
    protect="netrift.cli.printers.protect:protection",
    rank="netrift.cli.printers.rank:ranking",
    reproduce="netrift.cli.printers.reproduce:reproduction",
    score="netrift.cli.printers.damage:damage",
    validate="netrift.cli.printers.validate:validation",
)
CLOSED_PIPE, BAD_INPUT, INTERRUPTED = 1, 2, 130


def _run(command: str, given: dict[str, Any]) -> int:
    function, as_json = getattr(netrift, command), given.pop("json", False)
    try:
        with showing_progress():
            result = function.__wrapped__(function.options(**given))
    except (KeyboardInterrupt, Exception) as error:
        # An interrupted search, or a file that could not be written, hands over the work done.
        if (result := getattr(error, "result", None)) is not None:
            _print(result, command, as_json)
        if isinstance(error, KeyboardInterrupt):
            return INTERRUPTED
        raise
    _print(result, command, as_json)
    return 0


def _print(result: Any, command: str, as_json: bool) -> None:
    if as_json:
        print(json.dumps(result.to_dict(), allow_nan=False))
    else:
        show(resolve_name(PRINTERS[command])(result))
    sys.stdout.flush()


def _build_app(arguments: list[str]) -> typer.Typer:
    """Declare the options of the command that is asked for, and of no other: it takes time."""
    app = typer.Typer(
        help="Find the nodes whose loss most damages a network's communities.",
        callback=callback_for(lambda _: 0, {}, version=VERSION, help=HELP),
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for name in PRINTERS.keys() & arguments[:1] or PRINTERS:
        function, asked = getattr(netrift, name), name in arguments
        options, flags = function.options.declared(), {"json": JSON, "help": HELP}
        action = partial(_run, name)
        callback = callback_for(action, options, **flags) if asked else callback_for(action, {})
        app.command(name, help=function.__doc__.partition("\n")[0], cls=OncePerOption)(callback)
    return app


def run(arguments: list[str]) -> int:
    """Run one command line and return its exit status."""
    try:
        app = _build_app(arguments)
        status = app(arguments or ["--help"], prog_name="netrift", standalone_mode=False)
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
