"""The form `memory`."""

from __future__ import annotations

import dataclasses
from collections.abc import Hashable, Iterable, Sequence
from typing import Generic, TypeVar

from looptree.dialects import arith, memref
from looptree.ir import Block, DenseArrayAttr, Effects, MemRefType, Op, Value, i32
from looptree.ir.fields import SEGMENTS
from looptree.passes.aliasing import ALLOCATIONS, CHANGES, Origin, origin_of, touched_by
from looptree.passes.forms.constants import fold, integer_of
from looptree.rewrite import Editor, NormalForm, effectful, expressions
from looptree.rewrite.terms import meaning_of

MEMORY = NormalForm(
    "memory",
    "Within a block no load reads a value that is already known, and no store is overwritten unread or writes "
    "what is already there. No buffer is only written, and sizes and casts are resolved where they are known.",
    (effectful, expressions),
)

_LOADS = ("memref.load", "affine.load")
_STORES = ("memref.store", "affine.store")
_RESHAPES = ("memref.expand_shape", "memref.collapse_shape")
_NEARBY = 8
_OBSERVES = Effects.READ | Effects.FREE | Effects.UNKNOWN
_STOPS = Effects.RAISE | Effects.DIVERGE

T = TypeVar("T")


class _Cell:
    """The element that a load or store names."""

    def __init__(self, op: Op) -> None:
        self.memref, *indices = op.operands[op.name in _STORES :]
        numbers = tuple(map(integer_of, indices))
        type_, subscripts = self.memref.type, op.attributes.get("map")
        # With another layout, different subscripts may name one element.
        self.is_fixed = (
            None not in numbers and subscripts is None and isinstance(type_, MemRefType) and not type_.layout
        )
        self.key: Hashable = numbers if self.is_fixed else (subscripts, *indices)
        self.origin = origin_of(self.memref)


class _Facts(Generic[T]):
    """Something known about each of some cells. Forgetting takes constant time."""

    def __init__(self) -> None:
        self._facts: dict[Origin, dict[tuple[Value, bool], dict[Hashable, T]]] = {}

    def get(self, cell: _Cell) -> T | None:
        return self._facts.get(cell.origin, {}).get((cell.memref, cell.is_fixed), {}).get(cell.key)

    def put(self, cell: _Cell, fact: T) -> None:
        self._facts.setdefault(cell.origin, {}).setdefault((cell.memref, cell.is_fixed), {})[cell.key] = fact

    def forget(self, origins: Iterable[Origin]) -> None:
        for origin in origins:
            if origin == "unknown":
                self._facts = {}
            self._facts.pop(origin, None)
            self._facts.pop("unknown", None)

    def forget_cell(self, cell: _Cell) -> None:
        """Forget about every cell that may be this one."""
        apart = self._facts.get(cell.origin, {}).get((cell.memref, True)) if cell.is_fixed else None
        self.forget([cell.origin])
        if apart:
            apart.pop(cell.key, None)
            self._facts[cell.origin] = {(cell.memref, True): apart}

    def forget_touched(self, op: Op, effects: Effects) -> None:
        """Forget about what `op`, or anything in it, may touch with one of these effects."""
        for inner in op.walk():
            if not self._facts:
                return
            if inner.effects & effects:
                self.forget(["unknown"] if inner.effects & effects & _STOPS else touched_by(inner))


def _effectful(block: Block) -> list[Op]:
    return [op for op in block.ops if op.effects is not Effects.NONE or op.regions]


@MEMORY.structural("forward-store", Block)
def forward_store(block: Block, editor: Editor) -> bool:
    """Replaces a load by the value last stored or loaded there, and erases a store of what is there already."""
    changed = False
    contents: _Facts[Value] = _Facts()
    for op in block.ops:
        if op.effects is Effects.NONE and not op.regions:
            # A forwarded constant may make a later subscript known.
            if changed and meaning_of(op):
                fold(op, editor)
            continue
        if op.name not in _LOADS and op.name not in _STORES:
            contents.forget_touched(op, CHANGES)
            continue
        cell = _Cell(op)
        value = contents.get(cell)
        if op.name in _STORES and value is not op.operands[0]:
            contents.forget_cell(cell)
            contents.put(cell, op.operands[0])
        elif value is None:
            contents.put(cell, op.result)
        else:
            editor.replace(op, [value] * len(op.results))
            changed = True
    return changed


@MEMORY.structural("forward-nearby-store", *_LOADS)
def forward_nearby_store(op: Op, editor: Editor) -> bool:
    """Replaces a load by what was stored there just before it, without waiting for a sweep of the block."""
    store = op.prev
    for _ in range(_NEARBY):
        if store is not None and store.effects is Effects.NONE and not store.regions:
            store = store.prev
    if store is None or store.name not in _STORES:
        return False
    mine, theirs = _Cell(op), _Cell(store)
    if mine.memref is not theirs.memref or mine.key != theirs.key:
        return False
    editor.replace(op, store.operands[:1])
    return True


@MEMORY.structural("overwritten-store", Block)
def overwritten_store(block: Block, editor: Editor) -> bool:
    """Erases a store that another overwrites before anything may read it or end the call."""
    changed = False
    unread: _Facts[Op] = _Facts()
    for op in _effectful(block):
        if op.name in _LOADS:
            unread.forget_cell(_Cell(op))
        elif op.name not in _STORES:
            unread.forget_touched(op, _OBSERVES | _STOPS)
        else:
            cell = _Cell(op)
            if (earlier := unread.get(cell)) is not None:
                editor.erase(earlier)
                changed = True
            unread.put(cell, op)
    return changed


def _only_addresses(user: Op, buffer: Value, names: Sequence[str]) -> bool:
    """Whether `user` is one of these ops, and does not store the buffer itself."""
    return user.name in names and not (user.name in _STORES and user.operands[0] is buffer)


@MEMORY.structural("write-only-buffer", *ALLOCATIONS)
def write_only_buffer(op: Op, editor: Editor) -> bool:
    """Erases an allocation that is only stored to and freed, with those ops."""
    users = op.result.users
    if not all(_only_addresses(user, op.result, (*_STORES, "memref.dealloc")) for user in users):
        return False
    for dead in (*users, op):
        editor.erase(dead)
    return True


@MEMORY.structural("constant-size", *ALLOCATIONS, owners=lambda owners: arith.Constant in owners)
def constant_size(op: Op, editor: Editor) -> bool:
    """Puts constant sizes into the type of an allocation that no other op needs the type of."""
    type_, names = memref.type_of(op.result), (*_LOADS, *_STORES, "memref.dealloc", "memref.dim")
    if type_.layout or not all(_only_addresses(user, op.result, names) for user in op.result.users):
        return False
    known = [None if (size := integer_of(value)) is None or size < 0 else size for value in op.operands]
    sizes = [value for value, size in zip(op.operands, known, strict=True) if size is None]
    if len(sizes) == len(known):
        return False
    given = iter(known)
    static = dataclasses.replace(type_, shape=tuple(next(given) if size is None else size for size in type_.shape))
    attributes = {**op.attributes, SEGMENTS: DenseArrayAttr(i32, (len(sizes), 0))}
    editor.replace(op, editor.create(op, type(op), sizes, (static,), attributes).results)
    return True


@MEMORY.structural("known-size", memref.Dim, local=True)
def known_size(op: memref.Dim, editor: Editor) -> bool:
    """Replaces a `memref.dim` by the size in the type, or the one given to the allocation."""
    axis, source = integer_of(op.axis), op.memref
    if axis is None or not isinstance(source.type, MemRefType) or not 0 <= axis < source.type.rank:
        return False
    shape = source.type.shape
    if (size := shape[axis]) is not None:
        editor.replace(op, [editor.constant(op, size, op.result.type)])
    elif isinstance(source.owner, Op) and source.owner.name in ALLOCATIONS:
        editor.replace(op, [source.owner.operands[shape[:axis].count(None)]])
    else:
        return False
    return True


@MEMORY.structural(
    "access-through-cast", *_LOADS, *_STORES, memref.Dealloc, memref.Dim, local=True, owners=lambda o: memref.Cast in o
)
def access_through_cast(op: Op, editor: Editor) -> bool:
    """Makes an access use the source of a `memref.cast`."""
    position = int(op.name in _STORES)
    cast = op.operands[position].owner
    if not isinstance(cast, memref.Cast) or not isinstance(cast.source.type, MemRefType):
        return False
    if not isinstance(cast.result.type, MemRefType):
        return False
    editor.set_operands(op, (*op.operands[:position], cast.source, *op.operands[position + 1 :]))
    return True


@MEMORY.structural("needless-cast", memref.Cast, local=True)
def needless_cast(op: memref.Cast, editor: Editor) -> bool:
    """Erases a `memref.cast` that changes nothing or undoes another."""
    source = op.source
    if isinstance(source.owner, memref.Cast) and source.type is not op.result.type:
        source = source.owner.source
    if source.type is not op.result.type or source is op.result:
        return False
    editor.replace(op, [source])
    return True


@MEMORY.structural("needless-view", "memref.subview", *_RESHAPES, local=True)
def needless_view(op: Op, editor: Editor) -> bool:
    """Erases a subview of a whole buffer, and a reshape that changes nothing or undoes another."""
    source, type_ = op.operands[0], memref.type_of(op.result)
    inner = source.owner
    if source.type is not type_ and op.name in _RESHAPES and isinstance(inner, Op) and inner.name in _RESHAPES:
        source = inner.operands[0]
    if source.type is not type_ or type_.layout or None in type_.shape:
        return False
    editor.replace(op, [source])
    return True


@MEMORY.structural("copy-to-itself", "memref.copy", local=True)
def copy_to_itself(op: Op, editor: Editor) -> bool:
    """Erases a `memref.copy` of a buffer to itself."""
    if op.operands[0] is not op.operands[1]:
        return False
    editor.erase(op)
    return True
