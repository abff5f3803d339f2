"""What SNAP, KONECT and networkx add to a plain edge list."""

import re
from dataclasses import replace

import numpy as np

from netrift.io.records import Choices, Records, two_sides
from netrift.io.source import Source
from netrift.io.text.layout import COMMENTS, Layout
from netrift.runtime.arrays import Floats

_KONECT_KIND = re.compile(r"% *(sym|asym|bip|directed|undirected) +(\w+)")
_KONECT_COUNTS = re.compile(r"% *([0-9]{1,18}) +[0-9]+ +[0-9]+")
_DIRECTED = re.compile(r"[#%] *directed\b(?!\W*(false|no|0))", re.IGNORECASE)
_SNAP_COUNTS = re.compile(r"# *Nodes: *[0-9]+\s+Edges: *([0-9]{1,18})")
_FIRST_DICT = re.compile(COMMENTS.pattern + rb"[^{\n]+?([ \t,;|])\{(?:\}|['\"][^\n]*\})[ \t]*\n")
_DICT = re.compile(rb"\{(?<=[ \t,;|]\{).*\}[ \t]*$", re.MULTILINE)
_KEY = re.compile(rb"""[{ ]['"]([^'"\n]+)['"]: """)


def konect_kind(layout: Layout) -> re.Match[str] | None:
    """Return KONECT's first line, whose groups are the kinds of network and of weights."""
    return next(filter(None, map(_KONECT_KIND.fullmatch, layout.comments)), None)


def apply_comments(layout: Layout, records: Records, chosen_weight: bool) -> Records:
    """Hold the edges to what the comments above them declare."""
    kind = konect_kind(layout)
    counts = _KONECT_COUNTS if kind else _SNAP_COUNTS
    for found in filter(None, map(counts.fullmatch, layout.comments)):
        if len(records.sources) < int(found[1]):
            raise layout.source.error(
                f"the comment {found[0]!r} declares {int(found[1]):,} edges, but the file ends "
                f"after {len(records.sources):,}: get it whole, or remove that comment",
                layout.source.last_line,
            )
    if kind is None:
        directed = any(map(_DIRECTED.match, layout.comments))
        return replace(records, directed=records.directed or directed)
    records = replace(records, directed=kind[1] in ("asym", "directed"))
    # KONECT fills the weight column with ones when only the timestamp after it matters.
    filler = kind[2] in ("unweighted", "positive") and not chosen_weight
    if filler and records.weights is not None and (records.weights == 1).all():
        records = replace(records, weights=None, weight=None)
    if kind[2] == "dynamic" and records.weights is not None and not chosen_weight:
        records = _still_present(records, records.weights, ordered=kind[1] != "sym")
    return _sides_apart(records) if kind[1] == "bip" else records


def _still_present(records: Records, events: Floats, ordered: bool) -> Records:
    """In a dynamic network, +1 adds an edge and -1 takes it away again."""
    _, rows, edges = np.unique(records.pair_keys(ordered), return_index=True, return_inverse=True)
    rows = rows[np.bincount(edges, events) > 0]
    sources, targets = records.sources[rows], records.targets[rows]
    return replace(records, sources=sources, targets=targets, weights=None, weight=None)


def _sides_apart(records: Records) -> Records:
    """Each side of a two-mode network is numbered from 1, so left 1 is not right 1."""
    texts = records.label_list()
    left, sources = np.unique(records.sources, return_inverse=True)
    right, targets = np.unique(records.targets, return_inverse=True)
    names = two_sides((texts[at] for at in left), (texts[at] for at in right))
    return replace(records, labels=names, sources=sources, targets=targets + len(left))


def dict_delimiter(source: Source) -> str | None:
    """Return the delimiter of a list whose rows end in networkx's {'weight': 2}, or None."""
    found = _FIRST_DICT.match(source.data)
    if found is None:
        return None
    spaced = found[1] == b" " and re.search(rb"([,;]) \{", found[0])  # As with delimiter=", ".
    return (spaced or found)[1].decode()


def spell_out_dicts(source: Source, choices: Choices) -> tuple[Source, str | None]:
    """Swap networkx's {'weight': 2} column for the weight alone, and return its name too."""
    keys = dict.fromkeys(key.decode() for key in _KEY.findall(source.data))
    name = choices.weight_among(keys, source.name)
    if name is None:
        return replace(source, data=_DICT.sub(b"", source.data.replace(b" {}\n", b"\n"))), None
    entry = re.compile(rb"""['"]%s['"]: (?:np\.\w+\()?([^,)}]*)""" % re.escape(name.encode()))

    def weight_of(values: re.Match[bytes]) -> bytes:
        found = entry.search(values[0])
        return found[1].strip(b"'") if found else b"1"

    return replace(source, data=_DICT.sub(weight_of, source.data)), name
