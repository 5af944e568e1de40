"""Writes a module of the llvm dialect as LLVM IR."""

from __future__ import annotations

import struct
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

from looptree.diagnostics import error
from looptree.dialects import arith, builtin, cf, llvm
from looptree.ir import (
    Attribute,
    Block,
    DenseElementsAttr,
    FlagsAttr,
    FloatAttr,
    FloatType,
    IntegerAttr,
    Op,
    StringAttr,
    Type,
    Value,
    VectorType,
)
from looptree.ir.attributes import quoted
from looptree.ir.dominance import reverse_postorder

_FLOAT_NAMES = {"f16": "half", "bf16": "bfloat", "f32": "float", "f64": "double"}
_PLAIN = (llvm.Select, llvm.FNeg, llvm.Freeze, llvm.ExtractElement, llvm.InsertElement)


def to_llvm_ir(module: builtin.Module) -> str:
    lines: list[str] = []
    for op in module.body.ops:
        if isinstance(op, llvm.Global):
            assert isinstance(op.value, StringAttr)
            lines.append(f"@{quoted(op.sym_name.value)} = private constant {type_text(op.global_type)} c{op.value}")
        elif isinstance(op, llvm.Func):
            lines += _FunctionWriter(op).lines()
        else:
            raise error(f"`{op.name}` has no form in LLVM IR", op.span)
    return "\n".join(lines) + "\n"


@cache
def type_text(type_: Type) -> str:
    match type_:
        case FloatType(name):
            return _FLOAT_NAMES[name]
        case VectorType((lanes,), element):
            return f"<{lanes} x {type_text(element)}>"
        case llvm.StructType(fields):
            return "{" + ", ".join(map(type_text, fields)) + "}"
        case llvm.ArrayType(length, element):
            return f"[{length} x {type_text(element)}]"
    return str(type_).removeprefix("!llvm.")


def _constant_text(value: Attribute) -> str:
    if isinstance(value, DenseElementsAttr):
        lanes = ", ".join(f"{type_text(lane.type)} {_constant_text(lane)}" for lane in value.elements)
        return f"splat ({lanes})" if len(value.elements) == 1 else f"<{lanes}>"
    if isinstance(value, FloatAttr):
        # LLVM spells every width by the bits of the equal double.
        return "0x" + struct.pack(">d", value.value).hex()
    assert isinstance(value, IntegerAttr)
    return str(value.value)


class _FunctionWriter:
    def __init__(self, function: llvm.Func) -> None:
        self._function = function
        self._names: dict[Value, str] = defaultdict(lambda: f"%v{len(self._names)}")
        self._blocks = reverse_postorder(function.body) if function.body.blocks else []
        self._labels = {block: f"b{number}" for number, block in enumerate(self._blocks)}
        self._incoming: dict[Block, list[tuple[str, tuple[Value, ...]]]] = defaultdict(list)

    def lines(self) -> list[str]:
        function = self._function
        signature = function.function_type
        head = f"{type_text(signature.result)} @{quoted(function.sym_name.value)}"
        if not self._blocks:
            # `nobuiltin` stops LLVM from trading one library function for another that rounds differently.
            traits = " nounwind willreturn nobuiltin memory(none)" if llvm.PURE in function.attributes else ""
            traits += " cold" if function.sym_name.value == "looptree_fail" else ""
            return [f"declare {head}({', '.join(map(type_text, signature.inputs))}){traits}"]
        internal = function.attributes.get("linkage") is FlagsAttr("llvm.linkage", ("internal",))
        parameters = self._typed(self._blocks[0].arguments)
        lines = [f"define {'internal ' if internal else ''}{head}({parameters}) nounwind {{"]
        bodies = {block: [text for op in block.ops if (text := self._line(op))] for block in self._blocks}
        for block, body in bodies.items():
            lines.append(f"{self._labels[block]}:")
            for position, argument in enumerate(block.arguments if block in self._incoming else ()):
                edges = ", ".join(f"[{self._names[vs[position]]}, %{label}]" for label, vs in self._incoming[block])
                lines.append(f"  {self._names[argument]} = phi {type_text(argument.type)} {edges}")
            lines += body
        return [*lines, "}"]

    def _typed(self, values: Iterable[Value]) -> str:
        return ", ".join([f"{type_text(value.type)} {self._names[value]}" for value in values])

    def _line(self, op: Op) -> str | None:
        if (inline := _inline_text(op)) is not None:
            self._names[op.result] = inline
            return None
        text = self._instruction(op)
        return f"  {self._names[op.results[0]]} = {text}" if op.results else f"  {text}"

    def _instruction(self, op: Op) -> str:
        name, operands = op.name.removeprefix("llvm."), op.operands
        result = type_text(op.results[0].type) if op.results else "void"
        match op:
            case llvm.Binary():
                flags = " nsw" if "overflowFlags" in op.attributes else ""
                return f"{name}{flags} {result} {self._names[operands[0]]}, {self._names[operands[1]]}"
            case llvm.GetElementPtr():
                return f"getelementptr {type_text(op.elem_type)}, {self._typed(operands)}"
            case llvm.Load():
                return f"load {result}, {self._typed(operands)}, align {op.alignment.value}"
            case llvm.Store():
                return f"store {self._typed(operands)}, align {op.alignment.value}"
            case llvm.ICmp() | llvm.FCmp():
                predicates = arith.INT_PREDICATES if isinstance(op, llvm.ICmp) else arith.FLOAT_PREDICATES
                return (
                    f"{name} {predicates[op.predicate.value]} {self._typed(operands[:1])}, {self._names[operands[1]]}"
                )
            case llvm.Cast():
                return f"{name} {self._typed(operands)} to {result}"
            case llvm.ShuffleVector():
                lanes = ", ".join(f"i32 {lane}" for lane in op.mask.values)
                return f"{name} {self._typed(operands)}, <{len(op.mask.values)} x i32> <{lanes}>"
            case llvm.ExtractValue() | llvm.InsertValue():
                return f"{name} {self._typed(operands)}, {', '.join(map(str, op.position.values))}"
            case llvm.Alloca():
                return f"alloca {type_text(op.elem_type)}, {self._typed(operands)}, align {op.alignment.value}"
            case llvm.Call():
                return f"call {result} @{quoted(op.callee.name)}({self._typed(operands)})"
            case llvm.CallIntrinsic():
                return f"call {result} @{op.intrin.value}({self._typed(operands)})"
            case llvm.Return():
                return f"ret {self._typed(operands) or 'void'}"
            case cf.Jump():
                return self._jump(op)
        if isinstance(op, _PLAIN):
            return f"{name} {self._typed(operands)}"
        raise error(f"`{op.name}` has no form in LLVM IR", op.span)

    def _jump(self, op: cf.Jump) -> str:
        assert op.parent is not None
        for successor, values in zip(op.successors, op.passed(), strict=True):
            self._incoming[successor].append((self._labels[op.parent], values))
        labels = ", ".join(f"label %{self._labels[block]}" for block in op.successors)
        return f"br {self._typed(op.operands[:1])}, {labels}" if len(op.successors) == 2 else f"br {labels}"


def _inline_text(op: Op) -> str | None:
    """The text of a value that LLVM writes in place, with no instruction."""
    match op:
        case llvm.Constant():
            return _constant_text(op.value)
        case llvm.Poison():
            return "poison"
        case llvm.Zero():
            return "zeroinitializer"
        case llvm.AddressOf():
            return f"@{quoted(op.global_name.name)}"
    return None
