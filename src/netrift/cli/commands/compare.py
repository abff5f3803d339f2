"""`netrift compare`."""

from netrift.cli.options import CHOOSING, STUDY, Command, one_of, option
from netrift.damage.objectives import OBJECTIVES
from netrift.methods.catalog import METHODS
from netrift.properties.catalog import COMMUNITY_PROPERTIES, NODE_PROPERTIES

COMMAND = Command(
    "Compare methods over several budgets, and rank them by the damage that they do.",
    required=("graph",),
    optional=("k", *CHOOSING, "output", "report", *STUDY, "scheduler", "checkpoint"),
    printer="netrift.cli.printers.compare:comparison",
    own_options={
        "k": option(
            list[str], "N|N%", "A budget. Repeat for more. Default 1 to 5, or 1% to 5%.", "-k"
        ),
        "objective": option(list[str], "NAME", f"{one_of(OBJECTIVES)} (default). Repeat for more."),
        "method": option(
            list[str],
            "NAME",
            f"{', '.join(METHODS)}, paper (its 40 heuristics), rivals, or a full name such as "
            "network-greedy:degree. Repeat for more. The default is search and the paper's.",
        ),
        "by": option(
            list[str], "PROPERTY", f"For the greedy methods, any of {one_of(NODE_PROPERTIES)}."
        ),
        "community_by": option(
            list[str], "PROPERTY", f"For community-greedy, any of {one_of(COMMUNITY_PROPERTIES)}."
        ),
        "output": option(str, "FILE", "Write the table as .csv or .parquet, or all as .json."),
        "report": option(str, "OUT.html", "Write a page with the ranking and the damage curves."),
    },
)
