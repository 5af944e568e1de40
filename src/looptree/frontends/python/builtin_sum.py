"""The steps of the builtin `sum`. From Python 3.12 on, it adds back what rounding takes from Python's own floats."""

from __future__ import annotations

import ast
from collections.abc import Callable
from typing import Any

from looptree.frontends.python import operators, summation, ufuncs
from looptree.frontends.python.broadcasting import operands_of
from looptree.frontends.python.conversions import cast, is_finite, truth
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import (
    COMPLEX,
    FLOAT,
    Array,
    Items,
    Kind,
    Known,
    Scalar,
    Symbolic,
    choice,
    literal,
    promote,
)

_COMPENSATED = [kind for kind, one in ((FLOAT, 1.0), (COMPLEX, 1 + 0j)) if sum((1e100 * one, one, -1e100 * one))]
_COMPENSATES_INTS = bool(sum((1e100, 1, -1e100)))


def add(total: Any, lost: Any, item: Any, site: Any) -> Any:
    """In a recipe: the next total, and what rounding has lost so far. `site` is that of the call of `sum`."""


def corrected(total: Any, lost: Any) -> Any:
    """In a recipe: the result."""


def _halves(x: Scalar) -> list[Scalar]:
    return [Scalar(part, FLOAT) for part in x.parts]


def _whole(halves: list[Scalar], kind: Kind) -> Scalar:
    return Scalar.take((half.value for half in halves), kind)


def _add(b: Emitter, total: Symbolic, lost: Scalar, item: Symbolic, site: Known) -> Items:
    is_number = isinstance(item, Scalar) or (isinstance(item, Array) and isinstance(total, Array))
    if not is_number and not isinstance(item, Known):
        b.facts.learn(("sum of others", site.object))
    if isinstance(total, Scalar) and total.kind in _COMPENSATED:
        if not isinstance(item, Scalar) or promote(total.kind, item.kind) != total.kind:
            total, lost = _corrected(b, total, lost), literal(b, 0, FLOAT)
        elif item.kind.is_inexact or _COMPENSATES_INTS:
            totals, losses = _halves(total), _halves(cast(b, lost, total.kind))
            for n, half in enumerate(_halves(cast(b, item, promote(item.kind, FLOAT)))):
                totals[n], losses[n] = summation.compensated(b, (totals[n], losses[n]), half)
            return Items([_whole(totals, total.kind), _whole(losses, total.kind)])
    return Items([ufuncs.operate(b, ast.Add, operands_of(b, (total, item))), lost])


def _corrected(b: Emitter, total: Symbolic, lost: Scalar) -> Symbolic:
    if not isinstance(total, Scalar) or total.kind not in _COMPENSATED:
        return total
    halves = [
        choice(b, b.all(truth(b, error), is_finite(b, error.value)), operators.binary(b, ast.Add, half, error), half)
        for half, error in zip(_halves(total), _halves(cast(b, lost, total.kind)), strict=True)
    ]
    return _whole(halves, total.kind)


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {add: _add, corrected: _corrected}
