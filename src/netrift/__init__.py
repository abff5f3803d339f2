"""Find the nodes whose loss most damages a network's community structure."""

from netrift.errors import NetriftError
from netrift.version import __version__
lazy from netrift.api.attack import attack
lazy from netrift.api.compare import compare
lazy from netrift.api.detect import detect
lazy from netrift.api.info import info
lazy from netrift.api.load import load
lazy from netrift.api.protect import protect
lazy from netrift.api.rank import rank
lazy from netrift.api.results import (
    CompareResult,
    DamageResult,
    DetectResult,
    InfoResult,
    ProtectResult,
    RankResult,
    ValidateResult,
)
lazy from netrift.api.score import score
lazy from netrift.api.validate import validate
lazy from netrift.damage.statistics import Interval
lazy from netrift.graph.graph import Graph
lazy from netrift.paper.reproduce import reproduce
lazy from netrift.paper.result import ReproduceResult

__all__ = [
    "CompareResult",
    "DamageResult",
    "DetectResult",
    "Graph",
    "InfoResult",
    "Interval",
    "NetriftError",
    "ProtectResult",
    "RankResult",
    "ReproduceResult",
    "ValidateResult",
    "__version__",
    "attack",
    "compare",
    "detect",
    "info",
    "load",
    "protect",
    "rank",
    "reproduce",
    "score",
    "validate",
]
