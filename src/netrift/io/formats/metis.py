"""METIS: after a header, line i lists the neighbours of node i, and is blank if it has none."""

from dataclasses import replace

import numpy as np

from netrift.io.formats.numbered import check_count, counting_labels, counts_in, node_of
from netrift.io.limits import check_size
from netrift.io.matrices import matrix_records
from netrift.io.records import Choices, Records, weights_of
from netrift.io.source import Source

_HEADER = "a METIS header: the numbers of nodes and edges, and perhaps a format code"


def read(source: Source, choices: Choices) -> Records:
    weighted = choices.own_weights(source.name)
    lines = [
        (line, text)
        for line, text in enumerate(source.data.decode().split("\n")[:-1], 1)
        if not text.lstrip().startswith("%")
    ]
    start = next((at for at, (_, text) in enumerate(lines) if text.strip()), None)
    if start is None:
        raise source.error("the file is empty, or holds only comments")
    line, fields = lines[start][0], lines[start][1].split()
    header = counts_in(source, fields if 2 <= len(fields) <= 4 else [], line, _HEADER)
    nodes, edges, code, node_weights = header + [0, 0, 0, 1][len(header) :]
    check_size(source.place(line), nodes, edges)
    skipped, stride = code // 100 % 10 + code // 10 % 10 * node_weights, 1 + code % 10
    body = lines[start + 1 :]
    while len(body) > nodes and not body[-1][1].strip():
        body.pop()
    check_count(source, "nodes", nodes, len(body))
    degrees, targets, texts = [], [], []
    for line, text in body:
        fields = text.split()[skipped:]
        if len(fields) % stride:
            raise source.error("a neighbour has no weight: add it", line)
        degrees.append(len(fields) // stride)
        targets += [node_of(source, field, nodes, line) for field in fields[::stride]]
        texts += fields[1::stride] if stride > 1 and weighted else []
    rows, columns = np.repeat(np.arange(nodes), degrees), np.array(targets, np.int64)
    loops = int((rows == columns).sum())
    if len(targets) + loops != 2 * edges:
        check_count(source, "edge ends", 2 * edges, len(targets))
    values = np.ones(len(rows))
    if texts:
        values = weights_of(texts, lambda at: source.place(body[rows[at]][0]), choices.signed)
    records = matrix_records(counting_labels(nodes), rows, columns, values, weighted)
    return replace(records, weight="weight")
