"""`--output`: results as files for other tools."""

import json
from collections.abc import Iterable
from os import PathLike
from typing import Any

from netrift.runtime.files import check_destination, replacing


def check_output(output: str | PathLike[str], others: Iterable[object]) -> None:
    """Refuse a bad destination before any long work. `others` are the call's other files."""
    check_destination(output, "--output", others)


def write_damage(result: Any, output: str | PathLike[str]) -> None:
    with replacing(output) as temporary:
        temporary.write_text(json.dumps(result.to_dict()))


write_detection = write_damage
