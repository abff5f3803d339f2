"""Showing text from input files safely."""

import re

# Control characters, those that reorder the text around them, and those that XML forbids.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """Spell out the characters that a terminal or a page would obey rather than show."""
    return _UNSAFE.sub(lambda found: found[0].encode("unicode_escape").decode(), str(text))
