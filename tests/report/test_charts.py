"""The flow diagram, the budget curve, chart files and notebook displays."""

import inspect
import json
from collections import Counter
from html import escape, unescape
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given
from support import graphs

import netrift
from netrift.api.steps.budget_curve import assessor_of, damage_curve_rows
from netrift.communities.detector import Detector
from netrift.communities.partition import Partition
from netrift.report.charts.flow import End, flow_chart
from netrift.report.charts.moves import REMOVED, SCATTERED, Detections, trace_moves
from netrift.report.charts.theme import QUIET, save_chart
from netrift.runtime.runner import SERIAL
from netrift.runtime.text import printable


def partition(text):
    return Partition(np.uint32([int(digit) for digit in text]), int(max(text)) + 1, 0.0)


@given(graphs(least=3))
def test_moves_account_for_every_member(graph):
    detector, removed = Detector(), np.uint32([0])
    reference, shown, other = (
        detector.detect(graph, *a) for a in ([0], [1, removed], [2, removed])
    )
    moves = trace_moves(reference, Detections(shown, [other], [reference]), range(reference.count))
    truth = Counter(zip(reference.labels.tolist(), shown.labels.tolist(), strict=True))
    totals = Counter()
    for move in moves:
        totals[move.source] += move.size
        if move.piece != SCATTERED:
            piece = shown.count if move.piece == REMOVED else move.piece
            assert move.size == truth[move.source, piece]
    assert [totals[at] for at in range(reference.count)] == reference.sizes.tolist()


@pytest.mark.parametrize(
    ("others", "no_removal", "strong"),
    [
        ("0001122222", "0000011122", {"left", "joined"}),
        ("0001122222", "0001122233", {"joined"}),  # The split happens anyway.
        ("0001122222", "0000011111", {"left"}),  # The merger happens anyway.
        ("0000011122", "0000011122", set()),  # The run that is shown was a fluke.
    ],
)
def test_only_moves_that_the_removal_explains_are_strong(others, no_removal, strong):
    runs = Detections(partition("0001122222"), [partition(others)], [partition(no_removal)])
    moves = trace_moves(partition("0000011122"), runs, [0, 1, 2])
    assert [move.kind for move in moves] == ["stayed", "left", "stayed", "joined"]
    ends = dict.fromkeys(range(3), End("", "#0072b2"))
    ribbons = json.loads(flow_chart(moves, ends, ends).layer[0].data.values)
    for kind in ("left", "joined"):
        ribbon = next(each for each in ribbons if kind in each["what"])
        assert (ribbon["colour"] != QUIET) == (ribbon["opacity"] > 0.5) == (kind in strong)


def test_the_budget_curve_agrees_with_scoring_each_prefix():
    result = netrift.score("karate", [0, 2, 33], runs=200)
    rows = damage_curve_rows(result, assessor_of(result, SERIAL))
    curve = {row["k"]: row for row in rows if row["method"] == "first nodes of this set"}
    assert list(curve) == [0, 1, 2, 3]
    assert curve[0]["mean"] == result.no_removal["ari"].mean
    assert curve[3]["mean"] == result.scores["ari"].mean
    for k in (1, 2):
        again = netrift.score("karate", result.nodes[:k], runs=200).scores["ari"]
        assert curve[k]["low"] <= again.high and again.low <= curve[k]["high"]


@pytest.fixture(scope="module")
def results(awkward_graph, awkward):
    graph, quick = awkward_graph, {"runs": 5}
    return {
        "score": netrift.score(graph, awkward, **quick),
        "protect": netrift.protect(graph, 2, 1, effort="quick", **quick),
        "compare": netrift.compare(graph, [1], method="rivals", **quick),
        "validate": netrift.validate(graph, remove=awkward[:2], **quick),
        "detect": netrift.detect(graph),
        "rank": netrift.rank(graph),
        "info": netrift.info(graph),
    }


@pytest.mark.parametrize("view", ["plot", "plot_flow", "plot_budget"])
@pytest.mark.parametrize("name", ["score", "protect"])
def test_charts_display_as_pictures_that_need_no_network(results, name, view):
    data, _ = getattr(results[name], view)()._repr_mimebundle_()
    assert list(data) == ["image/png"]
    assert data["image/png"].startswith(b"\x89PNG") and len(data["image/png"]) > 10_000


def test_labels_stay_text_in_a_chart_file(results, tmp_path):
    save_chart(results["score"].plot(noise=True), tmp_path / "chart.svg")
    elements = list(ElementTree.parse(tmp_path / "chart.svg").iter())
    texts = {element.text for element in elements}
    assert {"<img src=x onerror=…", "Detected again, with nothing lost"} <= texts
    assert not [each for each in elements if each.tag.endswith(("script", "img", "image"))]


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.PDF", b"%PDF")])
def test_chart_files(damage, tmp_path, name, start):
    save_chart(damage.plot_flow(), tmp_path / name)
    assert [path.read_bytes()[:4] for path in tmp_path.iterdir()] == [start]


def test_a_png_is_scaled_as_asked(damage, tmp_path):
    chart, widths = damage.plot_flow(), []
    for scale in (1, 3):
        save_chart(chart, tmp_path / "a.png", scale)
        widths.append(int.from_bytes((tmp_path / "a.png").read_bytes()[16:20]))
    assert widths[1] == pytest.approx(3 * widths[0], abs=3)


@pytest.mark.parametrize(("name", "cause"), [("a.gif", "format"), ("no/a.png", "does not exist")])
def test_bad_chart_files_are_refused(damage, tmp_path, name, cause):
    with pytest.raises(netrift.NetriftError, match=cause):
        save_chart(damage.plot_flow(), tmp_path / name)
    assert not list(tmp_path.iterdir())


def test_notebook_displays_are_short_and_inert(results, awkward):
    for result in results.values():
        shown = result._repr_html_()
        assert "<table>" in shown and len(shown) < 12_000
        assert "<script" not in shown and "<img" not in shown and "\u202e" not in shown
        assert escape(result.graph.describe()) in shown
    for name in ("score", "rank"):
        assert all(
            printable(label) in unescape(results[name]._repr_html_()) for label in awkward[:7]
        )


def test_the_paper_study_has_a_display(tmp_path):
    from netrift.paper.result import ReproduceResult

    shown = ReproduceResult({"quick": True}, {}, {"football": "not found"})._repr_html_()
    assert "missing: not found" in shown


def test_an_editor_can_read_a_chart_methods_signature():
    assert list(inspect.signature(netrift.DamageResult.plot).parameters) == ["self", "noise"]
