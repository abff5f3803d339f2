"""TNTP road networks. Links are one-way, and their lengths, times and capacities are not read."""

import re
from dataclasses import replace

from netrift.io.formats.numbered import check_count, numbered_edges
from netrift.io.limits import check_claim
from netrift.io.records import Choices, Records
from netrift.io.source import Source
from netrift.io.text.edges import Plan
from netrift.io.text.fields import Dialect

_ALL_BUT_LINKS = re.compile(rb"[<~;].*")  # Metadata, comments and the mark that ends a row.


def read(source: Source, choices: Choices) -> Records:
    choices.own_weights(source.name)
    nodes, links = _declared(source, "NODES"), _declared(source, "LINKS")
    check_claim(source.name, nodes, len(source.data))
    body = replace(source, data=_ALL_BUT_LINKS.sub(b"", source.data))
    records = numbered_edges(body, Plan(Dialect(), 1, 0, 1, None, None), nodes, choices.signed)
    check_count(source, "links", links, len(records.sources))
    return replace(records, directed=True)


def _declared(source: Source, things: str) -> int:
    tag = f"<NUMBER OF {things}>"
    if not (found := re.search(tag.encode() + rb"\s*(\d{1,18})", source.data, re.IGNORECASE)):
        raise source.error(f"there is no {tag}: give the file of links, which ends in _net.tntp")
    return int(found[1])
