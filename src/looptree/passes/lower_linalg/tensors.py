"""Gives each tensor a dense buffer, and turns the ops on tensors into loops."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from looptree.diagnostics import CompileError, error
from looptree.dialects import arith, bufferization, builtin, func, linalg, memref, scf
from looptree.ir import (
    Attribute,
    Block,
    Builder,
    DenseElementsAttr,
    FunctionType,
    MemRefType,
    Op,
    Rewriter,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    Type,
    UnitAttr,
    Value,
)
from looptree.ir.attributes import DenseResourceAttr
from looptree.ir.types import UnrankedMemRefType, UnrankedTensorType
from looptree.passes.forms.control_flow import unchanged_carried_value
from looptree.passes.lower_linalg.loops import allocate_like, fill_with, lower_generic, sizes_of
from looptree.passes.lower_linalg.ownership import Ownership, is_tensor, taken_by, values_of
from looptree.passes.lower_linalg.respelling import is_respelled
from looptree.passes.lower_linalg.tensor_ops import LOWERINGS, copy, elementwise
from looptree.rewrite import Editor

_rewriter = Rewriter()
_RETYPED = frozenset(
    "func.func func.call func.return cf.br cf.cond_br scf.for scf.if scf.while scf.yield scf.condition"  # noqa: SIM905
    " scf.execute_region scf.index_switch affine.for affine.if affine.yield"
    " vector.transfer_read vector.gather".split()
)


def obstacle(root: Op) -> CompileError | None:
    """Why the tensors under `root` cannot all become memrefs."""
    ops = _ops_on_tensors(root)
    has_writable_buffers = any(isinstance(op, bufferization.ToTensor) and op.writable for op in ops)
    for op in ops:
        types = [value.type for value in (*op.operands, *values_of(op))]
        if any(isinstance(type_, TensorType) and type_.encoding for type_ in types):
            return error("a tensor with an encoding cannot be lowered", op.span, help="use dense tensors")
        is_known = op.name in _RETYPED or op.name in LOWERINGS or is_respelled(op) or _is_mapped(op)
        if isinstance(op, bufferization.Materialize) and op.results and has_writable_buffers:
            is_known = False  # It may be meant to write to one of them.
        if isinstance(op, arith.Constant):
            is_known = isinstance(op.value, DenseElementsAttr | DenseResourceAttr) and isinstance(root, builtin.Module)
        if any(isinstance(type_, UnrankedTensorType) for type_ in types):
            is_known = op.name in ("func.func", "func.call", "tensor.cast") and not any(
                isinstance(op.operands[position].type, UnrankedTensorType) for position in taken_by(op)
            )
        if not is_known:
            remedy = "write it as `linalg.generic`, or bufferize it first"
            return error(f"this `{op.name}` on tensors cannot be lowered", op.span, help=remedy)
    return None


def _ops_on_tensors(root: Op) -> list[Op]:
    return [
        op
        for op in root.walk()
        if any(map(is_tensor, (*op.operands, *values_of(op))))
        or (isinstance(op, func.Func) and _buffer_type(op.function_type) is not op.function_type)
    ]


def bufferize(root: Op, check_shapes: bool) -> None:
    ops = _ops_on_tensors(root)
    ownership = Ownership(ops)
    undefined = {op.result for op in ops if op.name == "tensor.empty"}
    contents = {op: [op.operands[n] not in undefined for n in positions] for op, positions in ownership.copies.items()}
    fillers = {op: [_filler(op.operands[n]) for n in positions] for op, positions in ownership.copies.items()}
    mapped = set(filter(_is_mapped, ops))
    for op in ops:
        for value in values_of(op):
            value.type = _buffer_type(value.type)
        if isinstance(op, func.Func):
            op.attributes["function_type"] = _buffer_type(op.function_type)
    for last, values in ownership.frees.items():
        for value in values:
            Builder(last.next or last, last.span).create(memref.Dealloc, (value,))
    _hoist_constants(root, [op for op in ops if isinstance(op, arith.Constant)])
    for op in ops:
        if isinstance(op, arith.Constant):
            continue
        b, operands = Builder(op), list(op.operands)
        for position, has_contents, filler in zip(ownership.copies[op], contents[op], fillers[op], strict=True):
            source = operands[position]
            operands[position] = allocate_like(b, source.type, sizes_of(b, source))
            if not has_contents or _overwrites(op, position):
                continue
            if filler:
                fill_with(b, operands[position], b.add(filler.clone()).result)
            else:
                copy(b, source, operands[position])
        _rewriter.set_operands(op, operands)
        if isinstance(op, linalg.Generic):
            lower_generic(op, check_shapes)
        elif op in mapped or op.name in LOWERINGS:
            _rewriter.replace(op, [LOWERINGS.get(op.name, elementwise)(b, op)][: len(op.results)])
    # A buffer that was updated in place is the same in every iteration, and the optimizer must see that.
    for op in reversed(list(root.walk()) if ops else []):
        if isinstance(op, scf.For):
            unchanged_carried_value(op, Editor())


def _filler(tensor: Value) -> arith.Constant | None:
    """The constant in every element, if the tensor was just filled. Filling another is cheaper than copying."""
    op = tensor.owner
    if not isinstance(op, linalg.Generic) or len(op.results) != 1 or not op.maps[-1].is_permutation:
        return None
    (value,) = op.body.terminator.operands
    source = (op.operands[op.body.arguments.index(value)] if value.owner is op.body else value).owner
    return source if isinstance(source, arith.Constant) and source.result.type is value.type else None


def _buffer_type(type_: Type) -> Type:
    if isinstance(type_, FunctionType):
        return FunctionType(tuple(map(_buffer_type, type_.inputs)), tuple(map(_buffer_type, type_.results)))
    if isinstance(type_, TensorType):
        return MemRefType(type_.shape, type_.element)
    return UnrankedMemRefType(type_.element) if isinstance(type_, UnrankedTensorType) else type_


def _is_mapped(op: Op) -> bool:
    """Whether it is scalar arithmetic, applied to each element."""
    is_arithmetic = op.name.startswith(("arith.", "math.")) and not isinstance(op, arith.Constant)
    return is_arithmetic and len(op.results) == 1


def _overwrites(op: Op, position: int) -> bool:
    if not isinstance(op, linalg.Generic):
        return False
    return op.maps[position].is_permutation and not op.body.arguments[position].is_used


def _hoist_constants(root: Op, constants: Sequence[arith.Constant]) -> None:
    """Each constant tensor becomes a read-only global."""
    top = root.regions[0].entry if constants else Block()
    in_use = {op.attributes.get("sym_name") for op in top.ops}
    names = (name for n in count() if (name := StringAttr(f"__constant_{n}")) not in in_use)
    for op in constants:
        name, type_ = next(names), op.result.type
        attributes: dict[str, Attribute] = {"sym_name": name, "sym_visibility": StringAttr("private"), "type": type_}
        attributes |= {"initial_value": op.value, "constant": UnitAttr()}
        Builder(top, op.span).create(memref.Global, attributes=attributes)
        _rewriter.replace(op, [Builder(op).value(memref.GetGlobal, (), type_, {"name": SymbolRefAttr(name.value)})])
