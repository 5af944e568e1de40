"""The form `tensors`. It names ops by text, so that a program without tensors never loads their dialect."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import arith
from looptree.ir import DenseArrayAttr, DenseElementsAttr, Op, TensorType, Value
from looptree.ir.constraints import FLOAT, INTEGER
from looptree.ir.types import element_of, shape_of
from looptree.passes.forms.constants import integer_of
from looptree.rewrite import Editor, NormalForm, expressions

TENSORS = NormalForm(
    "tensors",
    "No op asks a tensor for a size or an element that is known, and no cast, slice or reshape changes nothing, "
    "undoes its operand, or has a constant or empty one.",
    expressions,
)
_RESHAPES = ("tensor.expand_shape", "tensor.collapse_shape")


def _made_by(value: Value, *names: str) -> Op | None:
    return value.owner if isinstance(value.owner, Op) and value.owner.name in names else None


def _elements_of(value: Value) -> DenseElementsAttr | None:
    attribute = value.owner.value if isinstance(value.owner, arith.Constant) else None
    is_arithmetic = INTEGER.accepts(element := element_of(value.type)) or FLOAT.accepts(element)
    return attribute if is_arithmetic and isinstance(attribute, DenseElementsAttr) else None


def _is_static(value: Value) -> bool:
    return isinstance(value.type, TensorType) and None not in value.type.shape and not value.type.encoding


def _position(tensor: Value, indices: Sequence[Value]) -> int | None:
    """The place in row-major order of an element that is known, and in range."""
    position = 0
    for subscript, size in zip(map(integer_of, indices), shape_of(tensor.type) or (), strict=True):
        if subscript is None or size is None or not 0 <= subscript < size:
            return None
        position = position * size + subscript
    return position


@TENSORS.structural("known-extent", "tensor.dim", local=True)
def known_extent(op: Op, editor: Editor) -> bool:
    """Replaces a `tensor.dim` by the size in the type, or the one given to `tensor.empty`."""
    source, axis = op.operands[0], integer_of(op.operands[1])
    shape = shape_of(source.type) or ()
    if axis is None or not 0 <= axis < len(shape):
        return False
    if (size := shape[axis]) is not None:
        editor.replace(op, [editor.constant(op, size, op.result.type)])
    elif empty := _made_by(source, "tensor.empty"):
        editor.replace(op, [empty.operands[shape[:axis].count(None)]])
    else:
        return False
    return True


@TENSORS.structural("known-element", "tensor.extract", local=True)
def known_element(op: Op, editor: Editor) -> bool:
    """Replaces a `tensor.extract` by the element of a constant, a splat or a list, or by the one just inserted."""
    source, *indices = op.operands
    position, constant = _position(source, indices), _elements_of(source)
    if constant and (len(constant.elements) == 1 or position is not None):
        value = editor.constant(op, constant.elements[(position or 0) % len(constant.elements)], op.result.type)
    elif position is not None and (listed := _made_by(source, "tensor.from_elements")):
        value = listed.operands[position]
    elif splat := _made_by(source, "tensor.splat"):
        value = splat.operands[0]
    elif (insert := _made_by(source, "tensor.insert")) and list(insert.operands[2:]) == indices:
        value = insert.operands[0]
    else:
        return False
    editor.replace(op, [value])
    return True


@TENSORS.structural("needless-reshape", "tensor.cast", *_RESHAPES, local=True)
def needless_reshape(op: Op, editor: Editor) -> bool:
    """Erases a cast or a reshape that changes nothing or undoes another."""
    source, is_cast = op.operands[0], op.name == "tensor.cast"
    if source.type is not op.result.type and (inner := _made_by(source, *([op.name] if is_cast else _RESHAPES))):
        source = inner.operands[0]
    if source.type is not op.result.type or not (is_cast or _is_static(source)):
        return False
    editor.replace(op, [source])
    return True


def _window(op: Op, start: int) -> tuple[object, ...]:
    return *op.operands[start:], *(op.attributes[f"static_{name}"] for name in ("offsets", "sizes", "strides"))


@TENSORS.structural("needless-slice", "tensor.extract_slice", "tensor.insert_slice", local=True)
def needless_slice(op: Op, editor: Editor) -> bool:
    """Erases a slice that is the whole tensor, or that reads back what was just inserted."""
    source, is_read = op.operands[0], op.name == "tensor.extract_slice"
    strides = op.attributes["static_strides"]
    assert isinstance(strides, DenseArrayAttr)
    is_whole = source.type is op.result.type and _is_static(source) and set(strides.values) <= {1}
    if not is_whole:
        insert = _made_by(source, "tensor.insert_slice") if is_read else None
        if insert is None or _window(insert, 2) != _window(op, 1) or insert.operands[0].type is not op.result.type:
            return False
        source = insert.operands[0]
    editor.replace(op, [source])
    return True


@TENSORS.structural("reshape-known-tensor", "tensor.cast", "tensor.extract_slice", *_RESHAPES, local=True)
def reshape_known_tensor(op: Op, editor: Editor) -> bool:
    """Makes a constant or an empty tensor in its final shape. A list of elements is never copied."""
    source, type_ = op.operands[0], op.result.type
    constant = _elements_of(source)
    keeps_all = op.name in _RESHAPES and len(source.users) == 1
    if not _is_static(op.result):
        return False
    if constant and (len(constant.elements) == 1 or keeps_all):
        editor.replace(op, [editor.constant(op, DenseElementsAttr(constant.elements, type_), type_)])
    elif empty := _made_by(source, "tensor.empty"):
        editor.replace(op, editor.create(op, type(empty), (), [type_]).results)
    else:
        return False
    return True
