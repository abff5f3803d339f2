"""Labels that a format spells with escapes, which the clean-up of the file's text cannot see."""

import re
import sys
import unicodedata
from html.entities import html5

_REFERENCE = re.compile(r"&(?:#([0-9]{1,7})|#[xX]([0-9a-fA-F]{1,6})|(\w+;))(?:(?<=;)|;)")


def composed(text: str) -> str:
    """Give decoded text the one spelling that `Source.as_text` gives a file's own."""
    if text.isascii():
        return text
    # An escape can name half of a surrogate pair, which could be neither printed nor saved.
    text = text.encode(errors="backslashreplace").decode()
    return unicodedata.normalize("NFC", text.replace("\xa0", " "))


def without_references(text: str) -> str:
    """Decode `&#233;` and `&eacute;`. `html.unescape` would also rewrite the likes of `R&notes`."""
    return composed(_REFERENCE.sub(_character, text)) if "&" in text else text


def _character(reference: re.Match[str]) -> str:
    decimal, hexadecimal, name = reference.groups()
    if name:
        return html5.get(name, reference[0])
    code = int(decimal) if decimal else int(hexadecimal, 16)
    return chr(code) if 0 < code <= sys.maxunicode else reference[0]
