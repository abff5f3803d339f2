"""NumPy's .npy and .npz, and SciPy's sparse .npz. Pickled objects are never loaded."""

import io
import math
import zipfile
from typing import IO, Any

from numpy.lib import format as npy
lazy import scipy.sparse

from netrift.errors import NetriftError
from netrift.io.formats.arrays import network_among
from netrift.io.limits import check_unpacked_size
from netrift.io.records import Choices, Records
from netrift.io.source import Source

_TO_TEXT = "numpy.savetxt('network.csv', array, '%.17g', ',')"
_SPARSE_PARTS = ("data", "indices", "indptr", "shape")


def read(source: Source, choices: Choices) -> Records:
    try:
        arrays = _arrays(source)
    except NetriftError:
        raise
    except Exception as error:  # Damage surfaces as almost any kind of error.
        raise source.error("the NumPy file is truncated or damaged: save it again") from error
    if not arrays:
        raise source.error(
            "it holds only pickled objects, which can run code and are never loaded: save the "
            "matrix with scipy.sparse.save_npz, or as an array of numbers"
        )
    return network_among(source, arrays, choices, 0, _TO_TEXT)


def _arrays(source: Source) -> dict[str, Any]:
    stream = io.BytesIO(source.data)
    if source.data.startswith(npy.MAGIC_PREFIX):
        return _array(source, "array", stream, len(source.data))
    arrays: dict[str, Any] = {}
    with zipfile.ZipFile(stream) as archive:
        check_unpacked_size(archive, len(source.data), source.name)
        for member in archive.infolist():
            with archive.open(member) as part:
                name = member.filename.removesuffix(".npy")
                arrays |= _array(source, name, part, member.file_size)
    if {"format", "shape", "data"} <= arrays.keys():
        return {"matrix": _checked(scipy.sparse.load_npz(io.BytesIO(source.data)))}
    # Graph-learning benchmarks keep CSR matrices as adj_data, adj_indices and so on.
    for prefix in [name.removesuffix("indptr") for name in arrays if name.endswith("indptr")]:
        if all(prefix + part in arrays for part in _SPARSE_PARTS):
            *parts, shape = (arrays.pop(prefix + part) for part in _SPARSE_PARTS)
            matrix = scipy.sparse.csr_array(tuple(parts), shape=tuple(shape))
            arrays[prefix.rstrip("._") or "matrix"] = _checked(matrix)
    return arrays


def _array(source: Source, name: str, stream: IO[bytes], size: int) -> dict[str, Any]:
    """Return the array under its name, or nothing if it is pickled."""
    first_version = npy.read_magic(stream) == (1, 0)
    read_header = npy.read_array_header_1_0 if first_version else npy.read_array_header_2_0
    shape, _, dtype = read_header(stream)
    if dtype.hasobject:
        return {}
    # NumPy sets aside the memory that a header asks for before it reads anything.
    if math.prod(shape) * max(dtype.itemsize, 1) > size:
        raise source.error(
            f"the header declares an array of shape {shape}, which is more than the file holds: "
            "it is truncated, so get it again"
        )
    stream.seek(0)
    return {name: npy.read_array(stream, allow_pickle=False)}


def _checked(matrix: Any) -> Any:
    if hasattr(matrix, "check_format"):
        matrix.check_format(full_check=True)  # SciPy's compiled code trusts the indices.
    return matrix
