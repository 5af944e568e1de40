"""Loops, conditions and subscripts that are affine functions of their operands."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from looptree.dialects import arith, shapes
from looptree.dialects.affine_operands import Validity
from looptree.dialects.scf import branches_problem
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Blocks,
    DenseArrayAttr,
    DenseElementsAttr,
    Derived,
    Effects,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    Property,
    Result,
    Results,
    SingleBlock,
    Value,
    i1,
    index,
    op,
)
from looptree.ir.affine_maps import AffineBinary, AffineConstant, AffineMap, IntegerSet
from looptree.ir.attributes import DYNAMIC
from looptree.ir.constraints import (
    RANKED_MEMREF,
    VECTOR,
)
from looptree.ir.signatures import mismatch
from looptree.ir.types import element_of
from looptree.ir.verifier import Symbols

_Applied = tuple[AffineMap | IntegerSet, Sequence[Value]]
_validities: WeakKeyDictionary[Symbols, Validity] = WeakKeyDictionary()  # One for each run of the verifier.


def _inputs_problem(function: AffineMap | IntegerSet, operands: Sequence[Value]) -> str | None:
    if function.inputs == len(operands):
        return None
    return f"needs {function.inputs} operands for `{function}`, but has {len(operands)}"


class _Restricted(Op):
    """Its maps take only valid dimensions and symbols."""

    def applied(self) -> list[_Applied]:
        """Each map or set, with its operands."""
        raise NotImplementedError

    def verify_symbols(self, symbols: Symbols) -> str | None:
        validity = _validities.setdefault(symbols, Validity())
        problems = (validity.problem(self, values[: f.dims], values[f.dims :]) for f, values in self.applied())
        return next(filter(None, problems), None)


@op("affine.yield", syntax="attr-dict ($values^ `:` type($values))?")
class Yield(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("affine.for", "affine.if", "affine.parallel")
    values = Operands()

    def verify(self) -> str | None:
        parent = self.parent_op
        return mismatch(f"operands in `{parent.name}`", self.operands, parent.results) if parent else None


class MapUser(Op):
    verifies_signature_only = True
    syntax = "custom<Applied>($map, $inputs) attr-dict"
    effects = Effects.NONE
    map = Property(AffineMap)
    inputs = Operands(index)
    result = Result(index)

    def speculatable(self) -> bool:
        parts = (part for result in self.map.results for part in result.walk() if isinstance(part, AffineBinary))
        divisors = (part.rhs for part in parts if part.kind not in ("+", "*"))
        return all(isinstance(divisor, AffineConstant) and divisor.value > 0 for divisor in divisors)

    def verify(self) -> str | None:
        return _inputs_problem(self.map, self.inputs) if self.map.results else "needs a map with a result"


@op("affine.apply")
class Apply(MapUser):
    def verify(self) -> str | None:
        return super().verify() if len(self.map.results) == 1 else "needs a map with exactly one result"

    def verify_symbols(self, symbols: Symbols) -> str | None:
        """It may be used on any values, but not pass a dimension off as a symbol."""
        validity = _validities.setdefault(symbols, Validity())
        return validity.problem(self, (), [*filter(validity.is_only_dimension, self.inputs[self.map.dims :])])


@op("affine.min")
class Min(MapUser): ...


@op("affine.max")
class Max(MapUser): ...


@op("affine.for", syntax="custom<AffineFor>($lowerBoundMap, $upperBoundMap, $step) attr-dict")
class For(_Restricted):
    """Counts from the greatest result of `lower_map` up to the least of `upper_map`, exclusive."""

    effects = Effects.RECURSIVE
    lower_operands = Operands(index)
    upper_operands = Operands(index)
    inits = Operands()
    outputs = Results(Derived("inits"))
    lower_map = Property(AffineMap, name="lowerBoundMap")
    upper_map = Property(AffineMap, name="upperBoundMap")
    step = Property(IntegerAttr)
    body = SingleBlock(Yield)

    @property
    def counter(self) -> Value:
        return self.body.arguments[0]

    @property
    def carried(self) -> tuple[Value, ...]:
        return self.body.arguments[1:]

    def applied(self) -> list[_Applied]:
        return [(self.lower_map, self.lower_operands), (self.upper_map, self.upper_operands)]

    def verify(self) -> str | None:
        if self.step.value < 1 or not self.lower_map.results or not self.upper_map.results:
            return "needs a positive step, and bounds with at least one result"
        return (
            _inputs_problem(self.lower_map, self.lower_operands)
            or _inputs_problem(self.upper_map, self.upper_operands)
            or mismatch("body arguments", self.body.arguments, (index, *self.inits))
        )


@op(
    "affine.if",
    syntax="custom<Applied>($condition, $inputs) custom<Arrow>($outputs) $then (`else` $otherwise^)? attr-dict",
)
class If(_Restricted):
    effects = Effects.RECURSIVE
    condition = Property(IntegerSet)
    inputs = Operands(index)
    outputs = Results()
    then = SingleBlock(Yield)
    otherwise = Blocks(Yield)

    def applied(self) -> list[_Applied]:
        return [(self.condition, self.inputs)]

    def verify(self) -> str | None:
        return _inputs_problem(self.condition, self.inputs) or branches_problem(self)


@op(
    "affine.parallel",
    syntax="""custom<AffineParallel>($lowerBoundsMap, $lowerBoundsGroups, $upperBoundsMap, $upperBoundsGroups,
        $steps, $reductions) attr-dict""",
)
class Parallel(_Restricted):
    """A nest of parallel loops. The groups say how many of a map's results belong to each loop."""

    effects = Effects.RECURSIVE
    inputs = Operands(index)
    outputs = Results()
    lower_map = Property(AffineMap, name="lowerBoundsMap")
    lower_groups = Property(DenseElementsAttr, name="lowerBoundsGroups")
    upper_map = Property(AffineMap, name="upperBoundsMap")
    upper_groups = Property(DenseElementsAttr, name="upperBoundsGroups")
    steps = Property(ArrayAttr)
    reductions = Property(ArrayAttr)
    body = SingleBlock(Yield)

    @property
    def lower_operands(self) -> tuple[Value, ...]:
        return self.inputs[: self.lower_map.inputs]

    @property
    def upper_operands(self) -> tuple[Value, ...]:
        return self.inputs[self.lower_map.inputs :]

    @property
    def lower_maps(self) -> list[AffineMap]:
        """For each loop, the map over `lower_operands` whose greatest result is its lower bound."""
        return self._split(self.lower_map, self.lower_groups)

    @property
    def upper_maps(self) -> list[AffineMap]:
        return self._split(self.upper_map, self.upper_groups)

    @property
    def step_values(self) -> list[int]:
        return _integers(self.steps.elements)

    @property
    def reduction_kinds(self) -> list[str]:
        """For each result, one of `arith.ATOMIC_KINDS`."""
        return [arith.ATOMIC_KINDS[kind] for kind in _integers(self.reductions.elements)]

    def applied(self) -> list[_Applied]:
        return [(self.lower_map, self.lower_operands), (self.upper_map, self.upper_operands)]

    def _sizes(self, groups: DenseElementsAttr) -> list[int]:
        sizes = _integers(groups.elements)
        return sizes * len(self.body.arguments) if len(sizes) == 1 else sizes

    def _split(self, whole: AffineMap, groups: DenseElementsAttr) -> list[AffineMap]:
        maps, rest = [], whole.results
        for size in self._sizes(groups):
            maps.append(AffineMap(whole.dims, whole.symbols, rest[:size]))
            rest = rest[size:]
        return maps

    def verify(self) -> str | None:
        rank, kinds = len(self.body.arguments), _integers(self.reductions.elements)
        for whole, groups in ((self.lower_map, self.lower_groups), (self.upper_map, self.upper_groups)):
            sizes = self._sizes(groups)
            if len(sizes) != rank or sum(sizes) != len(whole.results) or min(sizes, default=1) < 1:
                return f"needs a lower and an upper bound for each of its {rank} loops"
        if len(self.step_values) != rank or min(self.step_values, default=1) < 1:
            return f"needs a positive step for each of its {rank} loops"
        if len(kinds) != len(self.results) or not all(0 <= kind < len(arith.ATOMIC_KINDS) for kind in kinds):
            return "needs one reduction for each result"
        return (
            _inputs_problem(self.lower_map, self.lower_operands)
            or _inputs_problem(self.upper_map, self.upper_operands)
            or mismatch("body arguments", self.body.arguments, [index] * rank)
        )


def _integers(attributes: Iterable[Attribute]) -> list[int]:
    return [attribute.value if isinstance(attribute, IntegerAttr) else -1 for attribute in attributes]


class Access(_Restricted):
    """Touches `memref` at the results of `map`, whose operands are `indices`. Subclasses declare both."""

    verifies_signature_only = True
    ADDRESS = "$memref custom<Subscripts>($map, $indices)"
    map = Property(AffineMap)

    def applied(self) -> list[_Applied]:
        return [(self.map, self.operands[len(self.operands) - self.map.inputs :])]

    def address_problem(self, memref: Value, indices: Sequence[Value]) -> str | None:
        return _inputs_problem(self.map, indices) or shapes.subscript_problem(memref, len(self.map.results))


@op("affine.load", syntax=f"{Access.ADDRESS} attr-dict `:` type($memref)")
class Load(Access):
    effects = Effects.READ
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    result = Result(Derived("memref", element_of))

    def verify(self) -> str | None:
        return self.address_problem(self.memref, self.indices)


@op("affine.store", syntax=f"$value `,` {Access.ADDRESS} attr-dict `:` type($memref)")
class Store(Access):
    effects = Effects.WRITE
    value = Operand(Derived("memref", element_of))
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)

    def verify(self) -> str | None:
        return self.address_problem(self.memref, self.indices)


@op("affine.vector_load", syntax=f"{Access.ADDRESS} attr-dict `:` type($memref) `,` type($result)")
class VectorLoad(Access):
    effects = Effects.READ
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    result = Result(VECTOR)

    def verify(self) -> str | None:
        return self.address_problem(self.memref, self.indices) or shapes.element_problem(self.memref, self.result)


@op("affine.vector_store", syntax=f"$value `,` {Access.ADDRESS} attr-dict `:` type($memref) `,` type($value)")
class VectorStore(Access):
    effects = Effects.WRITE
    value = Operand(VECTOR)
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)

    def verify(self) -> str | None:
        return self.address_problem(self.memref, self.indices) or shapes.element_problem(self.memref, self.value)


@op(
    "affine.prefetch",
    syntax=f"{Access.ADDRESS} custom<Prefetch>($isWrite, $localityHint, $isDataCache) attr-dict `:` type($memref)",
)
class Prefetch(Access):
    effects = Effects.READ | Effects.WRITE  # A read alone would be removed as unused.
    memref = Operand(RANKED_MEMREF)
    indices = Operands(index)
    is_write = Property(IntegerAttr, name="isWrite")
    locality = Property(IntegerAttr, name="localityHint")
    is_data = Property(IntegerAttr, name="isDataCache")

    def verify(self) -> str | None:
        return self.address_problem(self.memref, self.indices)


@op("affine.dma_start", syntax="custom<AffineDma>(`src_map`, `dst_map`, `tag_map`)")
class DmaStart(Op):
    """The operands are source, destination and tag, each with the operands of its map; then a count and strides."""

    arguments = Operands()


@op("affine.dma_wait", syntax="custom<AffineDma>(`tag_map`)")
class DmaWait(Op):
    arguments = Operands()


class _Radix(Op):
    """Converts between one index and its digits in a mixed radix. The outermost base may be left out."""

    effects = Effects.NONE
    static_basis = Property(DenseArrayAttr)

    def basis_problem(self, dynamic: Sequence[Value], digits: int) -> str | None:
        bases = self.static_basis.values
        if digits - len(bases) not in (0, 1) or not digits or any(DYNAMIC < base < 1 for base in bases):
            return "needs a positive base for each index, except perhaps the first"
        return shapes.mixed_problem(len(bases), (self.static_basis, dynamic))


@op(
    "affine.delinearize_index",
    syntax="$linear `into` custom<Mixed>($dynamic_basis, $static_basis, `(`) attr-dict `:` type($digits)",
)
class DelinearizeIndex(_Radix):
    linear = Operand(index)
    dynamic_basis = Operands(index)
    digits = Results(index)

    def speculatable(self) -> bool:
        return not self.dynamic_basis

    def verify(self) -> str | None:
        return self.basis_problem(self.dynamic_basis, len(self.results))


@op(
    "affine.linearize_index",
    syntax="""(custom<Keyword>($disjoint)^)? ` ` `[` $digits `]` `by` custom<Mixed>($dynamic_basis, $static_basis, `(`)
        attr-dict `:` type($result)""",
)
class LinearizeIndex(_Radix):
    digits = Operands(index)
    dynamic_basis = Operands(index)
    result = Result(index)
    disjoint = Property(Attribute, default=IntegerAttr(0, i1))  # A `UnitAttr` when it holds.

    def verify(self) -> str | None:
        return self.basis_problem(self.dynamic_basis, len(self.digits))
