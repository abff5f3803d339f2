"""The bytes of a file or of standard input, unpacked, and their text."""

import io
import json
import re
import sys
import unicodedata
import zipfile
import zlib
from contextlib import nullcontext
from dataclasses import dataclass, replace
from importlib import import_module
from lzma import LZMAError
from os import PathLike
from pathlib import Path, PurePath
from typing import IO

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io import limits
from netrift.io.catalog import FORMATS

_PACKERS = {"gzip": rb"\x1f\x8b", "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)", "lzma": rb"\xfd7zXZ\x00"}
_PACKED_SUFFIX = re.compile(r"\.(gz|bz2|xz|zip)\Z", re.IGNORECASE)
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_ASIDE = re.compile(r"(^|/)(__MACOSX/|\.|readme|licen[cs]e)|/\Z|\.(html?|md|pdf)\Z", re.IGNORECASE)
_UNREADABLE = (OSError, EOFError, RuntimeError, LZMAError, zlib.error, zipfile.BadZipFile)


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

    def as_text(self, encoding: str | None = None) -> "Source":
        """Return the same text in UTF-8, with every line ended by a line feed."""
        data = self.data
        try:
            # The standard library's JSON module tells the Unicode encodings apart for any text.
            encoding = encoding or json.detect_encoding(data)
            if encoding != "utf-8" or not data.isascii():
                # Spellings that look the same must name the same node.
                decoded = data.decode(encoding).replace("\ufeff", "").replace("\xa0", " ")
                data = unicodedata.normalize("NFC", decoded).encode()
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


def open_source(file: str | PathLike[str], option: str | None = None) -> Source:
    """Read a path, or standard input for "-". Messages begin with `option`, if there is one."""
    shown = "standard input" if file == "-" else str(file)
    name = f"{option} {shown}" if option else shown
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            regular = file != "-" and Path(file).is_file()
            if regular and Path(file).stat().st_size > limits.MOST_BYTES:
                raise _too_large(name, limits.MOST_BYTES)
            data = stream.read() if regular else _read_at_most(stream, limits.MOST_BYTES, name)
    except OSError as error:
        raise NetriftError(f"cannot read {name}: {error.strerror or error}") from error
    try:
        data, inner_name = _unpack(data, shown, name)
    except NetriftError:
        raise
    except (*_UNREADABLE, ValueError) as error:
        raise NetriftError(
            f"{name}: the archive is truncated, damaged or locked ({error}): get it again"
        ) from error
    return Source(name, data, PurePath(_PACKED_SUFFIX.sub("", inner_name)).suffix.lower())


def _unpack(data: bytes, file_name: str, name: str) -> tuple[bytes, str]:
    most = max(limits.ALWAYS_UNPACKED_BYTES, limits.MOST_PACKING * len(data))
    most = min(most, limits.MOST_BYTES)
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > most:
                raise _too_large(name, most)
            if not _WORKBOOK_MEMBERS.intersection(archive.namelist()):
                file_name = _only_network(archive.namelist(), name)
                with archive.open(file_name) as member:
                    data = _read_at_most(member, most, name)
    for module, magic in _PACKERS.items():
        if re.match(magic, data):
            with import_module(module).open(io.BytesIO(data)) as stream:
                data = _read_at_most(stream, most, name)
    if data[257:263] in (b"ustar\0", b"ustar "):
        raise NetriftError(f"{name}: this is a tar archive: unpack it and give the network's file")
    return data, file_name


def _only_network(members: list[str], name: str) -> str:
    members = [member for member in members if not _ASIDE.search(member)]
    suffixes = tuple(suffix for each in FORMATS.values() for suffix in each.suffixes)
    # Networks are often published with a description, of the same name, in a .txt file.
    described = {str(PurePath(m).with_suffix(".txt")) for m in members if m.endswith(suffixes)}
    members = [member for member in members if member not in described]
    if len(members) != 1:
        raise NetriftError(
            f"{name}: the archive holds {list_some(members) or 'no network'}: "
            "unpack it and give one network's file"
        )
    return members[0]


def _read_at_most(stream: IO[bytes], most: int, name: str) -> bytes:
    whole = io.BytesIO()
    while part := stream.read(1 << 22):
        whole.write(part)
        if whole.tell() > most:
            raise _too_large(name, most)
    return whole.getvalue()


def _too_large(name: str, most: int) -> NetriftError:
    remedy = ": if it is a real network, unpack it first" if most < limits.MOST_BYTES else ""
    return NetriftError(f"{name}: its content is past the limit of {most >> 20:,} MB{remedy}")
