"""Proves with z3 that a declarative rule refines its input.

Wherever the left side is defined, so is the right; and unless the left is poison, the right is the same value.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import Any, Literal, NamedTuple

import z3

from looptree.ir import FloatType, Type
from looptree.ir.types import bit_width
from looptree.rewrite.meanings import Outcome
from looptree.rewrite.numbers import is_number_type
from looptree.rewrite.solver import EFFORT, SYMBOLIC, satisfy, show, sort_of
from looptree.rewrite.terms import Equation
from looptree.rewrite.typings import usual_typings


class Verdict(NamedTuple):
    """`proved` and `undecided` list typings, such as "i8" or "i8/i32" for a rule with casts."""

    proved: tuple[str, ...]
    undecided: tuple[str, ...]
    counterexample: str | None

    @property
    def status(self) -> Literal["wrong", "proved", "unproved"]:
        return "wrong" if self.counterexample else "proved" if self.proved and not self.undecided else "unproved"


def prove(equation: Equation, effort: int = EFFORT) -> Verdict:
    """The verdict at all the usual types that the equation does not exclude."""
    proved: list[str] = []
    undecided: list[str] = []
    too_hard: list[dict[int, Type]] = []
    shown = [sort for sort, kind in equation.sorts.items() if isinstance(kind, str)] or [equation.pattern.sort]
    for types in usual_typings(equation):
        label = "/".join("any" if equation.sorts[sort] == "a" else str(types[sort]) for sort in shown)
        answer: bool | str = False
        if not any(all(_is_harder(types[sort], hard[sort]) for sort in types) for hard in too_hard):
            answer = prove_at(equation, types, effort)
        if isinstance(answer, str):
            return Verdict(tuple(proved), tuple(undecided), answer)
        if answer:
            proved.append(label)
        else:
            undecided.append(label)
            too_hard.append(types)
    return Verdict(tuple(proved), tuple(undecided), None)


def prove_at(equation: Equation, types: Mapping[int, Type], effort: int = EFFORT) -> bool | str:
    """True if proved, False if undecided, or else a counterexample."""
    if not all(map(is_number_type, types.values())):
        return False
    answers = (_refines(equation, types, flags, effort) for flags in _flag_choices(equation))
    return next((answer for answer in answers if answer is not True), True)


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
    m = SYMBOLIC
    leaves = {term.text: term for term in equation.pattern.walk() if term.kind in ("value", "constant")}
    variables = {}
    for name, term in leaves.items():
        value = z3.Const(name, sort_of(types[term.sort]))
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
    model = satisfy(z3.And(*given, differs), effort, has_floats=has_floats)
    if model is None or model is False:
        return model is False
    inputs = [f"{name} = {show(model, variables[name], types[term.sort])}" for name, term in leaves.items()]
    inputs += [f"{name} = {' '.join(chosen)}" for name, chosen in flags.items()]
    before, after = (show(model, outcome, types[equation.pattern.sort]) for outcome in (left, right))
    return f"with {', '.join(inputs)}, the left side is {before} but the right side is {after}"
