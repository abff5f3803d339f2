"""MATLAB's .mat up to version 7, with the layouts of SuiteSparse, Facebook100 and MATPOWER."""

import io
import warnings
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np
import scipy.io
import scipy.sparse

from netrift.errors import NetriftError
from netrift.io.formats.arrays import network_among
from netrift.io.formats.matlab_elements import check_elements
from netrift.io.formats.matpower import case_records
from netrift.io.records import Choices, Records
from netrift.io.source import Source

_TO_TEXT = "writematrix(array, 'network.csv')"
_SUITESPARSE_MATRIX = "Problem.A"
# The columns of Facebook100's local_info, in which 0 stands for unknown.
_STUDENT_COLUMNS = ("status", "gender", "major", "minor", "dorm", "year", "high_school")


def read(source: Source, choices: Choices) -> Records:
    try:
        check_elements(source)
        with warnings.catch_warnings(action="ignore"):
            content = scipy.io.loadmat(io.BytesIO(source.data), simplify_cells=True, spmatrix=False)
        arrays = dict(_arrays(content))
    except NetriftError:
        raise
    except Exception as error:  # Damage surfaces as almost any kind of error.
        raise source.error(
            "the MATLAB file is truncated or damaged: save it again, with save(..., '-v7')"
        ) from error
    cases = [name.removesuffix("branch") for name in arrays if name.split(".")[-1] == "branch"]
    if len(cases) == 1 and cases[0] + "bus" in arrays:
        tables = {name.removeprefix(cases[0]): array for name, array in arrays.items()}
        return replace(case_records(source, tables, choices), format="matpower")
    if _SUITESPARSE_MATRIX in arrays and choices.weight is None:
        choices = replace(choices, weight=_SUITESPARSE_MATRIX)
    records = network_among(source, arrays, choices, 1, _TO_TEXT)
    students = arrays.get("local_info")
    if not isinstance(students, np.ndarray):
        return records
    if students.shape != (len(records.labels), len(_STUDENT_COLUMNS)):
        return records
    columns = ([value or None for value in column] for column in students.T.tolist())
    return replace(records, attributes=dict(zip(_STUDENT_COLUMNS, columns, strict=True)))


def _arrays(fields: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Yield every array, naming those inside a struct as MATLAB does."""
    for name, value in fields.items():
        if isinstance(value, dict):
            yield from _arrays(value, f"{prefix}{name}.")
        elif scipy.sparse.issparse(value):
            if value.format == "csc":
                value.check_format(full_check=True)  # SciPy's compiled code trusts the indices.
            yield prefix + name, value
        elif isinstance(value, np.ndarray) and not name.startswith("__"):
            is_text = value.dtype == object and all(isinstance(cell, str) for cell in value.flat)
            yield prefix + name, value.astype(str) if is_text else value
