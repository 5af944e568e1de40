"""What a symbolic run holds: values, memory, and the calls that it has made."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, TypeAlias

import z3

from looptree.ir import Type
from looptree.rewrite.numbers import is_number_type
from looptree.rewrite.solver import sort_of

_MOST_COMPARISONS = 10_000
WORD = z3.BitVecSort(64)
TRUE, FALSE = z3.BoolVal(True), z3.BoolVal(False)


class Unsupported(Exception):
    """The program has something that is not modelled. The message completes "it is not checked, as ..."."""


class Scalar(NamedTuple):
    value: Any
    poison: Any = FALSE


class Buffer(NamedTuple):
    """Memory of one element type. All arguments of a type share one, so that they may overlap."""

    name: str
    element: Type
    is_visible: bool  # To the caller, and to the functions that are only declared.


class View(NamedTuple):
    """A memref. `buffers` says when it lies in each. Its numbers count elements."""

    buffers: Mapping[Buffer, Any]
    base: Any
    offset: Any
    sizes: Sequence[Any]
    strides: Sequence[Any]

    def address(self, indices: Sequence[Any]) -> Any:
        return z3.simplify(sum(map(z3.BitVecRef.__mul__, indices, self.strides), self.base + self.offset))

    def holds(self, indices: Sequence[Any]) -> Any:
        return both(*map(z3.ULT, indices, self.sizes))


Symbol: TypeAlias = Scalar | View | list[Scalar]


def word(number: int) -> Any:
    return z3.BitVecVal(number, WORD)


def any_sort(type_: Type) -> Any:
    return sort_of(type_) if is_number_type(type_) else z3.DeclareSort(str(type_))


def both(*conditions: Any) -> Any:
    open_ = [condition for condition in conditions if not condition.eq(TRUE)]
    if any(condition.eq(FALSE) for condition in open_):
        return FALSE
    return TRUE if not open_ else open_[0] if len(open_) == 1 else z3.And(*open_)


def either(*conditions: Any) -> Any:
    open_ = [condition for condition in conditions if not condition.eq(FALSE)]
    return FALSE if not open_ else open_[0] if len(open_) == 1 else z3.Or(*open_)


def negate(condition: Any) -> Any:
    return FALSE if condition.eq(TRUE) else TRUE if condition.eq(FALSE) else z3.Not(condition)


def choose(condition: Any, x: Any, y: Any) -> Any:
    """One of two terms, symbols, or lists of them."""
    if x is y or condition.eq(TRUE):
        return x
    if condition.eq(FALSE):
        return y
    if isinstance(x, View):
        if len(x.sizes) != len(y.sizes):
            raise Unsupported("it chooses between memrefs of different ranks")
        buffers = {
            b: choose(condition, x.buffers.get(b, FALSE), y.buffers.get(b, FALSE)) for b in {**x.buffers, **y.buffers}
        }
        return View(buffers, *choose(condition, list(x[1:]), list(y[1:])))
    if isinstance(x, list | tuple):
        chosen = [choose(condition, *pair) for pair in zip(x, y, strict=True)]
        return Scalar(*chosen) if isinstance(x, Scalar) else chosen
    return x if x.eq(y) else z3.If(condition, x, y)


def refines(new: Scalar, old: Scalar) -> Any:
    return either(old.poison, both(negate(new.poison), new.value == old.value))


def probe(buffer: Buffer) -> Any:
    """An address that stands for every one."""
    return z3.Const(f"address in {buffer.name}", WORD)


class _Write(NamedTuple):
    """Without an address, it is to every cell."""

    guard: Any
    address: Any | None
    contents: Callable[[Any], Scalar]


class Memory:
    """Each buffer is the list of its writes. A read is a choice among those that may be to its address."""

    def __init__(self) -> None:
        self._writes: dict[Buffer, list[_Write]] = {}
        self._work = 0

    @property
    def visible(self) -> list[Buffer]:
        return [buffer for buffer in self._writes if buffer.is_visible]

    def define(self, buffer: Buffer, known: Sequence[Any] = (), *, is_poison: bool = False) -> None:
        """Its first cells may be `known`. A single one stands for all."""
        unknown = z3.Function(buffer.name, WORD, any_sort(buffer.element))
        start = _Write(TRUE, None, lambda at: Scalar(known[0] if known else unknown(at), z3.BoolVal(is_poison)))
        self._writes[buffer] = [start, *(_Write(TRUE, word(n), _always(Scalar(x))) for n, x in enumerate(known) if n)]

    def read(self, buffer: Buffer, address: Any) -> Scalar:
        candidates = []
        for write in reversed(self._writes[buffer]):
            self._work += 1
            hits = both(write.guard, TRUE if write.address is None else z3.simplify(address - write.address == 0))
            if not hits.eq(FALSE):
                candidates.append((hits, write.contents(address)))
            if hits.eq(TRUE):
                break
        if self._work > _MOST_COMPARISONS:
            raise Unsupported("it has too many loads and stores once its loops are unrolled")
        found: Scalar = candidates.pop()[1]
        for hits, scalar in reversed(candidates):
            found = choose(hits, scalar, found)
        return found

    def load(self, view: View, address: Any) -> Scalar:
        (first, _), *others = view.buffers.items()
        loaded: Scalar = self.read(first, address)
        for buffer, when in others:
            loaded = choose(when, self.read(buffer, address), loaded)
        return loaded

    def store(self, guard: Any, view: View, address: Any, scalar: Scalar) -> None:
        for buffer, when in view.buffers.items():
            self._writes[buffer].append(_Write(both(guard, when), address, _always(scalar)))

    def clobber(self, guard: Any, buffer: Buffer, name: str, call: Any) -> None:
        """Let a call leave anything there. Equal calls leave the same."""
        left = z3.Function(f"{name} after call", WORD, WORD, any_sort(buffer.element))
        self._writes[buffer].append(_Write(guard, None, lambda at: Scalar(left(call, at))))


def _always(scalar: Scalar) -> Callable[[Any], Scalar]:
    return lambda _: scalar


class Trace:
    """The outside calls so far. Of what they were given, only that of one call is kept, which stands for every one."""

    WATCHED = z3.Const("call", WORD)

    def __init__(self) -> None:
        self.count = word(0)
        self.seen: dict[tuple[str, str], Scalar] = {}
        self.made: dict[str, Any] = {}  # Whether the watched call is of each name.

    def record(self, guard: Any, name: str, given: Mapping[str, Scalar]) -> Any:
        """Gives the number of this call."""
        number = self.count
        is_watched = both(guard, number == self.WATCHED)
        self.made[name] = either(self.made.get(name, FALSE), is_watched)
        for part, scalar in given.items():
            self.seen[name, part] = choose(is_watched, scalar, self.seen.get((name, part), scalar))
        self.count = z3.simplify(choose(guard, number + 1, number))
        return number
