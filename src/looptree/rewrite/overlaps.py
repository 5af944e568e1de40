"""Finds terms to which two rules apply, and whose two results have different normal forms.

Each overlap is built as IR for a few sample constants and rewritten by the real driver, so one that is
reported is real, and one that shows only for rare constants may be missed.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from itertools import cycle, product
from typing import NamedTuple

from looptree.dialects import arith, builtin, func
from looptree.ir import Block, Builder, Op, Type, Value, f32, f64, i1, i8, i32, i64, index
from looptree.ir.declare import registry
from looptree.rewrite.driver import Driver
from looptree.rewrite.editor import Editor
from looptree.rewrite.matching import attributes_for, scalar_of
from looptree.rewrite.meanings import flags_of
from looptree.rewrite.rules import Declarative, Rule, RuleError
from looptree.rewrite.terms import Equation, NotationError, Term, meaning_of

_SAMPLES = ((2, 3, 5, 7), (12, -3, 2, 1))
_TYPES: dict[str, tuple[Type, ...]] = {"i": (i32, i64, i8, index), "a": (i32,), "f": (f32, f64)}

Sided = tuple[Term, int]  # A term, and which of the two rules it comes from.


class Overlap(NamedTuple):
    first: Rule
    second: Rule
    term: str
    ends: tuple[str, str]

    def __str__(self) -> str:
        return f"{self.term} becomes {self.ends[0]} after `{self.first}`, but {self.ends[1]} after `{self.second}`"


def find_overlaps(subjects: Sequence[Declarative], rules: Sequence[Rule]) -> Iterator[Overlap]:
    """The overlaps between a subject and any of `rules` that all of `rules` together do not join."""
    driver, wanted = Driver(rules), set(subjects)
    declarative = [rule for rule in rules if isinstance(rule, Declarative)]
    for (position, first), (other, second) in product(enumerate(declarative), repeat=2):
        if first not in wanted and second not in wanted:
            continue
        inner = second.equation.pattern
        for place in first.equation.pattern.walk():
            is_repeat = place is first.equation.pattern and other <= position
            if place.kind == "op" and place.meaning is inner.meaning and not is_repeat:
                unifier = _Unifier(first.equation, place, second.equation)
                if unifier.succeeded and (found := _diverging(first, second, unifier, driver)):
                    yield found
                    break


class _Unifier:
    def __init__(self, first: Equation, place: Term, second: Equation) -> None:
        self.place, self._equations = place, (first, second)
        self._bindings: dict[tuple[str, int], Sided] = {}
        self._flags: dict[Sided, tuple[str, ...]] = {}
        self.succeeded = self._unify((place, 0), (second.pattern, 1))

    def _resolve(self, sided: Sided) -> Sided:
        while sided[0].kind in ("value", "constant") and (sided[0].text, sided[1]) in self._bindings:
            sided = self._bindings[sided[0].text, sided[1]]
        return sided

    def _unify(self, a: Sided, b: Sided) -> bool:
        ranks = ("value", "constant", "literal", "op")
        a, b = sorted((self._resolve(a), self._resolve(b)), key=lambda sided: ranks.index(sided[0].kind))
        (x, side), (y, other) = a, b
        if x.kind == "op":
            self._flags[a] = self._flags[b] = (*x.flags, *y.flags)
            pairs = zip(x.operands, y.operands, strict=False)
            return x.meaning is y.meaning and all(self._unify((p, side), (q, other)) for p, q in pairs)
        if x.kind == "literal" or (x.kind == y.kind and (x.text, side) == (y.text, other)):
            return x.text == y.text
        if (x.kind == "constant" and y.kind == "op") or self._occurs((x.text, side), b):
            return False
        self._bindings[x.text, side] = b
        return True

    def _occurs(self, variable: tuple[str, int], sided: Sided) -> bool:
        term, side = self._resolve(sided)
        if term.kind == "op":
            return any(self._occurs(variable, (operand, side)) for operand in term.operands)
        return (term.text, side) == variable

    def text(self, sided: Sided) -> str:
        term, side = sided = self._resolve(sided)
        if term.kind != "op":
            text = term.text if term.kind == "literal" else term.text + "_" * side
            kind = self._equations[side].sorts[term.sort]
            return text if isinstance(kind, str) else f"{kind}({text})"
        name = ".".join((term.text, *dict.fromkeys(self._flags.get(sided, term.flags))))
        return f"{name}({', '.join(self.text((operand, side)) for operand in term.operands)})"


def _diverging(first: Declarative, second: Declarative, unifier: _Unifier, driver: Driver) -> Overlap | None:
    whole = unifier.text((first.equation.pattern, 0))
    try:
        equation = Equation(f"{whole} -> {whole}")
    except NotationError:
        return None
    if any(term.kind == "op" and term.meaning.op_name not in registry for term in equation.pattern.walk()):
        return None
    part = _counterpart(unifier.place, first.equation.pattern, equation.pattern)
    options = [_TYPES[kind] if isinstance(kind, str) else (kind,) for kind in equation.sorts.values()]
    typings = (dict(zip(equation.sorts, types, strict=True)) for types in product(*options))
    for types, sample in product([*filter(equation.allows, typings)][:2], _SAMPLES):
        ends = []
        for rule, term in ((first, equation.pattern), (second, part)):
            module, exit_, values = _instance(equation.pattern, types, sample)
            start, target = _spell(exit_.operands[0]), values[term].owner
            if isinstance(target, Block) or not rule.apply(target, Editor()):
                break
            try:
                driver.run(module)
                ends.append(_spell(exit_.operands[0]))
            except RuleError:
                ends.append(f"an endless cycle from `{rule.name}`")
        if len(ends) == 2 and ends[0] != ends[1]:
            return Overlap(first, second, start, (ends[0], ends[1]))
    return None


def _counterpart(place: Term, pattern: Term, instance: Term) -> Term:
    """The subterm that stands in an instance of `pattern` where `place` stands in `pattern`."""
    for inner, copy in zip(pattern.operands, instance.operands, strict=False):
        if place in inner.walk():
            return _counterpart(place, inner, copy)
    return instance


def _instance(pattern: Term, types: dict[int, Type], sample: Sequence[int]) -> tuple[Op, Op, dict[Term, Value]]:
    """A function that returns the term: its module, its last op, and the value of each subterm."""
    module = builtin.Module.empty()
    leaves = {term.text: types[term.sort] for term in pattern.walk() if term.kind == "value"}
    entry = func.define(Builder(module.body), "overlap", list(leaves.values()), [types[pattern.sort]]).body.entry
    for position, argument in enumerate(entry.arguments):
        argument.hint = "xyzw"[position] if position < 4 else f"x{position}"
    b, numbers = Builder(entry), cycle(sample)
    made: dict[object, Value] = {
        (name, type_, ()): x for (name, type_), x in zip(leaves.items(), entry.arguments, strict=True)
    }
    values: dict[Term, Value] = {}
    for term in reversed(list(pattern.walk())):
        type_, operands = types[term.sort], tuple(values[operand] for operand in term.operands)
        key = (term.text, type_, operands)
        if term.kind == "op" and key not in made:
            made[key] = b.value(registry[term.meaning.op_name], operands, type_, attributes_for(term))
        elif key not in made:
            number = term.attribute(type_) if term.kind == "literal" else arith.number(next(numbers), type_)
            made[key] = b.value(arith.Constant, (), type_, {"value": number})
        values[term] = made[key]
    return module, b.create(func.Return, [values[pattern]]), values


def _spell(value: Value) -> str:
    op = value.owner
    if isinstance(op, Block):
        return value.hint or "x"
    if (scalar := scalar_of(value)) is not None:
        return str(scalar) if value.type is i1 else repr(scalar.value)
    meaning = meaning_of(op)
    name = ".".join((meaning.name if meaning else op.name, *flags_of(op)))
    return f"{name}({', '.join(map(_spell, op.operands))})"
