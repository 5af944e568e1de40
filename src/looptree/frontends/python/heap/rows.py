"""How the values of fields lie in memory."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from looptree.dialects import arith, lt, memref
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import Form
from looptree.frontends.python.heap import ops
from looptree.frontends.python.heap.ops import REF
from looptree.frontends.python.values import Symbolic
from looptree.ir import MemRefType, Type, Value, i1, i8, i64, index
from looptree.ir.types import byte_width


def words_of(type_: Type) -> list[Type]:
    """A memref is its owner, its address, its offset, its sizes and its strides. A truth value is a byte."""
    if isinstance(type_, MemRefType):
        return [REF, *[i64] * (2 + 2 * type_.rank)]
    return [i8 if type_ is i1 else type_]


class Row:
    """Where the words of some fields are in memory. References come first, and a number on its own takes no more."""

    def __init__(self, fields: dict[str, Form]) -> None:
        self.fields = fields
        self.words = [word for form in fields.values() for type_ in form.types for word in words_of(type_)]
        self.references = self.words.count(REF)
        self.size = byte_width(self.words[0]) if len(self.words) == 1 else 8 * len(self.words)
        self.order = sorted(range(len(self.words)), key=lambda n: self.words[n] is not REF)

    @cached_property
    def places(self) -> dict[str, list[tuple[Type, int]]]:
        """The type and the offset of each word of each field."""
        offsets = {word: 8 * position for position, word in enumerate(self.order)}
        numbered = ((word, offsets[n]) for n, word in enumerate(self.words))
        counts = {name: sum(len(words_of(type_)) for type_ in form.types) for name, form in self.fields.items()}
        return {name: [next(numbered) for _ in range(count)] for name, count in counts.items()}


def to_words(b: Emitter, parts: Sequence[Value]) -> list[Value]:
    words = []
    for part in parts:
        if isinstance(type_ := part.type, MemRefType):
            types = [MemRefType((), type_.element), *[index] * (1 + 2 * type_.rank)]
            _, *layout = b.create(memref.ExtractStridedMetadata, (part,), types).results
            address = b.value(memref.ExtractAlignedPointerAsIndex, (part,), index)
            words += [b.value(ops.Owner, (part,), REF), *(arith.resize(b, x, i64) for x in (address, *layout))]
        else:
            words.append(arith.resize(b, part, i8, signed=False) if type_ is i1 else part)
    return words


def from_words(b: Emitter, form: Form, words: Sequence[Value]) -> Symbolic:
    parts, remaining = [], iter(words)
    for type_ in form.types:
        first, *rest = (next(remaining) for _ in words_of(type_))
        if isinstance(type_, MemRefType):
            parts.append(b.value(lt.MemoryAt, rest, type_))
            b.create(ops.Tie, (parts[-1], first))
        else:
            parts.append(b.compare("ne", first, 0) if type_ is i1 else first)
    return form.rebuild(b, iter(parts))
