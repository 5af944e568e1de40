"""The quick paths and the rare ones both give CPython's answers."""

import math
import random

import numpy as np
import pytest
from support import assert_matches_python

import looptree
from looptree.dialects import arith, memref
from tests.passes.scalar.programs import EDGES, GREATEST, LEAST, assert_as_cpython, ops_left


def in_loop(*lines, result="r"):
    body = "".join(f"        {line}\n" for line in lines)
    head = "import math\nimport numpy as np\ndef kernel(a, d):\n"
    return f"{head}    r = 0\n    for i in range(len(a)):\n{body}    return {result}\n"


def pairs():
    rng = random.Random(0)
    for d in (*EDGES, 2**62, 10**9 + 7, *(rng.getrandbits(bits) + 1 for bits in range(3, 63, 6))):
        near = [k * d + offset for k in (-2, -1, 1, 2, 3, GREATEST // (d or 1)) for offset in (-2, -1, 0, 1)]
        for x in (*EDGES, *near, rng.randint(LEAST, GREATEST)):
            if LEAST <= x <= GREATEST:
                yield np.array([x]), d


@pytest.mark.parametrize(
    "lines",
    [
        ("r = int(a[i]) % d",),
        ("r = int(a[i]) // d",),
        ("r = a[i] // d + a[i] % d",),
        ("r = d % int(a[i])",),
        ("r = d // int(a[i])",),
        ("r = d // a[i] + d % a[i]",),
        ("x = int(a[i]) + 1", "r = x % d"),
        ("x = int(a[i]) - 1", "r = x % d"),
        ("x = a[i] + i", "r = x % d"),
        ("if a[i] >= 0 and d > 0: r = (a[i] + i) % d",),
        ("if a[i] >= 0 and d > 0: r = a[i] % d - a[i] // d",),
        ("r = np.int64(np.uint64(a[i]) % np.uint64(np.int64(d)) ^ np.uint64(a[i]) // np.uint64(np.int64(d)))",),
        ("r = int(a[i]) * 3 % d",),
        ("r = int(a[i]) // 7 + int(a[i]) % 10",),
    ],
    ids="; ".join,
)
def test_division(lines):
    assert "value" in assert_as_cpython(in_loop(*lines), list(pairs()))


def test_a_steady_divisor_is_replaced_by_its_reciprocal():
    assert ops_left(in_loop("r ^= a[i] % d"), (np.arange(3), 5), arith.MulUIExtended)


@pytest.mark.parametrize("function", ["int", "math.floor", "math.ceil", "round", "math.trunc"])
def test_floats_become_ints(function):
    limits = [sign * math.nextafter(2.0**63, way) for sign in (1, -1) for way in (0, 2.0**63, math.inf)]
    numbers = [0.0, -0.0, -0.3, 0.5, 1.5, -2.5, 2.0**52 + 1, math.nan, math.inf, -math.inf, *limits]
    source = in_loop(f"r = {function}(a[i])", "a[i] = r * 1.0")
    assert assert_as_cpython(source, [(np.array([x]), 0) for x in numbers]) == {"value", ValueError, OverflowError}


@pytest.mark.parametrize("position", [-4, 3, LEAST, GREATEST])
def test_a_subscript_from_data_names_itself_when_out_of_range(position):
    @looptree.jit(cache=False)
    def walk(following, at):
        while at != 1:
            at = following[at]
        return at

    assert walk(np.array([-1, 0, 1]), 0) == 1
    with pytest.raises(IndexError, match=f"index {position} .* size 3"):
        walk(np.array([position, 0, 1]), 0)


@pytest.mark.parametrize("call", ["math.pow(x, 2.5)", "x ** 2", "x ** -3"])
def test_functions_raise_as_in_cpython(call):
    numbers = [0.0, -0.0, 1.0, -1.0, 0.5, -3.0, 800.0, 1e200, 1e-200, math.nan, math.inf, -math.inf]
    source = in_loop("x = float(a[i])", f"a[i] = {call}")
    assert len(assert_as_cpython(source, [(np.array([x]), 0) for x in numbers])) > 1


@pytest.mark.parametrize(
    "lines",
    [
        ("if a[i] > 0:", "    d += 1"),
        ("if a[i] > 0:", "    d += 1", "else:", "    d -= 2"),
        ("if a[i] > 0:", "    d = 3 * d", "    d += 1", "elif d < 0:", "    d -= 1", "else:", "    d //= 2"),
        ("k = int(a[i])", "if k & 1:", "    r = i", "else:", "    d -= k"),
    ],
    ids="; ".join,
)
def test_a_step_overflows_only_if_it_is_taken(lines):
    calls = [(np.array([x, y]), d) for x in (0, 1, LEAST) for y in (-1, 2) for d in EDGES]
    assert assert_as_cpython(in_loop(*lines, result="r, d"), calls) == {"value", OverflowError}


def test_arrays_of_one_iteration_are_on_the_stack_if_they_fit():
    lines = "u = np.zeros((2, 3))", "u[i % 2, i % 3] = a[i]", "r += int(u[1, i % 3] + u[0, 0])"
    assert ops_left(in_loop(*lines), (np.arange(9.0), 0), memref.Alloc, memref.Alloca) == [memref.Alloca]
    assert_as_cpython(in_loop(*lines), [(np.arange(9.0), 0)])
    lines = "u = np.full((d, i, 2), a[i])", "v = np.full(d * i, 3)", "r += int(u.sum() + u[-1:].sum() + v.sum())"
    assert_as_cpython(in_loop(*lines), [(np.arange(70.0), d) for d in (-1, 0, 1, 2, 32, 33, 64, 65)])


def test_an_array_that_the_next_iteration_reads_keeps_its_own_memory():
    source = in_loop("v = np.full(3, a[i])", "r += int(u[0] * 10 + v[0])", "u = v").replace("r = 0", "r, u = 0, a")
    assert_as_cpython(source, [(np.arange(1.0, 6), 0)])


def sift_down(keys, size):
    i, key = 0, keys[0]
    while 2 * i + 1 < size:
        child = 2 * i + 1
        if child + 1 < size and keys[child + 1] < keys[child]:
            child += 1
        if keys[child] >= key:
            break
        keys[i], i = keys[child], child
    keys[i] = key
    return i


def test_a_heap_chooses_its_child_without_a_branch():
    makers = [lambda n=n: (np.random.default_rng(n).random(30) + np.eye(30)[0], n) for n in (0, 2, 3, 14, 30, 99)]
    assert_matches_python(sift_down, *makers)
    assert "!unpredictable" in looptree.jit(sift_down, cache=False).explain(*makers[0]()).llvm_ir()


def test_whole_powers_of_a_constant_are_the_librarys():
    def kernel(first, last):
        found, k = np.zeros((last - first, 3)), first
        while k < last and found[0, 0] >= 0:
            found[k - first] = 10.0**k, 0.5**k, (-3.0) ** k
            k += 1
        return found

    assert_matches_python(kernel, lambda: (-70, 70), lambda: (305, 312))
    assert "powers.10.0" in looptree.jit(kernel, cache=False).explain(0, 1).llvm_ir()


def test_slices_in_a_loop_are_clamped_on_a_side_path():
    def kernel(x, bounds):
        total = 0.0
        for k in range(len(bounds) - 1):
            for value in x[bounds[k] : bounds[k + 1]]:
                total = total * 0.5 + value
        return float(total)

    assert_matches_python(kernel, lambda: (np.arange(9.0), np.array([0, 3, 9, 2, 50, -4, -1, -20, 5])))
