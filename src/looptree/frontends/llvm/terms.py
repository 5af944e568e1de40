"""What a region computes, free of variables and jumps: statements over shared terms."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from itertools import count
from typing import Any
from weakref import WeakValueDictionary

from looptree.diagnostics import Span
from looptree.frontends.llvm.words import float_of, float_text

SETS_ERRNO = "errno"
"""Is among the flags of a call of the C library, in its `detail`."""

_ARITHMETIC = {"constant", "input", "slot", "carried", "add", "sub", "mul", "offset", "field", "sext", "zext", "trunc"}
_serials = count()
_known: WeakValueDictionary[tuple[object, ...], Term] = WeakValueDictionary()


@dataclass(frozen=True, eq=False)
class Term:
    """A value. Opcodes and types are LLVM's, and equal terms are one object. The other opcodes:

    constant        `detail` is the signed integer, or the text of a float
    input, slot     a value from before the region, or what a variable held then; `detail` is its name
    offset, field   a pointer plus an index times `detail` bytes; a struct's member at `detail` bytes
    cell            what is at an address that the region does not write
    carried, final  a `Variable` at the start of an iteration, and after its loop
    counter         the index of a `Repeat`
    inspected       the least or the greatest value that a term takes; `detail` is that term, and -1 or 1
    struct          a pair of floats that is loaded or stored whole
    unknown         cannot be had; `detail` says why

    `place` sets apart the terms that mean something only where a statement evaluates them.
    """

    opcode: str
    type: str
    arguments: tuple[Term, ...]
    detail: Any
    place: object
    serial: int = field(default_factory=_serials.__next__)

    @property
    def width(self) -> int:
        return int(self.type[1:]) if self.is_integer else 64

    @property
    def is_integer(self) -> bool:
        return self.type[0] == "i"

    @property
    def number(self) -> int | None:
        return self.detail if self.opcode == "constant" and self.is_integer else None

    @property
    def real(self) -> float | None:
        return float_of(self.detail) if self.opcode == "constant" and self.type in ("float", "double") else None

    def over(self, arguments: tuple[Term, ...]) -> Term:
        return term(self.opcode, self.type, *arguments, detail=self.detail)


def term(opcode: str, type_: str, *arguments: Term, detail: Any = (), place: object = None) -> Term:
    key = (opcode, type_, arguments, detail, place)
    return _known.get(key) or _known.setdefault(key, Term(*key))


def subterms(value: Term, opens: Callable[[Term], bool] = lambda _: True) -> set[Term]:
    pending, found = [value], set()
    while pending:
        if (value := pending.pop()) not in found:
            found.add(value)
            pending += value.arguments if opens(value) else ()
    return found


def is_arithmetic(value: Term, without: Repeat | None = None) -> bool:
    """Whether it is integer arithmetic that can be done anywhere, and with no variable of that loop."""
    parts = subterms(value, lambda part: part.opcode in _ARITHMETIC)
    return all(x.opcode in _ARITHMETIC and not (x.opcode == "carried" and x.detail.loop is without) for x in parts)


def halved(values: dict[str, Term]) -> dict[str, Term]:
    """A loop carries a pair of numbers in two variables."""
    found: dict[str, Term] = {}
    for name, value in values.items():
        is_pair = value.opcode == "struct"
        found |= {f"{name} {n}": half for n, half in enumerate(value.arguments)} if is_pair else {name: value}
    return found


def integer(value: int, type_: str = "i64") -> Term:
    width = int(type_[1:])
    half = 0 if width == 1 else 1 << (width - 1)
    return term("constant", type_, detail=(value + half) % (1 << width) - half)


def real(value: float, type_: str) -> Term:
    """The value must be one that the type holds."""
    return term("constant", type_, detail=float_text(value))


def zero(type_: str) -> Term:
    if type_ == "ptr":
        return term("constant", type_, detail="null")
    return integer(0, type_) if type_[0] == "i" else real(0, type_)


def negated(condition: Term) -> Term:
    if condition.opcode == "xor" and condition.arguments[1].number == 1:
        return condition.arguments[0]
    return term("xor", "i1", condition, integer(1, "i1"))


def select(condition: Term, if_true: Term, if_false: Term) -> Term:
    if if_true is if_false or condition.number is not None:
        return if_true if condition.number else if_false
    if if_true.type == "i1" and {if_true.number, if_false.number} == {0, 1}:
        return condition if if_true.number else negated(condition)
    return term("select", if_true.type, condition, if_true, if_false)


def both(x: Term, y: Term) -> Term:
    return x if y.number else select(x, y, integer(0, "i1"))


def compare(predicate: str, x: Term, y: Term) -> Term:
    """Looks through the flags that C keeps in ints, and those that clang keeps for leaving scopes."""
    if predicate in ("eq", "ne") and y.number is not None:
        if x.number is not None:
            return integer((x is y) == (predicate == "eq"), "i1")
        if x.opcode == "zext" and x.arguments[0].type == "i1" and y.number == 0:
            return x.arguments[0] if predicate == "ne" else negated(x.arguments[0])
        if x.opcode == "select" and all(side.number is not None for side in x.arguments[1:]):
            return select(x.arguments[0], *(compare(predicate, side, y) for side in x.arguments[1:]))
    return term("icmp", "i1", x, y, detail=predicate)


@dataclass(eq=False)
class Evaluate:
    """A load, a division or a call, which may happen only here."""

    value: Term
    span: Span


@dataclass(eq=False)
class Store:
    address: Term
    value: Term
    span: Span


@dataclass(eq=False)
class Assume:
    """The program would abort or throw here unless the condition held. The guard has to show that it does."""

    condition: Term


@dataclass(eq=False)
class Branch:
    """Each of `results` is a select whose sides are computed in the two bodies."""

    condition: Term
    bodies: tuple[list[Statement], list[Statement]]
    results: list[Term] = field(default_factory=list)


@dataclass(eq=False)
class Variable:
    name: str
    loop: Repeat
    initial: Term
    following: Term

    @property
    def carried(self) -> Term:
        return term("carried", self.initial.type, detail=self)

    @property
    def final(self) -> Term:
        return term("final", self.initial.type, detail=self)


@dataclass(eq=False)
class Repeat:
    """Runs `body` while `condition` holds. The first `tested` statements are those of the test."""

    span: Span
    condition: Term
    variables: list[Variable] = field(default_factory=list)
    body: list[Statement] = field(default_factory=list)
    tested: int = 0
    tests_first: bool = True
    flag: Variable | None = None  # Once it is set, the loop ends without another test.
    quotients: dict[Term, Term] = field(default_factory=dict)  # Divisions in it, each with a variable that it equals.

    @property
    def counter(self) -> Term:
        return term("counter", "i64", detail=self)


Statement = Assume | Evaluate | Store | Branch | Repeat


def walk(statements: list[Statement]) -> Iterator[Statement]:
    for statement in statements:
        yield statement
        if isinstance(statement, Branch | Repeat):
            yield from walk(inside(statement))


def accesses(statements: list[Statement]) -> Iterator[tuple[Term, str]]:
    """The address and the type of each load and store."""
    for statement in walk(statements):
        if isinstance(statement, Store):
            yield statement.address, statement.value.type
        elif isinstance(statement, Evaluate) and statement.value.opcode == "load":
            yield statement.value.arguments[0], statement.value.type


def inside(statement: Branch | Repeat) -> list[Statement]:
    return statement.body if isinstance(statement, Repeat) else statement.bodies[0] + statement.bodies[1]


def outermost(statements: list[Statement]) -> list[Repeat]:
    nested = [
        outermost(inside(s)) if isinstance(s, Branch) else [s] for s in statements if isinstance(s, Branch | Repeat)
    ]
    return [loop for loops in nested for loop in loops]


def depth(statements: list[Statement]) -> int:
    return max((1 + depth(loop.body) for loop in outermost(statements)), default=0)
