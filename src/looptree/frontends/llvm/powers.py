"""clang trades some calls of `pow` for operations that round differently. A nest must do the same, or stay as it is."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from functools import reduce

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.reader import Module, Unsupported
from looptree.frontends.llvm.terms import Term, integer, real, term

_KEEPS_SQUARES_FROM = 23  # From this version on, `pow(x, 2)` stays a call if it may set errno.
_LARGEST_EXPANDED = 32
_TRADED_EXPONENTS = (2.0, -1.0, 0.5)
_SIGNIFICAND_BITS = {"float": 23, "double": 52}

Call = Callable[[str, Term], Term]
"""Calls the library function with that opcode on one argument."""


def traded(base: Term, exponent: Term, flags: tuple[str, ...], module: Module, call: Call) -> Term | None:
    """What clang computes in place of the call, if anything."""
    type_, x, y, sets_errno = base.type, base.real, exponent.real, terms.SETS_ERRNO in flags
    one = real(1, type_)
    if y == 2 and not (sets_errno and _clang_version(module) >= _KEEPS_SQUARES_FROM):
        return term("fmul", type_, base, base, detail=flags)
    if y == -1:
        return term("fdiv", type_, one, base, detail=flags)
    if y == 0.5:
        if sets_errno:
            raise Unsupported("clang may or may not take a square root for `pow(x, 0.5)`; write `sqrt(x)`")
        is_lowest = term("fcmp", "i1", base, real(-math.inf, type_), detail="oeq")
        return terms.select(is_lowest, real(math.inf, type_), term("fabs", type_, call("libm.sqrt", base)))
    if y is not None and {"fast", "afn"}.intersection(flags) and y.is_integer() and 0 < abs(y) <= _LARGEST_EXPANDED:
        return whole_power(base, int(y), flags)
    if x is not None and x != 1 and math.frexp(x)[0] == 0.5:
        return call("libm.exp2", term("fmul", type_, exponent, real(math.log2(x), type_)))
    if x == 10 and "linux" not in module.settings.get("triple", "linux"):
        raise Unsupported("clang may call `exp10` for `pow(10, x)`")
    return None


def whole_power(base: Term, exponent: int | None, flags: tuple[str, ...]) -> Term:
    """By squaring, in the order in which LLVM expands `llvm.powi`."""
    if exponent is None or abs(exponent) > _LARGEST_EXPANDED:
        raise Unsupported("it has an integer power that is not a small constant")
    product, square, one = None, base, real(1, base.type)
    for bit in reversed(f"{abs(exponent):b}"):
        if bit == "1":
            product = term("fmul", base.type, product, square, detail=flags) if product else square
        square = term("fmul", base.type, square, square, detail=flags)
    return term("fdiv", base.type, one, product, detail=flags) if product and exponent < 0 else product or one


def _clang_version(module: Module) -> int:
    found = re.search(r'^!\d+ = !\{!"[^"]*clang version (\d+)', module.text, re.M)
    return int(found[1]) if found else 0


def is_never_traded(operand: Term, is_base: bool) -> Term:
    """For an operand that does not change in the nest. Inlining may show clang that it is a constant."""
    if is_base:
        bits = term("bitcast", "i64" if operand.type == "double" else "i32", operand)
        significand = term("and", bits.type, bits, integer((1 << _SIGNIFICAND_BITS[operand.type]) - 1, bits.type))
        # The trade gives the same bits for a base of 2.
        is_two = term("fcmp", "i1", operand, real(2, operand.type), detail="oeq")
        return term("or", "i1", is_two, terms.compare("ne", significand, integer(0, bits.type)))
    tests = [term("fcmp", "i1", operand, real(y, operand.type), detail="une") for y in _TRADED_EXPONENTS]
    return reduce(terms.both, tests)
