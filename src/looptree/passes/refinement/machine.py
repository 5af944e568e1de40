"""The effects of a symbolic run. Each step takes place only where its `guard` holds."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate, count
from math import prod
from typing import Any

import z3

from looptree.dialects import arith, memref
from looptree.ir import (
    Attribute,
    DenseElementsAttr,
    Effects,
    FloatAttr,
    IntegerAttr,
    MemRefType,
    Op,
    StridedLayout,
    Type,
    Value,
    VectorType,
)
from looptree.ir.attributes import dictionary_text
from looptree.ir.constraints import MEMREF, TENSOR
from looptree.ir.types import bit_width, element_of
from looptree.ir.verifier import Symbols
from looptree.passes.refinement.state import (
    FALSE,
    TRUE,
    WORD,
    Buffer,
    Memory,
    Scalar,
    Symbol,
    Trace,
    Unsupported,
    View,
    any_sort,
    both,
    either,
    negate,
    probe,
    word,
)
from looptree.rewrite.meanings import Meaning, Outcome, flags_of
from looptree.rewrite.numbers import is_number_type
from looptree.rewrite.solver import SYMBOLIC
from looptree.rewrite.terms import meaning_of

SIZE_BITS = 8  # Of the sizes and strides that an argument's type leaves open.
ADDRESS_BITS = 40
ORIGIN = 1 << ADDRESS_BITS  # The address of the first memref argument.
_MOST_KNOWN_ELEMENTS = 256


def _condition(term: Any) -> Any:
    return z3.BoolVal(term) if isinstance(term, bool) else z3.simplify(term)


def lanes(symbol: Symbol) -> list[Scalar]:
    if isinstance(symbol, View):
        raise Unsupported("it uses a memref as a number")
    return symbol if isinstance(symbol, list) else [symbol]


def shaped(type_: Type, make: Callable[[int], Scalar]) -> Symbol:
    if TENSOR.accepts(type_) or MEMREF.accepts(type_) or (isinstance(type_, VectorType) and type_.scalable):
        raise Unsupported(f"it has an op that gives `{type_}`")
    return [make(lane) for lane in range(prod(type_.shape))] if isinstance(type_, VectorType) else make(0)


def term_of(attribute: Attribute, type_: Type) -> Any:
    if isinstance(attribute, FloatAttr) and is_number_type(type_):
        return z3.simplify(z3.fpBVToFP(z3.BitVecVal(attribute.bits, bit_width(type_)), any_sort(type_)))
    if isinstance(attribute, IntegerAttr) and is_number_type(type_):
        return z3.BitVecVal(attribute.value, bit_width(type_))
    return z3.Const(str(attribute), any_sort(type_))


def dense_view(buffer: Buffer, sizes: Sequence[Any], base: Any) -> View:
    strides = list(accumulate(sizes[:0:-1], lambda x, y: z3.simplify(x * y), initial=word(1)))[::-1]
    return View({buffer: TRUE}, base, word(0), list(sizes), strides[: len(sizes)])


def _extent(type_: MemRefType) -> int:
    """The most elements that an argument can span."""
    most = 1 << SIZE_BITS
    sizes = [most if size is None else size for size in type_.shape]
    if not isinstance(layout := type_.layout, StridedLayout):
        return prod(sizes)
    steps = [most if step is None else abs(step) for step in (layout.offset, *layout.strides)]
    return 1 + sum(map(int.__mul__, [1, *sizes], steps))


class Machine:
    """The effects of a run so far, and the ops that have them."""

    def __init__(self, module: Op, shared: dict[object, int]) -> None:
        """`shared` numbers the things that must have one name in two runs."""
        self.memory, self.trace, self.symbols = Memory(), Trace(), Symbols()
        self.undefined = self.failed = self.stopped = FALSE
        self.unknown: dict[str, None] = {}  # The ops that stand for any function of their operands.
        self.freed: dict[Buffer, Any] = {}
        self._shared, self._allocations = shared, count()
        self._globals = {op: self._global(op) for op in module.walk() if isinstance(op, memref.Global)}

    def number_of(self, thing: object) -> int:
        return self._shared.setdefault(thing, len(self._shared))

    def undefined_if(self, guard: Any, condition: Any) -> None:
        self.undefined = either(self.undefined, both(guard, negate(self.stopped), _condition(condition)))

    def truth(self, guard: Any, flag: Scalar) -> Any:
        """The condition that an `i1` stands for, where the run depends on it."""
        self.undefined_if(guard, flag.poison)
        return z3.simplify(flag.value == 1)

    def arguments(self, types: Sequence[Type]) -> list[Symbol]:
        """Only the distances between memrefs matter, up to where all are apart. That takes few bits."""
        room = sum(_extent(type_) for type_ in types if isinstance(type_, MemRefType))
        return [self._argument(f"argument {n}", type_, room.bit_length() + 2) for n, type_ in enumerate(types)]

    def _argument(self, name: str, type_: Type, distance_bits: int) -> Symbol:
        if not isinstance(type_, MemRefType):
            return shaped(type_, lambda lane: Scalar(z3.Const(f"{name}.{lane}", any_sort(element_of(type_)))))
        if type_.layout and not isinstance(type_.layout, StridedLayout):
            raise Unsupported(f"it takes `{type_}`")

        def number(known: int | None, part: str, bits: int = SIZE_BITS, signed: bool = False) -> Any:
            return SYMBOLIC.resize(z3.BitVec(f"{name} {part}", bits), 64, signed) if known is None else word(known)

        buffer = Buffer(f"the arguments of {type_.element}", type_.element, True)
        middle = 1 << (distance_bits - 1)
        distance = number(None if buffer in self.memory.visible else middle, "distance", distance_bits) - middle
        self.memory.define(buffer)
        sizes = [number(size, f"size {axis}") for axis, size in enumerate(type_.shape)]
        view = dense_view(buffer, sizes, distance + ORIGIN)
        if not isinstance(layout := type_.layout, StridedLayout):
            return view
        strides = [number(stride, f"stride {axis}", signed=True) for axis, stride in enumerate(layout.strides)]
        return view._replace(offset=number(layout.offset, "offset"), strides=strides)

    def _global(self, op: memref.Global) -> View:
        element, value = op.type.element, op.initial_value
        name = f"constant {self.number_of(value)}" if op.constant and value else f"@{op.sym_name.value}"
        buffer, contents = Buffer(name, element, not op.constant), []
        if op.constant and isinstance(value, DenseElementsAttr) and len(value.elements) <= _MOST_KNOWN_ELEMENTS:
            contents = [term_of(each, element) for each in value.elements]
        self.memory.define(buffer, contents)
        return dense_view(buffer, [word(size or 0) for size in op.type.shape], word(0))

    def perform(self, op: Op, guard: Any, operands: Sequence[Any]) -> Sequence[Symbol]:
        """An op that has no handler of its own."""
        meaning = meaning_of(op)
        if meaning and all(is_number_type(element_of(value.type)) for value in (*op.operands, op.result)):
            type_ = op.result.type
            return [
                shaped(
                    type_, lambda n: self.apply(meaning, guard, in_lane(operands, n), element_of(type_), flags_of(op))
                )
            ]
        if op.regions or op.successors or op.name.startswith("llvm."):
            raise Unsupported(f"`{op.name}` is not modelled")
        return self._unknown_function(op, operands) if op.effects is Effects.NONE else self.call(op, guard, operands)

    def apply(
        self, meaning: Meaning, guard: Any, inputs: Sequence[Scalar], type_: Type, flags: Sequence[str] = ()
    ) -> Scalar:
        operands = [Outcome(x.value, False if x.poison.eq(FALSE) else x.poison) for x in inputs]
        outcome = meaning.evaluate(SYMBOLIC, operands, type_, flags)
        self.undefined_if(guard, outcome.undefined)
        return Scalar(z3.simplify(outcome.value), _condition(outcome.poison))

    def _unknown_function(self, op: Op, operands: Sequence[Symbol]) -> Sequence[Symbol]:
        self.unknown[op.name] = None
        is_lanewise = isinstance(op, arith.Elementwise)

        def element(result: Value, lane: int) -> Scalar:
            inputs = in_lane(operands, lane) if is_lanewise else [x for operand in operands for x in lanes(operand)]
            place = (
                op.results.index(result),
                None if is_lanewise else (lane, *(x.type for x in op.operands + op.results)),
            )
            name = f"{op.name} {self.number_of((frozenset(op.attributes.items()), place))}"
            function = z3.Function(name, *(x.value.sort() for x in inputs), any_sort(element_of(result.type)))
            return Scalar(function(*(x.value for x in inputs)), either(*(x.poison for x in inputs)))

        return [shaped(result.type, partial(element, result)) for result in op.results]

    def call(self, op: Op, guard: Any, operands: Sequence[Symbol]) -> Sequence[Symbol]:
        """Something outside, which may read and write the visible memory and its operands, and give anything."""
        name = str(op.attributes.get("callee") or op.name + dictionary_text(sorted(op.attributes.items())))
        name += f"({', '.join(str(value.type) for value in op.operands)})"
        given = {
            f"the memory of {buffer.name}": self.memory.read(buffer, probe(buffer)) for buffer in self.memory.visible
        }
        for position, operand in enumerate(operands):
            given |= {f"operand #{position}{part}": scalar for part, scalar in self.observed(operand).items()}
        number = self.trace.record(guard, name, given)
        for buffer in self.memory.visible:
            self.memory.clobber(guard, buffer, buffer.name, number)
        for position, operand in enumerate(operands):
            for buffer, when in operand.buffers.items() if isinstance(operand, View) else ():
                if not buffer.is_visible:
                    self.memory.clobber(both(guard, when), buffer, f"operand {position}", number)

        def element(result: Value, lane: int) -> Scalar:
            sort = any_sort(element_of(result.type))
            return Scalar(z3.Function(f"result {op.results.index(result)}.{lane} of call", WORD, sort)(number))

        return [shaped(result.type, partial(element, result)) for result in op.results]

    def observed(self, symbol: Symbol) -> dict[str, Scalar]:
        """What one can tell of a value from outside, by the name of each part."""
        if not isinstance(symbol, View):
            return {f", lane {n}": x for n, x in enumerate(symbol)} if isinstance(symbol, list) else {"": symbol}
        indices = [z3.Const(f"subscript {axis}", WORD) for axis in range(len(symbol.sizes))]
        value, poison = self.memory.load(symbol, address := symbol.address(indices))
        is_shared = either(*(when for buffer, when in symbol.buffers.items() if buffer.is_visible))
        outside = negate(symbol.holds(indices))
        return {
            **{f", size {axis}": Scalar(size) for axis, size in enumerate(symbol.sizes)},
            ", an element": Scalar(value, either(poison, outside)),
            ", the place of an element": Scalar(address, either(negate(is_shared), outside)),
        }

    def elements(self, view: View, limit: int) -> list[tuple[Any, Scalar]]:
        """The first elements of the first row, each with whether it exists."""
        cells = [[*[word(0)] * (len(view.sizes) - 1), word(n)] for n in range(limit)] if view.sizes else [[]]
        return [(view.holds(indices), self.memory.load(view, view.address(indices))) for indices in cells]

    def cell(self, guard: Any, view: View, indices: Sequence[Scalar]) -> Any:
        """The address of an element, which must be there."""
        numbers = [index.value for index in indices]
        self.undefined_if(guard, either(negate(view.holds(numbers)), *(index.poison for index in indices)))
        self.undefined_if(guard, either(*(both(when, self.freed.get(b, FALSE)) for b, when in view.buffers.items())))
        return view.address(numbers)

    def allocate(self, type_: MemRefType, sizes: Sequence[Any]) -> View:
        if type_.layout:
            raise Unsupported(f"it allocates `{type_}`")
        buffer = Buffer(f"allocation {next(self._allocations)}", type_.element, False)
        self.memory.define(buffer, is_poison=True)
        return dense_view(buffer, sizes, word(0))

    def global_named(self, op: memref.GetGlobal) -> View:
        found = self.symbols.lookup(op, op.symbol)
        assert isinstance(found, memref.Global)
        return self._globals[found]


def in_lane(operands: Sequence[Symbol], lane: int) -> list[Scalar]:
    return [operand[lane] if isinstance(operand, list) else lanes(operand)[0] for operand in operands]
