"""Find the nodes whose loss most damages a network's community structure."""

from netrift.errors import NetriftError as NetriftError
from netrift.version import __version__ as __version__
lazy from netrift.api.attack import attack as attack
lazy from netrift.api.compare import compare as compare
lazy from netrift.api.detect import detect as detect
lazy from netrift.api.fragility import fragility as fragility
lazy from netrift.api.info import info as info
lazy from netrift.api.load import load as load
lazy from netrift.api.protect import protect as protect
lazy from netrift.api.rank import rank as rank
lazy from netrift.api.results import CompareResult as CompareResult
lazy from netrift.api.results import DamageResult as DamageResult
lazy from netrift.api.results import DetectResult as DetectResult
lazy from netrift.api.results import FragilityResult as FragilityResult
lazy from netrift.api.results import InfoResult as InfoResult
lazy from netrift.api.results import ProtectResult as ProtectResult
lazy from netrift.api.results import RankResult as RankResult
lazy from netrift.api.results import ValidateResult as ValidateResult
lazy from netrift.api.score import score as score
lazy from netrift.api.validate import validate as validate
lazy from netrift.damage.statistics import Interval as Interval
lazy from netrift.graph.graph import Graph as Graph
lazy from netrift.paper.reproduce import reproduce as reproduce
lazy from netrift.paper.result import ReproduceResult as ReproduceResult

# Every name above. The two modules are here only because they were imported from.
__all__ = ["__version__", *(it for it in dir() if it[0] != "_" and it not in ("errors", "version"))]
