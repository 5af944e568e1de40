"""Reports cover every loop, in the user's terms, and say what really runs."""

import json

import numpy as np
import pytest
from support import outcome, random

import looptree


def jit(function, **options):
    return looptree.jit(function, threads=1, cache=False, **options)


def halvings(x):
    count = 0
    while x[0] > 1:
        for i in range(len(x)):
            x[i] = x[i] / 2
        count += 1
    return count


def test_a_while_is_reported_with_a_remedy_and_so_is_the_loop_in_it():
    outer, inner = jit(halvings).explain(np.ones(500)).nests
    assert outer.line == halvings.__code__.co_firstlineno + 2 and "depends on the data" in outer.left_because
    assert any("`range`" in note for note in outer.notes) and inner.chain[0].startswith("vectorize i")


def digits(x, out):
    for i in range(len(x)):
        n, total = int(x[i]), 0
        while n > 0:
            n, total = n // 10, total + 1
        out[i] = -float(total) if abs(x[i]) > 3 else min(total, len(x))


def test_reports_use_the_words_of_the_source():
    text = str(jit(digits).explain(np.ones(5000), np.ones(5000)))
    assert f"the loop at line {digits.__code__.co_firstlineno + 3}" in text and "int(x[i])" in text
    assert not any(word in text for word in ("scf.", "fptosi", "sitofp", "select(", "absf", "minsi", "negf"))


def shift(a, b, n):
    for i in range(n):
        a[i] = b[i] + 1


def test_explain_says_when_the_guard_is_sure_to_fail():
    compiled, a = jit(shift), np.ones(900)
    assert not compiled.explain(a, a.copy(), 900).nests[0].notes
    assert "may overlap" in compiled.explain(a[1:], a[:-1], 899).nests[0].notes[0]
    compiled(a, a.copy(), 900)
    assert "the guard fails" in compiled.explain(a, a.copy(), 901).nests[0].notes[0]


def test_a_profile_counts_what_ran_and_changes_nothing():
    x = np.full(4000, 100.0)
    report = jit(halvings).profile(x)
    outer, inner = (nest.measured for nest in report.nests)
    assert (outer.entries, inner.entries, inner.guard_held) == (1, 7, 7) and (x == 100).all()
    assert 0 < inner.seconds <= outer.seconds <= report.seconds
    assert all("entered 7 times; the guard held" in text for text in (str(report), report.to_html()))
    assert json.loads(report.to_json())["nests"][1]["measured"]["entries"] == 7


def test_a_profile_shows_a_guard_that_failed_and_how_a_race_went():
    a = np.ones(900)
    assert "the guard failed 1" in str(jit(shift).profile(a[1:], a[:-1], 899))
    measured = jit(shift, schedule="vectorize i; race i 100").profile(a, a.copy(), 900).nests[0].measured
    assert measured.raced_strips == 9 >= measured.strips_won > 0


def chase(following, n):
    seen = np.full((n, n), -1)
    for a in range(n):
        j = following[a]
        while j >= 0:
            seen[a, j] = 1
            j = following[j]
    return seen


def table(n):
    out = np.zeros((n, n))
    for i in range(n):
        for j in range(i):
            out[i, j] = i * j
    return out


def test_a_name_in_a_schedule_means_the_users_loop_before_a_hidden_one():
    with pytest.raises(looptree.CompileError, match="no loop named `j`"):
        jit(chase, schedule="vectorize j")(np.arange(8) - 1, 8)
    assert "for j in range(i):  # vectors of 2" in jit(table, schedule="vectorize j 2").explain(50).nests[0].after
    released = jit(table, schedule="looptree schedule 1; vectorize j.2 2")
    assert "for j.2 in range(i.2):  # vectors of 2" in released.explain(50).nests[0].after


def norms(points, out):
    for i in range(len(points)):
        for d in range(points.shape[1]):
            out[i] += points[i, d] * points[i, d]


def test_a_chain_for_short_extents_can_be_pasted_back_and_other_extents_still_run():
    (nest,) = jit(norms).explain(random(3000, 3), random(3000)).nests
    assert nest.chain[0] == "specialize"
    pasted = jit(norms, schedule=nest.schedule)
    assert pasted.explain(random(3000, 3), random(3000)).nests[0].after == nest.after
    for width in (3, 4, 50, 3):
        make = lambda width=width: (random(3000, width), random(3000))  # noqa: E731
        assert outcome(pasted, make) == outcome(norms, make)
