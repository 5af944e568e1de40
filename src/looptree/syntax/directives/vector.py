"""Directives of the vector dialect. Most stand for no text, and fill in what the text implies."""

from __future__ import annotations

import math
from collections.abc import Callable

from looptree.dialects import vector_compound
from looptree.ir import (
    ArrayAttr,
    Block,
    Builder,
    DenseArrayAttr,
    IntegerAttr,
    TensorType,
    VectorType,
    i1,
)
from looptree.ir.affine_maps import AffineMap
from looptree.ir.fields import RegionField
from looptree.ir.types import element_of, shape_of
from looptree.syntax.elements import Draft, Element, directive
from looptree.syntax.parser import Parser

_MAX_LANES = 1 << 16


def _implied(read: Callable[[Parser, Draft], None]) -> Element:
    return Element(read, lambda out, op: None)


@directive("Lanes")
def _lanes(_: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        source = draft.types["source"][0]
        count = math.prod(size or 0 for size in shape_of(source) or ())
        if count > _MAX_LANES:
            p.fail(f"a vector of more than {_MAX_LANES} elements cannot be taken apart", draft.start)
        draft.types["elements"] = [element_of(source)] * count

    return _implied(read)


@directive("Picked")
def _picked(_: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        source, mask = draft.types["first"][0], draft.attributes["mask"]
        if not isinstance(source, VectorType) or not isinstance(mask, DenseArrayAttr):
            p.fail("expected vectors to shuffle", draft.start)
        draft.types["result"] = [VectorType((len(mask.values), *source.shape[1:]), source.element)]

    return _implied(read)


@directive("Outer")
def _outer(_: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        lhs, rhs = draft.types["lhs"][0], draft.types["rhs"][0]
        if not isinstance(lhs, VectorType):
            p.fail("expected a vector as the first operand", draft.start)
        if isinstance(rhs, VectorType):
            lhs = VectorType(lhs.shape + rhs.shape, lhs.element, lhs.scalable + (1,) * len(rhs.scalable))
        draft.types["result"] = [lhs]

    return _implied(read)


@directive("TransferDefaults")
def _transfer_defaults(_: str) -> Element:
    """A transfer runs along the innermost dimensions, and may be out of bounds, unless it says otherwise."""

    def read(p: Parser, draft: Draft) -> None:
        base, vector = draft.types["base"][0], (draft.types.get("result") or draft.types["value"])[0]
        rank, moved = len(shape_of(base) or ()), len(shape_of(vector) or ()) - len(shape_of(element_of(base)) or ())
        innermost = AffineMap(rank, 0, AffineMap.identity(rank).results[rank - moved :])
        draft.attributes.setdefault("permutation_map", innermost)
        draft.attributes.setdefault("in_bounds", ArrayAttr((IntegerAttr(0, i1),) * moved))
        draft.types["tensors"] = [base] if isinstance(base, TensorType) else []

    return _implied(read)


@directive("Masked")
def _masked(space: str, field: RegionField) -> Element:
    """A region that yields the results of its op, unless it says otherwise."""

    def read(p: Parser, draft: Draft) -> None:
        draft.parts[field.name] = [region := p.region()]
        block = region.blocks[-1] if region.blocks else region.append(Block())
        if block.last is None or not block.last.is_terminator:
            Builder(block, draft.span).create(vector_compound.Yield, block.last.results if block.last else ())

    return Element(read, lambda out, op: out.region(op.regions[0], prefix=space))
