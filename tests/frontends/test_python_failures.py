"""Which exception comes out, and with what arguments."""

from collections import deque

import numpy as np
import pytest

import looptree


def raised(function, *arguments):
    with pytest.raises(Exception) as caught:
        function(*arguments)
    return caught.type, [(type(x), x) for x in caught.value.args]


def failing(case, x, name):
    pairs, triples, reals = {(1, 2): 3}, {(1, 2, 3): 4}, {0.5: 1}
    if case == 0:
        return {1: 2}[case]
    if case == 1:
        return pairs[case, np.int8(-3)]
    if case == 2:
        return triples[case, 1, 1]
    if case == 3:
        return reals[x[0]]
    if case == 4:
        try:
            return triples[case, 1, 1]
        finally:
            x[0] = 1
    if case == 5:
        raise ValueError(f"{name} has {x[1]:.2f} in shape {x.shape}, {{not}} {case}")
    if case == 6:
        raise ArithmeticError("gave up", np.float32(x[1]), case > 0)
    try:
        return triples[case, 1, 1]
    except KeyError:
        for i in range(len(x)):
            if x[i] > 1:
                raise ValueError("%d is %g" % (i, x[i])) from None  # noqa: UP031


def test_exceptions_have_their_arguments():
    compiled = looptree.jit(failing)
    for case in range(8):
        assert raised(compiled, case, np.array([0.25, 1.125]), "x") == raised(
            failing, case, np.array([0.25, 1.125]), "x"
        )


def firsts(rows):
    for row in rows:
        yield next(iter(row))


def guarded_firsts(rows):
    for row in rows:
        try:
            first = next(iter(row))
        except StopIteration:
            return
        yield first


def stopping(case, rows):
    if case == 0:
        return sum(firsts(rows))
    if case == 1:
        return tuple(next(iter(rows[n])) for n in (0, 1))[1]
    if case == 2:
        for first in guarded_firsts(rows):
            raise StopIteration(first)
    if case == 3:
        raise KeyError(sum(guarded_firsts(rows)))
    return sum(map(lambda row: next(iter(row)), rows))  # noqa: C417


def test_stop_iteration_does_not_leave_a_generator():
    compiled, rows = looptree.jit(stopping), [[7], []]
    for case in range(4):
        assert raised(compiled, case, rows) == raised(stopping, case, rows)
    with pytest.raises(looptree.CompileError, match="give `next` a default"):
        compiled(4, rows)


def changing(case, line, table):
    for item in line:
        if case == 0:
            line.append(line.pop())
        elif case == 1:
            line.rotate(2)
        else:
            line[0] = item
    for key in table:
        table[key + 10] = table.pop(key)


def test_a_container_that_changes_under_a_loop_is_noticed():
    compiled = looptree.jit(changing)
    for case in range(2):
        assert raised(compiled, case, deque([1, 2]), {1: 1}) == raised(changing, case, deque([1, 2]), {1: 1})
    with pytest.raises(looptree.CompileError, match="keys were replaced"):
        compiled(2, deque([1, 2]), {1: 1})
