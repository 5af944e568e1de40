"""Locations written as `loc(...)`."""

from __future__ import annotations

from looptree.diagnostics import Span
from looptree.ir.attributes import quoted
from looptree.ir.core import Value
from looptree.ir.types import Attribute


class LocationAttr(Attribute):
    """`text` is what stands between the parentheses, with aliases expanded."""

    text: str

    def __str__(self) -> str:
        return f"loc({self.text})"


class LocatedSpan(Span):
    """The place of an op or an argument in the text that was read, with the location that the text gave it."""

    location: LocationAttr


class ReadArgument(Value):
    """A block argument that was read from text. Other values have no place of their own."""

    __slots__ = ("span",)
    span: Span | None


def location_of(span: Span | None) -> LocationAttr:
    if isinstance(span, LocatedSpan):
        return span.location
    return LocationAttr(f"{quoted(span.file)}:{span.line}:{span.column}" if span else "unknown")
