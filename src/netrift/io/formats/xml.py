"""XML elements with their line numbers, refusing entities and runaway nesting."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any
from xml.parsers import expat

from netrift.io.formats.escapes import composed
from netrift.io.limits import DEEPEST_NESTING
from netrift.io.source import Source

_PART_BYTES = 1 << 20
_ONE_BYTE_ENCODING = re.compile(rb"<\?xml[^>]*encoding=.((?:iso-8859|windows)-[0-9]+)", re.I)
_TYPES = {"int": int, "integer": int, "long": int, "float": float, "double": float}


@dataclass(slots=True)
class Element:
    tag: str  # Without its namespace prefix.
    attributes: dict[str, str]
    line: int
    parent: Element | None
    values: dict[str, Any]  # For a reader to collect what the element's children say.
    text: str = ""

    def inside(self, *tags: str) -> Element | None:
        """Return the nearest enclosing element with one of these tags."""
        outer = self.parent
        while outer and outer.tag not in tags:
            outer = outer.parent
        return outer


def closed_elements(source: Source, root: str) -> Iterator[Element]:
    """Yield each element as it closes, so children come before their parent."""
    parser = expat.ParserCreate("utf-8")
    opened: list[Element] = []
    closed: list[Element] = []

    def begin(name: str, attributes: dict[str, str]) -> None:
        tag, line = name.rpartition(":")[2], parser.CurrentLineNumber
        if not opened and tag != root:
            raise source.error(f"expected <{root}>, not <{tag}>: check --format", line)
        if len(opened) == DEEPEST_NESTING:
            raise source.error(f"nesting is past the limit of {DEEPEST_NESTING} levels", line)
        opened.append(Element(tag, attributes, line, opened[-1] if opened else None, {}))

    def add_text(text: str) -> None:
        if opened[-1].text or not text.isspace():
            opened[-1].text += text

    def refuse_declaration(*_: object) -> None:
        raise source.error(
            "XML entities and declared attributes are not read: remove the <!DOCTYPE>",
            parser.CurrentLineNumber,
        )

    parser.buffer_text = True
    parser.StartElementHandler = begin
    parser.EndElementHandler = lambda _: closed.append(opened.pop())
    parser.CharacterDataHandler = add_text
    parser.EntityDeclHandler = parser.AttlistDeclHandler = refuse_declaration
    has_references = b"&#" in source.data
    for start in range(0, len(source.data), _PART_BYTES):
        stop = start + _PART_BYTES
        try:
            parser.Parse(source.data[start:stop], stop >= len(source.data))
        except expat.ExpatError as error:
            raise source.error(
                f"the XML is truncated or damaged ({expat.ErrorString(error.code)}): "
                "export it again",
                error.lineno,
            ) from None
        yield from map(_composed, closed) if has_references else closed
        closed.clear()


def _composed(element: Element) -> Element:
    element.text = composed(element.text)
    for name, value in element.attributes.items():
        if not value.isascii():
            element.attributes[name] = composed(value)
    return element


def declared_encoding(source: Source) -> str | None:
    """Return a one-byte encoding that an XML file declares. Unicode shows itself without that."""
    found = _ONE_BYTE_ENCODING.match(source.data)
    return found[1].decode() if found else None


def typed(text: str, kind: str | None) -> Any:
    """Return a value as the type that was declared for it, if it is one."""
    if kind == "boolean":
        return text.strip().lower() in ("true", "1")
    if kind not in _TYPES:
        return text
    try:
        # graph-tool writes floats in hexadecimal, to lose no digits.
        return float.fromhex(text) if "0x" in text and _TYPES[kind] is float else _TYPES[kind](text)
    except ValueError, OverflowError:
        return text
