"""Inputs that several kernels share."""

import numpy as np

from benchmarks.kernels.registry import generator as rng


def with_gaps(values, share=0.05):
    return np.where(rng.random(values.shape) < share, np.nan, values)


def prices(n):
    return 100 * np.exp(rng.normal(0, 0.3 / np.sqrt(n), n).cumsum())


def terrain(m, n):
    """A smooth field between 0 and 1, with some noise."""
    y, x = np.indices((m, n))
    waves = np.sin(x / 17 + np.cos(y / 29)) * np.cos(y / 13) + 0.5 * np.sin((x + 2 * y) / 7)
    field = waves + rng.normal(0, 0.08, (m, n))
    return (field - field.min()) / np.ptp(field)


def sparse_rows(n, per_row):
    """The offsets and columns of a CSR matrix with uneven rows and most entries near the diagonal."""
    lengths = 1 + rng.poisson(per_row - 1, n)
    rows = np.repeat(np.arange(n), lengths)
    columns = (rows + rng.laplace(0, 200, len(rows)).astype(np.int64)) % n
    offsets = np.concatenate(([0], lengths.cumsum()))
    return offsets.astype(np.int32), columns[np.lexsort((columns, rows))].astype(np.int32)


def triangulated_square(n):
    """The nodes and triangles of a jittered n by n mesh."""
    nodes = np.indices((n, n)).reshape(2, -1).T + rng.uniform(-0.2, 0.2, (n * n, 2))
    corner = np.arange(n * n).reshape(n, n)[:-1, :-1].ravel()
    lower = np.column_stack((corner, corner + n, corner + 1))
    upper = np.column_stack((corner + 1, corner + n, corner + n + 1))
    return np.ascontiguousarray(nodes), np.concatenate((lower, upper))


def bases(n):
    return rng.choice(4, n, p=[0.3, 0.2, 0.2, 0.3]).astype(np.uint8)
