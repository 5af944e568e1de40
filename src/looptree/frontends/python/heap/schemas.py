"""What is known of the objects that one place in the program makes, or that meet those."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from functools import cached_property
from typing import Any

from looptree.dialects import arith, lt, memref
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import NEVER, UNBOUND, Fixed, Form, Outside, form_of, join, widened
from looptree.frontends.python.heap import ops
from looptree.frontends.python.heap.graphs import ENTRY, ITEM, NamedDict
from looptree.frontends.python.heap.ops import REF, Slot
from looptree.frontends.python.identity import is_plain_object
from looptree.frontends.python.values import Function, Items, Iteration, Known, Maybe, Symbolic, Unusable
from looptree.ir import MemRefType, Type, Value, i1, i8, i64, index
from looptree.ir.records import record
from looptree.ir.types import byte_width


class Schema:
    """The class of some objects, and a form for each field. Schemas that have met are one, that of their `root`."""

    def __init__(self, type_: type) -> None:
        self.type = type_
        self._fields: dict[str, Form] = {}
        self._changed: dict[str, bool] = {}
        self._links: dict[str, Schema] = {}
        self.sites: set[Hashable] = set()  # For a dict, where such are made. None stands for Python.
        self.codec: Any = None  # What the exchange with Python has worked out, once the fields are final.

    @staticmethod
    def at(b: Emitter, type_: type, site: Hashable = None) -> Schema:
        """For what is made at a site, by default the expression being translated."""
        found: Schema = b.facts.schemas.setdefault((type_, site or b.site), Schema(type_))
        return found.root

    @property
    def root(self) -> Schema:
        while self._links:
            self = self._links["parent"]
        return self

    @property
    def fields(self) -> dict[str, Form]:
        return self.root._fields

    @property
    def changed(self) -> Sequence[str]:
        """The fields that compiled code assigns."""
        return list(self.root._changed)

    def relied_on(self, b: Emitter) -> dict[str, Form]:
        """The fields, for code that is wrong if they change."""
        b.facts.mark(self.root)
        return self.fields

    def note_change(self, b: Emitter, name: str) -> None:
        self.root._changed[name] = True
        b.writes += 1

    def admit(self, b: Emitter, name: str, value: Symbolic | None) -> None:
        old = self.fields.get(name, NEVER)
        new = widened(b, old, [value], self._described(name))
        if new.promoted != old.promoted:
            is_first = self.root not in b.facts.marks
            new = new.admitting(b, [value]) if is_first else new
            if not is_first:
                b.facts.mark("promoting")
        elif "promoting" in b.facts.marks:  # The value may be of a type that is outdated.
            return
        self._assign(b, name, new)

    def admit_form(self, b: Emitter, name: str, form: Form) -> None:
        self._assign(b, name, join(b, self.fields.get(name, NEVER), form, self._described(name)))

    def _assign(self, b: Emitter, name: str, form: Form) -> None:
        if self.fields.get(name) != form:
            b.facts.assign(self.fields, name, form)
            if self.root in b.facts.marks:
                b.facts.outdate()

    def _described(self, name: str) -> str:
        if name.startswith("."):
            return "an item of this list" if name == ITEM else "the result"
        if name.startswith(ENTRY):
            return f"the entry `{name[1:]}`"
        return f"`.{name}` of this `{self.type.__name__}`"

    def __str__(self) -> str:
        if self.type is NamedDict:
            return "a dict with a type for each key"
        return f"a {name}" if (name := self.type.__name__).islower() else f"an object of type `{name}`"

    def __getstate__(self) -> dict[str, Any]:
        return {**vars(self), "sites": set(), "codec": None}

    def give_each_key_a_type(self, b: Emitter) -> None:
        """Start again with a `NamedDict` in place of these dicts, unless Python passes some."""
        sites = self.root.sites
        if self.type is dict and None not in sites and not all(b.facts.knows("named", site) for site in sites):
            b.facts.learn(*(("named", site) for site in sites))

    def unite(self, b: Emitter, other: Schema) -> None:
        mine, theirs = self.root, other.root
        if mine is theirs:
            return
        if theirs in b.facts.marks:
            if mine in b.facts.marks or mine._fields:
                b.facts.outdate()
            b.facts.mark(mine)
        b.facts.assign(theirs._links, "parent", mine)
        mine._changed.update(theirs._changed)
        mine.sites |= theirs.sites
        for name, form in list(theirs._fields.items()):
            mine.admit_form(b, name, form)


class Reference(Symbolic):
    def __init__(self, value: Value, schema: Schema) -> None:
        self.value, self.schema = value, schema

    def slot(self, name: str) -> Slot:
        return Slot(self.schema, name)

    def __str__(self) -> str:
        return str(self.schema)


class List(Reference):
    """A list that may change, or whose length only the run can tell."""


class Instance(Reference):
    """While it is being made, `assigned` has the fields that are surely there."""

    assigned: set[str] | None = None

    def leave_unassigned(self, b: Emitter, names: Sequence[str]) -> None:
        """Have reads check those fields that may not be there yet."""
        for name in names if self.assigned is not None else ():
            if name not in (self.assigned or ()):
                self.schema.admit_form(b, name, UNBOUND)


@record(eq=False)
class ReferenceForm(Form):
    schema: Schema

    def __eq__(self, other: object) -> bool:
        return isinstance(other, ReferenceForm) and self.schema.root is other.schema.root

    def __hash__(self) -> int:
        return hash(self.schema.type)

    @property
    def types(self) -> list[Type]:
        return [REF]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(other, Fixed) and isinstance(other.value, Known) and type(other.value.object) is self.schema.type:
            make_real(b, other.value)
        if isinstance(other, ReferenceForm) and other.schema.type is NamedDict:
            self.schema.give_each_key_a_type(b)
        if not isinstance(other, ReferenceForm) or self.schema.type is not other.schema.type:
            return None
        self.schema.unite(b, other.schema)
        return self

    def flatten(self, b: Emitter, value: Reference) -> list[Value]:
        if isinstance(value, Instance):
            value.leave_unassigned(b, list(self.schema.fields))
        return [value.value]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return (List if self.schema.type is list else Instance)(next(values), self.schema)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return outside.object_at(next(parts), self.schema)

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [outside.address_of(value, self.schema)]

    def __str__(self) -> str:
        return str(self.schema)


@form_of.register
def _(value: Reference) -> Form:
    return ReferenceForm(value.schema)


def make_real(b: Emitter, value: Symbolic | None) -> None:
    """Start again if the value is or holds a list or an object that was taken never to change, and has no memory."""
    if isinstance(value, Items):
        if value.type is list:
            _learn_real(b, value, value.sites)
        for item in value.items:
            make_real(b, item)
    elif isinstance(value, Maybe):
        make_real(b, value.value)
    elif isinstance(value, Known) and is_plain_object(value.object):
        _learn_real(b, value, [id(value.object)])
    elif isinstance(value, Function) and value.site:
        _learn_real(b, value, [value.site])
    elif isinstance(value, Function):
        raise b.error(f"{value} uses variables around it, so it cannot be stored", "define it at the top level")
    elif isinstance(value, Iteration | Unusable):
        raise b.error(f"{value} cannot be stored", "store numbers, arrays, tuples, containers or plain objects")


def keep_shared(b: Emitter, value: Symbolic | None, seen: set[int]) -> None:
    """Start again if Python would be given a copy of a list that has no memory: a global, or one that comes twice."""
    if isinstance(value, Maybe):
        keep_shared(b, value.value, seen)
    elif isinstance(value, Items):
        is_global = any(isinstance(site, int) for site in value.sites)
        if value.type is list and value.sites and (is_global or id(value) in seen):
            make_real(b, value)
        seen.add(id(value))
        for item in value.items:
            keep_shared(b, item, seen)


def _learn_real(b: Emitter, value: Symbolic, sites: Collection[Hashable]) -> None:
    if all(b.facts.knows("real", site) for site in sites):
        raise b.error(f"{value} cannot be changed or stored", "make a copy of it first")
    b.facts.learn(*(("real", site) for site in sites))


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
