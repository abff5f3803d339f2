"""`netrift attack`."""

from netrift.cli.options import CHOOSING, STUDY, Command

COMMAND = Command(
    "Choose the k nodes whose loss most damages the communities.",
    required=("graph", "k"),
    optional=(*CHOOSING, "community", "output", "report", *STUDY, "scheduler", "checkpoint"),
    printer="netrift.cli.printers.damage:damage",
)
