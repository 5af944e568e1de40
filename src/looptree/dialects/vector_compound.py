"""The vector ops that the optimizer never makes. Only text has them, so they load with its reader."""

from __future__ import annotations

from looptree.dialects import shapes, vector
from looptree.ir import (
    ArrayAttr,
    Derived,
    FlagsAttr,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalOperand,
    Property,
    Result,
    Results,
    SingleBlock,
    index,
    op,
)
from looptree.ir.affine_maps import AffineDim, AffineMap
from looptree.ir.constraints import RANKED_MEMREF, VECTOR
from looptree.ir.declare import Pure, flags
from looptree.ir.signatures import mismatch
from looptree.ir.types import shape_of

flags("vector.iterator_type", "parallel reduction")


@op(
    "vector.contract",
    syntax="""custom<Traits>($indexing_maps, $iterator_types, $kind) $lhs `,` $rhs `,` $start attr-dict
        `:` type($lhs) `,` type($rhs) `into` type($result)""",
)
class Contract(Pure):
    """Combines `start`, by `kind`, with the products at all points of the loops that it lacks."""

    lhs = Operand(VECTOR)
    rhs = Operand(VECTOR)
    start = Operand(Derived("result"))
    result = Result()
    indexing_maps = Property(ArrayAttr)
    iterator_types = Property(ArrayAttr)
    kind = Property(FlagsAttr, default=FlagsAttr("vector.kind", ("add",)), flags="vector.kind")

    @property
    def loops(self) -> list[list[int]]:
        """For each operand, the loop along each of its axes."""
        maps = [entry for entry in self.indexing_maps.elements if isinstance(entry, AffineMap)]
        return [[x.position if isinstance(x, AffineDim) else -1 for x in map_.results] for map_ in maps]

    @property
    def sizes(self) -> dict[int, int]:
        pairs = zip(self.loops, self.operands, strict=True)
        return {n: size or 0 for loops, x in pairs for n, size in zip(loops, shape_of(x.type) or (), strict=True)}

    def verify(self) -> str | None:
        ranks = [shapes.rank_of(value) for value in self.operands]
        if not [len(loops) for loops in self.loops] == [len({*loops} - {-1}) for loops in self.loops] == ranks:
            return "needs a map for each operand that gives each axis a loop of its own"
        lhs, rhs, _ = self.loops
        if sorted(self.sizes) != sorted({*lhs, *rhs}) or sorted(self.sizes) != [
            *range(len(self.iterator_types.elements))
        ]:
            return "needs each loop to run along an axis of a factor"
        for loops, value in zip(self.loops, self.operands, strict=True):
            if tuple(self.sizes[loop] for loop in loops) != shape_of(value.type):
                return "has operands that disagree on the size of a loop"
        return None


@op("vector.yield", syntax="attr-dict ($values^ `:` type($values))?")
class Yield(Pure):
    is_terminator = True
    values = Operands()


@op(
    "vector.mask",
    syntax="$mask (`,` $pass_thru^)? custom<Masked>($body) attr-dict `:` type($mask) (`->` type($outputs)^)?",
)
class Mask(Op):
    """Runs the one op that it holds on only some lanes. Its effects are left unknown, so nothing leaves it."""

    mask = Operand(VECTOR)
    pass_thru = OptionalOperand()
    outputs = Results()
    body = SingleBlock(Yield)

    def verify(self) -> str | None:
        *masked, end = self.body.ops
        if len(masked) > 1 or self.body.arguments or (masked and masked[0].results != end.operands):
            return "must hold at most one op, and yield its results"
        problem = mismatch("the passed-through values", self.operands[1:], self.results) if self.pass_thru else None
        return problem or mismatch("yielded values", end.operands, self.results)


@op(
    "vector.scan",
    syntax="$kind `,` $source `,` $start attr-dict `:` type($source) `,` type($start)",
)
class Scan(Pure):
    """Running totals along one axis, and the last of them. Only an exclusive scan begins with `start`."""

    source = Operand(VECTOR)
    start = Operand(VECTOR)
    totals = Result(Derived("source"))
    last = Result(Derived("start"))
    kind = Property(FlagsAttr, flags="vector.kind")
    reduction_dim = Property(IntegerAttr)
    inclusive = Property(IntegerAttr)

    def verify(self) -> str | None:
        shape, axis = shape_of(self.source.type) or (), self.reduction_dim.value
        if not 0 <= axis < len(shape) or shape[:axis] + shape[axis + 1 :] != shape_of(self.start.type):
            return "needs a start in the shape of its source, without the axis `reduction_dim`"
        return shapes.element_problem(self.source, self.start)


@op("vector.expandload")
class ExpandLoad(vector.LaneLoad):
    """Gives consecutive elements to the active lanes."""


@op("vector.compressstore")
class CompressStore(vector.LaneStore):
    """Stores the active lanes to consecutive elements."""


@op("vector.type_cast", syntax="$source attr-dict `:` type($source) `to` type($result)")
class TypeCast(Pure):
    """Views a dense memref of static shape as one that holds a single vector."""

    source = Operand(RANKED_MEMREF)
    result = Result(RANKED_MEMREF)


@op("vector.vscale", syntax="attr-dict")
class VScale(Pure):
    result = Result(index)
