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


@pytest.mark.parametrize(("lines", "left"), [(3, [63]), (5, [])], ids=["unfinished", "finished"])
def test_a_pass_made_with_igraph_s_leiden_goes_on_with_ours(
    karate, saved, monkeypatch, lines, left
):
    path, starts, screen_block = saved / "attack-leiden.checkpoint", [], enumeration.screen_block
    path.write_text("".join(path.read_text().splitlines(keepends=True)[:lines]))
    monkeypatch.setattr(
        enumeration, "screen_block", lambda *given: starts.append(given[-1]) or screen_block(*given)
    )
    options = {"method": "exhaustive", "candidates": range(0, 34, 3), "detector": "leiden"}
    resumed = netrift.attack(karate, 2, checkpoint=path, **options)
    assert starts == left
    assert resumed.to_dict() == netrift.attack(karate, 2, **options).to_dict()


def test_a_comparison_made_with_igraph_s_leiden_keeps_its_choices(karate, saved, monkeypatch):
    monkeypatch.delattr(comparison, "_record")
    options = {"method": "community-greedy", "detector": "leiden"}
    resumed = netrift.compare(karate, 2, checkpoint=saved / "compare-leiden.checkpoint", **options)
    assert resumed.nodes("community-greedy") == ["0", "4"]
