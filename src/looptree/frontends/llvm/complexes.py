"""The library function that C calls when both parts of a complex product are NaN, as its Annex G defines it.

On Arm the library fuses its products. That changes nothing then: both parts are NaN only by an operand that is NaN or
by zero times infinity, and of the two products in each sum that follows, one is zero or both are exact.
"""

from __future__ import annotations

import math
from functools import reduce

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.terms import Term, real, term

PRODUCTS = ("@__muldc3", "@__mulsc3")


def is_repair(select: Term) -> bool:
    """Whether it chooses between a plain product and what the library makes of it."""
    test, _, usual = select.arguments
    is_own_test = test.opcode == "fcmp" and test.detail == "uno"
    sides = terms.subterms(select.arguments[1], lambda x: x is not usual and x.opcode in ("select", "and", "fmul"))
    return is_own_test and any(x.real == math.inf for x in sides)


def product(a: Term, b: Term, c: Term, d: Term) -> tuple[Term, Term]:
    """(a + bi) * (c + di). An infinity times anything but zero is infinite, even if it has a part that is NaN."""
    type_ = a.type
    zero, one, infinity = (real(number, type_) for number in (0, 1, math.inf))

    def times(x: Term, y: Term) -> Term:
        return term("fmul", type_, x, y)

    def plain(p: Term, q: Term, r: Term, s: Term) -> list[Term]:
        return [term("fsub", type_, times(p, r), times(q, s)), term("fadd", type_, times(p, s), times(q, r))]

    def is_nan(x: Term) -> Term:
        return term("fcmp", "i1", x, x, detail="uno")

    def has_infinity(*values: Term) -> Term:
        tests = [term("fcmp", "i1", term("fabs", type_, x), infinity, detail="oeq") for x in values]
        return reduce(lambda x, y: term("or", "i1", x, y), tests)

    def tamed(x: Term, other: Term) -> Term:
        direction = terms.select(has_infinity(x), term("copysign", type_, one, x), zero)
        return terms.select(has_infinity(x, other), direction, terms.select(is_nan(x), zero, x))

    usual, rescued = plain(a, b, c, d), plain(tamed(a, b), tamed(b, a), tamed(c, d), tamed(d, c))
    is_lost = term("and", "i1", *map(is_nan, usual))
    is_infinite = has_infinity(a, b, c, d, times(a, c), times(b, d), times(a, d), times(b, c))
    needs_rescue = term("and", "i1", is_lost, is_infinite)
    first, second = (
        terms.select(needs_rescue, times(infinity, new), old) for new, old in zip(rescued, usual, strict=True)
    )
    return first, second
