"""Calls the machine code behind `np.linalg` with no Python in between. NumPy gets what is unusual, and what fails."""

import sys
from typing import Any

import numpy as np

from looptree.frontends.python.primitives import by_lapack, by_numpy

__all__ = ["eigh", "eigvalsh", "lstsq", "matrix_rank", "pinv", "qr", "slogdet", "svd", "svdvals"]

_EPSILON = sys.float_info.epsilon
_Eigh, _QR, _Slogdet, _SVD = (
    getattr(sys.modules["numpy.linalg._linalg"], f"{name}Result") for name in ("Eigh", "QR", "Slogdet", "SVD")
)


def is_ordinary(a: Any) -> Any:
    return isinstance(a, np.ndarray) and a.ndim == 2 and a.dtype == np.float64 and a.size > 0 and np.isfinite(a).all()


def is_square(a: Any) -> Any:
    return is_ordinary(a) and a.shape[0] == a.shape[1]


def eigh(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and is_square(a):
        values, vectors = np.empty(len(a)), np.empty(a.shape)
        if by_lapack("eigh_lo", a, values, vectors):
            return _Eigh(values, vectors)
    return by_numpy(np.linalg.eigh, a, *rest, **options)


def eigvalsh(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and is_square(a):
        values = np.empty(len(a))
        if by_lapack("eigvalsh_lo", a, values):
            return values
    return by_numpy(np.linalg.eigvalsh, a, *rest, **options)


def slogdet(a: Any) -> Any:
    if is_square(a):
        sign, logarithm = np.empty(()), np.empty(())
        if by_lapack("slogdet", a, sign, logarithm):
            return _Slogdet(sign[()], logarithm[()])
    return by_numpy(np.linalg.slogdet, a)


def svdvals(x: Any, /) -> Any:
    if is_ordinary(x):
        values = np.empty(min(x.shape))
        if by_lapack("svd", x, values):
            return values
    return by_numpy(np.linalg.svdvals, x)


def spectral_norm(x: Any) -> Any:
    return svdvals(x).max() if x.size else by_numpy(np.linalg.norm, x, 2)


def svd(a: Any, full_matrices: Any = True, compute_uv: Any = True, hermitian: Any = False) -> Any:
    if not compute_uv and not hermitian:
        return svdvals(a)
    if not hermitian and is_ordinary(a):
        (rows, columns), count = a.shape, min(a.shape)
        left = np.empty((rows, rows if full_matrices else count))
        values, right = np.empty(count), np.empty((columns if full_matrices else count, columns))
        if by_lapack("svd_f", a, left, values, right) if full_matrices else by_lapack("svd_s", a, left, values, right):
            return _SVD(left, values, right)
    return by_numpy(np.linalg.svd, a, full_matrices, compute_uv, hermitian)


def matrix_rank(A: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and isinstance(A, np.ndarray) and A.ndim == 2 and A.dtype == np.float64 and A.size:
        values = svdvals(A)
        return (values > values.max() * (max(A.shape) * _EPSILON)).sum()
    return by_numpy(np.linalg.matrix_rank, A, *rest, **options)


def pinv(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and is_ordinary(a) and a.size <= 1024:
        left, values, right = svd(a, False)
        return right.T @ (np.where(values > 1e-15 * values[0], 1 / values, 0)[:, None] * left.T)
    return by_numpy(np.linalg.pinv, a, *rest, **options)


def qr(a: Any, *rest: Any, **options: Any) -> Any:
    if not rest and not options and is_ordinary(a):
        packed, count = a.copy(), min(a.shape)
        scales, q = np.empty(count), np.empty((len(a), count))
        if by_lapack("qr_r_raw", packed, scales) and by_lapack("qr_reduced", packed, scales, q):
            return _QR(q, np.triu(packed[:count]))
    return by_numpy(np.linalg.qr, a, *rest, **options)


def lstsq(a: Any, b: Any, rcond: Any = None) -> Any:
    if isinstance(b, np.ndarray) and b.ndim == 1 and is_ordinary(a) and is_ordinary(b[:, None]) and len(a) == len(b):
        rows, columns = a.shape
        cutoff = np.full((), _EPSILON * max(rows, columns) if rcond is None else rcond, np.float64)
        x, residuals, rank, values = np.empty(columns), np.empty(1), np.empty((), np.intc), np.empty(min(a.shape))
        if by_lapack("lstsq", a, b[:, None], cutoff, x[:, None], residuals, rank, values):
            return x, residuals[: int(rank[()] == columns < rows)], rank[()], values
    return by_numpy(np.linalg.lstsq, a, b, rcond)
