"""`netrift reproduce`."""

from netrift.cli.options import Command, one_of, option
from netrift.studies.paper.published import NETWORKS

COMMAND = Command(
    "Measure the paper's tables and figures again, and judge its claims.",
    required=(),
    optional=("data", "output", "quick", "network", "effort", "scheduler", "checkpoint"),
    printer="netrift.cli.printers.reproduce:reproduction",
    own_options={
        "data": option(str, "DIR", "Read the networks from this folder, and download nothing."),
        "output": option(str, "DIR", "Write a Markdown page, its figures and CSV tables here."),
        "quick": option(
            bool, "", "Only the small networks; Algorithm 1 only on karate.", "--quick"
        ),
        "network": option(list[str], "NAME", f"Only {one_of(NETWORKS)}. Repeat for more."),
    },
)
