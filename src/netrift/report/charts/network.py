"""The chart of a scene: the same network side by side in each of its states."""

from collections.abc import Sequence
from typing import Any

import altair as alt
import numpy as np

from netrift.report.charts.scene import Panel, Scene
from netrift.report.charts.theme import INK, inline
from netrift.runtime.text import printable

WIDTH = 480
_MARGIN, _MOST_LABELLED, _LABEL_LETTERS = 0.04, 8, 20
_LINE = "#929ba8"
_CROSS = "M-1-.6-.6-1 0-.4 .6-1 1-.6 .4 0 1 .6 .6 1 0 .4-.6 1-1 .6-.4 0Z"
# Plain dragging and scrolling are left to the page.
_DRAG = "[pointerdown[event.shiftKey], window:pointerup] > window:pointermove!"
_WHEEL = "wheel![event.ctrlKey]"
_TOOLTIP = [
    {"field": "node", "title": "Node"},
    {"field": "community", "title": "Reference community"},
    {"field": "now", "title": "In this picture"},
]
_LEGEND = {
    "targeted": "ringed: about to be lost",
    "removed": "cross: lost",
    "shielded": "diamond: shielded",
    "cut off": "hollow: cut off",
}


def network_chart(scene: Scene, shown: Sequence[int] = (0, -1)) -> Any:
    """Draw these panels. Sizes follow the parameter `side`, their width, which a page changes."""
    extent = np.maximum(scene.layout.places.max(axis=0), [1.0, 0.4])
    slack = (extent - scene.layout.places.max(axis=0)) / 2
    box = np.c_[-slack - _MARGIN, extent - slack + _MARGIN].round(4)
    # Wide drawings, such as a map of the world, are better one above the other.
    columns, width = (1, 2 * WIDTH) if extent[1] < 0.5 else (len(shown), WIDTH)
    height = round(width * np.ptp(box[1]) / np.ptp(box[0]))
    shown_in = sum(panel.lines.astype(int) << at for at, panel in enumerate(scene.panels))
    segments = zip(
        scene.layout.segments.round(4).tolist(), np.ravel(shown_in).tolist(), strict=False
    )
    lines = inline({"x": x, "y": y, "u": u, "v": v, "in": mask} for (x, y, u, v), mask in segments)
    position = {
        axis: {"field": axis, "type": "quantitative", "axis": None, "scale": {"domain": domain}}
        for axis, domain in zip("xy", box.tolist(), strict=True)
    }
    zoom = alt.selection_interval("zoom", bind="scales", translate=_DRAG, zoom=_WHEEL)
    panels = [
        alt.LayerChart(
            layer=[_lines(lines, scene, at), *_marks(scene, panel, zoom), *_labels(panel, width)],
            encoding=position,
            width=width,
            height=height,
            title=_title(panel),
        )
        for at, panel in (list(enumerate(scene.panels))[each] for each in shown)
    ]
    chart = alt.concat(*panels, columns=columns, spacing=24)
    return chart.resolve_scale(x="shared", y="shared").add_params(alt.param("side", value=width))


def _layer(data: Any, mark: Any, encoding: Any, condition: str = "true") -> Any:
    """Altair copies a layer each time that it nests it; plain dictionaries make that cheap."""
    mark = mark | {"clip": True, "aria": False}
    return alt.Chart(data, alt.FacetedEncoding(**encoding), mark, transform=[{"filter": condition}])


def _title(panel: Panel) -> alt.TitleParams:
    marks = {dot["mark"] for dot in panel.dots}
    keys = [text for mark, text in _LEGEND.items() if mark in marks]
    if any(dot["mark"] == "node" and dot["colour"] == INK for dot in panel.dots):
        keys.insert(0, "black: lost")
    key = "; ".join(keys).capitalize()
    return alt.TitleParams(
        printable(panel.state.title),
        subtitle=[printable(panel.state.subtitle), key or " "],
        subtitlePadding=5,
        subtitleLineHeight=17,
        limit=alt.expr("side"),
    )


def _lines(data: Any, scene: Scene, panel: int) -> Any:
    """The more line there is, the fainter and thinner it is drawn."""
    crowding = max(1.0, len(scene.layout.segments) / 100)
    length = np.abs(np.diff(scene.layout.segments.reshape(-1, 2, 2), axis=1)).sum() + 1e-9
    mark = {
        "type": "rule",
        "color": _LINE,
        "opacity": round(float(np.clip(20 / length**0.75, 0.06, 0.7)), 3),
        "strokeWidth": round(max(0.6, crowding**-0.12), 2),
    }
    ends = {"x2": {"field": "u"}, "y2": {"field": "v"}}
    return _layer(data, mark, ends, f"datum['in'] & {1 << panel}")


def _marks(scene: Scene, panel: Panel, zoom: Any) -> list[Any]:
    layout = scene.layout
    plain = f"pow(side * {layout.dot:.5f}, 2)"
    marked = sum(dot["mark"] not in ("node", "cut off") for dot in panel.dots)
    least = int(np.clip(1500 / max(marked, 1), 22, 130))
    bold = alt.expr(f"max({plain} * 1.3, {least} * min(1, side / {WIDTH}))")
    rim, usual = 0.8 if len(panel.dots) < 600 else 0, f"{plain} * datum.weight"
    shield = alt.expr(f"max({plain} * 2.4, {1.6 * least})")
    looks: dict[str, dict[str, Any]] = {
        "node": {"size": alt.expr(usual), "stroke": "white", "strokeWidth": rim},
        "cut off": {"size": alt.expr(f"{usual} * 0.7"), "fill": "white", "strokeWidth": 0.8 + rim},
        "targeted": {"size": bold, "stroke": INK, "strokeWidth": least**0.5 / 5},
        "removed": {"size": bold, "shape": _CROSS, "stroke": "white", "strokeWidth": 0.7},
        "shielded": {"size": shield, "shape": "diamond", "stroke": INK},
    }
    present = {"node", *(dot["mark"] for dot in panel.dots)}
    data, colour = inline(panel.dots), {"field": "colour", "type": "nominal", "scale": None}
    plain_nodes, *others = (
        _layer(
            data,
            {"type": "point", "opacity": 1, **look},
            {"stroke" if "fill" in look else "fill": colour, "tooltip": _TOOLTIP},
            f"datum.mark == '{mark}'",
        )
        for mark, look in looks.items()
        if mark in present
    )
    return [plain_nodes.add_params(zoom), *others]


def _labels(panel: Panel, width: int) -> list[Any]:
    """Name the marked nodes, if they are few, passing over a name with no free place.

    A name goes above, below or beside its node. `lift` is its offset upward, in pixels, and
    `reach` is half its width, as a share of the panel's.
    """
    marked = [dot for dot in panel.dots if "label" in dot]
    rows: list[dict[str, Any]] = []
    taken = [dot | {"lift": 0, "reach": 6 / width} for dot in marked]
    for dot in marked if len(marked) <= _MOST_LABELLED else []:
        text = dot["label"]
        text = text if len(text) <= _LABEL_LETTERS else text[: _LABEL_LETTERS - 1] + "…"
        reach = (4 * len(text) + 3) / width
        aside = reach + 12 / width
        for x, lift in (
            (dot["x"], 18),
            (dot["x"], -19),
            (dot["x"] + aside, 0),
            (dot["x"] - aside, 0),
        ):
            x = round(float(np.clip(x, reach - _MARGIN, 1 + _MARGIN - reach)), 4)
            row = {"x": x, "y": dot["y"], "text": text, "lift": lift, "reach": reach}
            if not any(_covers(row, other, width) for other in (*rows, *taken)):
                rows.append(row)
                break
    if not rows:
        return []
    name = {"type": "text", "dy": alt.expr("-datum.lift"), "fontWeight": "bold"}
    halo = name | {"stroke": "white", "strokeWidth": 3.5, "strokeJoin": "round"}
    return [_layer(inline(rows), mark, {"text": {"field": "text"}}) for mark in (halo, name)]


def _covers(one: dict[str, Any], other: dict[str, Any], width: int) -> bool:
    apart = (one["y"] - other["y"]) * width + one["lift"] - other["lift"]
    return bool(abs(apart) < 15 and abs(one["x"] - other["x"]) < one["reach"] + other["reach"])
