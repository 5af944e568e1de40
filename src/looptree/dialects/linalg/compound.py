"""The linalg ops that are more than one loop nest over indexing maps."""

from __future__ import annotations

from looptree.dialects import shapes
from looptree.dialects.linalg.structured import rank_of
from looptree.ir import (
    DenseArrayAttr,
    Derived,
    Effects,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
    Value,
    index,
    op,
)
from looptree.ir.attributes import DYNAMIC
from looptree.ir.constraints import FLOAT, RANKED, RANKED_TENSOR
from looptree.ir.fields import effects_by_op
from looptree.ir.signatures import mismatch
from looptree.ir.types import element_of, shape_of


class Relayout(Op):
    """Between a plain tensor and one whose last axes are tiles of the axes `inner_dims_pos`."""

    TILES = """(`outer_dims_perm` `=` $outer_dims_perm^)? `inner_dims_pos` `=` $inner_dims_pos
        `inner_tiles` `=` custom<Mixed>($inner_tiles, $static_inner_tiles)
        `into` $dest attr-dict `:` type($source) `->` type($dest)"""
    effects = Effects.NONE
    source = Operand(RANKED_TENSOR)
    dest = Operand(RANKED_TENSOR)
    result = Result(Derived("dest"))
    outer_dims_perm = OptionalProperty(DenseArrayAttr)
    inner_dims_pos = Property(DenseArrayAttr)
    static_inner_tiles = Property(DenseArrayAttr)

    def speculatable(self) -> bool:
        return False

    @property
    def outer_axes(self) -> tuple[int, ...]:
        """The plain axis along which each outer axis of the packed tensor runs."""
        given = self.outer_dims_perm.values if self.outer_dims_perm else ()
        return given or tuple(range(min(rank_of(self.source.type), rank_of(self.dest.type))))

    def layout_problem(self, plain: Value, packed: Value, tiles: tuple[Value, ...]) -> str | None:
        rank, tiled = rank_of(plain.type), self.inner_dims_pos.values
        if sorted(self.outer_axes) != list(range(rank)) or len(set(tiled) & set(range(rank))) != len(tiled):
            return "must name each axis once in `outer_dims_perm`, and at most once in `inner_dims_pos`"
        if problem := shapes.mixed_problem(len(tiled), (self.static_inner_tiles, tiles)):
            return problem
        inner = [None if size == DYNAMIC else size for size in self.static_inner_tiles.values]
        if any(size is not None and size < 1 for size in inner):
            return "needs positive tile sizes"
        outer = list(shape_of(plain.type) or ())
        for axis, tile in zip(tiled, inner, strict=True):
            outer[axis] = None if tile is None or (size := outer[axis]) is None else -(-size // tile)
        if not shapes.may_equal([*(outer[axis] for axis in self.outer_axes), *inner], shape_of(packed.type)):
            return f"has tiles that do not make {plain.type} into {packed.type}"
        return shapes.element_problem(plain, packed)


@op(
    "linalg.pack",
    syntax=f"$source (`padding_value` `(` $padding_value^ `:` type($padding_value) `)`)? {Relayout.TILES}",
)
class Pack(Relayout):
    padding_value = OptionalOperand(Derived("source", element_of))
    inner_tiles = Operands(index)

    def verify(self) -> str | None:
        return self.layout_problem(self.source, self.dest, self.inner_tiles)


@op("linalg.unpack", syntax=f"$source {Relayout.TILES}")
class UnPack(Relayout):
    inner_tiles = Operands(index)

    def verify(self) -> str | None:
        return self.layout_problem(self.dest, self.source, self.inner_tiles)


@op(
    "linalg.softmax",
    syntax="""attr-dict `dimension` `(` custom<Integer64>($dimension) `)`
        `ins` `(` $input `:` type($input) `)` `outs` `(` $output `:` type($output) `)` (`->` type($tensors)^)?""",
)
class Softmax(Op):
    effects = effects_by_op(
        Effects.READ | Effects.WRITE, lambda self: Effects.NONE if self.results else Effects.READ | Effects.WRITE
    )
    input = Operand(RANKED)
    output = Operand(RANKED)
    tensors = Results(RANKED_TENSOR)
    dimension = Property(IntegerAttr)

    def verify(self) -> str | None:
        if not 0 <= self.dimension.value < rank_of(self.input.type) or not FLOAT.accepts(element_of(self.input.type)):
            return "needs floats, and a dimension that they have"
        problem = mismatch("results", self.results, [self.output] if RANKED_TENSOR.accepts(self.output.type) else [])
        return problem or shapes.compatibility_problem(self.input, self.output)
