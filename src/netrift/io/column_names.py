"""What the names of a table's columns say about them."""

import re
from collections.abc import Sequence
from itertools import product
from typing import Any

from netrift.io.records import plain_name

type Pair = tuple[int, int]  # The places of two columns, from 0.


def _pairs(text: str) -> list[tuple[str, str]]:
    return [(first, second) for first, second in (each.split("/") for each in text.split())]


# Words for an edge's two ends that are hardly ever anything else, most usual first.
_ROLES = _pairs(
    "source/target from/to src/dst src/dest src/tgt source/destination source/dest "
    "origin/destination origin/dest sender/receiver sender/recipient ego/alter bait/prey"
)
_ROLE_EXTRAS = ("", "id", "node", "nodeid", "nid", "number", "name", "label")
_NUMBERED_NODE = re.compile(
    "(node|vertex|id|name|preferredname|protein|gene|interactor|officialsymbolinteractor|user"
    "|person|actor|author|character|member)(id)?[1a]"
)
# Words that tell two columns apart whose names are otherwise equal, as in bus0 and bus1.
_MARKS = _ROLES + _pairs(
    "0/1 1/2 a/b i/j u/v f/t start/end head/tail init/term parent/child home/away left/right "
    "first/second caller/callee citing/cited follower/followee pre/post "
    "hv/lv departure/return departure/arrival"
)
_NODE_WORDS = re.compile(
    "(node|vertex|id|bus|station|stop|airport|junction|protein|gene|interactor|user|person)s?"
)
_MEASURES = re.compile(
    "(time|timestamp|date|datetime|year|month|week|day|hour|duration|age|length|distance|dist|km"
    "|lat|latitude|lon|lng|long|longitude|x|y|z|score|count|rating|amount|cost|capacity|voltage"
    "|kv|degree|size|population)s?"
)
_WORDS = re.compile(r"[A-Z]+(?![a-z])|[^\W\d_][^\W\d_A-Z]*|\d+")
_JOINED_MARK = re.compile(r"\A(from|to|[ft])(?=bus|node)")

# What a column that numbers the rows is called when they are edges, and when they may be nodes.
EDGE_IDS = re.compile(r"|unnamed0|index|row|(edge|line|link|branch)(id|no|number)?")
NODE_IDS = re.compile(r"id|name|label|key|(node|vertex|bus)(id|name)?")


def usual_ends(names: Sequence[Any]) -> Pair | None:
    """Return two columns with the commonest names, such as Source and Target or node1 and node2."""
    plain = list(map(plain_name, names))
    pairs = [
        pair
        for extra, (first, second) in product(_ROLE_EXTRAS, _ROLES)
        for pair in ((first + extra, second + extra), (extra + first, extra + second))
    ]
    pairs += [
        (name, name[:-1] + chr(ord(name[-1]) + 1))
        for name in plain
        if _NUMBERED_NODE.fullmatch(name)
    ]
    found = next((pair for pair in pairs if pair[0] in plain and pair[1] in plain), None)
    return found and (plain.index(found[0]), plain.index(found[1]))


def paired_columns(names: Sequence[Any]) -> list[Pair]:
    """Return the columns whose names form a pair, such as team_a and team_b, left to right."""
    places = {_words(name): place for place, name in reversed(list(enumerate(names)))}
    return sorted(
        (place, partner)
        for words, place in places.items()
        if not all(map(str.isdecimal, words)) and not is_measure(names[place])
        for at, word in enumerate(words)
        for first, second in _MARKS
        if word == first
        and (partner := places.get((*words[:at], second, *words[at + 1 :]))) is not None
    )


def node_pairs(names: Sequence[Any]) -> list[Pair]:
    """Return the pairs of columns whose names show that they hold nodes, likeliest first."""
    if not any(re.search(r"[^\W\d_]", str(name)) for name in names):
        return []
    if usual := usual_ends(names):
        return [usual]

    def other_words(pair: Pair) -> int:
        """From Bus is likelier than From Zone Id, and Station Id than Station Name."""
        words = set(_words(names[pair[0]])) - {"s"}  # As in MITAB's ID(s).
        return sum(not _NODE_WORDS.fullmatch(word) for word in words)

    pairs = (pair for pair in paired_columns(names) if names_nodes(names[pair[0]]))
    return sorted(pairs, key=other_words)


def names_nodes(name: object) -> bool:
    """Return whether a name has a word for a node in it, as From Bus and v_id_1 do."""
    return any(map(_NODE_WORDS.fullmatch, _words(name)))


def is_measure(name: object) -> bool:
    """Return whether a name is that of a quantity, such as start_time or Length (km)."""
    return any(map(_MEASURES.fullmatch, _words(name)))


def is_stacked(names: Sequence[Any]) -> bool:
    """Return whether these are two named ends and the 0 that pandas calls unnamed values."""
    return list(map(str, names[2:])) == ["0"] and bool(node_pairs(names) or paired_columns(names))


def is_numbering(names: Sequence[str]) -> bool:
    """Return whether these are the names that pandas gives to two or three unnamed columns."""
    return list(names) in (["0", "1"], ["0", "1", "2"])


def _words(name: object) -> tuple[str, ...]:
    """Split fromNodeID, From Bus, FBUS or bus_0 into lower-case words and numbers."""
    spaced = " ".join(_WORDS.findall(str(name))).casefold()
    return tuple(_JOINED_MARK.sub(r"\1 ", spaced).split())
