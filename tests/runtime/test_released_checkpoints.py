"""The files in `format-1` were written by release 0.1.0, whose scores used one reference."""

import shutil
from pathlib import Path

import pytest

import netrift
from netrift.api.steps import comparison
from netrift.methods import enumeration


@pytest.fixture
def saved(tmp_path):
    return Path(shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "saved"))


def test_an_exhaustive_pass_is_kept_and_its_winner_measured_again(karate, saved, monkeypatch):
    options = {"method": "exhaustive", "candidates": range(0, 34, 3)}
    fresh = netrift.attack(karate, 2, **options)
    monkeypatch.delattr(enumeration, "score_sets")
    resumed = netrift.attack(karate, 2, checkpoint=saved / "attack.checkpoint", **options)
    assert resumed.nodes == ["33", "6"]
    assert resumed.excess == fresh.excess


def test_a_comparison_keeps_its_choices_and_scores_them_again(karate, saved, monkeypatch):
    options = {"method": ["search", "community-greedy"], "effort": "quick", "runs": 5}
    fresh = netrift.compare(karate, 2, **options)
    monkeypatch.delattr(comparison, "_record")
    resumed = netrift.compare(karate, 2, checkpoint=saved / "compare.checkpoint", **options)
    assert resumed.nodes("search") == ["32", "33"]
    assert resumed.table == fresh.table
