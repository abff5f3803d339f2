"""No reported figure rests on a seed that a search or the reference used."""

from collections import defaultdict
from pkgutil import resolve_name

import numpy as np
import pytest

import netrift
from netrift.communities.detector import Detector
from netrift.damage import scoring

STAGES = {
    "netrift.api.steps.study:detect_reference": "reference",
    "netrift.api.protect:choose_shield": "search",
    "netrift.methods.search.search:search": "search",
    "netrift.methods.exhaustive:exhaustive": "search",
    "netrift.methods.community_greedy:community_greedy": "search",
}


@pytest.fixture
def seeds_used(monkeypatch):
    """The seeds that reach the detector, by the outermost stage that was running."""
    used, running = defaultdict(set), []

    def as_stage(function, stage):
        def run(*arguments, **options):
            running.append(stage)
            try:
                return function(*arguments, **options)
            finally:
                running.pop()

        return run

    def recording(function, place):
        def run(*arguments, **options):
            used[running[0] if running else "report"].update(np.ravel(arguments[place]).tolist())
            return function(*arguments, **options)

        return run

    for name, stage in STAGES.items():
        module, _, attribute = name.partition(":")
        monkeypatch.setattr(resolve_name(module), attribute, as_stage(resolve_name(name), stage))
    monkeypatch.setattr(Detector, "best_of", recording(Detector.best_of, 2))
    batch = recording(scoring._detect_and_compare, 5)
    monkeypatch.setattr(scoring, "_detect_and_compare", batch)
    return used


@pytest.mark.parametrize(
    ("function", "options"),
    [
        (netrift.attack, {"effort": "quick"}),
        (netrift.attack, {"effort": "quick", "objective": "modularity"}),
        (netrift.attack, {"method": "exhaustive"}),
        (netrift.attack, {"method": "community-greedy"}),
        (netrift.protect, {"effort": "quick", "p": 1}),
        (netrift.compare, {"effort": "quick", "method": ["search", "exhaustive"]}),
        (netrift.validate, {"effort": "quick"}),
    ],
)
def test_the_report_shares_no_seed_with_the_search(karate, seeds_used, function, options):
    function(karate, k=2, runs=20, jobs=1, **options)
    report, search, reference = (seeds_used[stage] for stage in ("report", "search", "reference"))
    assert len(report) >= 20 and search and reference
    assert not report & (search | reference)
