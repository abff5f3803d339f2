"""The commands. Each calls the public function of the same name and prints its result."""

from typing import NamedTuple

from netrift.cli.options import CHOOSING, DETECTION, READING, STUDY


class Command(NamedTuple):
    help: str
    required: tuple[str, ...]
    optional: tuple[str, ...]
    printer: str  # "module:name" of the function that turns the result into things to print.


COMMANDS = {
    "attack": Command(
        "Choose the k nodes whose loss most damages the communities.",
        ("graph", "k"),
        (*CHOOSING, *STUDY),
        "netrift.cli.print_damage:damage",
    ),
    "score": Command(
        "Measure what happens if the given nodes fail.",
        ("graph",),
        ("remove", "remove_file", "objective", *STUDY),
        "netrift.cli.print_damage:damage",
    ),
    "detect": Command(
        "Find the reference communities.",
        ("graph",),
        (*READING, *DETECTION),
        "netrift.cli.print_graph:detection",
    ),
    "info": Command("Show what was read.", ("graph",), READING, "netrift.cli.print_graph:info"),
}
