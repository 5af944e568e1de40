"""Emits the parts of totals that lanes or threads keep, and joins them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from looptree.dialects import arith, memref, scf
from looptree.ir import MemRefType, Op, Value
from looptree.loops.codegen.memory import Memory
from looptree.loops.codegen.values import Values
from looptree.loops.tree.actions import identity_of
from looptree.loops.tree.nodes import Loop


def combine(values: Values, kind: type[Op], first: Value, second: Value) -> Value:
    if kind not in (arith.MaxNumF, arith.MinNumF):
        return values.op(kind, (first, second))
    # As in the loop itself, a NaN that was there from the start stays.
    is_beyond = values.compare("ogt" if kind is arith.MaxNumF else "olt", second, first)
    return values.select(is_beyond, second, first)


class Totals:
    """The scalars that a parallel loop adds to. Each thread has a slot for each, which it updates once in a chunk."""

    def __init__(self, memory: Memory, loop: Loop, threads: Value, most: int) -> None:
        self._memory, self._values, self._threads = memory, memory.values, threads
        kinds = {s.action.writes[0].array: kind for s in loop.statements if (kind := s.action.reduction)}
        self._keys = memory.changing(loop.written)
        self._kinds, self._before = [kinds[array] for array, _ in self._keys], memory.contents(self._keys)
        b = self._values.b
        self._slots = [memref.allocate(b, MemRefType((most,), x.type), [], memref.Alloca) for x in self._before]
        if self._keys:
            scf.for_(b, self._all_threads(), [], lambda thread, _: self._store(thread, self._identities()))

    def _all_threads(self) -> tuple[Value, Value, Value]:
        return self._values.constant(0), self._threads, self._values.constant(1)

    def _identities(self) -> list[Value]:
        pairs = zip(self._kinds, self._before, strict=True)
        return [arith.constant(self._values.b, identity_of(kind, x.type), x.type) for kind, x in pairs]

    def _store(self, thread: Value, parts: Sequence[Value]) -> list[Value]:
        for slots, part in zip(self._slots, parts, strict=True):
            self._values.b.create(memref.Store, (part, slots, thread))
        return []

    def _with_slots(self, thread: Value, totals: Sequence[Value]) -> list[Value]:
        with self._values.scope():
            parts = [memref.load(self._values.b, slots, [thread]) for slots in self._slots]
            return [combine(self._values, *each) for each in zip(self._kinds, totals, parts, strict=True)]

    @contextmanager
    def of_one_thread(self, thread: Value) -> Iterator[None]:
        self._memory.adopt(self._keys, self._identities())
        yield
        self._store(thread, self._with_slots(thread, self._memory.contents(self._keys)))

    def gather(self) -> None:
        if self._keys:
            loop = scf.for_(self._values.b, self._all_threads(), self._before, self._with_slots)
            self._memory.adopt(self._keys, loop.results)
