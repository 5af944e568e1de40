"""The domain in which op meanings are SMT terms, and the search for values that satisfy one."""

from __future__ import annotations

from functools import cache
from typing import Any

import z3

from looptree.ir import FloatAttr, FloatType, IntegerType, Type, f16, f32, f64
from looptree.ir.types import bit_width
from looptree.rewrite.meanings import Outcome
from looptree.rewrite.numbers import PRECISIONS

EFFORT = 1_500_000  # z3's own count of work, so that a verdict does not depend on the machine.
_FLOATS = (f16, f32, f64)
_ROUNDINGS = {"floor": z3.RTN, "ceil": z3.RTP, "trunc": z3.RTZ, "round": z3.RNA, "roundeven": z3.RNE}


def float_sort(type_: FloatType) -> Any:
    return z3.FPSort(type_.width - PRECISIONS[type_.name], PRECISIONS[type_.name])


class Symbolic:
    """The primitives of `numbers.Concrete`, on SMT terms."""

    integer = staticmethod(z3.BitVecVal)
    choose = staticmethod(z3.If)
    negate = staticmethod(z3.Not)
    below = staticmethod(z3.ULT)
    udiv = staticmethod(z3.UDiv)
    urem = staticmethod(z3.URem)
    srem = staticmethod(z3.SRem)
    lshr = staticmethod(z3.LShR)
    is_nan = staticmethod(z3.fpIsNaN)
    is_infinite = staticmethod(z3.fpIsInf)
    is_negative = staticmethod(z3.fpIsNegative)
    equals = staticmethod(z3.fpEQ)
    magnitude = staticmethod(z3.fpAbs)

    def real(self, value: float, type_: FloatType) -> Any:
        return z3.fpBVToFP(z3.BitVecVal(FloatAttr.of(value, type_).bits, type_.width), float_sort(type_))

    def both(self, *conditions: Any) -> Any:
        return z3.And(*conditions)

    def either(self, *conditions: Any) -> Any:
        open_ = [condition for condition in conditions if condition is not False]
        return False if not open_ else open_[0] if len(open_) == 1 else z3.Or(*open_)

    def resize(self, x: Any, width: int, signed: bool) -> Any:
        if width <= x.size():
            return z3.Extract(width - 1, 0, x)
        return (z3.SignExt if signed else z3.ZeroExt)(width - x.size(), x)

    def sqrt(self, x: Any) -> Any:
        return z3.fpSqrt(z3.RNE(), x)

    def fma(self, x: Any, y: Any, z: Any) -> Any:
        return z3.fpFMA(z3.RNE(), x, y, z)

    def type_of(self, x: Any) -> Type:
        if z3.is_bv(x):
            return IntegerType(x.size())
        return next(type_ for type_ in _FLOATS if float_sort(type_) == x.sort())

    def round(self, x: Any, mode: str) -> Any:
        return z3.fpRoundToIntegral(_ROUNDINGS[mode](), x)

    def convert(self, x: Any, type_: FloatType) -> Any:
        return z3.fpFPToFP(z3.RNE(), x, float_sort(type_))

    def from_integer(self, x: Any, type_: FloatType, signed: bool) -> Any:
        return (z3.fpSignedToFP if signed else z3.fpUnsignedToFP)(z3.RNE(), x, float_sort(type_))

    def to_integer(self, x: Any, width: int, signed: bool) -> Any:
        return (z3.fpToSBV if signed else z3.fpToUBV)(z3.RTZ(), x, z3.BitVecSort(width))

    def fits(self, x: Any, width: int, signed: bool) -> Any:
        whole, low = self.round(self.convert(x, f64), "trunc"), -(2.0 ** (width - 1)) if signed else 0.0
        return z3.And(self.real(low, f64) <= whole, whole < self.real(low + 2.0**width, f64))


SYMBOLIC = Symbolic()


def sort_of(type_: Type) -> Any:
    return float_sort(type_) if isinstance(type_, FloatType) else z3.BitVecSort(bit_width(type_))


def satisfy(formula: Any, effort: int, *, has_floats: bool, has_memory: bool = False) -> Any:
    """A model of the formula; False if there is none, and None if that is beyond the effort."""
    if has_floats and _attempt(z3.Solver(), _with_opaque_arithmetic(formula), effort) == z3.unsat:
        return False
    solver = z3.Solver() if has_memory and has_floats else z3.SolverFor("QF_FPBV" if has_floats else "QF_BV")
    if has_memory and not has_floats:
        solver = z3.Then(
            "simplify", "ackermannize_bv", z3.Cond(z3.Probe("is-qfbv"), z3.Tactic("qfbv"), z3.Tactic("smt"))
        ).solver()
    answer = _attempt(solver, formula, effort)
    if answer != z3.unknown:
        return solver.model() if answer == z3.sat else False
    if not has_floats and not has_memory:
        # Wide products are hopeless as circuits, but often plain as integers.
        solver = z3.SimpleSolver()
        solver.set("smt.bv.solver", 2)
        if _attempt(solver, formula, effort // 10) == z3.unsat:
            return False
    return None


def _attempt(solver: Any, formula: Any, effort: int) -> Any:
    solver.set("rlimit", effort)
    solver.add(formula)
    return solver.check()


def _with_opaque_arithmetic(formula: Any) -> Any:
    """With unknown functions for what needs a large circuit. Whatever holds then, holds."""
    return z3.substitute_funs(formula, *(pair for type_ in _FLOATS for pair in _opaque_operations(type_)))


@cache
def _opaque_operations(type_: FloatType) -> list[tuple[Any, Any]]:
    """Each operation, with a body that keeps only what IEEE 754 says of order, signs, NaN and factors of one."""
    sort, one = float_sort(type_), SYMBOLIC.real(1.0, type_)

    def unknown(name: str, *operands: Any) -> Any:
        value = z3.Function(f"{name} of {type_}", *[sort] * (len(operands) + 1))(*operands)
        return z3.If(z3.Or(*map(z3.fpIsNaN, operands)), z3.fpNaN(sort), value)

    def in_order(x: Any, y: Any) -> tuple[Any, Any]:
        is_first = z3.Or(x < y, z3.And(z3.fpEQ(x, y), z3.fpIsNegative(x)))
        return z3.If(is_first, x, y), z3.If(is_first, y, x)

    def signed(magnitude: Any, x: Any, y: Any) -> Any:
        return z3.If(z3.fpIsNegative(x) == z3.fpIsNegative(y), z3.fpAbs(magnitude), z3.fpNeg(z3.fpAbs(magnitude)))

    def sum_(x: Any, y: Any) -> Any:
        return unknown("sum", *in_order(x, y))

    x, y, z = (z3.Var(position, sort) for position in (1, 2, 3))  # The first argument is the rounding mode.
    small, large = in_order(z3.fpAbs(x), z3.fpAbs(y))
    has_unit, other = z3.Or(small == one, large == one), z3.If(small == one, large, small)
    product = signed(z3.If(has_unit, other, unknown("product", small, large)), x, y)
    quotient = signed(z3.If(z3.fpAbs(y) == one, x, unknown("quotient", z3.fpAbs(x), z3.fpAbs(y))), x, y)
    fused = z3.If(z == z3.fpMinusZero(sort), product, unknown("fma", signed(small, x, y), large, z))
    nearest = z3.RNE()
    return [
        (z3.fpAdd(nearest, x, y).decl(), sum_(x, y)),
        (z3.fpSub(nearest, x, y).decl(), sum_(x, z3.fpNeg(y))),
        (z3.fpMul(nearest, x, y).decl(), product),
        (z3.fpDiv(nearest, x, y).decl(), quotient),
        (z3.fpSqrt(nearest, x).decl(), unknown("root", x)),
        (z3.fpFMA(nearest, x, y, z).decl(), z3.If(has_unit, sum_(product, z), fused)),
    ]


def show(model: Any, outcome: Outcome, type_: Type) -> str:
    def holds(condition: Any) -> bool:
        return condition is not False and bool(z3.is_true(model.eval(condition, model_completion=True)))

    if holds(outcome.undefined):
        return "undefined"
    text = "poison" if holds(outcome.poison) else spelled(model, outcome.value)
    return text if text in ("true", "false") else f"{text} : {type_}"


def spelled(model: Any, term: Any) -> str:
    """The value that a model gives a term."""
    value = model.eval(term, model_completion=True)
    if z3.is_bv(value):
        return str(value.as_signed_long()) if value.size() > 1 else "true" if value.as_long() else "false"
    if not z3.is_fp(value):
        return str(value)
    if z3.is_true(model.eval(z3.fpIsNaN(value))):
        return "nan"
    bits = model.eval(z3.fpToIEEEBV(z3.fpFPToFP(z3.RNE(), value, float_sort(f64)))).as_long()
    return repr(FloatAttr(bits, f64).value)
