"""The type conversion and the state that the patterns share."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from functools import cache
from typing import Any, TypeVar

from looptree.convert import ConversionRewriter, Operands
from looptree.diagnostics import error
from looptree.dialects import builtin, llvm, lt
from looptree.ir import (
    Attribute,
    Block,
    IndexType,
    IntegerAttr,
    MemRefType,
    Op,
    Region,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    Value,
    VectorType,
    i8,
    i64,
)

PatternT = TypeVar("PatternT", bound=Callable[["Lowering", Any, Operands], None])


class Patterns(dict[type[Op], Any]):
    def on(self, *kinds: type[Op]) -> Callable[[PatternT], PatternT]:
        def register(pattern: PatternT) -> PatternT:
            self.update(dict.fromkeys(kinds, pattern))
            return pattern

        return register


@cache
def llvm_types(type_: Type) -> tuple[Type, ...]:
    """A memref becomes a pointer, an offset, its sizes and its strides."""
    match type_:
        case IndexType():
            return (i64,)
        case VectorType(shape, IndexType()):
            return (VectorType(shape, i64),)
        case MemRefType():
            return (llvm.ptr, *[i64] * (1 + 2 * type_.rank))
    return (type_,)


def flat(operands: Operands) -> list[Value]:
    return [value for group in operands for value in group]


class Lowering(ConversionRewriter):
    """Builds llvm ops for one module, one function at a time."""

    def __init__(self, module: builtin.Module) -> None:
        super().__init__(module, llvm_types)
        self.module = module
        self.entry: Block | None = None
        self.record: Value | None = None  # Where a fallible function reports errors.
        self.checks: list[tuple[lt.Require, Value]] = []
        self._symbols = {
            name.value for op in module.body.ops if isinstance(name := op.attributes.get("sym_name"), StringAttr)
        }
        self._strings: dict[str, str] = {}
        self._shared: dict[tuple[object, ...], Value] = {}

    def at_entry(self) -> AbstractContextManager[None]:
        assert self.entry is not None
        return self.at(self.entry.first or self.entry)

    def constant(self, value: float, type_: Type = i64) -> Value:
        key = (self.entry, repr(value), type_)
        if key not in self._shared:
            with self.at_entry():
                self._shared[key] = llvm.constant(self, value, type_)
        return self._shared[key]

    def once(self, key: tuple[object, ...], build: Callable[[], Value]) -> Value:
        """Share a pure value within the current block. Unrolled accesses repeat most of an address."""
        assert isinstance(self.place, Op)
        key = (self.place.parent, *key)
        if key not in self._shared:
            self._shared[key] = build()
        return self._shared[key]

    def splat(self, value: Value, lanes: int) -> Value:
        """`value` in every lane. A vector, or any value when `lanes` is 0, is returned as it is."""
        if not lanes or isinstance(value.type, VectorType):
            return value
        empty = self.value(llvm.Poison, (), VectorType((lanes,), value.type))
        first = self.value(llvm.InsertElement, (empty, value, self.constant(0)))
        return llvm.shuffle(self, first, empty, (0,) * lanes)

    def call(self, name: str, arguments: Sequence[Value], result: Type = llvm.void, *, pure: bool = False) -> Op:
        """Call a function of the C library or of our runtime, and declare it."""
        if name not in self._symbols:
            self._symbols.add(name)
            signature = llvm.FunctionType(result, tuple(value.type for value in arguments))
            attributes: dict[str, Attribute] = {"sym_name": StringAttr(name), "function_type": signature}
            if pure:
                attributes[llvm.PURE] = UnitAttr()
            with self.at(self.module.body):
                self.create(llvm.Func, attributes=attributes, regions=[Region()])
        return llvm.call(self, name, arguments, result)

    def address_of(self, name: str) -> Value:
        return self.value(llvm.AddressOf, (), llvm.ptr, {"global_name": SymbolRefAttr(name)})

    def string(self, text: str) -> Value:
        """The address of a constant C string."""
        if text not in self._strings:
            self._strings[text] = name = f"looptree.text{len(self._strings)}"
            attributes = {
                "sym_name": StringAttr(name),
                "global_type": llvm.ArrayType(len(text.encode(errors="surrogateescape")) + 1, i8),
                "value": StringAttr(text + "\0"),
                "constant": UnitAttr(),
                **llvm.linkage("private"),
            }
            with self.at(self.module.body):
                self.create(llvm.Global, attributes=attributes, regions=[Region()])
        return self.address_of(self._strings[text])

    def stack_slot(self, element: Type, count: int, alignment: int) -> Value:
        """Stack memory, reserved once on entry so that loops do not grow the stack."""
        with self.at_entry():
            attributes = {"elem_type": element, "alignment": IntegerAttr(alignment, i64)}
            return self.value(llvm.Alloca, (llvm.constant(self, count),), llvm.ptr, attributes)

    def check(self, condition: Value, message: StringAttr, details: Sequence[Value] = ()) -> None:
        """Leave the function unless `condition` holds. The branch is added after the conversion."""
        if self.record is None:
            raise error(f"a run-time check needs a function marked `{lt.FALLIBLE}`", self.span)
        marker = self.create(lt.Require, (condition, condition, *details), (), {"message": message})
        self.checks.append((marker, self.record))
