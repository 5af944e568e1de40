"""NumPy's elementwise functions that are not ufuncs."""

from __future__ import annotations

import ast
from functools import partial

import numpy as np

from looptree.dialects import arith, math
from looptree.frontends.python import complexes, operators, samples, shapes, ufuncs
from looptree.frontends.python.arrays import Delayed
from looptree.frontends.python.broadcasting import elementwise, operands_of
from looptree.frontends.python.conversions import cast, constant_int, convert, is_finite, is_nan, supported, truth
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import BOOL, FLOAT, INT, Array, Kind, Scalar, Symbolic, choice, literal, promote

_Option = Symbolic | None


def select(b: Emitter, condition: Symbolic, x: Symbolic, y: Symbolic) -> Scalar | Array:
    test, *sides = operands_of(b, (condition, x, y))
    kind = promote(*(side.kind for side in sides)).strong
    if not samples.takes_any_int(np.where):
        sides = [convert(b, side, kind) if isinstance(side, Scalar) else side for side in sides]
    return elementwise(b, lambda c, p, q: choice(b, truth(b, c), cast(b, p, kind), cast(b, q, kind)), [test, *sides])


def clip(
    b: Emitter,
    a: Symbolic,
    a_min: _Option = None,
    a_max: _Option = None,
    out: _Option = None,
    *,
    min: _Option = None,
    max: _Option = None,
) -> Symbolic:
    limits = [(limit, largest) for limit, largest in ((a_min or min, True), (a_max or max, False)) if limit is not None]
    given, *bounds = operands_of(b, [a, *(limit for limit, _ in limits)])
    kind = promote(given.kind.strong, *(x.kind for x in bounds))

    def converted(bound: Scalar | Array, largest: bool) -> Scalar | Array:
        edge = kind.limits[not largest]
        if not isinstance(bound, Scalar):
            return bound
        is_whole = bound.kind == INT and given.kind.is_integer and kind.is_integer
        if is_whole and INT.holds(edge) and samples.takes_any_int(np.clip):  # Beyond the range it limits nothing.
            bound = operators.extreme(b, bound, literal(b, edge, INT), largest=largest)
        return convert(b, bound, kind)

    def clipped(x: Scalar, *bounds: Scalar) -> Scalar:
        x = cast(b, x, kind)
        for bound, (_, largest) in zip(bounds, limits, strict=True):
            pair = (cast(b, bound, kind), x)
            x = ufuncs.extremum(largest, b, *(pair if len(bounds) == 2 else pair[::-1]))
        return x

    bounds = [converted(bound, largest) for bound, (_, largest) in zip(bounds, limits, strict=True)]
    return ufuncs.into(b, out, elementwise(b, clipped, [given, *bounds]))


def _power_of_ten(digits: int) -> float:
    """With NumPy's roundings."""
    scale = 1.0
    for _ in range(digits if digits < 400 else 400):
        scale *= 10
    return scale


def around(b: Emitter, a: Symbolic, decimals: _Option = None, out: _Option = None) -> Symbolic:
    digits = 0 if decimals is None else constant_int(b, decimals, "the number of decimals")
    (given,) = operands_of(b, [a])
    if given.kind.is_packed or (given.kind.is_bool and not given.kind.weak):
        raise b.error(f"{given.kind} cannot be rounded here", "convert it with `.astype(float)`")
    if given.kind.is_integer and digits >= 0 and isinstance(given, Array) and out is None:
        whole = samples.sample(b, given)
        return given if np.round(whole) is whole else shapes.copy("K", b, given)

    def rounded(x: Scalar) -> Scalar:
        x = x.typed(x.kind.strong)
        if not x.kind.is_inexact and digits >= 0:
            return x
        if not digits:
            return Scalar.take((b.op(math.RoundEven, part) for part in x.parts), x.kind)
        there, back = (arith.MulF, arith.DivF)[:: 1 if digits > 0 else -1]
        wide, scale = x if x.kind.is_inexact else cast(b, x, FLOAT), _power_of_ten(abs(digits))
        parts = (b.op(back, b.op(math.RoundEven, b.op(there, part, scale)), scale) for part in wide.parts)
        return cast(b, Scalar.take(parts, wide.kind), x.kind)

    result = elementwise(b, rounded, [given])
    if isinstance(result, Delayed) and isinstance(given, Array) and (digits or given.kind.is_complex):
        result.layout = shapes.ordered(b, None, given.ndim, given, "K" if given.kind.is_complex else "A")
    return ufuncs.into(b, out, result)


def angle(b: Emitter, z: Symbolic) -> Symbolic:
    operands = operands_of(b, [z])
    kind = promote(Kind(supported(b, samples.answer(b, np.angle, *operands).dtype)), Kind(np.dtype(np.complex64)))
    return elementwise(b, lambda x: complexes.angle(b, cast(b, x, kind)), operands)


def isclose(
    b: Emitter, x: Symbolic, y: Symbolic, /, rtol: _Option = None, atol: _Option = None, equal_nan: _Option = None
) -> Scalar | Array:
    apply = partial(operators.binary, b)

    def close(p: Scalar, q: Scalar, relative: Scalar, absolute: Scalar, matches_nan: Scalar) -> Scalar:
        q = q if q.kind.is_inexact else cast(b, q, Kind(FLOAT.dtype, q.kind.weak))
        limit = apply(ast.Add, absolute, apply(ast.Mult, relative, operators.absolute(b, q)))
        near = apply(ast.LtE, operators.absolute(b, apply(ast.Sub, p, q)), limit).value
        near = b.all(near, *(is_finite(b, part) for part in q.parts))
        both_nan = b.all(truth(b, matches_nan), is_nan(b, p), is_nan(b, q))
        return Scalar(b.any(near, apply(ast.Eq, p, q).value, both_nan), BOOL.strong)

    options = rtol or literal(b, 1e-5, FLOAT), atol or literal(b, 1e-8, FLOAT), equal_nan or literal(b, False, BOOL)
    return elementwise(b, close, operands_of(b, (x, y, *options)))
