"""`netrift info`."""

from netrift.cli.options import READING, Command

COMMAND = Command(
    "Show what was read.",
    required=("graph",),
    optional=READING,
    printer="netrift.cli.printers.graph:info",
)
