"""Affine expressions, maps and integer sets. They keep the shape in which they were written."""

from __future__ import annotations

import operator
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from looptree.ir.interning import Interned
from looptree.ir.types import Attribute

T = TypeVar("T")

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "*": operator.mul,
    "mod": operator.mod,
    "floordiv": operator.floordiv,
    "ceildiv": lambda a, b: -(-a // b),
}


class AffineExpr(Interned):
    """`+`, `-`, `*`, `//` and `%` build larger expressions."""

    def leaves(self) -> Iterator[AffineExpr]:
        """The dimensions, symbols and constants, from left to right."""
        return (part for part in self.walk() if not isinstance(part, AffineBinary))

    def walk(self) -> Iterator[AffineExpr]:
        stack = [self]
        while stack:
            yield (part := stack.pop())
            if isinstance(part, AffineBinary):
                stack += (part.rhs, part.lhs)

    def fold(
        self, dims: Sequence[T], symbols: Sequence[T], constant: Callable[[int], T], binary: Callable[[str, T, T], T]
    ) -> T:
        """Compute bottom-up, in any domain. `binary` gets the operator's kind and both sides."""
        if isinstance(self, AffineBinary):
            lhs = self.lhs.fold(dims, symbols, constant, binary)
            return binary(self.kind, lhs, self.rhs.fold(dims, symbols, constant, binary))
        if isinstance(self, AffineDim):
            return dims[self.position]
        if isinstance(self, AffineSymbol):
            return symbols[self.position]
        assert isinstance(self, AffineConstant)
        return constant(self.value)

    def evaluate(self, dims: Sequence[int], symbols: Sequence[int] = ()) -> int:
        return self.fold(dims, symbols, int, lambda kind, lhs, rhs: _OPERATORS[kind](lhs, rhs))

    def substitute(self, dims: Sequence[AffineExpr], symbols: Sequence[AffineExpr] = ()) -> AffineExpr:
        return self.fold(dims, symbols, AffineConstant, AffineBinary)

    def text(self, name: Callable[[AffineExpr], str] = str) -> str:
        """The spelling, with `name` for each dimension and symbol."""
        if not isinstance(self, AffineBinary):
            return str(self) if isinstance(self, AffineConstant) else name(self)
        lhs, rhs, kind = self.lhs, self.rhs, self.kind
        if _is_negation(self) and not isinstance(lhs, AffineBinary):
            return f"-{name(lhs)}"
        if kind == "+" and isinstance(rhs, AffineConstant) and rhs.value < 0:
            kind, rhs = "-", -rhs
        elif kind == "+" and isinstance(rhs, AffineBinary) and _is_negation(rhs):
            kind, rhs = "-", rhs.lhs
        left, right = lhs.text(name), rhs.text(name)
        if isinstance(lhs, AffineBinary) and self.kind != "+":
            left = f"({left})"
        if isinstance(rhs, AffineBinary) and (self.kind != "+" or rhs.kind == "+"):
            right = f"({right})"
        return f"{left} {kind} {right}"

    def __add__(self, other: AffineExpr | int) -> AffineExpr:
        return AffineBinary("+", self, _expression(other))

    def __sub__(self, other: AffineExpr | int) -> AffineExpr:
        return self + -other

    def __mul__(self, other: AffineExpr | int) -> AffineExpr:
        return AffineBinary("*", self, _expression(other))

    def __floordiv__(self, other: AffineExpr | int) -> AffineExpr:
        return AffineBinary("floordiv", self, _expression(other))

    def __mod__(self, other: AffineExpr | int) -> AffineExpr:
        return AffineBinary("mod", self, _expression(other))

    def __neg__(self) -> AffineExpr:
        return AffineConstant(-self.value) if isinstance(self, AffineConstant) else self * -1


class AffineDim(AffineExpr):
    position: int

    def __str__(self) -> str:
        return f"d{self.position}"


class AffineSymbol(AffineExpr):
    position: int

    def __str__(self) -> str:
        return f"s{self.position}"


class AffineConstant(AffineExpr):
    value: int

    def __str__(self) -> str:
        return str(self.value)


class AffineBinary(AffineExpr):
    """`kind` is "+", "*", "mod", "floordiv" or "ceildiv". `a - b` is `a + b * -1`."""

    kind: str
    lhs: AffineExpr
    rhs: AffineExpr

    def __str__(self) -> str:
        return self.text()


class AffineMap(Attribute):
    """A function of `dims` dimensions and `symbols` symbols. An op passes them in that order."""

    dims: int
    symbols: int
    results: tuple[AffineExpr, ...]

    @staticmethod
    def identity(rank: int) -> AffineMap:
        return AffineMap(rank, 0, tuple(AffineDim(position) for position in range(rank)))

    @staticmethod
    def of(dims: int, results: Callable[..., Sequence[AffineExpr | int]], symbols: int = 0) -> AffineMap:
        """The map that a function of the dimensions, then the symbols, spells: `of(2, lambda i, j: (j, i + 1))`."""
        inputs = [*map(AffineDim, range(dims)), *map(AffineSymbol, range(symbols))]
        return AffineMap(dims, symbols, tuple(map(_expression, results(*inputs))))

    @staticmethod
    def constant(*values: int) -> AffineMap:
        return AffineMap(0, 0, tuple(AffineConstant(value) for value in values))

    @property
    def inputs(self) -> int:
        return self.dims + self.symbols

    @property
    def is_permutation(self) -> bool:
        return len(self.results) == self.dims and set(self.results) == set(AffineMap.identity(self.dims).results)

    def evaluate(self, inputs: Sequence[int]) -> tuple[int, ...]:
        return tuple(result.evaluate(inputs, inputs[self.dims :]) for result in self.results)

    def compose(self, inner: AffineMap) -> AffineMap:
        """This map applied to the results of `inner`, whose symbols come first."""
        symbols = [AffineSymbol(inner.symbols + position) for position in range(self.symbols)]
        results = tuple(result.substitute(inner.results, symbols) for result in self.results)
        return AffineMap(inner.dims, inner.symbols + self.symbols, results)

    def __str__(self) -> str:
        return f"affine_map<{_inputs(self.dims, self.symbols)} -> ({', '.join(map(str, self.results))})>"


class IntegerSet(Attribute):
    """The points where each constraint `(expression, is_equality)` is zero, or at least zero."""

    dims: int
    symbols: int
    constraints: tuple[tuple[AffineExpr, bool], ...]

    @property
    def inputs(self) -> int:
        return self.dims + self.symbols

    def __str__(self) -> str:
        texts = [f"{expression} {'==' if is_equality else '>='} 0" for expression, is_equality in self.constraints]
        return f"affine_set<{_inputs(self.dims, self.symbols)} : ({', '.join(texts)})>"


def _expression(value: AffineExpr | int) -> AffineExpr:
    return value if isinstance(value, AffineExpr) else AffineConstant(value)


def _is_negation(product: AffineBinary) -> bool:
    return product.kind == "*" and product.rhs is AffineConstant(-1) and not isinstance(product.lhs, AffineConstant)


def _inputs(dims: int, symbols: int) -> str:
    text = f"({', '.join(f'd{position}' for position in range(dims))})"
    return text + (f"[{', '.join(f's{position}' for position in range(symbols))}]" if symbols else "")
