"""The largest input that is read. Anything past these is refused before it takes up memory."""

lazy from zipfile import ZipFile

from netrift.errors import NetriftError

MOST_NODES = 100_000_000
MOST_EDGES = 2_000_000_000
MOST_BYTES = 16 << 30
MOST_CELLS = 50_000_000
DEEPEST_NESTING = 100

# Real networks pack about 4 to 40 times, and sparse matrices of zeros a few hundred times.
MOST_PACKING = 200
ALWAYS_UNPACKED_BYTES = 256 << 20

# A header can claim isolated nodes at no cost in file size, so that claim has its own limit.
MOST_UNLISTED_NODES = 10_000_000


def most_unpacked(packed_bytes: int) -> int:
    return min(max(ALWAYS_UNPACKED_BYTES, MOST_PACKING * packed_bytes), MOST_BYTES)


def check_size(where: str, nodes: int, edges: int = 0) -> None:
    for count, most, things in ((nodes, MOST_NODES, "nodes"), (edges, MOST_EDGES, "edges")):
        if count > most:
            raise NetriftError(f"{where}: {count:,} {things} is past the limit of {most:,}")


def check_claim(where: str, nodes: int, file_bytes: int) -> None:
    """Refuse a header's node count if it is past the limit, or far past what the file can name."""
    check_size(where, nodes)
    if nodes > MOST_UNLISTED_NODES + file_bytes:
        raise NetriftError(
            f"{where}: {nodes:,} nodes in {file_bytes:,} bytes is past the limit of "
            f"{MOST_UNLISTED_NODES:,} nodes that a file never names: correct the count"
        )


def check_unpacked_size(archive: ZipFile, packed_bytes: int, name: str) -> None:
    most = most_unpacked(packed_bytes)
    if sum(member.file_size for member in archive.infolist()) > most:
        raise too_large(name, most)


def too_large(name: str, most: int, advice: str = "unpack it first") -> NetriftError:
    remedy = f": if it is a real network, {advice}" if most < MOST_BYTES else ""
    return NetriftError(f"{name}: its content is past the limit of {most >> 20:,} MB{remedy}")
