"""Eliminates the names that can go without losing an integer point. Most questions then never reach isl."""

from __future__ import annotations

from math import gcd

from looptree.tree.affine import Affine, Constraints

_Terms = tuple[tuple[str, int], ...]
_Rows = dict[_Terms, int]  # The strongest constant for each linear part.

FALSE: Constraints = (Affine((), -1),)


def reduced(constraints: Constraints) -> Constraints:
    """Fewer constraints that some integer point satisfies exactly if one satisfies these."""
    rows: _Rows = {}
    if not all(_add(rows, terms, offset) for terms, offset in constraints):
        return FALSE
    while step := _next_step(rows):
        touched, pairs = step
        combined = [_combined(low, rows[low], a, high, rows[high], b) for low, a, high, b in pairs]
        for terms in touched:
            del rows[terms]
        if not all(_add(rows, terms, offset) for terms, offset in combined):
            return FALSE
    return tuple([Affine(terms, offset) for terms, offset in rows.items()])


def _add(rows: _Rows, terms: _Terms, offset: int) -> bool:
    """False if the constraint can never hold."""
    if not terms:
        return offset >= 0
    if terms[0][1] not in (1, -1) and (factor := gcd(*[c for _, c in terms])) > 1:
        terms, offset = tuple([(name, c // factor) for name, c in terms]), offset // factor
    if rows.get(terms, offset) >= offset:
        rows[terms] = offset
    return True


def _combined(low: _Terms, low_offset: int, a: int, high: _Terms, high_offset: int, b: int) -> tuple[_Terms, int]:
    """Without the name whose coefficient is `a` in `low` and `-b` in `high`."""
    sums = {name: c * b for name, c in low}
    for name, c in high:
        sums[name] = sums.get(name, 0) + c * a
    return tuple(sorted([term for term in sums.items() if term[1]])), low_offset * b + high_offset * a


def _next_step(rows: _Rows) -> tuple[set[_Terms], list[tuple[_Terms, int, _Terms, int]]] | None:
    """The rows to drop, and the pairs of them to combine."""
    sides: dict[str, tuple[list[tuple[_Terms, int]], list[tuple[_Terms, int]]]] = {}
    for terms in rows:
        for name, c in terms:
            if name not in sides:
                sides[name] = [], []
            sides[name][c < 0].append((terms, abs(c)))
    # A name that is bounded on one side only can always satisfy its constraints.
    if free := {terms for lows, highs in sides.values() if not (lows and highs) for terms, _ in lows or highs}:
        return free, []
    for lows, highs in sorted(sides.values(), key=lambda side: len(side[0]) * len(side[1])):
        touched = {terms for terms, _ in lows + highs}
        # Between two bounds, of which one has the coefficient 1, there is an integer whenever there is a number.
        is_exact = all(a == 1 for _, a in lows) or all(b == 1 for _, b in highs)
        if is_exact and len(lows) * len(highs) <= len(touched) + 2:
            return touched, [(*low, *high) for low in lows for high in highs]
        for low, a in lows:
            high = tuple([(name, -c) for name, c in low])
            if a == 1 and rows.get(high) == -rows[low]:  # An equality gives the name's value.
                return touched, [(low, 1, *other) for other in highs] + [(*other, high, 1) for other in lows]
    return None
