"""Charts against the budget: damage over its noise band, and task results."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import altair as alt

from netrift.damage.baselines import NO_REMOVAL, RANDOM_REMOVAL
from netrift.damage.objectives import Objective
from netrift.report.charts.theme import INK, MUTED, PALETTE, QUIET, inline
from netrift.results.plain import plain
from netrift.tasks.catalog import ARMS

Row = Mapping[str, Any]
_OTHERS = "other methods"
_SOLID, _DASHED, _DOTTED = [1, 0], [6, 4], [2, 3]
_COLOURS = (*PALETTE, "#000000")
_FIELDS = ("method", "k", "mean", "low", "high")


def damage_curve(
    rows: Iterable[Row], objective: Objective, highlight: Sequence[str] | None = None
) -> Any:
    """Draw one objective against the budget, from rows of method, k, mean, low and high.

    NO_REMOVAL is drawn as the noise band and RANDOM_REMOVAL as a dashed line. The methods in
    `highlight`, by default the first eleven, get a colour and their interval; the rest are grey.
    """
    direction = "higher" if objective.sign > 0 else "lower"
    return _curves(rows, f"{objective.title} ({direction} is more damage)", highlight)


def task_curve(rows: Iterable[Row], measure: str) -> Any:
    """Draw a task's `measure` against the budget, from the same kind of rows as `damage_curve`.

    A row may also hold `original`, the mean under the original partition, which is drawn dotted.
    """
    return _curves(rows, measure, None)


def task_comparison(figures: Mapping[str, Row], measure: str) -> Any:
    """Draw the four figures of one validation, each with its interval."""
    rows = [{"arm": title, **figures[arm]} for arm, title in ARMS.items()]
    base = alt.Chart(inline(rows), width=360, height=130).encode(
        y=alt.Y("arm:N", sort=list(ARMS.values()), title=None, axis=alt.Axis(labelLimit=300)),
        color=alt.Color("arm:N", legend=None).scale(
            domain=list(ARMS.values()), range=[MUTED, *PALETTE[:2], INK]
        ),
        tooltip=_tooltip("arm"),
    )
    axis: dict[str, Any] = {
        "title": f"{measure}, with its 95% interval",
        "scale": alt.Scale(zero=False),
    }
    return alt.layer(
        base.mark_rule(strokeWidth=2).encode(x=alt.X("low:Q", **axis), x2="high:Q"),
        base.mark_point(filled=True, size=70, opacity=1).encode(x=alt.X("mean:Q", **axis)),
    )


def panels(charts: Mapping[str, Any], title: str, subtitle: list[str]) -> Any:
    """Set charts with the same series side by side, under one legend."""
    sized = [chart.properties(title=name, width=250, height=220) for name, chart in charts.items()]
    heading = alt.Title(title, subtitle=subtitle, fontSize=16, offset=12)
    return alt.concat(*sized, columns=3 if len(sized) in (3, 5, 6) else 2, title=heading)


def _curves(rows: Iterable[Row], title: str, highlight: Sequence[str] | None) -> Any:
    rows = (row for row in rows if plain(row["mean"]) is not None)  # Else it is undefined.
    data = [{name: row[name] for name in (*_FIELDS, "original") if name in row} for row in rows]
    colours = _colours(list(dict.fromkeys(row["method"] for row in data)), highlight)
    for row in data:
        row["series"] = row["method"] if row["method"] in colours else _OTHERS
    noise = [row for row in data if row["method"] == NO_REMOVAL]
    budgets = sorted({0, *(row["k"] for row in data)})
    if noise:
        data += _from_zero(data, noise[0])
    # Where curves coincide, the one named first stays on top.
    data.sort(key=lambda row: -list(colours).index(row["series"]))
    counts = Counter(row["method"] for row in data)
    ticks = {"values": budgets} if len(budgets) <= 8 else {"tickMinStep": 1}
    base = alt.Chart().encode(
        x=alt.X("k:Q", title="Nodes removed").axis(format=",d", **ticks).scale(nice=False),
        color=alt.Color("series:N", title=None)
        .scale(domain=list(colours), range=list(colours.values()))
        .legend(symbolOpacity=1, symbolType="stroke", symbolStrokeWidth=3, symbolSize=400),
        detail="method:N",
    )

    def y(field: str) -> alt.Y:
        return alt.Y(f"{field}:Q", title=title).scale(zero=False)

    series = alt.datum.series
    named = base.transform_filter(series != _OTHERS)
    marked = named.transform_filter((series != NO_REMOVAL) & (alt.datum.k > 0))
    points = marked.encode(y("mean"), tooltip=_tooltip("method"))
    bands = base.transform_filter((series == NO_REMOVAL) | (series == RANDOM_REMOVAL))
    dashes = [_DASHED if name == RANDOM_REMOVAL else _SOLID for name in colours]
    dash = alt.StrokeDash("series:N", title=None).scale(domain=list(colours), range=dashes)
    layers = [
        bands.mark_area(opacity=0.16).encode(y("low"), y2="high:Q"),
        marked.transform_filter(series != RANDOM_REMOVAL).mark_rule().encode(y("low"), y2="high:Q"),
        named.mark_line(strokeWidth=2).encode(y("mean"), strokeDash=dash),
        points.mark_circle(size=30, opacity=1),
    ]
    if _OTHERS in colours:
        grey = base.transform_filter(series == _OTHERS).mark_line(strokeWidth=1, opacity=0.7)
        layers.insert(0, grey.encode(y("mean"), tooltip=_tooltip("method")))
    if lone := [method for method, count in counts.items() if count == 1]:
        alone = points.transform_filter(alt.FieldOneOfPredicate(field="method", oneOf=lone))
        layers.append(alone.mark_point(shape="diamond", size=130, filled=True, opacity=1))
    if any("original" in row for row in data):
        dotted = base.transform_filter("isValid(datum.original)")
        layers.append(dotted.mark_line(strokeWidth=1.5, strokeDash=_DOTTED).encode(y("original")))
    return alt.layer(*layers, data=inline(data))


def _colours(methods: list[str], highlight: Sequence[str] | None) -> dict[str, str]:
    compared = [method for method in methods if method not in (NO_REMOVAL, RANDOM_REMOVAL)]
    colours = dict(zip(compared if highlight is None else highlight, _COLOURS, strict=False))
    if set(compared) - set(colours):
        colours[_OTHERS] = QUIET
    baselines = {RANDOM_REMOVAL: INK, NO_REMOVAL: MUTED}
    return colours | {name: colour for name, colour in baselines.items() if name in methods}


def _from_zero(data: list[dict[str, Any]], noise: Row) -> list[dict[str, Any]]:
    """Start each curve at the figure for no removal. A method with one budget stays a point."""
    first = min(row["k"] for row in data)
    start = {"k": 0, **{name: noise[name] for name in ("mean", "low", "high")}}
    return [
        row | start | ({"original": noise["mean"]} if "original" in row else {})
        for row in data
        if row["k"] == first and first > 0
    ]


def _tooltip(name: str) -> list[alt.Tooltip]:
    numbers = (alt.Tooltip(f"{field}:Q", format=".4f") for field in ("mean", "low", "high"))
    return [alt.Tooltip(f"{name}:N"), *numbers]
