"""The leading eigenvector of Lanczos's tridiagonal matrix, by bisection and inverse iteration.

Unlike a call to LAPACK, this is cheap enough to run between steps, and starts no threads to fight
with ours.
"""

from math import sqrt
from typing import NamedTuple

from netrift.runtime.arrays import Floats
from netrift.runtime.kernel import kernel, step

_MARGIN = 1e-11  # How far above the eigenvalue the shift of the inverse iteration lies.
_BISECTIONS, _SOLVES = 42, 4  # Enough halvings to find the eigenvalue to well within _MARGIN.


class Tridiagonal(NamedTuple):
    diagonal: Floats
    beside: Floats  # The off-diagonal: entry i joins rows i - 1 and i.
    leading: Floats
    pivots: Floats


@kernel
def project_on_leading(matrix: Tridiagonal, size: int) -> float:
    """Set `leading` from the first `size` rows, and return its residual over its eigenvalue."""
    diagonal, beside, leading, pivots = matrix
    low, high = diagonal[0], 0.0
    for row in range(size):
        bound = diagonal[row] + beside[row] + beside[row + 1]
        high = bound if bound > high else high
        leading[row] = row == 0
    for _ in range(_BISECTIONS):
        middle = (low + high) / 2
        if _factor(matrix, size, middle):
            high = middle
        else:
            low = middle
    _factor(matrix, size, high * (1 + _MARGIN))
    for _ in range(_SOLVES):
        for row in range(1, size):
            leading[row] += beside[row] / pivots[row - 1] * leading[row - 1]
        solved = squares = 0.0
        for row in range(size - 1, -1, -1):
            solved = (leading[row] + beside[row + 1] * solved) / pivots[row]
            leading[row] = solved * high * _MARGIN
            squares += leading[row] ** 2
    return float(beside[size] * leading[size - 1] / sqrt(squares) / high)


@step
def _factor(matrix: Tridiagonal, size: int, shift: float) -> bool:
    """Factor `shift` minus the matrix. That succeeds only if `shift` is above every eigenvalue."""
    pivot = 1.0
    for row in range(size):
        pivot = matrix.pivots[row] = shift - matrix.diagonal[row] - matrix.beside[row] ** 2 / pivot
        if pivot <= 0:
            return False
    return True
