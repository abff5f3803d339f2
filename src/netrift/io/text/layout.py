"""Judging a delimited file from its first rows: the delimiter and the comments."""

import re
from collections import Counter
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from netrift.errors import NetriftError
from netrift.io.column_names import node_pairs, usual_ends
from netrift.io.column_values import columns_meet
from netrift.io.source import Source
from netrift.io.text.fields import BLANKS, Dialect, Row, rows

MOST_TITLE_ROWS = 20
_SAMPLE_BYTES = 1 << 13
_SAMPLE_LINES = 40
_DELIMITERS = "\t;,|"
_RARE_DELIMITERS = "#:"  # Common inside labels, so only a header can show that they separate.
COMMENTS = re.compile(rb"(?:[ \t]*+(?:[#%][^\n]*+)?\n)*+")
_QUOTED = re.compile(rb'"[^"\n]*"')
_DECLARED = re.compile(rb'"?sep=([\t;,|])"?[;,]*\n', re.IGNORECASE)
# Rows that only blanks can be splitting: they begin with two whole numbers.
_BLANK_SEPARATED = re.compile(rb"^ *\d+ +\d+([ \t]+[-+.,\deE]+)*[ \t]*$", re.M)
_DATABASE_ID = re.compile(r"(gi|gb|ref|emb|dbj|pdb|sp|tr|lcl|gnl)\|")  # As in FASTA headers.


@dataclass(frozen=True)
class Layout:
    source: Source
    dialect: Dialect
    rows: list[Row]  # The first ones.
    comments: list[str]  # The lines above them that start with # or %.

    @cached_property
    def width(self) -> int:
        """The commonest number of fields in a row; of equals, the largest."""
        counts = Counter(len(row.fields) for row in self.rows)
        return max(counts, key=lambda width: (counts[width], width))

    def spread_rows(self, first_line: int, count: int) -> list[Row]:
        """Return about `count` rows from all over the file, or all if there are few."""
        data, start = self.source.data, self.source.line_start(first_line)
        stride = (len(data) - start) // count
        starts = {data.rfind(b"\n", 0, at) + 1 for at in range(start, len(data), max(stride, 1))}
        lines = (data[at : data.index(b"\n", at) + 1] for at in sorted(starts))
        # A line with an odd quote is part of a longer row.
        whole = b"".join(line for line in lines if not line.count(b'"') % 2)
        return _sample_rows(Source("", whole), self.dialect)

    def commented_header(self) -> Row | None:
        """Return the last comment above the rows, split as they are. It may name the columns."""
        if not self.comments:
            return None
        text = Source("", self.comments[-1].lstrip("#% ").encode() + b"\n")
        found = _sample_rows(text, Dialect(self.dialect.delimiter))
        return Row(self.rows[0].line - 1, found[0].fields) if found else None


def find_layout(source: Source, delimiter: str | None = None) -> Layout:
    if declared := _DECLARED.match(source.data):  # Excel's hint.
        delimiter = delimiter or declared[1].decode()
        source = replace(source, data=source.data[declared.end() - 1 :])
    data = source.data
    stop = start = comments.end() if (comments := COMMENTS.match(data)) else 0
    for _ in range(_SAMPLE_LINES):
        stop = data.find(b"\n", stop) + 1 or len(data)
    stop = data.find(b"\n", max(stop, start + _SAMPLE_BYTES)) + 1 or len(data)
    head = replace(source, data=data[:stop])
    delimiter = delimiter or _delimiter(head)
    unmarked = _sample_rows(head, Dialect(delimiter, marks_are_comments=True))
    # Among numbers, #text can only be a comment. Among names, it may be a hashtag.
    dialect = Dialect(delimiter, marks_are_comments=_mostly_numbered(unmarked))
    sample = _sample_rows(head, dialect)
    if not sample:
        next(rows(source, dialect), None)  # Raises if an open quote swallowed the rows.
        raise source.error("the file is empty, or holds only comments")
    lines = head.data.split(b"\n")[: sample[0].line - 1]
    marked = [line.decode().strip() for line in lines if line.lstrip().startswith((b"#", b"%"))]
    return Layout(source, dialect, sample, marked)


def _delimiter(head: Source) -> str:
    first_line = head.data[: head.data.find(b"\n")].decode()
    for rare in _RARE_DELIMITERS:
        if first_line.find(rare) > 0 and node_pairs(first_line.split(rare)):
            return rare
    head = replace(
        head, data=_QUOTED.sub(lambda found: re.sub(rb"[\t;,| ]", b"_", found[0]), head.data)
    )
    split = {each: _sample_rows(head, Dialect(each, True)) for each in _DELIMITERS + BLANKS}
    if not split[BLANKS]:
        split = {each: _sample_rows(head, Dialect(each)) for each in split}
    shares = {
        each: sum(len(row.fields) > 1 for row in found) / max(len(found), 1)
        for each, found in split.items()
    }
    # A mark can be part of the labels, as in gi|123. Split rightly, the two columns share nodes.
    meet = {each: columns_meet([row.fields for row in found]) for each, found in split.items()}
    best = max(_DELIMITERS, key=lambda each: (shares[each], each == "\t" or meet[each]))
    if shares[best] < 0.5 or _BLANK_SEPARATED.search(head.data):
        return BLANKS
    # Lists of numbers mix tabs and spaces, sometimes only far down.
    wordy = any(text[:1].isalpha() for row in split[best][1:] for text in row.fields[3:])
    if split[best] == split[BLANKS] and _mostly_numbered(split[best]) and not wordy:
        return BLANKS
    widths = {len(row.fields) for row in split[BLANKS]}
    padded = any(row.fields[0].endswith(best) or best in row.fields for row in split[BLANKS])
    if best == "\t" or padded or widths not in ({2}, {3}):
        return best
    first = split[BLANKS][0].fields
    named = usual_ends(first) is not None and best not in "".join(first)
    if named or (meet[BLANKS] and not meet[best]):
        return BLANKS
    if best == "|" and _bars_are_in_labels(head, split[best], split[BLANKS], meet[best]):
        return BLANKS
    return best


def _bars_are_in_labels(head: Source, by_bars: list[Row], by_blanks: list[Row], meet: bool) -> bool:
    """Tell `gi|2 4` from `Ann|New York`. With `meet`, the columns between bars share a value."""
    if len({len(row.fields) for row in by_bars[1:]}) > 1:
        return True
    barred = [field for row in by_blanks for field in row.fields if "|" in field]
    if meet or usual_ends(by_bars[0].fields):
        return False
    if all(map(_DATABASE_ID.match, barred)):
        return True
    prefixes = {field.partition("|")[0] for field in barred}
    shared = len(prefixes) == 1 < len(barred) or 2 * len(prefixes) <= len(set(barred))
    numbered = all(re.search(r"\|[0-9]+\Z", row.fields[0]) for row in by_blanks)
    if shared != numbered:
        raise head.error(
            "cannot tell whether | or the spaces separate the fields: pass --delimiter '|' or "
            "--delimiter space",
            by_bars[0].line,
        )
    return shared


def _mostly_numbered(sample: list[Row]) -> bool:
    return 2 * sum(all(map(str.isdecimal, row.fields[:2])) for row in sample) > len(sample)


def _sample_rows(head: Source, dialect: Dialect) -> list[Row]:
    sample: list[Row] = []
    with suppress(NetriftError):  # The sample may end inside a quoted field.
        sample.extend(rows(head, dialect))
    return sample
