"""Proves with z3 that a declarative rule refines its input.

Wherever the left side is defined, so is the right; and unless the left is poison, the right is the same value.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, Literal, NamedTuple

import z3

from looptree.ir import FloatAttr, FloatType, IndexType, IntegerType, Type, f32, f64, index
from looptree.ir.types import bit_width, f16
from looptree.rewrite.meanings import Outcome
from looptree.rewrite.numbers import PRECISIONS
from looptree.rewrite.rules import Declarative
from looptree.rewrite.terms import Equation

INTEGERS = tuple(map(IntegerType, (1, 2, 4, 8, 16, 32, 64)))
FLOATS = (f16, f32, f64)
EFFORT = 1_500_000  # z3's own count of work, so that a verdict does not depend on the machine.
_FOR_CASTS = tuple(map(IntegerType, (1, 8, 16, 32, 64)))
_ROUNDINGS = {"floor": z3.RTN, "ceil": z3.RTP, "trunc": z3.RTZ, "roundeven": z3.RNE}


class Verdict(NamedTuple):
    """`proved` and `undecided` list typings, such as "i8" or "i8/i32" for a rule with casts."""

    rule: Declarative
    proved: tuple[str, ...]
    undecided: tuple[str, ...]
    counterexample: str | None

    @property
    def status(self) -> Literal["wrong", "proved", "unproved"]:
        return "wrong" if self.counterexample else "proved" if self.proved else "unproved"


def _sort(type_: FloatType) -> Any:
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
        return z3.fpBVToFP(z3.BitVecVal(FloatAttr.of(value, type_).bits, type_.width), _sort(type_))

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

    def round(self, x: Any, mode: str) -> Any:
        return z3.fpRoundToIntegral(_ROUNDINGS[mode](), x)

    def convert(self, x: Any, type_: FloatType) -> Any:
        return z3.fpFPToFP(z3.RNE(), x, _sort(type_))

    def from_integer(self, x: Any, type_: FloatType, signed: bool) -> Any:
        return (z3.fpSignedToFP if signed else z3.fpUnsignedToFP)(z3.RNE(), x, _sort(type_))

    def to_integer(self, x: Any, width: int, signed: bool) -> Any:
        return (z3.fpToSBV if signed else z3.fpToUBV)(z3.RTZ(), x, z3.BitVecSort(width))

    def fits(self, x: Any, width: int, signed: bool) -> Any:
        whole, low = self.round(self.convert(x, f64), "trunc"), -(2.0 ** (width - 1)) if signed else 0.0
        return z3.And(self.real(low, f64) <= whole, whole < self.real(low + 2.0**width, f64))


SYMBOLIC = Symbolic()


def typings(equation: Equation) -> list[dict[int, Type]]:
    """The scalar types that a rule is proved for, narrowest first."""
    integers: tuple[Type, ...] = _FOR_CASTS if equation.casts else INTEGERS
    if any(term.text.startswith("index_cast") for term in equation.casts):
        integers += (index,)
    choices: dict[str, Sequence[Type]] = {"i": integers, "f": FLOATS, "a": (*integers, *FLOATS)}
    options = [choices[kind] if isinstance(kind, str) else (kind,) for kind in equation.sorts.values()]
    found = (dict(zip(equation.sorts, types, strict=True)) for types in product(*options))
    return sorted(filter(equation.allows, found), key=lambda types: sum(map(bit_width, types.values())))


def prove(rule: Declarative, effort: int = EFFORT) -> Verdict:
    equation = rule.equation
    proved: list[str] = []
    undecided: list[str] = []
    too_hard: list[dict[int, Type]] = []
    for types in typings(equation):
        shown = [sort for sort, kind in equation.sorts.items() if isinstance(kind, str)] or [equation.pattern.sort]
        label = "/".join(str(types[sort]) for sort in shown)
        answer: bool | str = False
        if not any(all(_is_harder(types[sort], hard[sort]) for sort in types) for hard in too_hard):
            answers = (_refines(equation, types, flags, effort) for flags in _flag_choices(equation))
            answer = next((answer for answer in answers if answer is not True), True)
        if isinstance(answer, str):
            return Verdict(rule, tuple(proved), tuple(undecided), answer)
        (proved if answer else undecided).append(label)
        too_hard += [types] * (not answer)
    return Verdict(rule, tuple(proved), tuple(undecided), None)


def _is_harder(type_: Type, other: Type) -> bool:
    return isinstance(type_, FloatType) == isinstance(other, FloatType) and bit_width(type_) >= bit_width(other)


def _flag_choices(equation: Equation) -> Iterator[Mapping[str, tuple[str, ...]]]:
    """One flag at a time is enough, since each adds its own poison. Unmentioned flags only weaken the left side."""
    variables = {term.flag_variable: term.meaning.flags for term in equation.pattern.walk() if term.flag_variable}
    yield {}
    yield from ({name: (flag,)} for name, flags in variables.items() for flag in flags)


def _refines(
    equation: Equation, types: Mapping[int, Type], flags: Mapping[str, tuple[str, ...]], effort: int
) -> bool | str:
    """True if proved, False if undecided, or else a counterexample."""
    m = SYMBOLIC
    leaves = {term.text: term for term in equation.pattern.walk() if term.kind in ("value", "constant")}
    variables = {}
    for name, term in leaves.items():
        type_ = types[term.sort]
        value = z3.FP(name, _sort(type_)) if isinstance(type_, FloatType) else z3.BitVec(name, bit_width(type_))
        variables[name] = Outcome(value, z3.Bool(f"{name} is poison") if term.kind == "value" else False)
    left, right = (term.evaluate(m, variables, types, flags) for term in (equation.pattern, equation.result))

    given = [z3.Not(left.undefined)]
    computed = [term for term in equation.result.built() if term.is_constant and term.kind == "op"]
    for term in computed + ([equation.condition] if equation.condition else []):
        outcome = term.evaluate(m, variables, types, flags)
        given += [z3.Not(m.either(outcome.poison, outcome.undefined))]
        given += [outcome.value == 1] if term is equation.condition else []

    def ignores_sign(term: Any) -> bool:
        return term.kind == "op" and "nsz" in (*term.flags, *flags.get(term.flag_variable, ()))

    same = left.value == right.value
    if isinstance(types[equation.pattern.sort], FloatType) and ignores_sign(equation.pattern):
        same = z3.Or(same, z3.And(z3.fpIsZero(left.value), z3.fpIsZero(right.value)))
    elif any(map(ignores_sign, equation.result.walk())) and not ignores_sign(equation.pattern):
        if not flags:
            return "the result may ignore the sign of zero (`nsz`), which the left side may not"
        return False
    differs = m.either(right.undefined, z3.And(z3.Not(left.poison), m.either(right.poison, z3.Not(same))))

    has_floats = any(isinstance(type_, FloatType) for type_ in types.values())
    solver = z3.SolverFor("QF_FPBV" if has_floats else "QF_BV")
    solver.set("rlimit", effort)
    solver.add(*given, differs)
    answer = solver.check()
    if answer != z3.sat:
        return bool(answer == z3.unsat)
    model = solver.model()
    inputs = [f"{name} = {_show(model, variables[name], types[term.sort])}" for name, term in leaves.items()]
    inputs += [f"{name} = {' '.join(chosen)}" for name, chosen in flags.items()]
    before, after = (_show(model, outcome, types[equation.pattern.sort]) for outcome in (left, right))
    return f"with {', '.join(inputs)}, the left side is {before} but the right side is {after}"


def _show(model: Any, outcome: Outcome, type_: Type) -> str:
    def holds(condition: Any) -> bool:
        return condition is not False and bool(z3.is_true(model.eval(condition, model_completion=True)))

    if holds(outcome.undefined):
        return "undefined"
    if holds(outcome.poison):
        return f"poison : {type_}"
    if isinstance(type_, FloatType):
        if holds(z3.fpIsNaN(outcome.value)):
            return f"nan : {type_}"
        bits = model.eval(z3.fpToIEEEBV(outcome.value), model_completion=True).as_long()
        return f"{FloatAttr(bits, type_).value!r} : {type_}"
    number = model.eval(outcome.value, model_completion=True)
    if not isinstance(type_, IndexType) and bit_width(type_) == 1:
        return "true" if number.as_long() else "false"
    return f"{number.as_signed_long()} : {type_}"
