"""Python ints beyond 63 bits: those up to 2**64, and wider ones that are masked or reduced at once."""

from __future__ import annotations

import ast
from collections.abc import Callable, Iterator

from looptree.diagnostics import Span
from looptree.dialects import arith, math, scf
from looptree.frontends.python import exactness
from looptree.frontends.python.conversions import TOO_LARGE, cast, from_python, is_huge, number
from looptree.frontends.python.either import Case, Mixed, cases_of
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.speculation import is_not_negative
from looptree.frontends.python.values import INT, NATURAL, Known, Scalar, Symbolic
from looptree.ir import IntegerType, Op, Value, i1, i64
from looptree.ir.records import record

Operation = type[ast.operator] | type[ast.cmpop]
RING: dict[object, type[Op]] = {
    ast.Add: arith.AddI,
    ast.Sub: arith.SubI,
    ast.Mult: arith.MulI,
    ast.BitAnd: arith.AndI,
    ast.BitOr: arith.OrI,
    ast.BitXor: arith.XOrI,
    ast.LShift: arith.ShLI,
}
"""The operations whose low bits follow from the operands' low bits."""

i128, i256 = IntegerType(128), IntegerType(256)


@record(eq=False)
class Pending(Symbolic):
    """An operation on Python ints that waits to see how much of its result is wanted."""

    operation: type[ast.operator]
    x: Symbolic
    y: Symbolic
    span: Span | None


def is_int(value: Symbolic) -> bool:
    if isinstance(value, Mixed):
        return all(is_int(case.number) for case in value.cases)
    if isinstance(value, Scalar):
        return type(value) is Scalar and value.kind in (INT, NATURAL)
    return isinstance(value, Pending) or is_huge(value)


def can_wait(operation: Operation, x: Symbolic, y: Symbolic) -> bool:
    if not is_int(x) or not is_int(y) or None not in (known(x), known(y)):
        return False
    if operation in (ast.RShift, ast.Pow):
        return known(y) in range(128 if operation is ast.RShift else 5)
    return operation in RING and not (operation is ast.LShift and (isinstance(y, Pending) or is_huge(y)))


def known(value: Symbolic) -> int | None:
    return value.known if isinstance(value, Scalar) else value.object if isinstance(value, Known) else None


def _is_natural(value: Symbolic) -> bool:
    return isinstance(value, Scalar) and value.kind == NATURAL


def _nodes(value: Symbolic) -> Iterator[Pending]:
    if isinstance(value, Pending):
        yield from (value, *_nodes(value.x), *_nodes(value.y))


def _has_large_leaf(x: Symbolic) -> bool:
    return any(_is_natural(z) or abs(known(z) or 0) > 2**61 for node in _nodes(x) for z in (node.x, node.y))


def _bits_of(x: Scalar) -> Value:
    return x.cases[0].number.value if isinstance(x, Mixed) else x.value


def _is_negative(b: Emitter, x: Scalar) -> Value:
    if x.known is not None:
        return b.constant(x.known < 0, i1)
    signed = [case for case in cases_of(b, x) if case.number.kind == INT and not is_not_negative(b, case.number.value)]
    return b.any(*(b.all(case.holds, b.compare("slt", case.number.value, 0)) for case in signed))


def _extended(b: Emitter, x: Scalar, type_: IntegerType = i128) -> Value:
    bits = _bits_of(x)
    if not isinstance(x, Mixed):
        return arith.resize(b, bits, type_, signed=x.kind == INT)
    return b.select(_is_negative(b, x), arith.resize(b, bits, type_), arith.resize(b, bits, type_, signed=False))


def _narrowed(b: Emitter, exact: Value, may_be_negative: bool) -> Scalar:
    fits = b.compare("ult", b.op(arith.AddI, exact, 2**63), 2**63 + 2**64)
    bits = b.require(fits, arith.resize(b, exact, i64), OverflowError, TOO_LARGE)
    return _of_either_sign(b, bits, b.compare("slt", exact, 0) if may_be_negative else b.any())


def _of_either_sign(b: Emitter, bits: Value, is_negative: Value) -> Scalar:
    if arith.constant_of(is_negative) == 0:
        return Scalar(bits, NATURAL)
    return Mixed(b, [Case(b.negation(is_negative), Scalar(bits, NATURAL)), Case(is_negative, Scalar(bits, INT))], cast)


def _count(b: Emitter, y: Scalar) -> Value:
    """Of a shift."""
    return b.require(b.negation(_is_negative(b, y)), _bits_of(y), ValueError, "negative shift count")


def _shifted(b: Emitter, kind: type[Op], bits: Value, count: Value) -> Value:
    """With zeros shifted in, by any count."""
    if (fixed := arith.constant_of(count)) is not None and 0 <= fixed < 64:
        return b.op(kind, bits, count)
    return b.select(b.compare("ult", count, 64), b.op(kind, bits, b.op(arith.AndI, count, 63)), 0)


def binary(b: Emitter, operation: Operation, x: Scalar, y: Scalar) -> Scalar:
    """Of Python ints of which one may be 2**63 or more. The result is exact, or it raises."""
    negative = _is_negative(b, x), _is_negative(b, y)
    has_sign = any(arith.constant_of(test) != 0 for test in negative)
    if operation is ast.RShift and arith.constant_of(negative[0]) == 0:
        return Scalar(_shifted(b, arith.ShRUI, _bits_of(x), _count(b, y)), INT if y.known else NATURAL)
    if operation in (ast.BitAnd, ast.BitOr, ast.BitXor) and not has_sign:
        is_small = operation is ast.BitAnd and INT in (x.kind, y.kind)
        return Scalar(b.op(RING[operation], _bits_of(x), _bits_of(y)), INT if is_small else NATURAL)
    if operation in (ast.LShift, ast.RShift):
        count = arith.resize(b, b.op(arith.MinUI, _count(b, y), 65), i256)
        kind = arith.ShLI if operation is ast.LShift else arith.ShRSI
        return _narrowed(b, b.op(kind, _extended(b, x, i256), count), has_sign)
    if operation in RING:
        exact = b.op(RING[operation], _extended(b, x), _extended(b, y))
        return _narrowed(b, exact, has_sign or operation is ast.Sub)
    divisor = _divisor(b, y)
    size = _magnitude(b, x)
    remainder = _signed_remainder(b, b.op(arith.RemUI, size, divisor), negative[0], y)
    if operation is ast.Mod:
        return remainder
    quotient = arith.resize(b, b.op(arith.DivUI, size, divisor), i128, signed=False)
    rounded_up = b.op(
        arith.AddI, quotient, arith.resize(b, b.compare("ne", _bits_of(remainder), 0), i128, signed=False)
    )
    return _narrowed(b, b.select(b.op(arith.XOrI, *negative), _negated(b, rounded_up), quotient), has_sign)


def _negated(b: Emitter, bits: Value) -> Value:
    return b.op(arith.SubI, b.constant(0, bits.type), bits)


def _magnitude(b: Emitter, x: Scalar) -> Value:
    return b.select(_is_negative(b, x), _negated(b, _bits_of(x)), _bits_of(x))


def _divisor(b: Emitter, y: Scalar) -> Value:
    size = _magnitude(b, y)
    return size if y.known else b.require(b.compare("ne", size, 0), size, ZeroDivisionError, "division by zero")


def _signed_remainder(b: Emitter, rest: Value, is_negative: Value, modulus: Scalar) -> Scalar:
    """Python's remainder, from that of the magnitudes."""
    below = _is_negative(b, modulus)
    turns = b.all(b.op(arith.XOrI, is_negative, below), b.compare("ne", rest, 0))
    rest = b.select(turns, b.op(arith.SubI, _magnitude(b, modulus), rest), rest)
    bits = b.select(below, _negated(b, rest), rest)
    if modulus.kind == INT:
        return Scalar(bits, INT)
    return _of_either_sign(b, bits, b.all(below, b.compare("ne", bits, 0)))


class Reduction:
    """Finishes pending operations under a mask or a modulus. `force` finishes one in the ordinary way."""

    def __init__(self, b: Emitter, force: Callable[[Symbolic], Symbolic]) -> None:
        self._b, self._force = b, force
        self._presumed: list[Value] = []

    def of(self, operation: Operation, x: Symbolic, y: Symbolic) -> Scalar | None:
        """`x & y`, `x % y` or `x >> y`. None if ordinary arithmetic does as well."""
        b, fixed = self._b, known(y)
        is_wide = isinstance(x, Pending) and self._is_wide(x)
        if operation is ast.Mod and fixed and fixed > 0 and fixed.bit_count() == 1 and (is_wide or fixed >= 2**63):
            return self.of(ast.BitAnd, x, from_python(b, fixed - 1))
        if fixed is not None and NATURAL.holds(fixed):
            y = number(b, y)
        if not isinstance(y, Scalar):
            return None
        if operation is ast.BitAnd and (isinstance(x, Pending | Known) or _is_natural(x) or _is_natural(y)):
            return self._masked(x, y)
        if operation is ast.Mod and is_wide:
            return self._remainder(x, y)
        if operation is ast.RShift and is_wide and fixed is not None and fixed >= 32 and self._width(x) < 256:
            exact = b.op(arith.ShRSI, self._exact(x, i256), min(fixed, 255))
            if _has_large_leaf(x):
                return _narrowed(b, exact, True)
            fits = b.compare("ult", b.op(arith.AddI, exact, 2**63), 2**64)
            return Scalar(b.require(fits, arith.resize(b, exact, i64), OverflowError, TOO_LARGE), INT)
        return None

    def _is_wide(self, x: Pending) -> bool:
        """Sums of counters, and their products, stay as they are, so that they can be subscripts."""
        if all(node.operation in (ast.Add, ast.Sub) for node in _nodes(x)):
            return _has_large_leaf(x)
        self._presumed.clear()
        return self._width(x, presume=True) > 63 or not exactness.are_usual_counts(self._b, self._presumed)

    def _width(self, x: Symbolic, *, presume: bool = False) -> int:
        """A number of bits that its magnitude does not exceed."""
        if (fixed := known(x)) is not None:
            return fixed.bit_length()
        if not isinstance(x, Pending):
            assert isinstance(x, Scalar)
            if not presume or x.kind != INT or isinstance(x, Mixed):
                return 64 if x.kind == NATURAL else 63
            low, high = exactness.interval(self._b, x.value, self._presumed)
            return max(-low, high).bit_length()
        left, count = self._width(x.x, presume=presume), known(x.y)
        if x.operation is ast.LShift:
            return 1024 if count is None or count < 0 else left + count
        if x.operation in (ast.RShift, ast.Pow):
            return max(1, left - (count or 0) if x.operation is ast.RShift else left * (count or 0))
        right = self._width(x.y, presume=presume)
        return left + right if x.operation is ast.Mult else max(left, right) + 1

    def _forced(self, x: Symbolic) -> Scalar:
        forced = self._force(x)
        assert isinstance(forced, Scalar)
        return forced

    def _computed(self, x: Pending, operand: Callable[[Symbolic], Value]) -> Value:
        """Wrapping in the operands' width."""
        b, left = self._b, operand(x.x)
        if x.operation is ast.Pow:
            result = b.constant(1, left.type)
            for _ in range(known(x.y) or 0):
                result = b.op(arith.MulI, result, left)
            return result
        return b.op(arith.ShRSI if x.operation is ast.RShift else RING[x.operation], left, operand(x.y))

    def _exact(self, x: Symbolic, type_: IntegerType) -> Value:
        """For a type that is wide enough."""
        if isinstance(x, Pending):
            # What a right shift drops may need more room than its result.
            if x.operation is ast.RShift and self._width(x.x) >= type_.width:
                if self._width(x.x) >= 256:
                    return _extended(self._b, self._forced(x), type_)
                return arith.resize(self._b, self._exact(x, i256), type_)
            return self._computed(x, lambda operand: self._exact(operand, type_))
        return _extended(self._b, x, type_) if isinstance(x, Scalar) else self._b.constant(known(x) or 0, type_)

    def _low(self, x: Symbolic) -> Value:
        """The last 64 bits."""
        b = self._b
        if not isinstance(x, Pending):
            return _bits_of(x) if isinstance(x, Scalar) else b.constant((known(x) or 0) % 2**64)
        if x.operation is ast.LShift:
            return _shifted(b, arith.ShLI, self._low(x.x), _count(b, self._forced(x.y)))
        if x.operation is not ast.RShift:
            return self._computed(x, self._low)
        if isinstance(x.x, Pending) and 63 < self._width(x.x) < 256:
            return arith.resize(b, self._exact(x, i128), i64)
        return _bits_of(self._forced(x))

    def _masked(self, x: Symbolic, mask: Scalar) -> Scalar | None:
        b = self._b
        is_negative = _is_negative(b, mask)
        if sign := arith.constant_of(is_negative):
            return None
        bits = b.op(arith.AndI, self._low(x), _bits_of(mask))
        if sign is not None:
            return Scalar(bits, mask.kind)
        with b.checking_only_if(is_negative):  # Such a mask keeps the high bits, so they must fit.
            whole = self._forced(x)
        if whole.kind == mask.kind == INT:
            return Scalar(bits, INT)
        is_below = b.all(is_negative, _is_negative(b, whole))
        return _of_either_sign(b, bits, is_below)

    def _remainder(self, x: Symbolic, modulus: Scalar) -> Scalar:
        b = self._b
        divisor = _divisor(b, modulus)

        def of_magnitude(exact: Value) -> tuple[Value, Value]:
            is_negative = b.compare("slt", exact, 0)
            return _long_remainder(b, b.select(is_negative, _negated(b, exact), exact), divisor), is_negative

        def reduced(x: Symbolic) -> tuple[Value, Value]:
            """The remainder of the magnitude, and whether `x` is negative."""
            if self._width(x) < 128:
                return of_magnitude(self._exact(x, i128))
            if not isinstance(x, Pending) or x.operation not in (ast.Add, ast.Sub, ast.Mult):
                return reduced(self._forced(x) if isinstance(x, Pending) else number(b, x))
            left, right = (arith.resize(b, residue(z), i128, signed=False) for z in (x.x, x.y))
            if x.operation is ast.Sub:
                left = b.op(arith.AddI, left, arith.resize(b, divisor, i128, signed=False))
            return _long_remainder(b, b.op(RING[x.operation], left, right), divisor), b.constant(0, i1)

        def residue(x: Symbolic) -> Value:
            rest, is_negative = reduced(x)
            return b.select(is_negative, b.op(arith.SubI, divisor, rest), rest)

        if modulus.kind != INT or isinstance(modulus, Mixed) or self._width(x) >= 128:
            return _signed_remainder(b, *reduced(x), modulus)
        whole = self._exact(x, i128)
        is_plain = b.all(b.compare("ult", whole, 2**64), b.compare("sgt", modulus.value, 0))
        branch = scf.if_(
            b,
            is_plain,
            lambda: [b.op(arith.RemUI, arith.resize(b, whole, i64), modulus.value)],
            lambda: [_signed_remainder(b, *of_magnitude(whole), modulus).value],
        )
        return Scalar(branch.result, INT)


def _long_remainder(b: Emitter, wide: Value, divisor: Value) -> Value:
    """Of 128 unsigned bits by 64. LLVM would call a library that the process may not have."""
    high, low = arith.resize(b, b.op(arith.ShRUI, wide, 64), i64), arith.resize(b, wide, i64)

    def step(rest: Value, digit: Value, scaled: Value) -> Value:
        """Knuth's algorithm D for one 32-bit digit. The estimate is at most two too large."""
        estimate = b.op(arith.MinUI, b.op(arith.DivUI, rest, b.op(arith.ShRUI, scaled, 32)), 2**32 - 1)
        top, bottom, guess, last = (arith.resize(b, z, i128, signed=False) for z in (rest, scaled, estimate, digit))
        left = b.op(arith.SubI, b.op(arith.OrI, b.op(arith.ShLI, top, 32), last), b.op(arith.MulI, guess, bottom))
        for _ in range(2):
            left = b.select(b.compare("slt", left, 0), b.op(arith.AddI, left, bottom), left)
        return arith.resize(b, left, i64)

    def long() -> list[Value]:
        shift = b.op(math.CtLz, divisor)
        scaled = b.op(arith.ShLI, divisor, shift)
        reduced = b.op(arith.ShLI, arith.resize(b, b.op(arith.RemUI, high, divisor), i128, signed=False), 64)
        whole = b.op(arith.OrI, reduced, arith.resize(b, low, i128, signed=False))
        whole = b.op(arith.ShLI, whole, arith.resize(b, shift, i128))
        rest, digits = arith.resize(b, b.op(arith.ShRUI, whole, 64), i64), arith.resize(b, whole, i64)
        for digit in (b.op(arith.ShRUI, digits, 32), b.op(arith.AndI, digits, 2**32 - 1)):
            rest = step(rest, digit, scaled)
        return [b.op(arith.ShRUI, rest, shift)]

    return scf.if_(b, b.compare("eq", high, 0), lambda: [b.op(arith.RemUI, low, divisor)], long).result
