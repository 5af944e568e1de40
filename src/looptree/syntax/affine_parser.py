"""Reads affine expressions, maps and sets."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from looptree.ir.affine_maps import (
    AffineBinary,
    AffineConstant,
    AffineDim,
    AffineExpr,
    AffineMap,
    AffineSymbol,
    IntegerSet,
)
from looptree.syntax.limits import MAX_ATTRIBUTE_DEPTH
from looptree.syntax.scanner import Scanner


class _Parsed(NamedTuple):
    expression: AffineExpr
    height: int
    has_dims: bool


class ExpressionReader:
    """`variable` reads a dimension or a symbol, however the context spells them."""

    def __init__(self, scanner: Scanner, variable: Callable[[], AffineExpr]) -> None:
        self._scanner, self._variable = scanner, variable
        self._depth = 0

    def expression(self) -> AffineExpr:
        return self._sum().expression

    def _sum(self) -> _Parsed:
        total = self._product()
        while self._scanner.token in ("+", "-"):
            term = self._product() if self._scanner.advance() == "+" else self._negated(self._product())
            total = self._combined("+", total, term)
        return total

    def _product(self) -> _Parsed:
        scanner = self._scanner
        product = self._factor()
        while scanner.token in ("*", "mod", "floordiv", "ceildiv"):
            start, kind = scanner.start, scanner.advance()
            factor = self._factor()
            if factor.has_dims and (kind != "*" or product.has_dims):
                side = "one side" if kind == "*" else "the right side"
                scanner.fail(f"non-affine expression: {side} of `{kind}` must be constant or symbolic", start)
            product = self._combined(kind, product, factor)
        return product

    def _factor(self) -> _Parsed:
        scanner = self._scanner
        if scanner.at_number:
            return _Parsed(AffineConstant(scanner.integer()), 0, False)
        if scanner.token not in ("(", "-"):
            variable = self._variable()
            return _Parsed(variable, 0, isinstance(variable, AffineDim))
        self._depth = self._checked(self._depth + 1)
        if scanner.advance() == "-":
            inner = self._negated(self._factor())
        else:
            inner = self._sum()
            scanner.expect(")")
        self._depth -= 1
        return inner

    def _negated(self, part: _Parsed) -> _Parsed:
        return _Parsed(-part.expression, self._checked(part.height + 1), part.has_dims)

    def _combined(self, kind: str, lhs: _Parsed, rhs: _Parsed) -> _Parsed:
        height = self._checked(max(lhs.height, rhs.height) + 1)
        return _Parsed(AffineBinary(kind, lhs.expression, rhs.expression), height, lhs.has_dims or rhs.has_dims)

    def _checked(self, depth: int) -> int:
        if depth > MAX_ATTRIBUTE_DEPTH:
            self._scanner.fail(f"affine expressions may be nested at most {MAX_ATTRIBUTE_DEPTH} deep")
        return depth


def map_or_set(scanner: Scanner, *, is_map: bool) -> AffineMap | IntegerSet:
    """Read what stands between the brackets of `affine_map<...>` or `affine_set<...>`."""
    names: dict[str, AffineExpr] = {}

    def declare(expression: AffineExpr) -> None:
        if scanner.token in names:
            scanner.fail(f"redefinition of identifier `{scanner.token}`")
        names[scanner.keyword()] = expression

    def variable() -> AffineExpr:
        if scanner.token not in names:
            scanner.expected("a declared dimension or symbol, or a number")
        return names[scanner.advance()]

    def constraint() -> tuple[AffineExpr, bool]:
        lhs = reader.expression()
        relation = scanner.one_of(">", "<", "=")
        scanner.expect("=")
        rhs = reader.expression()
        if relation == "<":
            lhs, rhs = rhs, lhs
        return lhs if rhs is AffineConstant(0) else lhs - rhs, relation == "="

    dims = len(scanner.enclosed("(", lambda: declare(AffineDim(len(names)))))
    if scanner.token == "[":
        scanner.enclosed("[", lambda: declare(AffineSymbol(len(names) - dims)))
    scanner.expect("->" if is_map else ":")
    reader = ExpressionReader(scanner, variable)
    if is_map:
        return AffineMap(dims, len(names) - dims, tuple(scanner.enclosed("(", reader.expression)))
    return IntegerSet(dims, len(names) - dims, tuple(scanner.enclosed("(", constraint)))
