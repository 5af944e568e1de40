"""What every structured op has, and `linalg.generic`, which spells all of it out."""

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
    MemRefType,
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
    Type,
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
INS_OUTS = "(`ins` `(` $inputs^ `:` type($inputs) `)`)? (`outs` `(` $outputs^ `:` type($outputs) `)`)?"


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
        if isinstance(parent, Structured) and not 0 <= self.dim.value < len(parent.iterators):
            return f"names loop {self.dim.literal}, which the op around it does not have"
        return None


def _effects(structured: Op) -> Effects:
    return _MEMORY if any(MEMREF.accepts(value.type) for value in structured.operands) else Effects.RECURSIVE


def element_type(operand: Type) -> Type:
    """What the body sees of an operand. A scalar or a vector is passed whole."""
    return operand.element if isinstance(operand, MemRefType | TensorType) else operand


def rank_of(operand: Type) -> int:
    return operand.rank if isinstance(operand, MemRefType | TensorType) else 0


def maps_in(listed: ArrayAttr) -> list[AffineMap]:
    """No maps at all, unless every entry is one."""
    maps = [entry for entry in listed.elements if isinstance(entry, AffineMap)]
    return maps if len(maps) == len(listed.elements) else []


class Structured(Op):
    """Runs `body` on elements of its inputs and outputs, and stores what it yields in the outputs.

    An output that is a tensor is not changed: its updated copy is a result.
    """

    effects = effects_by_op(_MEMORY, _effects)
    tensors = Results(RANKED_TENSOR)
    body = SingleBlock(Yield)

    @property
    def input_count(self) -> int:
        return len(self.operands) - 1

    @property
    def maps(self) -> list[AffineMap]:
        """Each operand's subscripts, from the loop counters."""
        raise NotImplementedError

    @property
    def iterators(self) -> list[str]:
        """For each loop, "parallel" or "reduction"."""
        output = (self.maps or [AffineMap.identity(0)])[-1]
        kept = set(output.results)
        return ["parallel" if AffineDim(loop) in kept else "reduction" for loop in range(output.dims)]

    def verify(self) -> str | None:
        outputs = self.operands[self.input_count :]
        if not all(RANKED.accepts(output.type) for output in outputs):
            return "needs ranked memrefs or tensors as outputs"
        elements = [element_type(value.type) for value in self.operands]
        return (
            self._maps_problem()
            or mismatch("body arguments", self.body.arguments, elements)
            or mismatch("yielded values", self.body.terminator.operands, elements[self.input_count :])
            or mismatch("results", self.results, [v for v in outputs if isinstance(v.type, TensorType)])
        )

    def _maps_problem(self) -> str | None:
        maps, loops = self.maps, len(self.iterators)
        if len(maps) != len(self.operands):
            return f"needs one indexing map for each of its {len(self.operands)} operands"
        extents: dict[int, int | None] = {}
        shapes_ = [(shape_of(value.type) or ()) if rank_of(value.type) else () for value in self.operands]
        for position, (map_, shape) in enumerate(zip(maps, shapes_, strict=True)):
            if (map_.dims, map_.symbols, len(map_.results)) != (loops, 0, len(shape)):
                return f"operand #{position} has {len(shape)} dimensions in {loops} loops, but its map is `{map_}`"
            for subscript, size in zip(map_.results, shape, strict=True):
                if isinstance(subscript, AffineDim):
                    known = extents.get(subscript.position)
                    if not shapes.may_equal([known], [size]):
                        return f"has operands that give loop {subscript.position} the sizes {known} and {size}"
                    extents[subscript.position] = size if known is None else known
        if len(extents) != loops:
            return "needs each loop to be a whole subscript of some operand, which gives its size"
        return None


class InsOuts(Structured):
    """Has any number of inputs and outputs."""

    inputs = Operands()
    outputs = Operands(RANKED)

    @property
    def input_count(self) -> int:
        return len(self.inputs)


@op(
    "linalg.generic",
    syntax=f"""custom<Traits>($indexing_maps, $iterator_types, $doc, $library_call) {INS_OUTS}
        custom<Attrs> custom<WholeRegion>($body) custom<BareArrow>($tensors)""",
)
class Generic(InsOuts):
    indexing_maps = Property(ArrayAttr)
    iterator_types = Property(ArrayAttr)
    doc = OptionalProperty(StringAttr)
    library_call = OptionalProperty(StringAttr)

    @property
    def maps(self) -> list[AffineMap]:
        return maps_in(self.indexing_maps)

    @property
    def iterators(self) -> list[str]:
        kinds = [entry for entry in self.iterator_types.elements if isinstance(entry, FlagsAttr)]
        return [kind.flags[0] for kind in kinds if kind.kind == "linalg.iterator_type" and len(kind.flags) == 1]

    def verify(self) -> str | None:
        if len(self.iterators) != len(self.iterator_types.elements):
            return "iterator types must be `parallel` or `reduction`"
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
