"""The builtin attributes. `str` of an attribute is its MLIR spelling."""

from __future__ import annotations

import struct

from looptree.ir.types import Attribute, FloatType, Type, bit_width, i1

_FLOAT_FORMATS = {16: "<e", 32: "<f", 64: "<d"}


class UnitAttr(Attribute):
    def __str__(self) -> str:
        return "unit"


class IntegerAttr(Attribute):
    """`value` is the signed reading of the bits, except that an `i1` is 0 or 1."""

    value: int
    type: Type

    @staticmethod
    def wrapping(value: int, type_: Type) -> IntegerAttr:
        width = bit_width(type_)
        half = 0 if width == 1 else 1 << (width - 1)
        return IntegerAttr((int(value) + half) % (1 << width) - half, type_)

    def __str__(self) -> str:
        if self.type is i1:
            return "true" if self.value else "false"
        return f"{self.value} : {self.type}"


class FloatAttr(Attribute):
    """Held as bits, because `0.0 == -0.0` and `nan != nan` would break interning."""

    bits: int
    type: FloatType

    @staticmethod
    def of(value: float, type_: FloatType) -> FloatAttr:
        form = _FLOAT_FORMATS[type_.width]
        try:
            packed = struct.pack(form, value)
        except OverflowError:
            packed = struct.pack(form, value * float("inf") if value > 0 else float("-inf"))
        return FloatAttr(int.from_bytes(packed, "little"), type_)

    @property
    def value(self) -> float:
        packed = self.bits.to_bytes(self.type.width // 8, "little")
        return float(struct.unpack(_FLOAT_FORMATS[self.type.width], packed)[0])

    def __str__(self) -> str:
        return f"0x{self.bits:0{self.type.width // 4}X} : {self.type}"


class StringAttr(Attribute):
    value: str

    def __str__(self) -> str:
        return quoted(self.value)


class SymbolRefAttr(Attribute):
    name: str

    def __str__(self) -> str:
        return f"@{self.name}"


class DenseArrayAttr(Attribute):
    element: Type
    values: tuple[int, ...]

    def __str__(self) -> str:
        values = ": " + ", ".join(map(str, self.values)) if self.values else ""
        return f"array<{self.element}{values}>"


class DenseElementsAttr(Attribute):
    """The elements of a constant vector. A single element stands for all of them."""

    elements: tuple[IntegerAttr | FloatAttr, ...]
    type: Type

    def __str__(self) -> str:
        texts = [str(element).partition(" :")[0] for element in self.elements]
        body = texts[0] if len(texts) == 1 else f"[{', '.join(texts)}]"
        return f"dense<{body}> : {self.type}"


class FlagsAttr(Attribute):
    """A dialect's enumeration or set of flags, such as `#arith.fastmath<reassoc,contract>`."""

    kind: str
    flags: tuple[str, ...]

    def __str__(self) -> str:
        return f"#{self.kind}<{','.join(self.flags) or 'none'}>"


def quoted(text: str) -> str:
    """A string literal, escaped in the way that MLIR and LLVM both read."""
    plain = range(0x20, 0x7F)
    data = text.encode(errors="surrogateescape")
    return '"' + "".join(chr(b) if b in plain and b not in b'"\\' else f"\\{b:02X}" for b in data) + '"'
