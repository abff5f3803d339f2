"""Reading a file or standard input within the limits, and unpacking it if it is compressed."""

import io
import re
import sys
import zipfile
import zlib
from contextlib import nullcontext
from importlib import import_module
from lzma import LZMAError
from os import PathLike
from pathlib import Path, PurePath
from typing import IO
lazy from compression.zstd import ZstdError

from netrift.errors import NetriftError
from netrift.graph.labels import list_some
from netrift.io import limits
from netrift.io.catalog import FORMATS
from netrift.io.source import Source

_PACKERS = {
    "gzip": rb"\x1f\x8b",
    "bz2": rb"BZh[1-9](1AY&SY|\x17rE8P)",
    "lzma": rb"\xfd7zXZ\x00",
    "compression.zstd": rb"\(\xb5/\xfd|[P-_]\*M\x18",  # A frame, or one that is to be skipped.
}
_PACKED_SUFFIX = re.compile(r"\.(gz|bz2|xz|zstd?|zip)\Z", re.IGNORECASE)
_WORKBOOK_MEMBERS = {"[Content_Types].xml", "mimetype"}
_ASIDE = re.compile(r"(^|/)(__MACOSX/|\.|readme|licen[cs]e)|/\Z|\.(html?|md|pdf)\Z", re.IGNORECASE)
_UNREADABLE = (OSError, EOFError, RuntimeError, LZMAError, zlib.error, zipfile.BadZipFile)


def open_source(file: str | PathLike[str], option: str | None = None) -> Source:
    """Read a path, or standard input for "-". Messages begin with `option`, if there is one."""
    shown = "standard input" if file == "-" else str(file)
    name = f"{option} {shown}" if option else shown
    try:
        with nullcontext(sys.stdin.buffer) if file == "-" else Path(file).open("rb") as stream:
            regular = file != "-" and Path(file).is_file()
            if regular and Path(file).stat().st_size > limits.MOST_BYTES:
                raise limits.too_large(name, limits.MOST_BYTES)
            data = stream.read() if regular else _read_at_most(stream, limits.MOST_BYTES, name)
    except OSError as error:
        raise NetriftError(f"cannot read {name}: {error.strerror or error}") from error
    try:
        data, file_name = _unpack(data, shown, name)
    except NetriftError:
        raise
    except (*_UNREADABLE, ValueError, ZstdError) as error:
        raise NetriftError(
            f"{name}: the archive is truncated, damaged or locked ({error}): get it again"
        ) from error
    return Source(name, data, PurePath(_PACKED_SUFFIX.sub("", file_name)).suffix.lower())


def _unpack(data: bytes, file_name: str, name: str) -> tuple[bytes, str]:
    most = limits.most_unpacked(len(data))
    if data.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            limits.check_unpacked_size(archive, len(data), name)
            if not _is_one_document(archive.namelist()):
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


def _is_one_document(members: list[str]) -> bool:
    """Workbooks and NumPy's .npz files are zip archives that their readers take whole."""
    is_npz = bool(members) and all(member.endswith(".npy") for member in members)
    return is_npz or not _WORKBOOK_MEMBERS.isdisjoint(members)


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
            raise limits.too_large(name, most)
    return whole.getvalue()
