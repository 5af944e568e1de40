"""A `while` that counts becomes a `for`, and any other stays as it is."""

import numpy as np
import pytest
from nests import reports, steps
from support import assert_matches_python, random

import looptree
from looptree import mlir, syntax
from looptree.ir import verify
from looptree.passes.counted_while import count_whiles

LARGEST = 2**63 - 1


def product(A, B, C):
    i = 0
    while i < len(A):
        j = len(B[0]) - 1
        while j >= 0:
            k = 0
            while len(B) - 1 >= k:
                C[i, j] += A[i, k] * B[k, j]
                k += 1
            j -= 1
        i += 1


def test_nested_whiles_are_one_nest():
    arguments = [np.empty((500, 500)) for _ in range(3)]
    assert len(reports(product, *arguments)) == 1
    assert "vectorize" in steps(product, *arguments)
    assert_matches_python(product, lambda: (random(19, 7), random(7, 37), random(19, 37)))


def final_values(start, stop):
    up, down, wide, back, count = start, stop, start, stop, 0
    while up < stop:
        up += 1
        count += 1
    while down >= start:
        down -= 1
        count += 10
    while wide <= stop:
        count += wide % 7
        wide += 3
    while back > start:
        back -= 4
    return up, down, wide, back, count


def test_counters_keep_their_last_values():
    ranges = [
        (0, 0),
        (0, 10),
        (5, -5),
        (-7, 2),
        (LARGEST - 9, LARGEST - 4),
        (4 - LARGEST, 9 - LARGEST),
        (LARGEST, -LARGEST),
    ]
    assert_matches_python(final_values, *[lambda pair=pair: pair for pair in ranges])


@pytest.mark.parametrize("pair", [(LARGEST - 2, LARGEST), (LARGEST - 4, LARGEST - 1), (-LARGEST - 1, 3 - LARGEST)])
def test_a_counter_that_leaves_64_bits_raises(pair):
    with pytest.raises(OverflowError):
        looptree.jit(final_values, cache=False)(*pair)


def moving_limit(a):
    i = 0
    while i < a[0]:
        a[0] -= 1
        i += 1
    return i


def test_a_limit_that_the_body_changes_is_read_each_time():
    assert_matches_python(moving_limit, lambda: (np.array([9]),))


@pytest.mark.parametrize(
    ("test", "step", "is_counted"),
    [("slt", 1, True), ("sgt", -1, True), ("sle", 1, False), ("slt", 2, False), ("ult", 1, False), ("slt", -1, False)],
)
def test_an_unchecked_counter_must_be_unable_to_wrap(test, step, is_counted):
    text = f"""func.func @f(%start: i32, %stop: i32) -> (i32, i32) {{
      %step = arith.constant {step} : i32
      %r:2 = scf.while (%i = %start, %s = %stop) : (i32, i32) -> (i32, i32) {{
        %go = arith.cmpi {test}, %i, %stop : i32
        scf.condition(%go) %i, %s : i32, i32
      }} do {{
      ^bb0(%i: i32, %s: i32):
        %t = arith.xori %s, %i : i32
        %next = arith.addi %i, %step : i32
        scf.yield %next, %t : i32, i32
      }}
      return %r#0, %r#1 : i32, i32 }}"""
    module = syntax.parse(text)
    count_whiles(module)
    verify(module)
    assert ("scf.while" not in syntax.to_text(module)) == is_counted
    for start, stop in [(3, 9), (9, 3), (2**31 - 4, 2**31 - 1), (3 - 2**31, -(2**31))] * is_counted:
        counts = range(start, stop, step)
        total = np.bitwise_xor.reduce([stop, *counts])
        assert tuple(mlir.compile(text)(start, stop)) == (stop if counts else start, total)
