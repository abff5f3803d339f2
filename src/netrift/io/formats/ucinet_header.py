"""What a UCINET DL file says before `DATA:`: sizes, layout and labels."""

import re
from typing import NamedTuple

from netrift.io.limits import check_claim
from netrift.io.source import Source

_LAYOUTS = {
    "fm": "fullmatrix",
    "uh": "upperhalf",
    "lh": "lowerhalf",
    "el1": "edgelist1",
    "el2": "edgelist2",
    "nl1": "nodelist1",
    "nl2": "nodelist2",
}
_FIELD = re.compile(r'"([^"\n]*)"|([^\s,]+)')
_DATA = re.compile(r'"[^"\n]*"|\b(data[ \t]*:)', re.IGNORECASE)
_KEYWORD = re.compile(
    r"""  "[^"\n]*"  # A quoted label is never a keyword.
      | \b(?P<size>n[rcm]?) (?:\s*=\s*|[ \t]+) (?P<number>\d{1,18})\b
      | \bformat (?:\s*=\s*|[ \t]+) (?P<layout>\w+)
      | \bdiagonal [\s=]* (?P<diagonal>present|absent)
      | \b(?:(?P<side>row|col|level|matrix)(?:umn)?[ \t]+)? labels [ \t]*
        (?: (?P<embedded>:?[ \t]*embedded) [ \t]* :? | (?P<listed>:) )""",
    re.IGNORECASE | re.VERBOSE,
)


class Header(NamedTuple):
    layout: str
    rows: int
    columns: int
    two_mode: bool
    diagonal: bool  # Whether a matrix has cells for it.
    relations: list[str]  # A name for each matrix or list.
    row_labels: list[str]
    column_labels: list[str]
    rows_embedded: bool  # Whether labels, rather than numbers or nothing, stand in the data.
    columns_embedded: bool


def fields_of(text: str) -> list[str]:
    if '"' not in text:
        return text.replace(",", " ").split()
    return [quoted.strip() or bare for quoted, bare in _FIELD.findall(text)]


def read_header(source: Source) -> tuple[Header, int, str]:
    """Return the header, and the first line and the text of the data."""
    text = source.data.decode()
    if not (data := next((found for found in _DATA.finditer(text) if found[1]), None)):
        raise source.error("there is no DATA: line: the file is truncated, or is not UCINET's DL")
    settings, labels, embedded = _keywords(source, text[: data.start()])
    layout = settings.get("format", "fm")
    layout = _LAYOUTS.get(layout, layout + "1" if layout.endswith("list") else layout)
    if layout not in _LAYOUTS.values():
        raise source.error(f"DL's {layout} layout is not read: export a full matrix from UCINET")
    rows, columns = (int(settings.get(key, settings.get("n", 0))) for key in ("nr", "nc"))
    if not rows or not columns:
        raise source.error("the header does not count the nodes: add N=, or NR= and NC=")
    check_claim(source.name, max(rows, columns), len(source.data))
    row_labels, column_labels = (labels.get(side, labels.get("", [])) for side in ("row", "col"))
    for listed, size in ((row_labels, rows), (column_labels, columns)):
        if listed and (len(listed) != size or len(set(listed)) != size):
            raise source.error(
                f"expected {size:,} labels, but there are {len(set(listed)):,} different ones: "
                "give each node its own, and quote those with spaces"
            )
    same_nodes = "n" in settings or (row_labels and set(row_labels) == set(column_labels))
    two_mode = layout.endswith("2") or rows != columns or not (same_nodes or layout.endswith("1"))
    diagonal = settings.get("diagonal") != "absent"
    if rows != columns and ("half" in layout or not diagonal):
        raise source.error("only a square matrix has halves or a diagonal: correct the header")
    header = Header(
        layout,
        rows,
        columns,
        two_mode,
        diagonal,
        _relations(source, int(settings.get("nm", 1)), labels.get("level", labels.get("matrix"))),
        row_labels,
        column_labels,
        bool(embedded & {"", "row"}),
        bool(embedded & {"", "col"}),
    )
    return header, text.count("\n", 0, data.end()) + 1, text[data.end() :]


def _keywords(source: Source, text: str) -> tuple[dict[str, str], dict[str, list[str]], set[str]]:
    """Return the settings, each side's labels, and the sides whose labels are in the data."""
    settings, labels, embedded = {}, {}, set()
    keywords = [found for found in _KEYWORD.finditer(text) if found.lastgroup]
    for at, found in enumerate(keywords, 1):
        side = (found["side"] or "").lower()
        after = fields_of(text[found.end() : keywords[at].start() if at < len(keywords) else None])
        if found["listed"]:
            labels[side] = after
        elif after:
            line = text.count("\n", 0, text.find(after[0], found.end())) + 1
            raise source.error(f"{after[0]!r} is not a DL keyword that is read: remove it", line)
        elif found["embedded"]:
            embedded.add(side)
        elif found["size"]:
            settings[found["size"].lower()] = found["number"]
        elif found["layout"]:
            settings["format"] = found["layout"].lower()
        else:
            settings["diagonal"] = found["diagonal"].lower()
    return settings, labels, embedded


def _relations(source: Source, count: int, names: list[str] | None) -> list[str]:
    if not 1 <= count <= len(source.data):
        raise source.error(f"the file cannot hold NM={count:,} matrices: correct the count")
    if names and len(set(names)) == len(names) == count:
        return names
    return ["value"] if count == 1 else [str(number + 1) for number in range(count)]
