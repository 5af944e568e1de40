"""The arguments for which the `math` functions raise. A test of the argument need not wait for the result."""

from __future__ import annotations

from collections.abc import Callable
from math import inf

from looptree.dialects import math
from looptree.frontends.python.emitter import Emitter
from looptree.ir import Op, Value

DOMAIN_ERROR = (ValueError, "math domain error")
RANGE_ERROR = (OverflowError, "math range error")
_Test = Callable[[Emitter, Value], Value]


def _is(predicate: str, limit: float) -> _Test:
    return lambda b, x: b.compare(predicate, x, limit)


def _size(test: _Test) -> _Test:
    return lambda b, x: test(b, b.op(math.AbsF, x))


def _fits(largest: float) -> _Test:
    """Infinity itself is no overflow."""
    return lambda b, x: b.any(b.compare("ule", x, largest), b.compare("oeq", x, inf))


# NaN passes every test.
_LIMITS: dict[type[Op], tuple[_Test, tuple[type[Exception], str]]] = {
    math.Sqrt: (_is("uge", 0), DOMAIN_ERROR),
    **dict.fromkeys((math.Log, math.Log2, math.Log10), (_is("ugt", 0), DOMAIN_ERROR)),
    math.Log1p: (_is("ugt", -1), DOMAIN_ERROR),
    **dict.fromkeys((math.Sin, math.Cos, math.Tan), (_size(_is("une", inf)), DOMAIN_ERROR)),
    **dict.fromkeys((math.Asin, math.Acos), (_size(_is("ule", 1)), DOMAIN_ERROR)),
    math.Acosh: (_is("uge", 1), DOMAIN_ERROR),
    math.Atanh: (_size(_is("ult", 1)), DOMAIN_ERROR),
    **dict.fromkeys((math.Exp, math.ExpM1), (_fits(709.782712893384), RANGE_ERROR)),
    math.Exp2: (_fits(1023.9999999999999), RANGE_ERROR),
    **dict.fromkeys((math.Sinh, math.Cosh), (_size(_fits(710.4758600739439)), RANGE_ERROR)),
}
UNARY: tuple[type[Op], ...] = (*_LIMITS, math.Atan, math.Tanh, math.Asinh, math.Erf, math.Erfc, math.Cbrt)


def checked(b: Emitter, kind: type[Op], x: Value) -> Value:
    """A function of one float."""
    if kind not in _LIMITS:
        return b.op(kind, x)
    test, error = _LIMITS[kind]
    return b.require(test(b, x), b.op(kind, x), *error)
