"""Makes `i // 2` and `i % 2` affine, by raising a loop's even and odd iterations as separate statements."""

from __future__ import annotations

from math import prod

from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Op, Value
from looptree.loops import poly
from looptree.loops.raising.integers import Integers, Place
from looptree.loops.tree.affine import Affine, constant, variable
from looptree.loops.tree.expressions import Apply, Const, Expr

_LONGEST_PERIOD = 4
_MOST_COPIES = 8  # Of the loops around one statement, multiplied.
_MOST_OPS = 1200  # In all of the copies.

_SHIFTS = (arith.ShRSI, arith.ShRUI)
_QUOTIENTS = (arith.FloorDivSI, arith.DivSI, arith.DivUI, *_SHIFTS)
_REMAINDERS = (arith.AndI, arith.RemSI, arith.RemUI)
_ROUND_DOWN = (arith.FloorDivSI, arith.ShRSI, arith.AndI)  # For negative numbers too.


def _division(integers: Integers, expr: Expr) -> tuple[Affine, int] | None:
    """The dividend and divisor, if an affine value is divided by a constant."""
    if not isinstance(expr, Apply) or expr.kind not in (*_QUOTIENTS, *_REMAINDERS):
        return None
    dividend, by = expr.arguments
    if not isinstance(by, Const) or not 0 < (number := int(by.attribute.value)) < 1 << 20:
        return None
    if (expr.kind is arith.AndI and number & (number + 1)) or (expr.kind in _SHIFTS and number > 20):
        return None
    divisor = 1 << number if expr.kind in _SHIFTS else number + (expr.kind is arith.AndI)
    return None if (affine := integers.affine(dividend)) is None else (affine, divisor)


def without_division(integers: Integers, place: Place, expr: Apply) -> Affine | None:
    """`(2 * i + 1) // 2` is `i`: the divisor must divide the factor of every loop index."""
    if (division := _division(integers, expr)) is None:
        return None
    dividend, divisor = division
    whole = sum((variable(n) * (c // divisor) for n, c in dividend.terms if c % divisor == 0), constant(0))
    rest = dividend - whole * divisor
    if not all(name in integers.parameters for name in rest.names):
        return None
    is_floor = expr.kind in _ROUND_DOWN or poly.implies(place.domain, dividend)
    if not is_floor and not integers.assume((dividend,), place, expected=False):
        return None
    part = integers.affine(integers.quotient(rest, divisor)) if rest.terms else constant(rest.constant // divisor)
    if part is None:
        return None
    return whole + part if expr.kind in _QUOTIENTS else rest - part * divisor


def wanted_periods(integers: Integers, place: Place, op: Op, expr: Expr, periods: dict[Op, int]) -> dict[Op, int]:
    """The loops for modulo unrolling, so that this op becomes affine. Those in `periods` already are."""
    division = _division(integers, expr)
    if division is None or division[1] > _LONGEST_PERIOD or not _steers(op.result):
        return {}
    dividend, divisor = division
    wanted = {loop: divisor for name, loop in place.loops if dividend.coefficient(name) % divisor}
    if not wanted or any(periods.get(loop, divisor) != divisor for loop in wanted):
        return {}
    copies = prod((periods | wanted).get(loop, 1) for _, loop in place.loops)
    outermost = next(loop for _, loop in place.loops if loop in periods or loop in wanted)
    return wanted if copies <= _MOST_COPIES and copies * sum(1 for _ in outermost.walk()) <= _MOST_OPS else {}


def _steers(value: Value) -> bool:
    """Whether it decides which cells are touched. A residue that is only computed with is as quick in a vector."""
    seen, pending = {value}, [value]
    while pending:
        value = pending.pop()
        for user in value.users:
            if isinstance(user, memref.Load | memref.Store) and value in user.indices:
                return True
            if (isinstance(user, scf.For) and value in (user.lower, user.upper)) or (
                isinstance(user, scf.If) and not user.results
            ):
                return True
            if isinstance(user, lt.Require | lt.Subscript | arith.Elementwise) and user.result not in seen:
                seen.add(user.result)
                pending.append(user.result)
    return False
