"""Conversion patterns that compute a complex number as two floats, its real and imaginary parts."""

from __future__ import annotations

from collections.abc import Callable

from looptree.convert import ConversionRewriter, Operands, Patterns, flat
from looptree.dialects import arith, math
from looptree.ir import ArrayAttr, Builder, FloatAttr, Op, Value
from looptree.ir.records import record

patterns = Patterns()

_INFINITY = float("inf")


@record
class _Real:
    """A float that emits an op for each operator, so that the formulas read as formulas."""

    b: Builder
    value: Value

    def _value_of(self, other: _Real | float) -> Value:
        return other.value if isinstance(other, _Real) else arith.constant(self.b, other, self.value.type)

    def apply(self, kind: type[Op], *others: _Real | float) -> _Real:
        return _Real(self.b, self.b.value(kind, (self.value, *map(self._value_of, others))))

    def test(self, predicate: str, other: _Real | float) -> Value:
        return arith.compare(self.b, predicate, self.value, self._value_of(other))

    def unless(self, condition: Value, other: _Real | float) -> _Real:
        return _Real(self.b, arith.select(self.b, condition, self._value_of(other), self.value))

    def like(self, number: float) -> _Real:
        return _Real(self.b, self._value_of(number))

    def __add__(self, other: _Real | float) -> _Real:
        return self.apply(arith.AddF, other)

    def __sub__(self, other: _Real | float) -> _Real:
        return self.apply(arith.SubF, other)

    def __mul__(self, other: _Real | float) -> _Real:
        return self.apply(arith.MulF, other)

    def __truediv__(self, other: _Real | float) -> _Real:
        return self.apply(arith.DivF, other)

    def __neg__(self) -> _Real:
        return self.apply(arith.NegF)

    def __abs__(self) -> _Real:
        return self.apply(math.AbsF)


_Parts = tuple[_Real, ...]


def _sum(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    return a + c, b + d


def _difference(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    return a - c, b - d


def _product(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    return a * c - b * d, b * c + a * d


def _quotient(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    """Smith's method, which scales to avoid overflow, with the zeros and infinities of C's annex G."""
    build = a.b

    def both(*tests: Value) -> Value:
        return tests[0] if len(tests) == 1 else build.value(arith.AndI, (tests[0], both(*tests[1:])))

    def either(x: _Real, y: _Real, predicate: str, number: float) -> Value:
        return build.value(arith.OrI, (abs(x).test(predicate, number), abs(y).test(predicate, number)))

    def neither(x: _Real, y: _Real, predicate: str, number: float) -> Value:
        return arith.negation(build, either(x, y, predicate, number))

    def unit(x: _Real) -> _Real:
        return x.like(0).unless(abs(x).test("oeq", _INFINITY), 1).apply(math.CopySign, x)

    flat_ratio, steep_ratio, is_steep = d / c, c / d, abs(c).test("olt", abs(d))
    scale = (c + flat_ratio * d).unless(is_steep, d + steep_ratio * c)
    real = (a + b * flat_ratio).unless(is_steep, a * steep_ratio + b) / scale
    imaginary = (b - a * flat_ratio).unless(is_steep, b * steep_ratio - a) / scale
    is_lost = both(real.test("uno", 0), imaginary.test("uno", 0))
    huge = c.like(_INFINITY).apply(math.CopySign, c)
    recoveries = (
        (both(neither(a, b, "ueq", _INFINITY), either(c, d, "oeq", _INFINITY)), _product(a, b, unit(c), -unit(d)), 0),
        (
            both(either(a, b, "oeq", _INFINITY), neither(c, d, "ueq", _INFINITY)),
            _product(unit(a), unit(b), c, -d),
            _INFINITY,
        ),
        (both(neither(c, d, "une", 0), either(a, b, "ord", 0)), (a, b), huge),
    )
    for applies, (x, y), factor in recoveries:
        condition = both(is_lost, applies)
        real, imaginary = real.unless(condition, x * factor), imaginary.unless(condition, y * factor)
    return real, imaginary


def _magnitude(a: _Real, b: _Real) -> _Real:
    large, small = abs(a).apply(arith.MaximumF, abs(b)), abs(a).apply(arith.MinimumF, abs(b))
    ratio = small / large
    result = large * (ratio * ratio + 1).apply(math.Sqrt)
    return result.unless(result.test("uno", result), small)


def _exponential(a: _Real, b: _Real) -> _Parts:
    scale = a.apply(math.Exp)
    return scale * b.apply(math.Cos), (scale * b.apply(math.Sin)).unless(b.test("oeq", 0), b)


def _logarithm(a: _Real, b: _Real) -> _Parts:
    return _magnitude(a, b).apply(math.Log), b.apply(math.Atan2, a)


def _root(a: _Real, b: _Real) -> _Parts:
    large = (_magnitude(a, b) * 0.5 + abs(a) * 0.5).apply(math.Sqrt).unless(abs(b).test("oeq", _INFINITY), _INFINITY)
    small = (abs(b) / (large * 2)).unless(large.test("oeq", 0), 0).unless(abs(b).test("oeq", _INFINITY), _INFINITY)
    is_left = a.test("olt", 0)
    return large.unless(is_left, small), small.unless(is_left, large).apply(math.CopySign, b)


def _sine(a: _Real, b: _Real) -> _Parts:
    return a.apply(math.Sin) * b.apply(math.Cosh), a.apply(math.Cos) * b.apply(math.Sinh)


def _cosine(a: _Real, b: _Real) -> _Parts:
    return a.apply(math.Cos) * b.apply(math.Cosh), -a.apply(math.Sin) * b.apply(math.Sinh)


def _sign(a: _Real, b: _Real) -> _Parts:
    size = _magnitude(a, b)
    return tuple((part / size).unless(size.test("oeq", 0), part) for part in (a, b))


def _exponential_minus_one(a: _Real, b: _Real) -> _Parts:
    half_sine = (b * 0.5).apply(math.Sin)
    return a.apply(math.ExpM1) * b.apply(math.Cos) - half_sine * half_sine * 2, _exponential(a, b)[1]


def _logarithm_of_one_plus(a: _Real, b: _Real) -> _Parts:
    real, imaginary = _logarithm(a + 1, b)
    near_zero = (a * (a + 2) + b * b).apply(math.Log1p) * 0.5
    return real.unless(_magnitude(a, b).test("olt", 0.5), near_zero), imaginary


def _hyperbolic_tangent(a: _Real, b: _Real) -> _Parts:
    """Dividing through by cosh² keeps a large real part from overflowing."""
    tanh, tan, sech = a.apply(math.Tanh), b.apply(math.Tan), a.like(1) / a.apply(math.Cosh)
    scale = tanh * tanh * tan * tan + 1
    return tanh * (tan * tan + 1) / scale, tan * sech * sech / scale


def _tangent(a: _Real, b: _Real) -> _Parts:
    return _hyperbolic_tangent(b, a)[::-1]


def _power(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    real, imaginary = _exponential(*_product(c, d, *_logarithm(a, b)))
    vanishes = a.b.value(arith.AndI, (_magnitude(a, b).test("oeq", 0), c.test("ogt", 0)))
    is_one = _magnitude(c, d).test("oeq", 0)
    return real.unless(vanishes, 0).unless(is_one, 1), imaginary.unless(vanishes, 0).unless(is_one, 0)


def _arctangent(a: _Real, b: _Real, c: _Real, d: _Real) -> _Parts:
    """atan2(y, x) = -i log((x + iy) / sqrt(x² + y²))"""
    radius = _root(*_sum(*_product(a, b, a, b), *_product(c, d, c, d)))
    real, imaginary = _logarithm(*_quotient(c - b, d + a, *radius))
    return imaginary, -real


_FORMULAS: dict[str, Callable[..., _Parts]] = {
    "complex.create": lambda a, b: (a, b),
    "complex.re": lambda a, b: (a,),
    "complex.im": lambda a, b: (b,),
    "complex.neg": lambda a, b: (-a, -b),
    "complex.conj": lambda a, b: (a, -b),
    "complex.abs": lambda a, b: (_magnitude(a, b),),
    "complex.angle": lambda a, b: (b.apply(math.Atan2, a),),
    "complex.add": _sum,
    "complex.sub": _difference,
    "complex.mul": _product,
    "complex.div": _quotient,
    "complex.exp": _exponential,
    "complex.log": _logarithm,
    "complex.sqrt": _root,
    "complex.sin": _sine,
    "complex.cos": _cosine,
    "complex.sign": _sign,
    "complex.rsqrt": lambda a, b: _quotient(a.like(1), a.like(0), *_root(a, b)),
    "complex.expm1": _exponential_minus_one,
    "complex.log1p": _logarithm_of_one_plus,
    "complex.tan": _tangent,
    "complex.tanh": _hyperbolic_tangent,
    "complex.pow": _power,
    "complex.atan2": _arctangent,
}


@patterns.on(*_FORMULAS)
def _formula(rewriter: ConversionRewriter, op: Op, operands: Operands) -> None:
    parts = _FORMULAS[op.name](*(_Real(rewriter, value) for value in flat(operands)))
    rewriter.replace_with_multiple(op, [[part.value for part in parts]])


@patterns.on("complex.eq", "complex.neq")
def _equality(rewriter: ConversionRewriter, op: Op, operands: Operands) -> None:
    predicate, join = ("oeq", arith.AndI) if op.name == "complex.eq" else ("une", arith.OrI)
    tests = [arith.compare(rewriter, predicate, x, y) for x, y in zip(*operands, strict=True)]
    rewriter.replace(op, [rewriter.value(join, tests)])


@patterns.on("complex.constant")
def _constant(rewriter: ConversionRewriter, op: Op, operands: Operands) -> None:
    value = op.attributes["value"]
    assert isinstance(value, ArrayAttr)
    parts = [
        rewriter.value(arith.Constant, (), x.type, {"value": x}) for x in value.elements if isinstance(x, FloatAttr)
    ]
    rewriter.replace_with_multiple(op, [parts])
