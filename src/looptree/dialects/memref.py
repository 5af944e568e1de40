"""Buffers."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import accumulate

from looptree.dialects import arith, shapes
from looptree.dialects.scf import branches_problem
from looptree.ir import (
    Attribute,
    Builder,
    Constraint,
    DenseArrayAttr,
    Derived,
    Effects,
    IntegerAttr,
    MemRefType,
    Op,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Result,
    Results,
    Shared,
    SingleBlock,
    StridedLayout,
    StringAttr,
    SymbolRefAttr,
    TensorType,
    UnitAttr,
    Value,
    i8,
    i32,
    i64,
    index,
    op,
)
from looptree.ir.attributes import DYNAMIC, type_of_attribute
from looptree.ir.constraints import (
    MEMREF,
    RANKED_MEMREF,
)
from looptree.ir.fields import SEGMENTS
from looptree.ir.signatures import mismatch
from looptree.ir.types import element_of
from looptree.ir.verifier import Symbols

_TO = "attr-dict `:` type($source) `to` type($result)"
_Same = Shared(RANKED_MEMREF)


class Allocation(Op):
    """`sizes` are those that the type leaves open, and `symbols` those of its layout map."""

    syntax = "`(` $sizes `)` (`[` $symbols^ `]`)? attr-dict `:` type($result)"
    effects = Effects.ALLOCATE
    sizes = Operands(index)
    symbols = Operands(index)
    result = Result(RANKED_MEMREF)
    alignment = OptionalProperty(IntegerAttr)

    def verify(self) -> str | None:
        return shapes.sizes_problem(self.result, self.sizes)


@op("memref.alloc")
class Alloc(Allocation): ...


@op("memref.alloca")
class Alloca(Allocation): ...


@op("memref.realloc", syntax=f"$source (`(` $size^ `)`)? {_TO}")
class Realloc(Op):
    effects = Effects.ALLOCATE | Effects.READ | Effects.FREE
    source = Operand(RANKED_MEMREF)
    size = OptionalOperand(index)
    result = Result(RANKED_MEMREF)
    alignment = OptionalProperty(IntegerAttr)

    def verify(self) -> str | None:
        return shapes.element_problem(self.source, self.result) or shapes.sizes_problem(self.result, self.operands[1:])


@op("memref.dealloc", syntax="$memref attr-dict `:` type($memref)")
class Dealloc(Op):
    effects = Effects.FREE
    memref = Operand(MEMREF)


@op("memref.alloca_scope.return", syntax="attr-dict ($values^ `:` type($values))?")
class AllocaScopeReturn(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("memref.alloca_scope",)
    values = Operands()


@op("memref.alloca_scope", syntax="custom<Arrow>($outputs) $body attr-dict")
class AllocaScope(Op):
    effects = Effects.RECURSIVE
    outputs = Results()
    body = SingleBlock(AllocaScopeReturn)

    def verify(self) -> str | None:
        return branches_problem(self) or mismatch("returned values", self.body.terminator.operands, self.results)


@op("memref.load", syntax="$memref `[` $indices `]` attr-dict `:` type($memref)")
class Load(Op):
    verifies_signature_only = True
    effects = Effects.READ
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    result = Result(Derived("memref", element_of))
    nontemporal = OptionalProperty(IntegerAttr)
    alignment = OptionalProperty(IntegerAttr)

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.memref, len(self.operands) - 1)


@op("memref.store", syntax="$value `,` $memref `[` $indices `]` attr-dict `:` type($memref)")
class Store(Op):
    verifies_signature_only = True
    effects = Effects.WRITE
    value = Operand(Derived("memref", element_of))
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    nontemporal = OptionalProperty(IntegerAttr)
    alignment = OptionalProperty(IntegerAttr)

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.memref, len(self.operands) - 2)


@op(
    "memref.atomic_rmw",
    syntax="$kind $value `,` $memref `[` $indices `]` attr-dict `:` functional-type($value, $memref, $result)",
)
class AtomicRMW(Op):
    """Its effects are left unknown, so that nothing reorders it."""

    kind = Property(IntegerAttr, cases=arith.ATOMIC_KINDS)
    value = Operand(Derived("memref", element_of))
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    result = Result(Derived("memref", element_of))

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.memref, len(self.indices))


@op("memref.atomic_yield", syntax="$value attr-dict `:` type($value)")
class AtomicYield(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("memref.generic_atomic_rmw",)
    value = Operand()


@op("memref.generic_atomic_rmw", syntax="$memref `[` $indices `]` `:` type($memref) $body attr-dict")
class GenericAtomicRMW(Op):
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    result = Result(Derived("memref", element_of))
    body = SingleBlock(AtomicYield)

    def verify(self) -> str | None:
        ends = (*self.body.arguments, *self.body.terminator.operands)
        problem = shapes.subscript_problem(self.memref, len(self.indices))
        return problem or mismatch("argument and result of the body", ends, self.results * 2)


@op("memref.copy", syntax="$source `,` $target attr-dict `:` type($source) `to` type($target)")
class Copy(Op):
    effects = Effects.READ | Effects.WRITE
    source = Operand(MEMREF)
    target = Operand(MEMREF)

    def verify(self) -> str | None:
        return shapes.compatibility_problem(self.source, self.target)


@op(
    "memref.prefetch",
    syntax="""$memref `[` $indices `]` custom<Prefetch>($isWrite, $localityHint, $isDataCache)
        attr-dict `:` type($memref)""",
)
class Prefetch(Op):
    effects = Effects.READ | Effects.WRITE  # A read alone would be removed as unused.
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    is_write = Property(IntegerAttr, name="isWrite")
    locality = Property(IntegerAttr, name="localityHint")
    is_data = Property(IntegerAttr, name="isDataCache")

    def verify(self) -> str | None:
        return shapes.subscript_problem(self.memref, len(self.indices))


@op("memref.dma_start", syntax="custom<DmaStart>")
class DmaStart(Op):
    """The operands are source, destination, count, tag and perhaps two strides. Indices follow each memref."""

    arguments = Operands()


@op("memref.dma_wait", syntax="$tag `[` $indices `]` `,` $count attr-dict `:` type($tag)")
class DmaWait(Op):
    tag = Operand(RANKED_MEMREF)
    indices = Operands(index)
    count = Operand(index)


@op(
    "memref.global",
    syntax="""($sym_visibility^)? (`constant` $constant^)? custom<SymbolName>($sym_name) `:` $type
        custom<InitialValue>($initial_value) attr-dict""",
)
class Global(Op):
    """Without an `initial_value` it is defined elsewhere, and with a unit one it is uninitialized."""

    sym_name = Property(StringAttr)
    sym_visibility = OptionalProperty(StringAttr)
    type = Property(MemRefType)
    initial_value = OptionalProperty(Attribute)
    constant = OptionalProperty(UnitAttr)
    alignment = OptionalProperty(IntegerAttr)

    def verify(self) -> str | None:
        if None in self.type.shape:
            return "must have a static shape"
        given = self.initial_value
        if given is None or isinstance(given, UnitAttr):
            return None
        expected = TensorType(self.type.shape, self.type.element)
        return None if type_of_attribute(given) is expected else f"needs an initial value of type {expected}"


@op("memref.get_global", syntax="$name `:` type($result) attr-dict")
class GetGlobal(Op):
    effects = Effects.NONE
    symbol = Property(SymbolRefAttr, name="name")
    result = Result(RANKED_MEMREF)

    def verify_symbols(self, symbols: Symbols) -> str | None:
        found = symbols.lookup(self, self.symbol)
        if not isinstance(found, Global):
            return f"`{self.symbol}` does not reference a valid global memref"
        return mismatch("results", self.results, [found.type])


@op("memref.dim", syntax="attr-dict $memref `,` $axis `:` type($memref)")
class Dim(Op):
    effects = Effects.NONE
    memref = Operand(MEMREF)
    axis = Operand(index)
    result = Result(index)

    def speculatable(self) -> bool:
        return shapes.is_valid_axis(self.memref, self.axis)


@op("memref.rank", syntax="$memref attr-dict `:` type($memref)")
class Rank(Op):
    effects = Effects.NONE
    memref = Operand(MEMREF)
    result = Result(index)


@op("memref.assume_alignment", syntax="$memref `,` custom<Integer32>($alignment) attr-dict `:` type($memref)")
class AssumeAlignment(Op):
    effects = Effects.NONE
    memref = Operand(_Same)
    result = Result(_Same)
    alignment = Property(IntegerAttr)

    def speculatable(self) -> bool:
        return False


@op("memref.distinct_objects", syntax="$memrefs attr-dict `:` type($memrefs)")
class DistinctObjects(Op):
    effects = Effects.NONE
    memrefs = Operands(RANKED_MEMREF)
    outputs = Results(Derived("memrefs"))

    def speculatable(self) -> bool:
        return False


class _Conversion(Op):
    syntax = f"$source {_TO}"
    effects = Effects.NONE
    source = Operand(MEMREF)
    result = Result(MEMREF)

    def verify(self) -> str | None:
        return shapes.compatibility_problem(self.source, self.result)


@op("memref.cast")
class Cast(_Conversion): ...


@op("memref.memory_space_cast")
class MemorySpaceCast(_Conversion): ...


@op("memref.subview", syntax=f"$source {shapes.Slicing.LISTS} `:` type($source) `to` type($result)")
class SubView(shapes.Slicing):
    effects = Effects.NONE
    source = Operand(RANKED_MEMREF)
    offsets = Operands(index)
    sizes = Operands(index)
    strides = Operands(index)
    result = Result(RANKED_MEMREF)

    def verify(self) -> str | None:
        return self.slice_problem(self.source, self.result)


@op(
    "memref.reinterpret_cast",
    syntax=f"""$source `to` `offset` `` `:` custom<Mixed>($offsets, $static_offsets) `,`
        `sizes` `` `:` custom<Mixed>($sizes, $static_sizes) `,`
        `strides` `` `:` custom<Mixed>($strides, $static_strides) {_TO}""",
)
class ReinterpretCast(shapes.Slicing):
    """A view whose one offset and whose strides count elements from the start of the source's allocation."""

    effects = Effects.NONE
    source = Operand(MEMREF)
    offsets = Operands(index)
    sizes = Operands(index)
    strides = Operands(index)
    result = Result(RANKED_MEMREF)

    def verify(self) -> str | None:
        problem = shapes.mixed_problem(1, self._list("offsets")) or shapes.element_problem(self.source, self.result)
        return problem or shapes.mixed_problem(shapes.rank_of(self.result), self._list("sizes"), self._list("strides"))


@op("memref.collapse_shape", syntax=shapes.Regrouping.COLLAPSE)
class CollapseShape(shapes.Regrouping):
    source = Operand(RANKED_MEMREF)
    result = Result(RANKED_MEMREF)

    def verify(self) -> str | None:
        return self.grouping_problem(self.result, self.source)


@op("memref.expand_shape", syntax=shapes.Regrouping.EXPAND)
class ExpandShape(shapes.Regrouping):
    source = Operand(RANKED_MEMREF)
    output_shape = Operands(index)
    result = Result(RANKED_MEMREF)
    static_output_shape = Property(DenseArrayAttr)

    def verify(self) -> str | None:
        problem = shapes.mixed_problem(shapes.rank_of(self.result), (self.static_output_shape, self.output_shape))
        return problem or self.grouping_problem(self.source, self.result)


@op("memref.reshape", syntax="$source `(` $shape `)` attr-dict `:` functional-type($source, $shape, $result)")
class Reshape(Op):
    effects = Effects.READ  # Of `shape`.
    source = Operand(MEMREF)
    shape = Operand(RANKED_MEMREF)
    result = Result(MEMREF)

    def verify(self) -> str | None:
        return shapes.element_problem(self.source, self.result)


@op("memref.transpose", syntax=f"$source custom<BareMap>($permutation) {_TO}")
class Transpose(Op):
    effects = Effects.NONE
    source = Operand(RANKED_MEMREF)
    result = Result(RANKED_MEMREF)
    permutation = Property(Attribute)  # An `AffineMap`, whose module the JIT has no need to import.

    def verify(self) -> str | None:
        fits = getattr(self.permutation, "is_permutation", False)
        fits = fits and getattr(self.permutation, "dims", None) == shapes.rank_of(self.source)
        return shapes.element_problem(self.source, self.result) if fits else "needs a permutation of its dimensions"


@op("memref.view", syntax=f"$source `[` $byte_shift `]` `[` $sizes `]` {_TO}")
class View(Op):
    effects = Effects.NONE
    source = Operand(
        Constraint("a 1-D memref of i8", lambda t: isinstance(t, MemRefType) and (t.rank, t.element) == (1, i8))
    )
    byte_shift = Operand(index)
    sizes = Operands(index)
    result = Result(RANKED_MEMREF)

    def verify(self) -> str | None:
        return shapes.sizes_problem(self.result, self.sizes)


@op("memref.extract_strided_metadata", syntax="$source `:` type($source) `->` type($outputs) attr-dict")
class ExtractStridedMetadata(Op):
    """The results are the base buffer, the offset, the sizes and the strides."""

    effects = Effects.NONE
    source = Operand(RANKED_MEMREF)
    outputs = Results()

    def verify(self) -> str | None:
        source = type_of(self.source)
        base = MemRefType((), source.element, None, source.memory_space)
        return mismatch("results", self.results, [base, *[index] * (1 + 2 * source.rank)])


@op("memref.extract_aligned_pointer_as_index", syntax="$source `:` type($source) `->` type($result) attr-dict")
class ExtractAlignedPointerAsIndex(Op):
    effects = Effects.NONE
    source = Operand(MEMREF)
    result = Result(index)


def type_of(memref: Value) -> MemRefType:
    assert isinstance(memref.type, MemRefType)
    return memref.type


def known_shape(memref: Value) -> tuple[int | None, ...]:
    """The sizes that its type fixes, or that its allocation is given as constants."""
    given = iter(memref.owner.sizes if isinstance(memref.owner, Allocation) else ())
    values = (next(given, None) if size is None else size for size in type_of(memref).shape)
    sizes = (arith.constant_of(value) if isinstance(value, Value) else value for value in values)
    return tuple(size if isinstance(size, int) else None for size in sizes)


def allocate(b: Builder, type_: MemRefType, sizes: Sequence[Value], kind: type[Allocation] = Alloc) -> Value:
    return b.value(kind, sizes, type_, {SEGMENTS: DenseArrayAttr(i32, (len(sizes), 0))})


def load(b: Builder, memref: Value, indices: Sequence[Value]) -> Value:
    return b.value(Load, (memref, *indices), element_of(memref.type))


def dim(b: Builder, memref: Value, axis: int) -> Value:
    return b.value(Dim, (memref, arith.constant(b, axis, index)), index)


def reinterpret(
    b: Builder, source: Value, type_: MemRefType, offset: Value, sizes: Sequence[Value], strides: Sequence[Value]
) -> Value:
    """A view of `source`'s allocation. `sizes` and `strides` are only those that `type_` leaves open."""
    fixed = type_.layout.strides if isinstance(type_.layout, StridedLayout) else (None,) * type_.rank
    attributes = {SEGMENTS: DenseArrayAttr(i32, (1, 1, len(sizes), len(strides)))}
    for name, numbers in (("offsets", (None,)), ("sizes", type_.shape), ("strides", fixed)):
        attributes[f"static_{name}"] = DenseArrayAttr(i64, tuple(DYNAMIC if n is None else n for n in numbers))
    return b.value(ReinterpretCast, (source, offset, *sizes, *strides), type_, attributes)


def in_rows(b: Builder, flat: Value, sizes: Sequence[Value]) -> Value:
    """A row-major view of the first elements of a memref that has one dimension and no gaps."""
    element, rank = type_of(flat).element, len(sizes)
    _, offset, *_ = b.create(ExtractStridedMetadata, (flat,), [MemRefType((), element), *[index] * 3]).results
    strides = list(accumulate(sizes[:0:-1], lambda *pair: b.value(arith.MulI, pair)))[::-1]
    type_ = MemRefType((None,) * rank, element, StridedLayout((*[None] * (rank - 1), 1), None))
    return reinterpret(b, flat, type_, offset, sizes, strides)


def may_outlive_iteration(array: Value) -> bool:
    """If not, all iterations of a loop can share one stack slot."""
    for user in array.users:
        views = [result for result in user.results if MEMREF.accepts(result.type)]
        if user.is_terminator or (isinstance(user, Store) and user.value is array):
            return True
        if any(map(may_outlive_iteration, views)):
            return True
    return False
