"""Edges that parse, but are most likely not what the file's author meant."""

import re
from collections.abc import Iterator, Sequence

import numpy as np

from netrift.graph.labels import Labels
from netrift.io.columns import usual_ends
from netrift.io.records import Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan, line_of
from netrift.io.text.fields import Row

_HEADER_STARTS = ("source", "from", "src")
_ROUNDED_ID = re.compile(r"[1-9][.,][0-9]{1,5}E\+(1[1-9]|[2-9][0-9])")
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
    for node, fault in _doubtful_labels(source, labels, records, headerless):
        raise source.error(fault, line_of(source, plan, records.first_edge_of(node)))


def _is_split_pair(first: str, second: str) -> bool:
    """Return whether two labels are the halves of a printed pair, such as (1, 2)."""
    return bool(re.fullmatch(r"[(\[][^)\]]+", first) and re.fullmatch(r"[^(\[]+[)\]],?", second))


def _doubtful_labels(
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
                yield node, "this row reads as a header: remove it, or pass --format edgelist"


def check_for_counts(source: Source, first: Row, records: Records) -> None:
    """Refuse a first row that reads as well as the numbers of nodes and edges."""
    labels, edges = records.labels, len(records.sources) - 1
    if not isinstance(labels, Labels) or edges < 3 or first.fields[-1] != str(edges):
        return
    if len(first.fields) > 2 and first.fields[0] != first.fields[1]:
        return
    highest = int(labels.texts([max(records.sources[1:].max(), records.targets[1:].max())])[0])
    if first.fields[0] in (str(highest), str(highest + 1)) and edges > highest + 1:
        raise source.error(
            "this row may be the counts of nodes and edges: put # and a space before it, or pass "
            "--format edgelist if it is an edge",
            first.line,
        )
