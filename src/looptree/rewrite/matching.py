"""Applies the equation of a declarative rule to an op."""

from __future__ import annotations

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

from looptree.dialects import arith
from looptree.ir import (
    Attribute,
    DenseElementsAttr,
    FlagsAttr,
    FloatAttr,
    IntegerAttr,
    Op,
    Type,
    UnitAttr,
    Value,
    i1,
    i32,
    i64,
    index,
)
from looptree.ir.declare import registry
from looptree.ir.types import element_of
from looptree.rewrite.editor import Editor
from looptree.rewrite.meanings import Outcome, flags_of
from looptree.rewrite.numbers import CONCRETE, Scalar, from_attribute, is_number_type, to_attribute
from looptree.rewrite.terms import Equation, Term, meaning_of

Matcher = Callable[[Op], Sequence[Value] | None]

_USUAL = {i1, i32, i64, index}
_FLAG_ATTRIBUTES = ("overflowFlags", "fastmath", "isExact")


def scalar_of(value: Value) -> Scalar | None:
    """The number that a constant holds, or that a constant vector holds in every lane."""
    op = value.owner
    if not isinstance(op, arith.Constant):
        return None
    attribute: object = op.attributes["value"]
    if type(attribute) is IntegerAttr and attribute.type in _USUAL:
        return attribute
    if isinstance(attribute, DenseElementsAttr) and _is_splat(attribute):
        attribute = attribute.elements[0]
    return attribute if isinstance(attribute, IntegerAttr | FloatAttr) and is_number_type(attribute.type) else None


def _is_splat(attribute: DenseElementsAttr) -> bool:
    return isinstance(attribute.elements, tuple) and len(set(attribute.elements)) == 1


def could_match(pattern: Term, predicate: Attribute | None, owners: Sequence[type]) -> bool:
    """Whether the pattern may match an op whose operands are defined by ops of these classes."""
    if isinstance(predicate, IntegerAttr) and predicate.value != pattern.meaning.predicate:
        return False
    return len(owners) == len(pattern.operands) and all(
        term.kind == "value"
        or getattr(owner, "name", "") == ("arith.constant" if term.is_constant else term.meaning.op_name)
        for term, owner in zip(pattern.operands, owners, strict=True)
    )


def compile_matcher(pattern: Term) -> Matcher:
    """A function from an op to the value of each term of the pattern, or None.

    Nearly all attempts fail, and straight-line code finds that out several times sooner than a walk of the pattern.
    """
    terms = list(pattern.walk())
    number = {term: position for position, term in enumerate(terms)}
    first: dict[str, int] = {}
    lines, last = ["v0 = op.results[0]"], []
    for n, term in enumerate(terms):
        if term.kind == "op":
            operands = [f"v{number[operand]}" for operand in term.operands]
            lines.append(f"o{n} = v{n}.owner")
            lines += [f"if type(o{n}) is not registry.get({term.meaning.op_name!r}): return"] * (n > 0)
            lines.append(f"{', '.join(operands)}, = o{n}._operands")
            last.append(f"if not is_instance(terms[{n}], o{n}): return")
        elif term.kind == "value":
            lines += [f"if v{n} is not v{first[term.text]}: return"] if first.setdefault(term.text, n) != n else []
        else:
            lines.append(f"if (c{n} := scalar_of(v{n})) is None: return")
            if term.kind == "literal":
                kind = "FloatAttr" if isinstance(term.number, float) else "IntegerAttr"
                lines.append(f"if type(c{n}) is not {kind} or c{n} is not terms[{n}].attribute(c{n}.type): return")
            elif first.setdefault(term.text, n) != n:
                lines.append(f"if c{n} is not c{first[term.text]}: return")
    lines += [*last, f"return {', '.join(f'v{n}' for n in range(len(terms)))}"]
    names: dict[str, Any] = {"registry": registry, "terms": terms, "scalar_of": scalar_of, "is_instance": _is_instance}
    names |= {"FloatAttr": FloatAttr, "IntegerAttr": IntegerAttr}
    exec("def match(op):\n " + "\n ".join(lines), names)
    matcher: Matcher = names["match"]
    return matcher


def _is_instance(term: Term, op: Op) -> bool:
    if len(op.operands) == 2 and all(isinstance(operand.owner, arith.Constant) for operand in op.operands):
        return False
    return meaning_of(op) is term.meaning and (not term.flags or set(term.flags) <= set(flags_of(op)))


def rewrite_match(
    equation: Equation, op: Op, values: Sequence[Value], editor: Editor, holds_at: Callable[[dict[int, Type]], bool]
) -> bool:
    """Replace a matched op, if the condition allows and the equation holds at its types."""
    seen = list(zip(equation.matched, values, strict=True))
    bound = {term.text: value for term, value in seen if term.kind in ("value", "constant")}
    types = {sort: kind for sort, kind in equation.sorts.items() if not isinstance(kind, str)}
    for term, value in seen:
        element = element_of(value.type)
        if types.setdefault(term.sort, element) is not element:
            return False
    if not equation.allows(types):
        return False
    build = _Build(op, editor, bound, types, seen)
    if equation.condition is not None and build.compute(equation.condition) is not IntegerAttr(
        1, types[equation.condition.sort]
    ):
        return False
    if not build.is_possible(equation.result) or not holds_at(types):
        return False
    editor.replace(op, [build.value(equation.result)])
    return True


class _Build:
    """Makes a rule's result from a match."""

    def __init__(
        self, op: Op, editor: Editor, bound: dict[str, Value], types: dict[int, Type], seen: list[tuple[Term, Value]]
    ) -> None:
        self._op, self._editor, self._bound, self._types = op, editor, bound, types
        self._flags = {term.flag_variable: value.owner for term, value in seen if term.flag_variable}
        self._inner = [(term, value) for term, value in seen[1:] if term.kind == "op"]
        self._computed: dict[Term, Scalar] = {}

    def compute(self, term: Term) -> Scalar | None:
        """A constant term's value, unless it is poison or undefined."""
        if term.kind == "literal":
            return term.attribute(self._types[term.sort])
        scalars = {name: scalar_of(value) for name, value in self._bound.items()}
        numbers = {name: Outcome(from_attribute(scalar)) for name, scalar in scalars.items() if scalar is not None}
        outcome = term.evaluate(CONCRETE, numbers, self._types, {})
        return None if outcome.poison or outcome.undefined else to_attribute(outcome.value, self._types[term.sort])

    def is_possible(self, term: Term, is_condition: bool = False) -> bool:
        if term.kind in ("value", "constant"):
            value = self._bound[term.text]
            # One scalar may choose between vectors. Only in a graph region can an op use itself.
            return (is_condition or value.type is self._type(term)) and value.owner is not self._op
        if term.is_constant:
            # A constant cannot have a dynamic shape.
            type_ = self._type(term)
            is_static = element_of(type_) is type_ or None not in getattr(type_, "shape", (None,))
            scalar = self.compute(term) if is_static else None
            if scalar is not None:
                self._computed[term] = scalar
            return scalar is not None
        return term.meaning.op_name in registry and all(
            self.is_possible(inner, term.text == "select" and not position)
            for position, inner in enumerate(term.operands)
        )

    def value(self, term: Term) -> Value:
        if term.kind in ("value", "constant"):
            return self._bound[term.text]
        if term.is_constant:
            return self._editor.constant(self._op, self._computed[term], self._type(term))
        operands = [self.value(inner) for inner in term.operands]
        for other, value in self._inner if not term.flags and not term.flag_variable else ():
            op = value.owner
            is_same = other.meaning is term.meaning and other.sort == term.sort and value.type is self._type(term)
            if is_same and isinstance(op, Op) and list(op.operands) == operands and not flags_of(op):
                return value
        attributes = attributes_for(term)
        if isinstance(source := self._flags.get(term.flag_variable or ""), Op):
            attributes |= {name: source.attributes[name] for name in _FLAG_ATTRIBUTES if name in source.attributes}
        kind = registry[term.meaning.op_name]
        return self._editor.create(self._op, kind, operands, (self._type(term),), attributes).results[0]

    def _type(self, term: Term) -> Type:
        model, element = self._op.results[0].type, self._types[term.sort]
        if element_of(model) is element:
            return model
        return element if element_of(model) is model else dataclasses.replace(model, element=element)  # type: ignore[call-arg]


def attributes_for(term: Term) -> dict[str, Attribute]:
    """The predicate and the flags of the op that a term stands for."""
    attributes: dict[str, Attribute] = {}
    if term.meaning.predicate is not None:
        attributes["predicate"] = IntegerAttr(term.meaning.predicate, i64)
    flags = tuple(flag for flag in term.meaning.flags if flag in term.flags)
    if "exact" in flags:
        attributes["isExact"] = UnitAttr()
    elif flags and flags[0] in ("nsw", "nuw"):
        attributes["overflowFlags"] = FlagsAttr("arith.overflow", flags)
    elif flags:
        attributes["fastmath"] = FlagsAttr("arith.fastmath", flags)
    return attributes
