"""One self-contained HTML page: its text, its charts and the code that draws them."""

import base64
import hashlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from importlib.resources import files
from os import PathLike
from typing import Any, NamedTuple

import vl_convert
from markupsafe import Markup

from netrift.errors import NetriftError
from netrift.report.charts.theme import THEME, chart_spec
from netrift.report.document import Section, Summary, render
from netrift.runtime.files import cache_folder, replacing


class Provenance(NamedTuple):
    command: str
    instruction: str
    facts: Mapping[str, Any]


def write_page(
    summary: Summary,
    sections: Sequence[Section],
    provenance: Provenance,
    path: str | PathLike[str],
) -> None:
    datasets: dict[str, Any] = {}

    def spec(chart: Any) -> dict[str, Any]:
        whole = chart_spec(chart, validate=False)
        datasets.update(whole.pop("datasets", {}))  # Named by content, so shared ones go in once.
        return whole | {"config": THEME}

    charts = [
        [spec(chart) for chart in (each.chart, each.alternative) if chart is not None]
        for section in sections
        for each in section.charts
    ]
    scripts = [_vega(), _asset("page.js")]
    html = render(
        "page.html",
        summary=summary,
        sections=sections,
        provenance=provenance,
        drawing={"charts": charts, "datasets": datasets},
        style=Markup(_asset("page.css")),
        scripts=list(map(Markup, scripts)),
        script_hashes=" ".join(map(_allowance, scripts)),
    )
    with replacing(path) as temporary:
        temporary.write_bytes(html.encode())


def _asset(name: str) -> str:
    return files("netrift.report").joinpath("templates", name).read_text("utf-8")


def _allowance(script: str) -> str:
    """Name a script to the page's content security policy, which lets no other run."""
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"


def _vega() -> str:
    """Return the chart libraries as one script. Bundling takes seconds, so it is kept."""
    kept = cache_folder() / f"vega-{vl_convert.__version__}.js"  # type: ignore[attr-defined]
    with suppress(OSError, UnicodeError):
        checksum, _, script = kept.read_bytes().decode().partition("\n")
        if checksum == _allowance(script):
            return script
    script = vl_convert.javascript_bundle()  # type: ignore[call-arg]
    with suppress(OSError, NetriftError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        with replacing(kept) as temporary:
            temporary.write_bytes(f"{_allowance(script)}\n{script}".encode())
    return script
