"""Puts the bytes of each `dense_resource` into the attribute that names it."""

from __future__ import annotations

from math import prod

from looptree.diagnostics import error
from looptree.dialects import builtin
from looptree.ir import DenseElementsAttr, Op
from looptree.ir.attributes import Blob, DenseResourceAttr, PackedNumbers, ResourcesAttr
from looptree.ir.types import byte_width, element_of, shape_of


def resolve_resources(module: builtin.Module) -> None:
    resources = module.attributes.pop(builtin.RESOURCES, None)
    pieces = resources.pieces if isinstance(resources, ResourcesAttr) else ()
    blobs = {piece.name: piece.data for piece in pieces if isinstance(piece, Blob)}
    for op in module.walk():
        for key, value in op.attributes.items():
            if isinstance(value, DenseResourceAttr):
                op.attributes[key] = _resolved(op, value, blobs.get(value.name))


def _resolved(op: Op, resource: DenseResourceAttr, data: bytes | None) -> DenseElementsAttr:
    if data is None:
        remedy = "export the model with its weights, or write `dense<...>` here"
        raise error(f"the file has no data for the resource `{resource.name}`", op.span, help=remedy)
    element = element_of(resource.type)
    wanted = prod(size or 0 for size in shape_of(resource.type) or ()) * byte_width(element)
    if len(data) != wanted:
        raise error(
            f"the resource `{resource.name}` has {len(data)} bytes, but {resource.type} takes {wanted}", op.span
        )
    return DenseElementsAttr(PackedNumbers(data, element), resource.type)
