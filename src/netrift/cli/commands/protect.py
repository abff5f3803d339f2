"""`netrift protect`."""

from netrift.cli.options import STUDY, Command, option

COMMAND = Command(
    "Choose p nodes to shield, so that the worst loss of k others does least damage.",
    required=("graph", "k", "p"),
    optional=(
        "objective",
        "effort",
        "protected",
        "candidates",
        "output",
        "report",
        *STUDY,
        "scheduler",
    ),
    printer="netrift.cli.printers.protect:protection",
    own_options={
        "p": option(str, "N|N%", "How many nodes can be shielded.", "-p"),
        "output": option(str, "FILE", "Write the nodes to shield as .csv, .parquet or .json."),
        "report": option(str, "OUT.html", "Write a page that shows what the shields change."),
    },
)
