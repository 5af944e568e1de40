"""Polynomials with integer coefficients, whose unknowns are terms."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from looptree.frontends.llvm.terms import Term, integer, term

Monomial = tuple[Term, ...]


@dataclass(frozen=True)
class Polynomial:
    """An integer term stands for its signed value, and a pointer for its address."""

    parts: tuple[tuple[Monomial, int], ...] = ()

    @staticmethod
    def of(parts: Iterable[tuple[Monomial, int]]) -> Polynomial:
        total: dict[Monomial, int] = {}
        for monomial, factor in parts:
            key = tuple(sorted(monomial, key=lambda atom: atom.serial))
            total[key] = total.get(key, 0) + factor
        kept = [part for part in total.items() if part[1]]
        return Polynomial(tuple(sorted(kept, key=lambda part: [atom.serial for atom in part[0]])))

    @property
    def atoms(self) -> list[Term]:
        return list({atom: None for monomial, _ in self.parts for atom in monomial})

    @property
    def number(self) -> int | None:
        return None if self.atoms else self.coefficient()

    def coefficient(self, *monomial: Term) -> int:
        return dict(self.parts).get(monomial, 0)

    def __add__(self, other: Polynomial | int) -> Polynomial:
        return Polynomial.of(self.parts + polynomial(other).parts)

    def __sub__(self, other: Polynomial | int) -> Polynomial:
        return self + polynomial(other) * -1

    def __mul__(self, other: Polynomial | int) -> Polynomial:
        return Polynomial.of((x + y, a * b) for x, a in self.parts for y, b in polynomial(other).parts)

    def where(self, keep: Callable[[Monomial], bool]) -> Polynomial:
        return Polynomial(tuple(part for part in self.parts if keep(part[0])))

    def substitute(self, atom: Term, value: Polynomial) -> Polynomial:
        if atom not in self.atoms:
            return self
        quotient, remainder = self.divided((atom,))
        return quotient.substitute(atom, value) * value + remainder

    def divided(self, divisor: Monomial) -> tuple[Polynomial, Polynomial]:
        """The quotient and the remainder."""
        pairs = [(cofactor(monomial, divisor), monomial, factor) for monomial, factor in self.parts]
        quotient = Polynomial.of((rest, factor) for rest, _, factor in pairs if rest is not None)
        return quotient, Polynomial.of((monomial, factor) for rest, monomial, factor in pairs if rest is None)

    def over(self, divisor: int) -> Polynomial | None:
        """The quotient by a number that divides every coefficient."""
        if any(factor % divisor for _, factor in self.parts):
            return None
        return Polynomial(tuple((monomial, factor // divisor) for monomial, factor in self.parts))

    def as_term(self) -> Term:
        """Its value in 64 bits."""
        total = None
        for monomial, factor in self.parts:
            product = None if factor == 1 and monomial else integer(factor)
            for atom in monomial:
                wide = atom if atom.type == "i64" else term("sext" if atom.is_integer else "ptrtoint", "i64", atom)
                product = wide if product is None else term("mul", "i64", product, wide)
            assert product is not None
            total = product if total is None else term("add", "i64", total, product)
        return total or integer(0)


def polynomial(value: Polynomial | Term | int) -> Polynomial:
    if isinstance(value, Polynomial):
        return value
    return Polynomial.of([((value,), 1) if isinstance(value, Term) else ((), value)])


def cofactor(monomial: Monomial, divisor: Monomial) -> Monomial | None:
    rest = list(monomial)
    for atom in divisor:
        if atom not in rest:
            return None
        rest.remove(atom)
    return tuple(rest)
