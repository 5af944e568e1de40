"""Eliminates the names that can go without losing an integer point. Most questions then never reach isl."""

from __future__ import annotations

from collections.abc import Iterable
from math import gcd

from looptree.loops.tree.affine import Affine, Constraints

_Terms = tuple[tuple[str, int], ...]
_Row = tuple[_Terms, int]
_Rows = dict[_Terms, int]

FALSE: Constraints = (Affine((), -1),)


def reduced(constraints: Constraints) -> Constraints:
    """Fewer constraints that some integer point satisfies exactly if one satisfies these."""
    system = _System()
    if not system.add(constraints):
        return FALSE
    while step := system.next_step():
        touched, combined = step
        system.remove(touched)
        if not system.add(combined):
            return FALSE
    return tuple([Affine(terms, offset) for terms, offset in system.rows.items()])


class _System:
    def __init__(self) -> None:
        self.rows: _Rows = {}  # The strongest constant for each linear part.
        self._sides: dict[str, tuple[_Rows, _Rows]] = {}  # A name's lower and upper bounds, with its coefficients.

    def add(self, constraints: Iterable[_Row]) -> bool:
        """False if one of them can never hold."""
        rows, sides = self.rows, self._sides
        for terms, offset in constraints:
            if not terms:
                if offset < 0:
                    return False
                continue
            if terms[0][1] not in (1, -1) and (factor := gcd(*[c for _, c in terms])) > 1:
                terms, offset = tuple([(name, c // factor) for name, c in terms]), offset // factor
            known = rows.get(terms)
            if known is None:
                for name, c in terms:
                    if name not in sides:
                        sides[name] = {}, {}
                    sides[name][c < 0][terms] = abs(c)
            if known is None or offset < known:
                rows[terms] = offset
        return True

    def remove(self, touched: Iterable[_Terms]) -> None:
        for terms in touched:
            del self.rows[terms]
            for name, c in terms:
                side = self._sides[name]
                del side[c < 0][terms]
                if not side[0] and not side[1]:
                    del self._sides[name]

    def next_step(self) -> tuple[list[_Terms], list[_Row]] | None:
        """The rows to drop, and those that take their place."""
        # A name that is bounded on one side only comes first, and its rows just go.
        for lows, highs in sorted(self._sides.values(), key=lambda side: len(side[0]) * len(side[1])):
            # Between two bounds, of which one has the coefficient 1, there is an integer whenever there is a number.
            is_small = len(lows) * len(highs) <= len(lows) + len(highs) + 2
            if is_small and (sum(lows.values()) == len(lows) or sum(highs.values()) == len(highs)):
                return [*lows, *highs], [self._combined(*x, *y) for x in lows.items() for y in highs.items()]
            for low, a in lows.items():
                high = tuple([(name, -c) for name, c in low])
                if a == 1 and self.rows.get(high) == -self.rows[low]:  # An equality gives the name's value.
                    combined = [self._combined(low, 1, *other) for other in highs.items()]
                    return [*lows, *highs], combined + [self._combined(*other, high, 1) for other in lows.items()]
        return None

    def _combined(self, low: _Terms, a: int, high: _Terms, b: int) -> _Row:
        """Without the name whose coefficient is `a` in `low` and `-b` in `high`."""
        sums = dict(low) if b == 1 else {name: c * b for name, c in low}
        for name, c in high:
            if total := sums.pop(name, 0) + c * a:
                sums[name] = total
        return tuple(sorted(sums.items())), self.rows[low] * b + self.rows[high] * a
