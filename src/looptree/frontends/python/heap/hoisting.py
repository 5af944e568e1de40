"""Reads each field once where nothing assigns it, so that loops see the arrays in objects as they see arguments."""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from looptree.dialects import func, lt, scf
from looptree.frontends.python.heap import ops
from looptree.ir import Block, Op, Rewriter, Value

_VIEWS = (ops.Column, lt.MemoryAt)


class Changes:
    """Which slots each op may assign."""

    def __init__(self, by_callee: Mapping[str, frozenset[Hashable]]) -> None:
        self._found: dict[Op, frozenset[Hashable]] = {}
        self._by_callee = by_callee

    def of(self, op: Op) -> frozenset[Hashable]:
        if op.regions:
            if op not in self._found:
                inner = (inner for region in op.regions for inner in region.entry.ops)
                self._found[op] = frozenset().union(*map(self.of, inner))
            return self._found[op]
        if isinstance(op, ops.Put):
            return frozenset([key_of(op.slot)])
        if isinstance(op, func.Call):
            return self._by_callee.get(op.callee.name, frozenset())
        return frozenset(map(key_of, op.slots if isinstance(op, ops.Run) else ()))


def key_of(slot: ops.Slot) -> Hashable:
    return slot.schema.root, slot.name


def summaries(helpers: Sequence[func.Func]) -> dict[str, frozenset[Hashable]]:
    """The slots that a call of each may assign."""
    found: dict[str, frozenset[Hashable]] = {}
    while True:
        changes = Changes(found)
        wider = {helper.sym_name.value: changes.of(helper) for helper in helpers}
        if wider == found:
            return found
        found = wider


def hoist_fields(body: Block, changes: Changes) -> None:
    _hoist_within(body, changes)
    _share(body, {}, changes)


def _hoist_within(block: Block, changes: Changes) -> None:
    for op in block.ops:
        for region in op.regions:
            _hoist_within(region.entry, changes)
        if isinstance(op, scf.For | scf.While):
            _hoist_from(op, changes.of(op))


def _hoist_from(loop: Op, changed: frozenset[Hashable]) -> None:
    """A field can be read early, as a reference that may be None reaches it only through a check."""
    inner = list(loop.walk())
    inside = {value for op in inner for value in op.results}
    inside.update(value for op in inner for region in op.regions for value in region.entry.arguments)
    for op in inner:
        is_field = isinstance(op, ops.Get) and len(op.operands) == 1 and key_of(op.slot) not in changed
        if (is_field or isinstance(op, (*_VIEWS, ops.Tie))) and inside.isdisjoint(op.operands):
            Rewriter().insert(op, before=loop)
            inside.difference_update(op.results)


_Known = dict[tuple[Hashable, ...], Value]


def _share(block: Block, known: _Known, changes: Changes) -> None:
    """Each key starts with the slot that it depends on, if any."""
    for op in block.ops:
        changed = changes.of(op)
        after = {key: x for key, x in known.items() if key[0] not in changed} if changed else known
        for region in op.regions:
            _share(region.entry, dict(known if isinstance(op, scf.If) else after), changes)
        known = after
        if isinstance(op, ops.Put):
            known[key_of(op.slot), op.offset, *op.operands[1:]] = op.operands[0]
        elif isinstance(op, (ops.Get, *_VIEWS)):
            offset = getattr(op, "offset", 0)
            head = (key_of(op.slot),) if isinstance(op, ops.Get) else (None, op.result.type)
            earlier = known.setdefault((*head, offset, *op.operands), op.result)
            if earlier is not op.result:
                Rewriter().replace(op, [earlier])
