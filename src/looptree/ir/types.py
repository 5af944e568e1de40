"""The builtin types. `str` of a type is its MLIR spelling."""

from __future__ import annotations

from typing import TypeGuard

from looptree.ir.interning import Interned


class Attribute(Interned):
    """A compile-time constant attached to an op or a type."""


class Type(Attribute):
    """The type of a value."""


class IntegerType(Type):
    width: int

    def __str__(self) -> str:
        return f"i{self.width}"


class IndexType(Type):
    def __str__(self) -> str:
        return "index"


class FloatType(Type):
    name: str
    width: int

    def __str__(self) -> str:
        return self.name


class VectorType(Type):
    shape: tuple[int, ...]
    element: Type

    def __str__(self) -> str:
        return f"vector<{_dimensions(self.shape)}{self.element}>"


class StridedLayout(Attribute):
    """Strides and offset in elements. `None` is known only at run time."""

    strides: tuple[int | None, ...]
    offset: int | None = 0

    def __str__(self) -> str:
        strides = ", ".join(_size(stride) for stride in self.strides)
        offset = "" if self.offset == 0 else f", offset: {_size(self.offset)}"
        return f"strided<[{strides}]{offset}>"


class MemRefType(Type):
    """A buffer. Without a layout it is dense and row-major."""

    shape: tuple[int | None, ...]
    element: Type
    layout: Attribute | None = None

    @property
    def rank(self) -> int:
        return len(self.shape)

    @property
    def has_unit_stride(self) -> bool:
        """Whether neighbours along the last dimension are neighbours in memory."""
        if isinstance(self.layout, StridedLayout):
            return self.layout.strides[-1:] in ((), (1,))
        return self.layout is None

    def __str__(self) -> str:
        layout = f", {self.layout}" if self.layout else ""
        return f"memref<{_dimensions(self.shape)}{self.element}{layout}>"


class FunctionType(Type):
    inputs: tuple[Type, ...]
    results: tuple[Type, ...]

    def __str__(self) -> str:
        results = ", ".join(map(str, self.results))
        if len(self.results) != 1 or isinstance(self.results[0], FunctionType):
            results = f"({results})"
        return f"({', '.join(map(str, self.inputs))}) -> {results}"


i1 = IntegerType(1)
i8 = IntegerType(8)
i16 = IntegerType(16)
i32 = IntegerType(32)
i64 = IntegerType(64)
index = IndexType()
f32 = FloatType("f32", 32)
f64 = FloatType("f64", 64)


def _size(size: int | None) -> str:
    return "?" if size is None else str(size)


def _dimensions(shape: tuple[int | None, ...]) -> str:
    return "".join(f"{_size(size)}x" for size in shape)


def element_of(type_: Type) -> Type:
    """The element type of a vector or memref; a scalar type itself."""
    return type_.element if isinstance(type_, VectorType | MemRefType) else type_


def shaped_like(model: Type, element: Type) -> Type:
    """`element`, as a vector of `model`'s shape if that is a vector."""
    return VectorType(model.shape, element) if isinstance(model, VectorType) else element


def is_integer(type_: Type) -> TypeGuard[IntegerType | IndexType]:
    return isinstance(type_, IntegerType | IndexType)


def bit_width(type_: Type) -> int:
    """The width of a scalar type. Indices and pointers have 64 bits."""
    return type_.width if isinstance(type_, IntegerType | FloatType) else 64


def byte_width(type_: Type) -> int:
    return (bit_width(type_) + 7) // 8
