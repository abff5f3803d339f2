"""`reproduce` keeps the paper's settings, and trusts no task figure from before the pairing."""

from dataclasses import asdict

import networkx as nx
import numpy as np
import pytest
from support import open_study

import netrift
from netrift.api.steps.comparison import Comparison
from netrift.api.validate import make_task
from netrift.graph.budget import Budget
from netrift.paper.measure import _task_rows
from netrift.runtime.arrays import array_digest
from netrift.runtime.checkpoint import Checkpoint

PAPER = {
    "diffusion": {"p_inside": 0.7, "p_across": 0.3},
    "link-prediction": {"link_score": "within-inter-cluster"},
}


@pytest.mark.parametrize("task", PAPER)
def test_rows_use_the_papers_settings_and_pass_over_format_1_figures(task, monkeypatch):
    monkeypatch.setattr("netrift.tasks.validator.default_runs", lambda cost: 3)
    assert PAPER[task].items() <= asdict(make_task(task)).items()
    # Fitting would change both tasks here: there is no triangle, and diffusion saturates.
    graph, nodes = netrift.load(nx.complete_bipartite_graph(20, 20)), np.array([0], np.uint32)
    saved = Checkpoint()
    with open_study(graph, jobs=1) as study:
        comparison = Comparison(study, Budget.among_all(graph, 1), saved)
        comparison.remember(f"{task}/{array_digest(nodes)}", lambda: {"beyond_chance": True})
        (row,) = _task_rows(comparison, task, {("ari", "search", 1): nodes})
    expected = netrift.validate(graph, remove=[0], task=task, jobs=1, **PAPER[task])
    assert expected.figures().items() <= row.items()
    assert expected.inconclusive in row["notes"][-1]
