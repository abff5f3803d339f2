"""The look that every chart shares, and how charts reach notebooks and files offline."""

import json
from collections.abc import Iterable, Mapping
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Any

import altair as alt

from netrift.errors import choose
from netrift.report.rendering import PNG_SCALE, as_pdf, as_png, as_svg
from netrift.runtime.files import check_destination, replacing

# Okabe and Ito's colours and three of Paul Tol's. The first ones are the easiest to tell apart.
PALETTE = (
    "#0072b2",
    "#e69f00",
    "#009e73",
    "#cc79a7",
    "#56b4e9",
    "#d55e00",
    "#332288",
    "#882255",
    "#117733",
    "#f0e442",
)
INK, MUTED, QUIET, FAINT = "#1c2430", "#5b6675", "#b4bbc5", "#e6e9ed"
FONT = "Helvetica, Arial, 'Liberation Sans', sans-serif"

_TEXT = {"labelColor": MUTED, "labelFontSize": 12, "titleColor": INK, "titleFontSize": 12}
THEME: dict[str, Any] = {
    "background": "white",
    "font": FONT,
    "view": {"stroke": None, "continuousWidth": 480, "continuousHeight": 300},
    "range": {"category": list(PALETTE)},
    "title": {"anchor": "start", "color": INK, "fontSize": 14, "subtitleColor": MUTED},
    "axis": _TEXT
    | {"gridColor": FAINT, "domainColor": QUIET, "tickColor": QUIET, "titleFontWeight": "normal"},
    "legend": _TEXT | {"labelLimit": 320},
    "header": _TEXT,
    "text": {"color": INK, "fontSize": 12},
}


class Figure(alt.VConcatChart):
    """An Altair chart that a notebook shows as a picture, since Altair's own display needs a CDN.

    For hover text in a notebook with a network connection, display `figure.vconcat[0]`.
    """

    def _repr_mimebundle_(self, *_args: Any, **_options: Any) -> Any:
        picture = as_png(chart_spec(self))
        width = int.from_bytes(picture[16:20]) // PNG_SCALE  # From the PNG's header.
        return {"image/png": picture}, {"image/png": {"width": width}}


def themed(chart: Any) -> Figure:
    """Return a finished chart in netrift's look. Altair's global settings are left alone."""
    if isinstance(chart, Figure):
        return chart
    return Figure(vconcat=[chart], config=alt.Config(**THEME))


def inline(rows: Iterable[Mapping[str, Any]]) -> alt.InlineData:
    """Return rows as chart data. As one JSON text, they escape Altair's slow check of each row."""
    text = json.dumps(list(rows), separators=(",", ":"), allow_nan=False)
    return alt.InlineData(values=text, format={"type": "json"})


def chart_spec(chart: Any, validate: bool = True) -> dict[str, Any]:
    """Return a chart as Vega-Lite, even if the user has VegaFusion on for charts of their own."""
    spec: dict[str, Any] = chart.to_dict(validate=validate, context={"pre_transform": False})
    return spec


def save_chart(chart: Any, path: str | PathLike[str], scale: float = PNG_SCALE) -> None:
    """Write a chart, in netrift's look, as PNG, SVG or PDF: whole or not at all.

    `scale` is a PNG's pixels to each of the chart's; the other formats have no pixels.
    """
    renderers: dict[str, Any] = {
        ".png": partial(as_png, scale=scale),
        ".svg": as_svg,
        ".pdf": as_pdf,
    }
    render = choose("picture format", Path(path).suffix.lower(), renderers)
    check_destination(path, "picture")
    picture = render(chart_spec(themed(chart)))
    with replacing(path) as temporary:
        temporary.write_bytes(picture)
