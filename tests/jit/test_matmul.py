import os
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree
from benchmarks.loop_orders import ijk_scalar, kji


def in_order(A, B, C):
    """The product with every sum taken in order of k."""
    for k in range(A.shape[1]):
        C = C + np.outer(A[:, k], B[k])
    return C


@pytest.mark.parametrize("function", [ijk_scalar, kji])
@pytest.mark.parametrize("dtype", [np.float32, np.float64])
def test_every_edge_of_the_tiles(function, dtype):
    compiled = looptree.jit(function, threads=3, cache=False)
    for m, n, p in [(301, 277, 531), (1, 1, 1), (0, 4, 4), (4, 4, 0), (7, 129, 257), (6, 8, 3), (13, 17, 1)]:
        A, B, C = random(m, p, dtype=dtype), random(p, n, dtype=dtype), random(m, n, dtype=dtype)
        expected = in_order(A, B, C)
        compiled(A, B, C)
        assert C.tobytes() == expected.tobytes()


def test_layouts_and_overlaps():
    def overlapping():
        base = random(14, 14)
        return base[:9, :9], base[3:12, 2:11], base[5:, 5:]

    def same():
        A = random(9, 9)
        return A, A, A

    def unaligned():
        records = np.zeros((9, 9), [("pad", "i1"), ("x", "f8")])
        records["x"] = random(9, 9)
        return random(9, 9), random(9, 9), records["x"]

    assert_matches_python(
        ijk_scalar,
        overlapping,
        same,
        unaligned,
        lambda: (random(11, 9).T, random(19, 11).T, random(19, 9).T),
        lambda: (random(9, 22)[::-1, ::2], np.broadcast_to(random(19), (11, 19)), random(9, 38)[:, ::-2]),
        lambda: (random(9, 9), random(9, 9), np.lib.stride_tricks.as_strided(random(30), (9, 9), (8, 8))),
        lambda: (random(9, 9), random(9, 9), np.broadcast_to(random(9), (9, 9))),
        lambda: (random(9, 9, dtype=np.int32), random(9, 9, dtype=np.int32), random(9, 9, dtype=np.int64)),
    )


def test_out_of_range_names_line_index_and_size():
    with pytest.raises(
        IndexError, match=r"index 4 is out of bounds for axis 0 with size 4 \(.*loop_orders.py, line \d+\)"
    ):
        looptree.jit(ijk_scalar)(random(5, 5), random(4, 5), random(5, 5))


def test_fastmath_does_not_depend_on_threads():
    A, B, C = random(150, 301), random(301, 290), random(150, 290)
    results = [C.copy() for _ in range(3)]
    for threads, result in enumerate(results, 1):
        looptree.jit(ijk_scalar, fastmath=True, threads=threads, cache=False)(A, B, result)
    assert results[0].tobytes() == results[1].tobytes() == results[2].tobytes()
    np.testing.assert_allclose(results[0], C + A @ B, rtol=1e-12)


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_pool_serves_concurrent_callers_and_a_forked_child():
    compiled = looptree.jit(ijk_scalar, threads=2, cache=False)
    A, B = random(90, 80), random(80, 300)
    expected = in_order(A, B, np.zeros((90, 300)))

    def is_right(_):
        C = np.zeros((90, 300))
        compiled(A, B, C)
        return np.array_equal(C, expected)

    with ThreadPoolExecutor(4) as pool:
        assert all(pool.map(is_right, range(40)))
    if (child := os.fork()) == 0:
        os._exit(0 if is_right(0) else 1)
    assert os.waitpid(child, 0)[1] == 0
