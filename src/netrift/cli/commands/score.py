"""`netrift score`."""

from netrift.cli.options import STUDY, Command, one_of, option
from netrift.damage.objectives import OBJECTIVES

COMMAND = Command(
    "Measure what happens if the given nodes fail.",
    required=("graph",),
    optional=("remove", "remove_file", "objective", "output", "report", *STUDY, "scheduler"),
    printer="netrift.cli.printers.damage:damage",
    own_options={
        "objective": option(
            str, "NAME", f"The score that the verdict is about: {one_of(OBJECTIVES)} (default)."
        )
    },
)
