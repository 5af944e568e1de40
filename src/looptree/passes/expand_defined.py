"""Replaces each op that declares its meaning by the ops that it stands for."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.dialects import arith
from looptree.ir import Builder, DefinedOp, DenseElementsAttr, Op, Rewriter, Type, Value
from looptree.ir.declare import registry
from looptree.ir.types import element_of, shape_of, shaped_like
from looptree.rewrite.matching import attributes_for
from looptree.rewrite.terms import Term, definition_of


def expand_defined(root: Op) -> None:
    for op in [op for op in root.walk() if isinstance(op, DefinedOp)]:
        _expand(op)


def _expand(op: DefinedOp) -> Value:
    definition, b = definition_of(type(op)), Builder(op)
    elements = [element_of(value.type) for value in (*op.operands, op.result)]
    if not definition.converts(elements):
        message = f"the meaning of `{op.name}` does not suit the types {', '.join(map(str, elements))}"
        raise error(message, op.span, notes=(f"it is `{op.meaning}`",), help="narrow the types that the op accepts")
    types, equation = definition.typing(elements), definition.equation
    operands = {term.text: value for term, value in zip(equation.pattern.operands, op.operands, strict=True)}

    def build(term: Term) -> Value:
        if term.kind == "value":
            return operands[term.text]
        type_ = shaped_like(op.result.type, types[term.sort])
        if term.kind == "literal":
            return _literal(b, op, term, type_)
        inputs = [build(inner) for inner in term.operands]
        made = b.create(registry[term.meaning.op_name], inputs, [type_], attributes_for(term))
        return _expand(made) if isinstance(made, DefinedOp) else made.result

    result = build(equation.result)
    Rewriter().replace(op, [result])
    return result


def _literal(b: Builder, op: Op, term: Term, type_: Type) -> Value:
    scalar, shape = term.attribute(element_of(type_)), shape_of(type_)
    if shape is None or None in shape:
        message = f"the meaning of `{op.name}` has a number, which cannot take the shape of {type_}"
        raise error(message, op.span, help="apply the op to the elements, within a `linalg.generic`")
    return b.value(
        arith.Constant, (), type_, {"value": scalar if scalar.type is type_ else DenseElementsAttr((scalar,), type_)}
    )
