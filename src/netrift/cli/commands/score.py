"""`netrift score`."""

from netrift.cli.options import STUDY, Command

COMMAND = Command(
    "Measure what happens if the given nodes fail.",
    required=("graph",),
    optional=("remove", "remove_file", "objective", "output", "report", *STUDY, "scheduler"),
    printer="netrift.cli.printers.damage:damage",
)
