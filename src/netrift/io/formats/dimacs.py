"""The DIMACS challenges' files. An arc's number is a length or a cost, so it is no weight."""

import re
from dataclasses import replace

from netrift.io.formats.numbered import check_count, counts_in, numbered_edges
from netrift.io.limits import check_claim
from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan
from netrift.io.text.fields import Dialect

_PROBLEM = re.compile(rb"^[ \t]*p[ \t]+\w+(.*)", re.MULTILINE)
_COMMENT_OR_NODE = re.compile(rb"\n[ \t]*[cnv].*")
_FIRST_EDGE = re.compile(rb"\s*([ae]?)")


def read(source: Source, choices: Choices) -> Records:
    choices.own_weights(source.name)
    if not (problem := _PROBLEM.search(source.data)):
        raise source.error('there is no line such as "p sp 6 7" or "p edge 6 7": check --format')
    line, sizes = source.line_at(problem.start()), problem[1].decode().split()
    expected = "the numbers of nodes and edges"
    nodes, edges = counts_in(source, sizes if len(sizes) == 2 else [], line, expected)
    check_claim(source.place(line), nodes, len(source.data))
    # Other lines are emptied rather than removed, so that messages give the right line.
    body = b"\n" * (line - 1) + _COMMENT_OR_NODE.sub(b"\n", source.data[problem.end() :])
    # Rows start with "a" for an arc or "e" for an edge; the PACE challenges' have no letter.
    letter = first[1] if (first := _FIRST_EDGE.match(body)) else b""
    plan = Plan(Dialect(), line + 1, len(letter), len(letter) + 1, None, None)
    records = numbered_edges(replace(source, data=body), plan, nodes, choices.signed)
    if not (letter == b"e" and edges == 2 * len(records.sources)):  # Some count both ends.
        check_count(source, "edges", edges, len(records.sources))
    return replace(records, directed=letter == b"a")
