"""The flow diagram: reference communities on the left, where their members went on the right."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import altair as alt
import numpy as np

from netrift.report.charts.moves import REMOVED, SCATTERED, Move
from netrift.report.charts.theme import INK, QUIET, inline
from netrift.runtime.text import printable

_WIDTH, _RIBBONS_HEIGHT = 720, 340
_GAP, _LEAST_SLOT, _THICKEST_NODE, _LETTER = 5, 12, 9, 7  # In pixels.
_BAR = 0.018  # The width of the bar at either end, as a share of the whole.
_BENDS = (_BAR, 0.4, 0.6, 1 - _BAR)  # The control points of a ribbon's curve.
_WORDS = {
    "stayed": "stayed together",
    "left": "left the rest of their community",
    "joined": "joined a larger group",
    "removed": "were removed",
}


class End(NamedTuple):
    name: str
    colour: str


def flow_chart(
    moves: Sequence[Move], sources: Mapping[int, End], pieces: Mapping[int, End]
) -> alt.LayerChart:
    """Draw moves due to the removal in full colour, members that stayed paler, the rest grey."""
    pieces = {**pieces, REMOVED: End("removed", INK), SCATTERED: End("smaller pieces", QUIET)}
    left, right = _orders(moves)
    thickness = min(_THICKEST_NODE, _RIBBONS_HEIGHT / max(1, sum(move.size for move in moves)))
    outflow, inflow = Counter[int](), Counter[int]()
    for move in moves:
        outflow[move.source] += move.size
        inflow[move.piece] += move.size
    columns = [
        [flow[at] * thickness for at in order] for flow, order in ((outflow, left), (inflow, right))
    ]
    height = max(sum(max(bar, _LEAST_SLOT) + _GAP for bar in column) for column in columns) + _GAP
    starts = dict(zip(left, _stack(columns[0], height), strict=True))
    stops = dict(zip(right, _stack(columns[1], height), strict=True))
    bars = [
        {
            "x": x,
            "u": x + _BAR,
            "y": round(top, 2),
            "v": round(top + max(bar, 1), 2),
            "middle": round(top + bar / 2, 2),
            "name": printable(ends[at].name),
            "colour": ends[at].colour,
        }
        for x, tops, column, ends in zip(
            (0, 1 - _BAR), (starts, stops), columns, (sources, pieces), strict=True
        )
        for (at, top), bar in zip(tops.items(), column, strict=True)
    ]
    ribbons: list[dict[str, Any]] = []
    for move in sorted(moves, key=lambda move: (left.index(move.source), right.index(move.piece))):
        start, stop, width = starts[move.source], stops[move.piece], move.size * thickness
        starts[move.source], stops[move.piece] = start + width, stop + width
        about = _describe(move, sources[move.source], pieces[move.piece]) | {"id": len(ribbons)}
        ribbons += [
            about | {"x": x, "y": round(top, 2), "v": round(top + max(width, 0.6), 2)}
            for x, top in zip(_BENDS, (start, start, stop, stop), strict=True)
        ]
    return _draw(ribbons, bars, round(height))


def _orders(moves: Sequence[Move]) -> tuple[list[int], list[int]]:
    """Order both sides so that few ribbons cross: each end goes to the middle of its partners."""
    real = [move for move in moves if move.piece >= 0]
    main_piece: dict[int, int] = {}
    for move in moves:
        main_piece.setdefault(move.source, move.piece)
    first_seen = list(main_piece.values())
    left = sorted(main_piece, key=lambda source: first_seen.index(main_piece[source]))

    def middle(piece: int) -> float:
        partners = [(left.index(move.source), move.size) for move in real if move.piece == piece]
        return float(np.average([at for at, _ in partners], weights=[size for _, size in partners]))

    right = sorted(dict.fromkeys(move.piece for move in real), key=middle)
    return left, right + [at for at in (SCATTERED, REMOVED) if any(m.piece == at for m in moves)]


def _stack(bars: list[float], height: float) -> list[float]:
    """Return the top of each bar, spread over the height with room for its label."""
    slots = np.maximum(bars, _LEAST_SLOT)
    slots = slots + (height - slots.sum()) / max(1, len(bars))
    tops: list[float] = (slots.cumsum() - (slots + bars) / 2).tolist()
    return tops


def _describe(move: Move, source: End, piece: End) -> dict[str, Any]:
    coloured = move.due_to_removal or move.kind == "stayed"
    strength = 0.85 * (1 - (move.without_removal or 0))
    return {
        "colour": source.colour if coloured else QUIET,
        "opacity": round(strength, 2) if move.due_to_removal else 0.16 if coloured else 0.3,
        "from": printable(source.name),
        "to": printable(piece.name),
        "what": f"{move.size:,} {_WORDS[move.kind]}",
        "with": "-" if move.with_removal is None else f"{move.with_removal:.0%}",
        "without": "-" if move.without_removal is None else f"{move.without_removal:.0%}",
    }


def _draw(ribbons: list[dict[str, Any]], bars: list[dict[str, Any]], height: int) -> alt.LayerChart:
    margin = f"min(width * 0.3, {12 + _LETTER * max(len(bar['name']) for bar in bars)})"
    span = [alt.expr(margin), alt.expr(f"width - {margin}")]
    across = alt.X("x:Q", axis=None, scale=alt.Scale(domain=[0, 1], range=span, nice=False))
    down = alt.Scale(domain=[0, height], reverse=True, nice=False)
    shape = (across, alt.Y("y:Q", axis=None, scale=down, stack=None), alt.Y2("v:Q"))
    fill = alt.Fill("colour:N", scale=None)
    titles = {
        "from": "From",
        "to": "To",
        "what": "Members",
        "with": "Repeated in other runs",
        "without": "With nothing removed",
    }
    tooltip = [alt.Tooltip(f"{field}:N", title=title) for field, title in titles.items()]
    flows = (
        alt.Chart(inline(ribbons))
        .mark_area(interpolate="basis", aria=False)
        .encode(*shape, fill, alt.Opacity("opacity:Q", scale=None), detail="id:N", tooltip=tooltip)
    )
    ends = alt.Chart(inline(bars)).encode(tooltip="name:N")
    names = ends.encode(across, alt.Y("middle:Q", axis=None, scale=down), text="name:N")
    labels = names.mark_text(
        align=alt.expr("datum.x ? 'left' : 'right'"),
        dx=alt.expr(f"datum.x ? 6 + (width - 2 * {margin}) * {_BAR} : -6"),
        limit=alt.expr(f"{margin} - 8"),
    )
    blocks = ends.mark_rect(aria=False).encode(*shape, fill, x2="u:Q")
    return alt.LayerChart(layer=[flows, blocks, labels], width=_WIDTH, height=height)
