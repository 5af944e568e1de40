"""`try`, `print` and formatted text, and what one compile reports."""

import math
from dataclasses import dataclass

import numpy as np
import pytest
from support import assert_matches_python, random

import looptree


class TooLarge(ValueError):
    pass


def checked(x):
    if x > 0.9:
        raise TooLarge("too large")
    return math.sqrt(x - 0.2)


def handlers(a, k):
    log, total, stage = [], 0.0, 0
    for i in range(len(a) + 2):
        try:
            stage = 1
            total += checked(float(a[i]))
            if total > 9:
                break
            stage = 2
            total += 1 / (i - k)
            if i % 5 == 0:
                continue
        except TooLarge:
            log.append(-1)
        except (ValueError, ZeroDivisionError) as problem:
            if k == 3 and stage == 2:
                raise problem
            log.append(stage)
        except IndexError:
            return log, total, -stage
        else:
            log.append(0)
        finally:
            log.append(9)
    return log, total, stage


def test_handlers_see_the_variables_as_they_were():
    assert_matches_python(handlers, *(lambda n=n, k=k: (random(n), k) for n in (0, 9, 60) for k in range(6)))


def partial_writes(a, where, k):
    count, i = 0, -1

    def bump():
        nonlocal count
        count += 1
        return count

    try:
        try:
            for i in range(len(where)):
                a[i] = 1.0
                a[i + 1] = bump() // (i - k)
        finally:
            a[0] += 100
        a[where] = 7
    except LookupError:
        count += 1000
    except Exception:
        count = -count
    return count, i


def test_writes_before_a_caught_exception_have_happened_and_none_after():
    cases = [(n, k) for n in (0, 5, 40, 70) for k in (-1, 2, 33)]
    assert_matches_python(partial_writes, *(lambda n=n, k=k: (np.zeros(50), 2 * np.arange(n), k) for n, k in cases))


def squared(n):
    try:
        return n * n
    except Exception:
        return 0


def test_a_limit_of_compiled_code_is_not_caught():
    with pytest.raises(OverflowError):
        looptree.jit(squared)(2**40)


@dataclass
class Point:
    x: float
    tags: list


def talk(a, k):
    note = f"{k:>{k}d}|{a[0]!r}"
    k += 1
    print("-" * 3, note, k, a[:2], [k, "two"], {k: (1.5, None)}, sep=";", end="")
    for x in a:
        print(f"{x:.3f} {Point(float(x), [k])}", "%5.1f" % x, "{}!".format(k > 3))  # noqa: UP031, UP032
    return "n=" + str(k)


def test_print_and_formatted_text(capsys):
    expected = talk(random(3), 3), capsys.readouterr().out
    assert (looptree.jit(talk)(random(3), 3), capsys.readouterr().out) == expected


def shows_too_late(a):
    text = f"{a}"
    a[0] = 1
    print(text)


def test_text_that_would_be_out_of_date_is_refused():
    with pytest.raises(looptree.CompileError, match="printed at once"):
        looptree.jit(shows_too_late)(random(3))


def parsed(x):
    return eval("x")


def has_blockers(a, raw):
    names = open("names")
    for name in names:
        a[0] = len(name)
        a[1] = parsed(a)
    with np.errstate(all="ignore") as _:
        a[0] = raw[0]
    return a.no_such_thing


def test_one_compile_reports_every_blocker_and_none_that_follows_from_another():
    with pytest.raises(looptree.CompileError) as caught:
        looptree.jit(has_blockers)(random(3), b"")
    found = [caught.value.diagnostic, *caught.value.others]
    assert [each.message.split("`")[1] for each in found] == ["raw", "open", "eval", "with", ".no_such_thing"]
    assert all(each.help and each.help in str(caught.value) for each in found)
