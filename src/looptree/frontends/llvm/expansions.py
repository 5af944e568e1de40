"""Functions that have no op of their own, spelled out exactly in those that do."""

from __future__ import annotations

import math
from functools import reduce

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.reader import Function, Unsupported
from looptree.frontends.llvm.terms import Term, integer, real, term

TO_INTEGER = {"lrint", "llrint", "lround", "llround"}
EXPANDED = {*TO_INTEGER, "rint", "nearbyint", "is", "fshl", "fshr"}
"""By the first word of their names, so `is` stands for `is.fpclass`."""

_WHOLE_FROM = {"float": 2.0**23, "double": 2.0**52}
_LEAST_NORMAL = {"float": 2.0**-126, "double": 2.0**-1022}
_NAN, _LOWEST, _HIGHEST, _FINITE, _NORMAL = 0x003, 0x004, 0x200, 0x1F8, 0x108  # LLVM's classes of floats.


def expanded(name: str, type_: str, values: list[Term], caller: Function) -> Term:
    if name == "is":
        return _is_in_class(values[0], values[1].detail)
    if name in ("fshl", "fshr"):
        return _funnel_shift(*values, is_left=name == "fshl")
    (x,) = values
    whole = _away_from_zero(x) if name.endswith("round") else _by_rounding_mode(x, caller)
    is_x86 = caller.module.settings.get("triple", "x86").startswith("x86")
    return _as_integer(whole, type_, saturates=not is_x86) if name in TO_INTEGER else whole


def _test(predicate: str, x: Term, number: float) -> Term:
    return term("fcmp", "i1", x, real(number, x.type), detail=predicate)


def _is_in_class(x: Term, classes: int) -> Term:
    size = term("fabs", x.type, x)
    is_finite = _test("olt", size, math.inf)
    known = {
        _NAN: _test("uno", x, 0),
        _LOWEST | _HIGHEST: _test("oeq", size, math.inf),
        _LOWEST: _test("oeq", x, -math.inf),
        _HIGHEST: _test("oeq", x, math.inf),
        _FINITE: is_finite,
        _NORMAL: term("and", "i1", is_finite, _test("oge", size, _LEAST_NORMAL[x.type])),
    }
    tests = []
    for bits, test in known.items():
        if classes & bits == bits:
            classes -= bits
            tests.append(test)
    if classes or not tests:
        raise Unsupported("it tells zeros or subnormal numbers apart")
    return reduce(lambda p, q: term("or", "i1", p, q), tests)


def _funnel_shift(high: Term, low: Term, amount: Term, *, is_left: bool) -> Term:
    """The other word moves in two steps, as no shift may be by the whole width."""
    type_, last = high.type, integer(high.width - 1, high.type)
    by = term("and", type_, amount, last)
    (kept, kept_shift), (other, other_shift) = [(high, "shl"), (low, "lshr")][:: 1 if is_left else -1]
    rest = term(other_shift, type_, term(other_shift, type_, other, integer(1, type_)), term("xor", type_, by, last))
    return term("or", type_, term(kept_shift, type_, kept, by), rest)


def _away_from_zero(x: Term) -> Term:
    """LLVM's `round` would depend on the rounding mode, and the library's `lround` does not."""
    type_, whole = x.type, term("ftrunc", x.type, x)
    beyond = term("fadd", type_, whole, term("copysign", type_, real(1, type_), x))
    return terms.select(_test("oge", term("fabs", type_, term("fsub", type_, x, whole)), 0.5), beyond, whole)


def _by_rounding_mode(x: Term, caller: Function) -> Term:
    """A sum that has no room for a fraction rounds as `rint` does, whatever `fesetround` has set."""
    if '"unsafe-fp-math"="true"' in caller.attributes:  # LLVM might then cancel the two steps.
        return term("roundeven", x.type, x)
    type_, limit = x.type, _WHOLE_FROM[x.type]
    large = term("copysign", type_, real(limit, type_), x)
    rounded = term("copysign", type_, term("fsub", type_, term("fadd", type_, x, large), large), x)
    return terms.select(_test("olt", term("fabs", type_, x), limit), rounded, x)


def _as_integer(whole: Term, type_: str, *, saturates: bool) -> Term:
    """Out of range, each processor's conversion has a result of its own."""
    width = int(type_[1:]) if saturates else 64
    wide, limit = f"i{width}", 1 << (width - 1)
    otherwise = integer(-limit, wide)
    if saturates:
        otherwise = terms.select(_test("olt", whole, 0), otherwise, integer(0, wide))
        otherwise = terms.select(_test("ogt", whole, 0), integer(limit - 1, wide), otherwise)
    fits = _test("olt", term("fabs", whole.type, whole), limit)
    result = terms.select(fits, term("fptosi", wide, whole), otherwise)
    return result if wide == type_ else term("trunc", type_, result)
