"""`netrift rank`."""

from netrift.cli.options import READING, Command, one_of, option
from netrift.properties.catalog import NODE_PROPERTIES

COMMAND = Command(
    "Rank the nodes by a property.",
    required=("graph",),
    optional=(
        *("by", "lowest", "top", "exact", "output"),
        *READING,
        *("communities", "detector", "resolution", "scheduler"),
    ),
    printer="netrift.cli.printers.rank:ranking",
    own_options={
        "by": option(str, "PROPERTY", f"{one_of(NODE_PROPERTIES)}. The default is degree."),
        "top": option(int, "N", "Keep only the first N nodes."),
        "output": option(str, "FILE", "Write the ranking as .csv, .parquet or .json."),
    },
)
