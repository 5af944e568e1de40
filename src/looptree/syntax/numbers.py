"""Reads numbers, and the attributes that are made of them."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from looptree.ir.attributes import DenseArrayAttr, DenseElementsAttr, FloatAttr, IntegerAttr, OpaqueAttr, PackedNumbers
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
    index,
    is_integer,
    shape_of,
)
from looptree.syntax.scanner import Scanner

if TYPE_CHECKING:
    from looptree.syntax.attribute_parser import AttributeParser


_MOST_LISTED = 1024  # More elements than this stay bytes.


class Literal(NamedTuple):
    """A number whose type is not known yet."""

    magnitude: int | float
    is_negative: bool
    is_hexadecimal: bool
    start: int


def literal(scanner: Scanner) -> Literal:
    start = scanner.start
    if scanner.token in ("true", "false"):
        return Literal(scanner.advance() == "true", False, False, start)
    is_negative = scanner.accept("-")
    if not scanner.at_number:
        scanner.expected("a number")
    is_hexadecimal = scanner.token.startswith("0x")
    magnitude = float(scanner.advance()) if "." in scanner.token else scanner.magnitude()
    return Literal(magnitude, is_negative, is_hexadecimal, start)


def typed(scanner: Scanner, number: Literal, type_: Type) -> IntegerAttr | FloatAttr:
    magnitude, is_negative, is_hexadecimal, start = number
    if isinstance(type_, FloatType):
        if isinstance(magnitude, float):
            return FloatAttr.of(-magnitude if is_negative else magnitude, type_)
        if not is_hexadecimal:
            scanner.fail(f"an integer is not a valid {type_}", start, help="add a trailing dot, as in `1.0`")
        if is_negative or magnitude >> type_.width:
            scanner.fail(f"these are not the bits of an {type_}", start)
        return FloatAttr(magnitude, type_)
    if isinstance(magnitude, float) or not is_integer(type_) or (isinstance(magnitude, bool) and bit_width(type_) != 1):
        scanner.fail(f"this literal is not valid for the type {type_}", start)
    signedness = type_.signedness if isinstance(type_, IntegerType) else "s"
    if is_negative and magnitude:
        fits = signedness != "u" and (magnitude - 1).bit_length() < bit_width(type_)
    else:
        fits = magnitude.bit_length() <= bit_width(type_) - (signedness == "s" and magnitude > 0)
    if not fits:
        scanner.fail(f"integer constant out of range for {type_}", start)
    return IntegerAttr.wrapping(-magnitude if is_negative else magnitude, type_)


def dense_array(parser: AttributeParser) -> DenseArrayAttr:
    """Read what follows `array`."""
    parser.expect("<")
    start, element = parser.start, parser.type()
    if not isinstance(element, IntegerType | FloatType):
        parser.fail("the elements of an array must be integers or floats", start)
    numbers = parser.separated(lambda: typed(parser, literal(parser), element)) if parser.accept(":") else []
    parser.expect(">")
    return DenseArrayAttr(element, tuple(n.bits if isinstance(n, FloatAttr) else n.value for n in numbers))


def dense_elements(parser: AttributeParser, read_type: Callable[[], Type]) -> Attribute:
    """Read what follows `dense`."""
    start = parser.start
    parser.expect("<")
    numbers: list[Literal] = []
    strings: list[str] = []
    forms: set[bool] = set()  # Whether elements were pairs.

    def nested() -> tuple[int, ...]:
        if parser.token == "[":
            row_start = parser.start
            parser.descend()
            rows = parser.enclosed("[", nested)
            parser.depth -= 1
            if len(set(rows)) > 1:
                parser.fail("the rows of this literal differ in shape", row_start)
            return (len(rows), *(rows[0] if rows else ()))
        if parser.at_string:
            strings.append(parser.string())
            return ()
        forms.add(is_pair := parser.accept("("))
        numbers.append(literal(parser))
        if is_pair:
            parser.expect(",")
            numbers.append(literal(parser))
            parser.expect(")")
        return ()

    written = None if parser.token == ">" else nested()
    parser.expect(">")
    end = parser.previous_end
    type_start, type_ = parser.start, read_type()
    shape, element = shape_of(type_), element_of(type_)
    if element is type_ or shape is None or None in shape:
        parser.fail("dense elements need a vector or tensor type with a static shape", type_start)
    count = math.prod(size or 0 for size in shape)
    if (written and written != shape) or (written is None and count):
        parser.fail(f"the shape of this literal, {list(written or (0,))}, does not match {type_}", start)
    parts = 2 if isinstance(element, ComplexType) else 1
    scalar = element.element if isinstance(element, ComplexType) else element
    if not (isinstance(scalar, FloatType | IntegerType) or scalar is index) and not numbers:
        return OpaqueAttr(f"dense{parser.text[start:end]}", type_)
    if strings and not written:
        data = _bytes_in(parser, strings[0], start)
        size = byte_width(scalar)
        if count > _MOST_LISTED and parts == 1 and bit_width(scalar) == 8 * size and len(data) == size * count:
            is_splat = data[size:] == data[:-size]
            packed = PackedNumbers(data, scalar)
            return DenseElementsAttr((packed[0],) if is_splat else packed, type_)
        elements = _unpacked(parser, data, scalar, count, parts, start)
    elif strings or forms - {parts == 2}:
        parser.fail(f"these elements are not of type {element}", start)
    else:
        elements = [typed(parser, number, scalar) for number in numbers]
    is_splat = elements[:parts] * (len(elements) // parts) == elements
    return DenseElementsAttr(tuple(elements[:parts] if is_splat else elements), type_)


def _bytes_in(scanner: Scanner, text: str, start: int) -> bytes:
    try:
        return bytes.fromhex(text[2:] if text.startswith("0x") else "?")
    except ValueError:
        scanner.fail("expected a string of hexadecimal digits that starts with `0x`", start)


def _unpacked(
    scanner: Scanner, data: bytes, scalar: Type, count: int, parts: int, start: int
) -> list[IntegerAttr | FloatAttr]:
    size = byte_width(scalar) or 1
    if scalar is i1 and parts == 1 and len(data) == (count + 7) // 8:
        words = [data[position >> 3] >> (position & 7) & 1 for position in range(count)]
    elif len(data) in (size * parts, size * parts * count):
        words = [int.from_bytes(data[offset : offset + size], "little") for offset in range(0, len(data), size)]
    else:
        scanner.fail(f"{len(data)} bytes do not make {count} elements of this type", start)
    if isinstance(scalar, FloatType):
        return [FloatAttr(word % (1 << scalar.width), scalar) for word in words]
    return [IntegerAttr.wrapping(word, scalar) for word in words]
