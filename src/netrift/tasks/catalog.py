"""The tasks and their options. This module loads no numeric library, so the help can list them."""

from typing import NamedTuple


class TaskEntry(NamedTuple):
    factory: str  # "module:name" of the class that takes these options.
    options: tuple[str, ...]


TASKS = frozendict(
    {
        "link-prediction": TaskEntry(
            "netrift.tasks.link_prediction:LinkPrediction", ("link_score", "hold_out")
        ),
        "diffusion": TaskEntry(
            "netrift.tasks.diffusion:Diffusion",
            ("p_inside", "p_across", "seed_share", "cascades", "steps"),
        ),
    }
)
TASK_OPTIONS = tuple(name for entry in TASKS.values() for name in entry.options)

# The four figures of a validation, and what to call them.
ARMS = {
    "before": "Nothing removed",
    "after": "These nodes removed",
    "original_partition": "These nodes removed, original communities",
    "random_removal": "Random nodes removed",
}
