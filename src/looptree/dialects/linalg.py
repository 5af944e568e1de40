"""Loop nests described by indexing maps."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import shapes
from looptree.ir import (
    ArrayAttr,
    Builder,
    DenseArrayAttr,
    Effects,
    FlagsAttr,
    IntegerAttr,
    Op,
    Operands,
    OptionalProperty,
    Property,
    Region,
    Result,
    Results,
    SingleBlock,
    StringAttr,
    TensorType,
    Value,
    i32,
    index,
    op,
)
from looptree.ir.affine_maps import AffineDim, AffineMap
from looptree.ir.constraints import (
    MEMREF,
    RANKED,
    RANKED_TENSOR,
)
from looptree.ir.declare import flags
from looptree.ir.fields import SEGMENTS, effects_by_op
from looptree.ir.signatures import mismatch
from looptree.ir.types import shape_of

flags("linalg.iterator_type", "parallel reduction")
_MEMORY = Effects.READ | Effects.WRITE | Effects.RECURSIVE


@op("linalg.yield", syntax="$values attr-dict (`:` type($values)^)?")
class Yield(Op):
    effects = Effects.NONE
    is_terminator = True
    values = Operands()


@op("linalg.index", syntax="custom<Integer64>($dim) attr-dict `:` type($result)")
class Index(Op):
    """The counter of loop `dim` of the op around it."""

    effects = Effects.NONE
    dim = Property(IntegerAttr)
    result = Result(index)

    def speculatable(self) -> bool:
        return False  # It means something else anywhere else.

    def verify(self) -> str | None:
        parent = self.parent_op
        if parent is not None and not parent.name.startswith("linalg."):
            return "expects its parent to be a linalg op"
        if isinstance(parent, Generic) and not 0 <= self.dim.value < len(parent.iterator_types.elements):
            return f"names loop {self.dim.literal}, which the op around it does not have"
        return None


def _effects(structured: Op) -> Effects:
    return _MEMORY if any(MEMREF.accepts(value.type) for value in structured.operands) else Effects.RECURSIVE


class Structured(Op):
    """Runs `body` on elements of its operands, and stores what it yields in `outputs`, or in copies of tensors."""

    OPERANDS = """(`ins` `(` $inputs^ `:` type($inputs) `)`)? (`outs` `(` $outputs^ `:` type($outputs) `)`)?"""
    effects = effects_by_op(_MEMORY, _effects)
    inputs = Operands()
    outputs = Operands(RANKED)
    tensors = Results(RANKED_TENSOR)
    body = SingleBlock(Yield)

    def verify(self) -> str | None:
        elements = [value.type.element if RANKED.accepts(value.type) else value.type for value in self.operands]  # type: ignore[attr-defined]
        return (
            mismatch("body arguments", self.body.arguments, elements)
            or mismatch("yielded values", self.body.terminator.operands, elements[len(self.inputs) :])
            or mismatch("results", self.results, [v for v in self.outputs if isinstance(v.type, TensorType)])
        )


@op(
    "linalg.generic",
    syntax=f"""custom<Traits>($indexing_maps, $iterator_types, $doc, $library_call) {Structured.OPERANDS}
        custom<Attrs> custom<WholeRegion>($body) custom<BareArrow>($tensors)""",
)
class Generic(Structured):
    """`maps` give each operand's subscripts from the loop counters."""

    indexing_maps = Property(ArrayAttr)
    iterator_types = Property(ArrayAttr)
    doc = OptionalProperty(StringAttr)
    library_call = OptionalProperty(StringAttr)

    @property
    def maps(self) -> list[AffineMap]:
        return [entry for entry in self.indexing_maps.elements if isinstance(entry, AffineMap)]

    @property
    def iterators(self) -> list[str]:
        """For each loop, "parallel" or "reduction"."""
        kinds = [entry for entry in self.iterator_types.elements if isinstance(entry, FlagsAttr)]
        return [kind.flags[0] for kind in kinds if kind.kind == "linalg.iterator_type" and len(kind.flags) == 1]

    def verify(self) -> str | None:
        maps, loops = self.maps, len(self.iterators)
        if loops != len(self.iterator_types.elements):
            return "iterator types must be `parallel` or `reduction`"
        if not len(maps) == len(self.indexing_maps.elements) == len(self.operands):
            return f"needs one indexing map for each of its {len(self.operands)} operands"
        extents: dict[int, int | None] = {}
        for position, (map_, operand) in enumerate(zip(maps, self.operands, strict=True)):
            shape = (shape_of(operand.type) or ()) if RANKED.accepts(operand.type) else ()
            if (map_.dims, map_.symbols, len(map_.results)) != (loops, 0, len(shape)):
                return f"indexing map #{position} must take {loops} dimensions to {len(shape)} subscripts"
            for subscript, size in zip(map_.results, shape, strict=True):
                if isinstance(subscript, AffineDim):
                    known = extents.get(subscript.position)
                    if not shapes.may_equal([known], [size]):
                        return f"has operands that give loop {subscript.position} the sizes {known} and {size}"
                    extents[subscript.position] = size if known is None else known
        if len(extents) != loops:
            return "needs each loop to be a whole subscript of some operand, which gives its size"
        return super().verify()


def generic(
    b: Builder,
    inputs: Sequence[Value],
    outputs: Sequence[Value],
    maps: Sequence[AffineMap],
    iterators: Sequence[str],
    body: Region,
) -> Generic:
    attributes = {
        "indexing_maps": ArrayAttr(tuple(maps)),
        "iterator_types": ArrayAttr(tuple(FlagsAttr("linalg.iterator_type", (kind,)) for kind in iterators)),
        SEGMENTS: DenseArrayAttr(i32, (len(inputs), len(outputs))),
    }
    results = [output.type for output in outputs if isinstance(output.type, TensorType)]
    return b.create(Generic, (*inputs, *outputs), results, attributes, [body])
