"""`netrift validate`."""

from netrift.cli.options import CHOOSING, STUDY, Command, one_of, option
from netrift.tasks.catalog import TASK_OPTIONS, TASKS
from netrift.tasks.link_score_names import LINK_SCORES

_LINKS, _DIFFUSION = "Link prediction", "Diffusion"

COMMAND = Command(
    "Test whether losing some nodes hurts link prediction or diffusion.",
    required=("graph",),
    optional=(
        *("task", "remove", "remove_file", "k"),
        *(*CHOOSING, *TASK_OPTIONS, *STUDY),
        *("scheduler", "checkpoint"),
    ),
    printer="netrift.cli.printers.validate:validation",
    own_options={
        "k": option(str, "N|N%", "Choose this many nodes as attack does, not by --remove.", "-k"),
        "task": option(str, "NAME", f"{one_of(TASKS)}. The default is link-prediction."),
        "link_score": option(
            str, "NAME", f"{one_of(LINK_SCORES)}. The default is the first.", panel=_LINKS
        ),
        "hold_out": option(float, "SHARE", "The edges to hide. Default 0.1.", panel=_LINKS),
        "p_inside": option(
            float, "P", "The chance to pass within a community. Default 0.7.", panel=_DIFFUSION
        ),
        "p_across": option(
            float, "P", "The chance to pass between communities. Default 0.3.", panel=_DIFFUSION
        ),
        "seed_share": option(
            float, "SHARE", "The nodes that start active. Default 0.01.", panel=_DIFFUSION
        ),
        "cascades": option(int, "N", "Cascades in each run. Default 200.", panel=_DIFFUSION),
        "steps": option(int, "N", "The most steps of a cascade. Default 200.", panel=_DIFFUSION),
    },
)
