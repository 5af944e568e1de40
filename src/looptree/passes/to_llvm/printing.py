"""The pattern for `vector.print`, which calls the functions of MLIR's runner library."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from looptree.convert import Declined, Operands, Patterns
from looptree.dialects import llvm, vector
from looptree.ir import FlagsAttr, FloatType, IntegerType, Op, StringAttr, Type, Value, VectorType, f32, i1, i64, index
from looptree.ir.types import bit_width, element_of
from looptree.passes.to_llvm.lowering import Lowering

patterns = Patterns()

_MARKS = {"newline": "printNewline", "comma": "printComma", "open": "printOpen", "close": "printClose"}


@patterns.on("vector.print")
def _print(b: Lowering, op: Op, operands: Operands) -> None:
    if op.operands:
        type_, (value, *_) = op.operands[0].type, operands[0]
        if (
            not isinstance(element_of(type_), FloatType | IntegerType | type(index))
            or bit_width(element_of(type_)) > 64
        ):
            raise Declined(f"`{type_}` cannot be printed")
        lanes = [b.lane(value, lane) for lane in range(vector.lanes_of(value))] or [value]
        _print_nested(b, iter(lanes), type_.shape or (1,) if isinstance(type_, VectorType) else (), element_of(type_))
    text, punctuation = op.attributes.get("stringLiteral"), op.attributes.get("punctuation")
    mark = next(iter(punctuation.flags), "") if isinstance(punctuation, FlagsAttr) else "newline"
    if isinstance(text, StringAttr):
        b.call("printString", (b.string(text.value),))
    elif mark in _MARKS:
        b.call(_MARKS[mark], ())
    b.erase(op)


def _print_nested(b: Lowering, lanes: Iterator[Value], shape: Sequence[int], element: Type) -> None:
    if not shape:
        _print_scalar(b, next(lanes), element)
        return
    for position in range(shape[0]):
        b.call("printComma" if position else "printOpen", ())
        _print_nested(b, lanes, shape[1:], element)
    b.call("printClose", ())


def _print_scalar(b: Lowering, value: Value, type_: Type) -> None:
    if isinstance(type_, FloatType):
        wide = value if type_.width >= 32 else b.value(llvm.FPExt, (value,), f32)
        b.call(f"printF{bit_width(wide.type)}", (wide,))
    else:
        is_unsigned = type_ in (index, i1) or str(type_).startswith("u")
        b.call("printU64" if is_unsigned else "printI64", (b.resize(value, i64, signed=not is_unsigned),))
