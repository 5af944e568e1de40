"""The builtin attributes. `str` of an attribute is its MLIR spelling."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping

from looptree.ir import floats
from looptree.ir.interning import Interned
from looptree.ir.types import (
    Attribute,
    ComplexType,
    FloatType,
    IntegerType,
    Type,
    bit_width,
    byte_width,
    element_of,
    i1,
    i64,
    shape_of,
)

DYNAMIC = -(2**63)
"""In a list of static sizes, offsets or strides: this one is an operand."""

_ESCAPES = {byte: f"\\{byte:02X}" if byte in b'"\\' or not 0x20 <= byte < 0x7F else chr(byte) for byte in range(256)}


class UnitAttr(Attribute):
    def __str__(self) -> str:
        return "unit"


class IntegerAttr(Attribute):
    """`value` is the signed reading of the bits, except that an `i1` or an unsigned type is never negative."""

    value: int
    type: Type

    @staticmethod
    def wrapping(value: int, type_: Type) -> IntegerAttr:
        width = bit_width(type_)
        is_unsigned = type_ is i1 or not width or (isinstance(type_, IntegerType) and type_.signedness == "u")
        half = 0 if is_unsigned else 1 << (width - 1)
        return IntegerAttr((int(value) + half) % (1 << width) - half, type_)

    @property
    def literal(self) -> str:
        if self.type is i1:
            return "true" if self.value else "false"
        # Python refuses to write very long decimals.
        return f"{self.value:d}" if self.value.bit_length() < 4096 else hex(self.value)

    def __str__(self) -> str:
        return self.literal if self.type is i1 else f"{self.literal} : {self.type}"


class FloatAttr(Attribute):
    """Held as bits, because `0.0 == -0.0` and `nan != nan` would break interning."""

    bits: int
    type: FloatType

    @staticmethod
    def of(value: float, type_: FloatType) -> FloatAttr:
        return FloatAttr(floats.encode(value, type_.name), type_)

    @property
    def value(self) -> float:
        return floats.decode(self.bits, self.type.name)

    @property
    def literal(self) -> str:
        return floats.literal(self.bits, self.type.name)

    def __str__(self) -> str:
        return f"{self.literal} : {self.type}"


class StringAttr(Attribute):
    """Bytes that are not UTF-8 are held as surrogate escapes."""

    value: str
    type: Type | None = None

    def __str__(self) -> str:
        return quoted(self.value) + (f" : {self.type}" if self.type else "")


class SymbolRefAttr(Attribute):
    """`@name`, or `@name::@inner` with `nested`."""

    name: str
    nested: tuple[str, ...] = ()

    def __str__(self) -> str:
        return "::".join(f"@{identifier(part)}" for part in (self.name, *self.nested))


class ArrayAttr(Attribute):
    elements: tuple[Attribute, ...]

    def __str__(self) -> str:
        texts = [e.literal if isinstance(e, IntegerAttr) and e.type is i64 else str(e) for e in self.elements]
        return f"[{', '.join(texts)}]"


class DictionaryAttr(Attribute):
    """`entries` are sorted by name."""

    entries: tuple[tuple[str, Attribute], ...]

    @staticmethod
    def of(entries: Mapping[str, Attribute]) -> DictionaryAttr:
        return DictionaryAttr(tuple(sorted(entries.items())))

    def __str__(self) -> str:
        return dictionary_text(self.entries)


class DenseArrayAttr(Attribute):
    """A flat list of integers. With a floating-point `element`, they are the numbers' bits."""

    element: Type
    values: tuple[int, ...]

    def __str__(self) -> str:
        element = self.element
        texts = [
            (FloatAttr(value, element) if isinstance(element, FloatType) else IntegerAttr(value, element)).literal
            for value in self.values
        ]
        return f"array<{element}{': ' if texts else ''}{', '.join(texts)}>"


class PackedNumbers(Interned):
    """A long sequence of numbers, held as their little-endian bytes."""

    data: bytes
    type: Type

    def __len__(self) -> int:
        return len(self.data) // byte_width(self.type)

    def __getitem__(self, position: int) -> IntegerAttr | FloatAttr:
        size = byte_width(self.type)
        start = range(0, len(self.data), size)[position]
        word = int.from_bytes(self.data[start : start + size], "little")
        return FloatAttr(word, self.type) if isinstance(self.type, FloatType) else IntegerAttr.wrapping(word, self.type)

    def __iter__(self) -> Iterator[IntegerAttr | FloatAttr]:
        return map(self.__getitem__, range(len(self)))


class DenseElementsAttr(Attribute):
    """The elements of a constant vector or tensor, in row-major order. A single element stands for all of them.

    A complex element takes two places: its real part, then its imaginary part.
    """

    elements: tuple[IntegerAttr | FloatAttr, ...] | PackedNumbers
    type: Type

    def packed(self, size: int) -> bytes:
        """The elements that are listed, little-endian, in `size` bytes each."""
        if isinstance(self.elements, PackedNumbers) and byte_width(self.elements.type) == size:
            return self.elements.data
        words = (x.bits if isinstance(x, FloatAttr) else x.value % (1 << bit_width(x.type)) for x in self.elements)
        return b"".join([word.to_bytes(size, "little") for word in words])

    def __str__(self) -> str:
        if isinstance(self.elements, PackedNumbers) and bit_width(self.elements.type) % 8 == 0:
            return f'dense<"0x{self.elements.data.hex().upper()}"> : {self.type}'
        texts = [element.literal for element in self.elements]
        if isinstance(element_of(self.type), ComplexType):
            texts = [f"({real},{imaginary})" for real, imaginary in zip(texts[::2], texts[1::2], strict=True)]
        if len(texts) > 1:
            for size in reversed(shape_of(self.type) or ()):
                assert size is not None
                texts = [f"[{', '.join(texts[start : start + size])}]" for start in range(0, len(texts), size)]
        return f"dense<{''.join(texts)}> : {self.type}"


class DenseResourceAttr(Attribute):
    """Elements whose bytes are a `Blob` at the end of the file."""

    name: str
    type: Type

    def __str__(self) -> str:
        return f"dense_resource<{identifier(self.name)}> : {self.type}"


class Blob(Interned):
    name: str
    alignment: int
    data: bytes

    def __str__(self) -> str:
        return f'{identifier(self.name)}: "0x{(self.alignment.to_bytes(4, "little") + self.data).hex().upper()}"'


class ResourcesAttr(Attribute):
    """The `{-# ... #-}` sections of a file: its blobs, and the text around them."""

    pieces: tuple[str | Blob, ...]

    def __str__(self) -> str:
        return "".join(map(str, self.pieces))


class FlagsAttr(Attribute):
    """A dialect's enumeration or set of flags, such as `#arith.fastmath<reassoc,contract>`."""

    kind: str
    flags: tuple[str, ...]

    def __str__(self) -> str:
        return f"#{self.kind}<{','.join(self.flags) or 'none'}>"


class OpaqueAttr(Attribute):
    """An attribute that is kept as it was written, with the type that followed it."""

    text: str
    type: Type | None = None

    def __str__(self) -> str:
        return self.text + (f" : {self.type}" if self.type else "")


def type_of_attribute(attribute: Attribute) -> Type | None:
    """The type of the value that a number, a dense attribute or another typed attribute stands for."""
    type_ = getattr(attribute, "type", None)
    return type_ if isinstance(type_, Type) else None


def quoted(text: str) -> str:
    """A string literal, escaped in the way that MLIR and LLVM both read."""
    return f'"{escaped(text.encode(errors="surrogateescape"))}"'


def escaped(data: bytes) -> str:
    return data.decode("latin-1").translate(_ESCAPES)


def identifier(name: str) -> str:
    """A symbol's or attribute's name, in quotes if it needs them."""
    return name if re.fullmatch(r"[A-Za-z_][\w$.]*", name, re.ASCII) else quoted(name)


def dictionary_text(entries: Iterable[tuple[str, Attribute]]) -> str:
    texts = [identifier(key) + ("" if isinstance(value, UnitAttr) else f" = {value}") for key, value in entries]
    return "{" + ", ".join(texts) + "}"
