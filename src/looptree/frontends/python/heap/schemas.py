"""What is known of the objects that one place in the program makes, or that meet those."""

from __future__ import annotations

from collections.abc import Collection, Hashable, Iterator, Sequence
from typing import Any

from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import NEVER, UNBOUND, Fixed, Form, Outside, form_of, join, widened
from looptree.frontends.python.heap.graphs import ENTRY, ITEM, NamedDict
from looptree.frontends.python.heap.ops import REF, Slot
from looptree.frontends.python.identity import is_plain_class, is_plain_object
from looptree.frontends.python.values import Function, Items, Iteration, Known, Maybe, Symbolic, Unusable
from looptree.ir import Type, Value, i64
from looptree.ir.records import record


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
        if hasattr(self.type, "_resumed_by_"):
            return "an iterator"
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
            return VariantForm((self,)).joined(b, other) if is_plain_class(self.schema.type) else None
        self.schema.unite(b, other.schema)
        return self

    def flatten(self, b: Emitter, value: Reference) -> list[Value]:
        if isinstance(value, Instance):
            value.leave_unassigned(b, list(self.schema.fields))
        return [value.value]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return (List if self.schema.type is list else Instance)(next(values), self.schema)

    @property
    def has_object(self) -> bool:
        return not hasattr(self.schema.type, "_resumed_by_")

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return outside.object_at(next(parts), self.schema)

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        return [outside.address_of(value, self.schema)]

    def __str__(self) -> str:
        return str(self.schema)


@form_of.register
def _(value: Reference) -> Form:
    return ReferenceForm(value.schema)


class Variant(Symbolic):
    """`tag` counts to the object's schema."""

    def __init__(self, schemas: Sequence[Schema], tag: Value, value: Value) -> None:
        self.schemas, self.tag, self.value = schemas, tag, value

    def option(self, b: Emitter, position: int) -> Instance:
        """For a branch that has tested the tag. The check keeps reads of the fields inside that branch."""
        checked = b.require(b.compare("eq", self.tag, position), self.value, MemoryError, "an object has no class")
        return Instance(checked, self.schemas[position])

    def __str__(self) -> str:
        return " or ".join(map(str, self.schemas))


@record
class VariantForm(Form):
    options: tuple[ReferenceForm, ...]

    @property
    def types(self) -> list[Type]:
        return [i64, REF]

    @property
    def _classes(self) -> list[type]:
        return [option.schema.type for option in self.options]

    def joined(self, b: Emitter, other: Form) -> Form | None:
        if isinstance(other, Fixed) and isinstance(other.value, Known) and is_plain_object(other.value.object):
            make_real(b, other.value)
        given = (
            other.options if isinstance(other, VariantForm) else (other,) if isinstance(other, ReferenceForm) else ()
        )
        if not given or not all(is_plain_class(x.schema.type) for x in (*self.options, *given)):
            return None
        own = dict(zip(self._classes, self.options, strict=True))
        for option in given:
            own.setdefault(option.schema.type, option).schema.unite(b, option.schema)
        return VariantForm(tuple(own.values()))

    def flatten(self, b: Emitter, value: Instance | Variant) -> list[Value]:
        if isinstance(value, Instance):
            position = self._classes.index(value.schema.type)
            return [b.constant(position), *self.options[position].flatten(b, value)]
        tag = value.tag
        for position, schema in enumerate(value.schemas):
            if (here := self._classes.index(schema.type)) != position:
                tag = b.select(b.compare("eq", value.tag, position), b.constant(here), tag)
        return [tag, value.value]

    def rebuild(self, b: Emitter, values: Iterator[Value]) -> Symbolic:
        return Variant([option.schema for option in self.options], next(values), next(values))

    @property
    def has_object(self) -> bool:
        return all(option.has_object for option in self.options)

    def to_python(self, parts: Iterator[Any], outside: Outside) -> Any:
        return self.options[next(parts)].to_python(parts, outside)

    def from_python(self, value: Any, outside: Outside) -> list[Any]:
        position = self._classes.index(type(value))
        return [position, *self.options[position].from_python(value, outside)]

    def __str__(self) -> str:
        return " or ".join(map(str, self.options))


@form_of.register
def _(value: Variant) -> Form:
    return VariantForm(tuple(map(ReferenceForm, value.schemas)))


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
    elif isinstance(value, Iteration):
        value.give_state(b)
    elif isinstance(value, Unusable):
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
