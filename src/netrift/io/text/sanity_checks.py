"""Checks for edges that parse, but are most likely not what the file's author meant."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from netrift.graph.labels import Labels
from netrift.io.column_names import is_numbering, usual_ends
from netrift.io.records import Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan, line_of
from netrift.io.text.fields import BLANKS, Row
from netrift.io.text.layout import Layout
from netrift.runtime.progress import notice

_HEADER_STARTS = ("source", "from", "src")
_ROUNDED_ID = re.compile(r"[1-9][.,][0-9]{1,5}E\+(1[1-9]|[2-9][0-9])")
_ERROR_ROW = re.compile(rb"^(#N/A|#NAME\?|#(?:DIV/0|NULL|NUM|REF|SPILL|VALUE)!)[\t ,;|]", re.M)
_WHOLE_AS_FLOAT = re.compile(r"[0-9]{1,18}\.0+|[0-9](\.[0-9]+)?[eE]\+[01][0-9]")


def check_labels(source: Source, plan: Plan, records: Records, headerless: bool) -> None:
    """With `headerless`, the user has said that a row which reads as a header is an edge."""
    if isinstance(records.labels, Labels):
        return
    labels = list(map(str, records.labels))
    if _is_split_pair(labels[records.sources[0]], labels[records.targets[0]]):
        raise source.error("the edges are in brackets: remove them", plan.first_line)
    joined = "\0" + "\0".join(labels).lower()
    if not any(mark in joined for mark in ("\n", "\0#", "\0%", ".0", "+", *_HEADER_STARTS)):
        return
    for node, fault in _suspect_labels(source, labels, records, headerless):
        raise source.error(fault, line_of(source, plan, records.first_edge_of(node)))


def _is_split_pair(first: str, second: str) -> bool:
    """Return whether two labels are the halves of a printed pair, such as (1, 2)."""
    return bool(re.fullmatch(r"[(\[][^)\]]+", first) and re.fullmatch(r"[^(\[]+[)\]],?", second))


def _suspect_labels(
    source: Source, labels: Sequence[str], records: Records, headerless: bool
) -> Iterator[tuple[int, str]]:
    known = set(labels)
    as_source, as_target = (
        np.bincount(ends, minlength=len(labels)) for ends in (records.sources, records.targets)
    )
    apart = not (as_source * as_target).any()
    for node, label in enumerate(labels):
        if "\n" in label:
            yield node, f"the label {label!r:.40} spans lines: close its quote, or remove the break"
        elif _ROUNDED_ID.fullmatch(label):
            yield node, f"a spreadsheet has rounded the id {label}: save the ids as text"
        elif apart and _WHOLE_AS_FLOAT.fullmatch(label) and f"{float(label):.0f}" in known:
            yield node, f"one column spells {float(label):.0f} as {label}: write both alike"
        elif label[0] in "#%" and label[1:] in known and not as_target[node]:
            remedy = f"quote a node, or put a space after {label[0]} in a comment"
            if f'"{label}"'.encode() not in source.data:
                yield node, f"{label!r} may be a node or begin a comment: {remedy}"
        elif label.lower() in _HEADER_STARTS and (as_source[node], as_target[node]) == (1, 0):
            other = records.targets[(records.sources == node).argmax()]
            alone = as_source[other] + as_target[other] == 1
            if alone and not headerless and usual_ends([label, labels[other]]):
                yield node, "this row reads as a header: remove it, or pass --no-header"


def check_for_lost_rows(source: Source, plan: Plan) -> None:
    """Refuse a row that was taken for a comment because it begins with a spreadsheet's error."""
    last_mark = source.data.rfind(b"#")  # Usually at the top, which spares searching the rest.
    if not plan.dialect.marks_are_comments or last_mark < 0:
        return
    if found := _ERROR_ROW.search(source.data, 0, source.data.index(b"\n", last_mark)):
        raise source.error(
            f"the row begins with a spreadsheet's error, {found[1].decode()}: correct or remove it",
            source.line_at(found.start()),
        )


def check_first_row(layout: Layout, body: list[Row], records: Records) -> None:
    """Question a first row of numbers that was read as an edge, but need not be one."""
    first = body[0]
    if _reads_as_counts(first, records):
        raise layout.source.error(
            "this row may be the counts of nodes and edges: put # and a space before it, or pass "
            "--no-header if it is an edge",
            first.line,
        )
    if first.line == 1 and layout.dialect.delimiter != BLANKS and is_numbering(first.fields):
        _check_numbering(layout.source, body, records)


def _reads_as_counts(first: Row, records: Records) -> bool:
    labels, edges = records.labels, len(records.sources) - 1
    if not isinstance(labels, Labels) or edges < 3 or first.fields[-1] != str(edges):
        return False
    if len(first.fields) > 2 and first.fields[0] != first.fields[1]:
        return False
    sources, targets = records.sources, records.targets
    highest = int(labels.texts([max(sources[1:].max(), targets[1:].max())])[0])
    if first.fields[0] not in (str(highest), str(highest + 1)):
        return False
    # A list in falling order begins with its highest node anyway.
    falling = sources[0] > targets[0] and (sources[:-1] >= sources[1:]).all()
    return not falling


def _check_numbering(source: Source, body: list[Row], records: Records) -> None:
    """pandas writes 0,1 above unnamed columns, and many a clean list begins with that edge."""
    if len(body) < 2:
        return
    sources, targets, weights = records.sources, records.targets, records.weights
    zero, one = sources[0], targets[0]
    stray = zero not in sources[1:] and zero not in targets
    # Sorted, or numbered as its nodes appear, a list goes on with one of its lowest nodes.
    goes_on = not {"0", "1", "2"}.isdisjoint(body[1].fields[:2])
    repeated = ((sources[1:] == zero) & (targets[1:] == one)).any()
    # What writes the other weights as 1.0 would not have written this one as 2.
    misspelled = any(row.cell(2).endswith(".0") for row in body) and all(
        "." in row.cell(2) for row in body[1:]
    )
    suspicion = f"{','.join(body[0].fields)} may be the header that pandas gives unnamed columns"
    if (stray and not goes_on) or (weights is not None and (repeated or misspelled)):
        raise source.error(f"{suspicion}: pass --header if it is, and --no-header if not", 1)
    if stray or not (goes_on or repeated):
        notice(f"{source.place(1)}: read as an edge, but {suspicion}. If so, pass --header.")
