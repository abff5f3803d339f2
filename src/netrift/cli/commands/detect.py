"""`netrift detect`."""

from netrift.cli.options import DETECTION, DETECTION_PANEL, READING, Command, option

COMMAND = Command(
    "Find the reference communities.",
    required=("graph",),
    optional=("output", *READING, *DETECTION),
    printer="netrift.cli.printers.graph:detection",
    own_options={
        "resolution": option(
            float, "NUMBER", "Higher finds smaller communities. Default 1.", panel=DETECTION_PANEL
        ),
        "runs": option(
            int,
            "N",
            "Keep the best of N detections. The default shrinks with size.",
            panel=DETECTION_PANEL,
        ),
    },
)
