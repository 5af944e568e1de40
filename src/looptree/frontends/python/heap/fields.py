"""Makes objects, and reads and assigns their fields."""

from __future__ import annotations

from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import NEVER, UNBOUND, flatten
from looptree.frontends.python.heap import ops
from looptree.frontends.python.heap.rows import Row, from_words, to_words
from looptree.frontends.python.heap.schemas import Instance, Schema, make_real
from looptree.frontends.python.values import Symbolic


def _row(b: Emitter, schema: Schema) -> Row:
    return Row(schema.relied_on(b))


def new(b: Emitter, schema: Schema) -> Instance:
    """An object without fields. `finish` ends its making."""
    row = _row(b, schema)
    size = -(-row.size // 8) * 8
    made = Instance(ops.allocating(b, "new_object", [size, row.references], type_=ops.REF), schema)
    made.assigned = set()
    return made


def finish(b: Emitter, made: Instance) -> Instance:
    made.leave_unassigned(b, list(made.schema.fields))
    made.assigned = None
    return made


def load(b: Emitter, owner: Instance, name: str) -> Symbolic | None:
    """None if no such object has the field."""
    if owner.schema.relied_on(b).get(name, NEVER) in (NEVER, UNBOUND):
        return None
    owner.leave_unassigned(b, [name])
    row, slot = _row(b, owner.schema), owner.slot(name)
    words = [ops.get(b, type_, slot, ops.HEADER_BYTES + offset, owner.value) for type_, offset in row.places[name]]
    return from_words(b, row.fields[name], words)


def store(b: Emitter, owner: Instance, name: str, value: Symbolic | None) -> None:
    make_real(b, value)
    owner.schema.admit(b, name, value)
    owner.schema.note_change(b, name)
    if owner.assigned is not None and b.block is owner.value.block:
        owner.assigned.add(name)
    row = _row(b, owner.schema)
    for word, (_, offset) in zip(to_words(b, flatten(b, value, row.fields[name])), row.places[name], strict=True):
        ops.put(b, word, owner.slot(name), ops.HEADER_BYTES + offset, owner.value)


def holding(b: Emitter, schema: Schema, value: Symbolic) -> Instance:
    """An object whose field `value` has it, for Python to read."""
    schema.admit(b, "value", value)
    made = new(b, schema)
    store(b, made, "value", value)
    return finish(b, made)
