"""Numbers whose type only the run can tell.

`2 ** k` is a float if `k` is negative, and `x ** 0.5` is complex if `x` is. Such a number is computed in each of
its types, without branches. The types that nothing needs in the end are dead code.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from itertools import product
from typing import Any, NamedTuple

from looptree.diagnostics import CompileError
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import Kind, Scalar
from looptree.ir import Value


class Case(NamedTuple):
    holds: Value
    number: Scalar


class Either(Scalar):
    """Exactly one of the cases holds. Code that knows nothing of them sees the first, and raises if it is another."""

    __slots__ = ("_b", "cases")

    def __init__(self, b: Emitter, cases: Sequence[Case]) -> None:
        self._b, self.cases = b, tuple(cases)
        self.kind, self.imag = cases[0].number.kind, cases[0].number.imag

    def usual(self, exception: type[Exception] = TypeError) -> Scalar:
        holds, number = self.cases[0]
        text = f"a power has made this number {self.cases[1].number.kind}, but only {self.kind} will do here"
        return Scalar(self._b.require(holds, number.value, exception, text), self.kind, self.imag)

    @property
    def value(self) -> Value:  # type: ignore[override]
        return self.usual().value

    @property
    def known(self) -> Any:
        return None


def cases_of(b: Emitter, x: Any) -> Sequence[Case]:
    return x.cases if isinstance(x, Either) else [Case(b.all(), x)]


def gather(b: Emitter, cases: Iterable[Case]) -> Scalar:
    """The number of whichever case holds."""
    by_kind: dict[Kind, Case] = {}
    for case in cases:
        if earlier := by_kind.get(kind := case.number.kind):
            pairs = zip(earlier.number.parts, case.number.parts, strict=True)
            number = Scalar.take((b.select(earlier.holds, *pair) for pair in pairs), kind)
            case = Case(b.any(earlier.holds, case.holds), number)
        by_kind[kind] = case
    distinct = list(by_kind.values())
    return Either(b, distinct) if len(distinct) > 1 else distinct[0].number


def is_undecided(*values: object) -> bool:
    return any(isinstance(value, Either) for value in values)


def in_each_case(b: Emitter, function: Callable[..., Any], *operands: Any) -> Scalar:
    """`function` of numbers of known types. It gives a number, and has no effect but to raise."""
    results: list[Case] = []
    for combination in product(*(cases_of(b, x) for x in operands)):
        holds = b.all(*(case.holds for case in combination))
        try:
            with b.checking_only_if(holds):
                result = function(*(case.number for case in combination))
        except CompileError as problem:
            if not results:
                raise
            text = f"a power has changed the type of this number: {problem.diagnostic.message}"
            b.require(b.negation(holds), holds, TypeError, text)
        else:
            results += [Case(b.all(holds, inner), number) for inner, number in cases_of(b, result)]
    return gather(b, results)
