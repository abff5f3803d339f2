"""Find the nodes whose loss most damages a network's community structure."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from netrift.errors import NetriftError as NetriftError
from netrift.version import __version__ as __version__

if TYPE_CHECKING:
    from netrift.graph.graph import Graph as Graph
    from netrift.io.load import load as load
    from netrift.studies.attack import attack as attack
    from netrift.studies.compare import compare as compare
    from netrift.studies.detect import detect as detect
    from netrift.studies.info import info as info
    from netrift.studies.protect import protect as protect
    from netrift.studies.rank import rank as rank
    from netrift.studies.reproduce import reproduce as reproduce
    from netrift.studies.score import score as score
    from netrift.studies.validate import validate as validate

# Imported on first use, so that `netrift --help` loads no numeric library.
_HOMES = {
    "Graph": "netrift.graph.graph",
    "attack": "netrift.studies.attack",
    "compare": "netrift.studies.compare",
    "detect": "netrift.studies.detect",
    "info": "netrift.studies.info",
    "load": "netrift.io.load",
    "protect": "netrift.studies.protect",
    "rank": "netrift.studies.rank",
    "reproduce": "netrift.studies.reproduce",
    "score": "netrift.studies.score",
    "validate": "netrift.studies.validate",
}
__all__ = ["NetriftError", "__version__"]
__all__ += _HOMES


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'netrift' has no attribute {name!r}")
    globals()[name] = getattr(import_module(_HOMES[name]), name)
    return globals()[name]


def __dir__() -> list[str]:
    return sorted(__all__)
