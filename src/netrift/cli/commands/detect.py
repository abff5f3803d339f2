"""`netrift detect`."""

from netrift.cli.options import DETECTION, READING, Command

COMMAND = Command(
    "Find the reference communities.",
    required=("graph",),
    optional=("output", *READING, *DETECTION),
    printer="netrift.cli.printers.graph:detection",
)
