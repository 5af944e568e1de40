"""Products that come down to `@`, and solvers. Small real systems are solved here, and the rest by NumPy."""

from typing import Any

import numpy as np

from looptree.frontends.python.library import demand
from looptree.frontends.python.primitives import by_numpy, in_runtime

__all__ = ["cholesky", "det", "inner", "inv", "kron", "matrix_power", "solve", "tensordot"]

_SMALL = 16


def _is_plain(a: Any) -> Any:
    return a.ndim == 2 and a.dtype.kind != "c"


def _is_small(a: Any) -> Any:
    return 0 < a.shape[0] == a.shape[1] <= _SMALL


def solve(a: Any, b: Any) -> Any:
    matrix, right = np.asarray(a), np.asarray(b)
    is_plain = _is_plain(matrix) and 0 < right.ndim <= 2 and right.dtype.kind != "c"
    if is_plain and _is_small(matrix) and len(right) == len(matrix):
        x, columns = np.array(right, np.float64, order="C"), right.size // len(right)
        if in_runtime("looptree_solve", np.array(matrix, np.float64, order="C"), x, len(x), columns):
            return x.astype(_dtype(matrix, right), copy=False)
    return by_numpy(np.linalg.solve, matrix, right)


def _dtype(a: Any, b: Any) -> Any:
    return np.float32 if a.dtype == b.dtype == np.float32 else np.float64


def inv(a: Any) -> Any:
    matrix = np.asarray(a)
    if _is_plain(matrix) and _is_small(matrix):
        x = np.eye(len(matrix))
        if in_runtime("looptree_solve", np.array(matrix, np.float64, order="C"), x, len(x), len(x)):
            return x.astype(_dtype(matrix, matrix), copy=False)
    return by_numpy(np.linalg.inv, matrix)


def det(a: Any) -> Any:
    matrix = np.asarray(a)
    if _is_plain(matrix) and _is_small(matrix):
        x = np.array(matrix, np.float64, order="C")
        if determinant := in_runtime("looptree_solve", x, x, len(x), 0):
            return _dtype(matrix, matrix)(determinant)
    return by_numpy(np.linalg.det, matrix)


def cholesky(a: Any, /, *, upper: Any = False) -> Any:
    matrix = np.asarray(a)
    if _is_plain(matrix) and not upper and _is_small(matrix):
        x = np.array(matrix, np.float64, order="C")
        if in_runtime("looptree_cholesky", x, len(x)):
            return x.astype(_dtype(matrix, matrix), copy=False)
    return by_numpy(np.linalg.cholesky, matrix, upper=upper)


def matrix_power(a: Any, n: Any) -> Any:
    matrix = np.asarray(a)
    is_plain = matrix.ndim == 2 and matrix.dtype.kind == "f" and isinstance(n, (int, np.signedinteger))
    if is_plain and _is_small(matrix) and n >= 0:
        return _by_squares(matrix.copy(), int(n)) if n > 1 else matrix if n else _identity_like(matrix)
    power = by_numpy(np.linalg.matrix_power, matrix, n)
    return matrix if n == 1 else power


def _identity_like(a: Any) -> Any:
    identity = np.zeros_like(a)
    np.fill_diagonal(identity, 1)
    return identity


def _by_squares(square: Any, n: int) -> Any:
    while not n & 1:
        square, n = square @ square, n >> 1
    power = square
    while n := n >> 1:
        square = square @ square
        if n & 1:
            power = power @ square
    return power


def tensordot(a: Any, b: Any, axes: Any = 2) -> Any:
    x, y = np.asarray(a), np.asarray(b)
    if isinstance(axes, int):
        left, right = tuple(range(x.ndim - axes, x.ndim)), tuple(range(axes))
    else:
        left, right = _axes(axes[0], x.ndim), _axes(axes[1], y.ndim)
    demand(len(left) == len(right), "the summed axes do not pair up", "name as many axes of each array")
    rows, columns = _others(left, x.ndim), _others(right, y.ndim)
    if any(x.shape[m] != y.shape[n] for m, n in zip(left, right, strict=True)):
        raise ValueError("shape-mismatch for sum")
    first = x.transpose(rows + left).reshape(np.size(x, rows), np.size(x, left))
    second = y.transpose(right + columns).reshape(np.size(y, right), np.size(y, columns))
    return (first @ second).reshape([x.shape[n] for n in rows] + [y.shape[n] for n in columns])


def _axes(given: Any, rank: int) -> Any:
    axes = (given,) if isinstance(given, int) else given
    return tuple([tuple(range(rank))[n] for n in axes])


def _others(axes: Any, rank: int) -> Any:
    others: Any = ()
    for n in tuple(range(rank)):
        others = others if n in axes else (*others, n)
    return others


def inner(a: Any, b: Any, /) -> Any:
    x, y = np.asarray(a), np.asarray(b)
    if x.ndim == 0 or y.ndim == 0:
        return np.dot(x, y)
    return x @ y.T if y.ndim <= 2 else tensordot(x, y, (-1, -1))


def kron(a: Any, b: Any) -> Any:
    x, y = np.asarray(a), np.asarray(b)
    if x.ndim == y.ndim == 1:
        return np.outer(x, y).ravel()
    return by_numpy(np.kron, x, y)
