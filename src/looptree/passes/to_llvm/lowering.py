"""The state that the patterns share."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager
from typing import TypeVar, cast

from looptree.convert import ConversionRewriter, TypeConverter
from looptree.diagnostics import error
from looptree.dialects import builtin, func, llvm
from looptree.ir import (
    ArrayAttr,
    Attribute,
    Block,
    DenseArrayAttr,
    DenseElementsAttr,
    IntegerAttr,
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
from looptree.ir.attributes import DYNAMIC
from looptree.ir.types import bit_width, element_of
from looptree.passes.to_llvm.types import has_llvm_form, llvm_types

T = TypeVar("T")


class Check(Op):
    """Stands for a branch to an error exit until the conversion ends, so that blocks are split only once."""

    name = "llvm.looptree_check"


class Lowering(ConversionRewriter):
    """Builds llvm ops for one module, one function at a time."""

    def __init__(self, module: builtin.Module) -> None:
        super().__init__(module, TypeConverter(self._checked_types))
        self.module = module
        self.records: dict[Block, Value] = {}  # By entry block: where a fallible function reports errors.
        self.checks: list[tuple[Op, Value | None]] = []
        functions = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func)}
        self.functions = functions  # As they were. Their attributes outlive their conversion.
        self.foreign = {name for name, op in functions.items() if not op.body.blocks}
        self._symbols = {
            name.value for op in module.body.ops if isinstance(name := op.attributes.get("sym_name"), StringAttr)
        }
        self._strings: dict[str, str] = {}
        self._constants: dict[tuple[Block, str, Type], Value] = {}
        self._shared: dict[tuple[object, ...], object] = {}

    def _checked_types(self, type_: Type) -> tuple[Type, ...]:
        if not has_llvm_form(type_):
            remedy = "use memrefs" if str(type_).startswith("tensor") else "convert it in an earlier pass"
            raise error(f"the type `{type_}` cannot be lowered to LLVM", self.span, help=remedy)
        return llvm_types(type_)

    @property
    def entry(self) -> Block:
        """The first block of the function being built in, whose control flow is flat by now."""
        block = self.place.parent if isinstance(self.place, Op) else self.place
        assert block is not None and block.parent is not None
        return block.parent.entry

    @property
    def record(self) -> Value | None:
        return self.records.get(self.entry)

    def at_entry(self) -> AbstractContextManager[None]:
        return self.at(self.entry.first or self.entry)

    def constant(self, value: float, type_: Type = i64) -> Value:
        key = (self.entry, repr(value), type_)
        if key not in self._constants:
            with self.at_entry():
                self._constants[key] = llvm.constant(self, value, type_)
        return self._constants[key]

    def once(self, key: tuple[object, ...], build: Callable[[], T]) -> T:
        """Share a pure value within the current block. Unrolled accesses repeat most of an address."""
        assert isinstance(self.place, Op)
        key = (self.place.parent, *key)
        if key not in self._shared:
            self._shared[key] = build()
        return cast("T", self._shared[key])

    def splat(self, value: Value, lanes: int) -> Value:
        """`value` in every lane. A vector, or any value when `lanes` is 0, is returned as it is."""
        if not lanes or isinstance(value.type, VectorType):
            return value
        return self.once(("splat", value, lanes), lambda: self._splat(value, lanes))

    def _splat(self, value: Value, lanes: int) -> Value:
        empty = self.value(llvm.Poison, (), VectorType((lanes,), value.type))
        first = self.value(llvm.InsertElement, (empty, value, self.constant(0)))
        return llvm.shuffle(self, first, empty, (0,) * lanes)

    def call(self, name: str, arguments: Sequence[Value], result: Type = llvm.void, *, pure: bool = False) -> Op:
        """Call a function of the C library or of our runtime, and declare it."""
        if name in self.functions and name not in self.foreign:
            raise error(
                f"this needs the C library's `{name}`, but the module has its own", self.span, help="rename that"
            )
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

    def runtime_variable(self, name: str, type_: Type) -> Value:
        """The address of a variable of our runtime, which this declares."""
        if name not in self._symbols:
            self._symbols.add(name)
            attributes = {"sym_name": StringAttr(name), "global_type": type_, **llvm.linkage("external")}
            with self.at(self.module.body):
                self.create(llvm.Global, attributes=attributes, regions=[Region()])
        return self.address_of(name)

    def string(self, text: str) -> Value:
        """The address of a constant C string."""
        if text not in self._strings:
            name = f"looptree.text{len(self._strings)}"
            while name in self._symbols:
                name += "_"
            self._strings[text] = name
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
        """Unless `condition` holds, leave a fallible function or else abort. The branch is added at the end."""
        marker = self.create(Check, (condition, *details), (), {"message": message})
        self.checks.append((marker, self.record))

    def result_type(self, op: Op) -> Type:
        return self.types(op.results[0].type)[0]

    def intrinsic(self, name: str, arguments: Sequence[Value], type_: Type | None = None) -> Value:
        return llvm.intrinsic(self, name, arguments, type_ or arguments[0].type).results[0]

    def resize(self, value: Value, type_: Type, *, signed: bool = True) -> Value:
        """An integer, or a vector of them, at another width."""
        if value.type is type_:
            return value
        widens = bit_width(element_of(type_)) > bit_width(element_of(value.type))
        return self.value((llvm.SExt if signed else llvm.ZExt) if widens else llvm.Trunc, (value,), type_)

    def lane(self, source: Value, position: Value | int) -> Value:
        at = self.constant(position) if isinstance(position, int) else position
        return self.value(llvm.ExtractElement, (source, at), element_of(source.type))

    def vector_of(self, elements: Sequence[Value]) -> Value:
        result = self.value(llvm.Poison, (), VectorType((len(elements),), elements[0].type))
        for lane, element in enumerate(elements):
            result = self.value(llvm.InsertElement, (result, element, self.constant(lane)))
        return result

    def integers(self, values: Sequence[int], element: Type = i64) -> Value:
        """A constant vector."""
        type_ = VectorType((len(values),), element)
        lanes = DenseElementsAttr(tuple(IntegerAttr.wrapping(value, element) for value in values), type_)
        return self.value(llvm.Constant, (), type_, {"value": lanes})

    def mixed(self, static: Attribute, dynamic: Iterator[Value]) -> list[Value]:
        """The values of a list that is partly an attribute and partly operands."""
        return [next(dynamic) if value == DYNAMIC else self.constant(value) for value in integers_in(static)]


def integers_in(attribute: Attribute) -> tuple[int, ...]:
    if isinstance(attribute, DenseArrayAttr):
        return tuple(map(int, attribute.values))
    assert isinstance(attribute, ArrayAttr | DenseElementsAttr)
    return tuple(item.value for item in attribute.elements if isinstance(item, IntegerAttr))
