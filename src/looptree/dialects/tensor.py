"""Immutable arrays."""

from __future__ import annotations

import math

from looptree.dialects import shapes
from looptree.ir import (
    DenseArrayAttr,
    Derived,
    Effects,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    Shared,
    SingleBlock,
    UnitAttr,
    index,
    op,
)
from looptree.ir.constraints import (
    RANKED_TENSOR,
    TENSOR,
)
from looptree.ir.declare import Pure
from looptree.ir.signatures import mismatch
from looptree.ir.types import element_of, shape_of

_Same = Shared(RANKED_TENSOR)


class Partial(Pure):
    """Undefined when it reaches outside a tensor."""

    def speculatable(self) -> bool:
        return False


@op("tensor.empty", syntax="`(` $sizes `)` attr-dict `:` type($result)")
class Empty(Pure):
    sizes = Operands(index)
    result = Result(RANKED_TENSOR)

    def verify(self) -> str | None:
        return shapes.sizes_problem(self.result, self.sizes)


@op("tensor.splat", syntax="$value (`[` $sizes^ `]`)? attr-dict `:` type($result)")
class Splat(Pure):
    value = Operand(Derived("result", element_of))
    sizes = Operands(index)
    result = Result(RANKED_TENSOR)

    def verify(self) -> str | None:
        return shapes.sizes_problem(self.result, self.sizes)


@op("tensor.from_elements", syntax="$elements attr-dict `:` type($result)")
class FromElements(Pure):
    elements = Operands(Derived("result", element_of))
    result = Result(RANKED_TENSOR)

    def verify(self) -> str | None:
        shape = shape_of(self.result.type) or ()
        fits = None not in shape and math.prod(size or 0 for size in shape) == len(self.elements)
        return None if fits else "needs a static shape, and one operand for each element"


@op("tensor.dim", syntax="attr-dict $source `,` $axis `:` type($source)")
class Dim(Pure):
    source = Operand(TENSOR)
    axis = Operand(index)
    result = Result(index)

    def speculatable(self) -> bool:
        return shapes.is_valid_axis(self.source, self.axis)


@op("tensor.rank", syntax="$source attr-dict `:` type($source)")
class Rank(Pure):
    source = Operand(TENSOR)
    result = Result(index)


@op("tensor.cast", syntax="$source attr-dict `:` type($source) `to` type($result)")
class Cast(Pure):
    source = Operand(TENSOR)
    result = Result(TENSOR)

    def verify(self) -> str | None:
        return shapes.compatibility_problem(self.source, self.result)


@op("tensor.bitcast", syntax="$source attr-dict `:` type($source) `to` type($result)")
class Bitcast(Pure):
    source = Operand(TENSOR)
    result = Result(TENSOR)


@op("tensor.extract", syntax="$source `[` $indices `]` attr-dict `:` type($source)")
class Extract(Partial):
    source = Operand(RANKED_TENSOR)
    indices = Operands(index)
    result = Result(Derived("source", element_of))

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.source, len(self.indices))


@op("tensor.insert", syntax="$value `into` $target `[` $indices `]` attr-dict `:` type($target)")
class Insert(Partial):
    value = Operand(Derived("target", element_of))
    target = Operand(_Same)
    indices = Operands(index)
    result = Result(_Same)

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.target, len(self.indices))


@op("tensor.extract_slice", syntax=f"$source {shapes.Slicing.LISTS} `:` type($source) `to` type($result)")
class ExtractSlice(Partial, shapes.Slicing):
    source = Operand(RANKED_TENSOR)
    offsets = Operands(index)
    sizes = Operands(index)
    strides = Operands(index)
    result = Result(RANKED_TENSOR)

    def verify(self) -> str | None:
        return self.slice_problem(self.source, self.result)


class _SliceInsertion(shapes.Slicing):
    syntax = f"$source `into` $target {shapes.Slicing.LISTS} `:` type($source) `into` type($target)"
    source = Operand(RANKED_TENSOR)
    target = Operand(_Same)
    offsets = Operands(index)
    sizes = Operands(index)
    strides = Operands(index)

    def verify(self) -> str | None:
        return self.slice_problem(self.target, self.source)


@op("tensor.insert_slice")
class InsertSlice(Partial, _SliceInsertion):
    result = Result(_Same)


@op("tensor.parallel_insert_slice")
class ParallelInsertSlice(_SliceInsertion):
    effects = Effects.WRITE  # To the result of the `scf.forall` around it.
    parent_names = ("scf.forall.in_parallel",)


@op("tensor.collapse_shape", syntax=shapes.Regrouping.COLLAPSE)
class CollapseShape(shapes.Regrouping):
    source = Operand(RANKED_TENSOR)
    result = Result(RANKED_TENSOR)

    def verify(self) -> str | None:
        return self.grouping_problem(self.result, self.source)


@op("tensor.expand_shape", syntax=shapes.Regrouping.EXPAND)
class ExpandShape(shapes.Regrouping):
    source = Operand(RANKED_TENSOR)
    output_shape = Operands(index)
    result = Result(RANKED_TENSOR)
    static_output_shape = Property(DenseArrayAttr)

    def verify(self) -> str | None:
        problem = shapes.mixed_problem(shapes.rank_of(self.result), (self.static_output_shape, self.output_shape))
        return problem or self.grouping_problem(self.source, self.result)


@op("tensor.reshape", syntax="$source `(` $shape `)` attr-dict `:` functional-type($source, $shape, $result)")
class Reshape(Partial):
    source = Operand(TENSOR)
    shape = Operand(RANKED_TENSOR)
    result = Result(TENSOR)


@op(
    "tensor.concat",
    syntax="`dim` `(` custom<Integer64>($dim) `)` $inputs attr-dict `:` functional-type($inputs, $result)",
)
class Concat(Partial):
    dim = Property(IntegerAttr)
    inputs = Operands(RANKED_TENSOR)
    result = Result(RANKED_TENSOR)


@op("tensor.yield", syntax="$value attr-dict `:` type($value)")
class Yield(Pure):
    is_terminator = True
    parent_names = ("tensor.generate", "tensor.pad")
    value = Operand()


class _Generating(Op):
    """Its body gives the element at the subscripts that are its arguments."""

    effects = Effects.RECURSIVE
    result = Result(RANKED_TENSOR)
    body = SingleBlock(Yield)

    def verify(self) -> str | None:
        problem = mismatch("body arguments", self.body.arguments, [index] * shapes.rank_of(self.result))
        return problem or mismatch("yielded values", self.body.terminator.operands, [element_of(self.result.type)])


@op("tensor.generate", syntax="$sizes $body attr-dict `:` type($result)")
class Generate(_Generating):
    sizes = Operands(index)

    def verify(self) -> str | None:
        return shapes.sizes_problem(self.result, self.sizes) or super().verify()


@op(
    "tensor.pad",
    syntax="""$source (`nofold` $nofold^)? `low` `` custom<Mixed>($low, $static_low)
        `high` `` custom<Mixed>($high, $static_high) $body attr-dict `:` type($source) `to` type($result)""",
)
class Pad(_Generating):
    source = Operand(RANKED_TENSOR)
    low = Operands(index)
    high = Operands(index)
    static_low = Property(DenseArrayAttr)
    static_high = Property(DenseArrayAttr)
    nofold = OptionalProperty(UnitAttr)

    def verify(self) -> str | None:
        lists = (self.static_low, self.low), (self.static_high, self.high)
        return shapes.mixed_problem(shapes.rank_of(self.source), *lists) or super().verify()
