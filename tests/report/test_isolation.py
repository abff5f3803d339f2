"""Charts reach no server, and neither change nor depend on the settings for a user's own."""

import re
import subprocess
import sys
from contextlib import suppress

import altair as alt
import pytest
import vl_convert

import netrift
from netrift.report.charts.theme import inline, save_chart, themed


@pytest.fixture
def server(tmp_path, monkeypatch):
    """Yield the address of a table on a loopback server, and that server's log of requests.

    It has a process of its own, since vl-convert can hold the GIL while it waits for an answer.
    """
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "rows.json").write_text('[{"x": 1}]')
    command = [sys.executable, "-u", "-m", "http.server", "0", "--bind", "127.0.0.1"]
    log = tmp_path / "requests.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=errors) as local,
    ):
        try:
            port = int(re.search(rb"port (\d+)", local.stdout.readline())[1])
            yield f"http://127.0.0.1:{port}/rows.json", log
        finally:
            local.terminate()


@pytest.mark.parametrize("suffix", ["png", "svg", "pdf"])
def test_a_picture_fetches_no_data_and_a_users_own_chart_still_may(server, suffix, tmp_path):
    url, log = server
    chart = alt.Chart(url).mark_point().encode(x="x:Q")
    with suppress(ValueError, PermissionError):  # How vl-convert 1 and 2 refuse.
        save_chart(chart, tmp_path / f"chart.{suffix}")
    assert "rows.json" not in log.read_text()
    vl_convert.vegalite_to_svg(chart.to_dict())
    assert "rows.json" in log.read_text()


def settings():
    registries = (alt.data_transformers, alt.renderers, alt.vegalite_compilers, alt.theme)
    chosen = [(each.active, dict(each.options)) for each in registries]
    return chosen, alt.data_transformers.consolidate_datasets


@pytest.mark.parametrize(
    ("name", "options"), [("default", {"max_rows": 7}), ("json", {}), ("vegafusion", {})]
)
def test_drawing_works_under_any_data_transformer_and_leaves_it(damage, name, options, tmp_path):
    with alt.data_transformers.enable(name, **options):
        before = settings()
        damage.plot()._repr_mimebundle_()
        save_chart(damage.plot_flow(), tmp_path / "flow.svg")
        netrift.score("karate", [0], runs=3, report=tmp_path / "page.html")
        assert settings() == before


def test_a_chart_past_altairs_row_limit_displays_and_saves(tmp_path):
    before, rows = settings(), inline({"x": x} for x in range(5001))
    chart = themed(alt.Chart(rows).mark_tick().encode(x="x:Q"))
    assert chart._repr_mimebundle_()[0]["image/png"].startswith(b"\x89PNG")
    chart.save(tmp_path / "chart.png")
    assert (tmp_path / "chart.png").stat().st_size and settings() == before
