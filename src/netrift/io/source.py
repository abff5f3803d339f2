"""What every reader is given: the unpacked bytes of an input, and their text."""

import json
import unicodedata
from dataclasses import dataclass, replace
from typing import Any

from netrift.errors import NetriftError
from netrift.io.unread_formats import refuse_unread


@dataclass(frozen=True)
class Source:
    name: str  # What messages call it.
    data: bytes
    suffix: str = ""  # Of the unpacked file, in lower case.
    unit: str = "line"

    def place(self, line: int | None = None) -> str:
        return self.name if line is None else f"{self.name}, {self.unit} {line}"

    def error(self, message: str, line: int | None = None) -> NetriftError:
        return NetriftError(f"{self.place(line)}: {message}")

    def line_at(self, offset: int) -> int:
        return self.data.count(b"\n", 0, offset) + 1

    def line_start(self, line: int) -> int:
        """Return the offset of a line, or the end of the data if there are fewer."""
        start = 0
        for _ in range(line - 1):
            start = self.data.find(b"\n", start) + 1 or len(self.data)
        return start

    @property
    def last_line(self) -> int:
        return self.line_at(len(self.data) - 1)

    def as_text(self, encoding: str | None = None) -> Source:
        """Return the same text in UTF-8, with every line ended by a line feed."""
        data = self.data
        refuse_unread(data, self.suffix, self.name)
        try:
            # The standard library's JSON module tells the Unicode encodings apart for any text.
            encoding = encoding or json.detect_encoding(data)
            if encoding != "utf-8" or not data.isascii():
                # Spellings that look the same must name the same node.
                decoded = data.decode(encoding).replace("\ufeff", "").replace("\xa0", " ")
                data = unicodedata.normalize("NFC", decoded).encode()
                refuse_unread(data, self.suffix, self.name)  # An encoding can hide a signature.
        except LookupError:
            raise NetriftError(f"unknown --encoding {encoding!r}: try cp1252 or utf-8") from None
        except UnicodeError as error:
            raise self.error(
                f"the text is not {encoding}: save it as UTF-8, or name a network's encoding, "
                "as in --encoding cp1252 for Windows-1252",
                self.line_at(getattr(error, "start", 0)),
            ) from None
        if b"\r" in data:
            data = data.replace(b"\r\n", b"\n").replace(b"\r", b"\n")
        text = replace(self, data=data if data.endswith(b"\n") else data + b"\n")
        if (nul := data.find(b"\0")) >= 0:
            raise self.error("this is binary or damaged, not text", text.line_at(nul))
        return text

    def as_json(self, **hooks: Any) -> Any:
        try:
            return json.loads(self.data, **hooks)
        except json.JSONDecodeError as error:
            fault = f"the JSON is truncated or damaged ({error.msg}): export it again"
            raise self.error(fault, error.lineno) from error
        except NetriftError:
            raise
        except RecursionError, ValueError:
            raise self.error("the JSON is past the limit on nesting or on digits") from None
