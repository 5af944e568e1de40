"""Mathematical functions, on scalars and elementwise on vectors and tensors."""

from __future__ import annotations

from looptree.dialects.arith import FASTMATH, Elementwise, FloatBinary, FloatT, FloatUnary, IntT, fastmath_property
from looptree.ir import (
    Derived,
    Effects,
    Op,
    Operand,
    Result,
    op,
)
from looptree.ir.constraints import (
    FLOAT_LIKE,
    INTEGER_LIKE,
    bool_like,
)


class Exact(Elementwise):
    """Has one correctly rounded result, which an instruction can give."""


class Library(Elementwise):
    """Computed by the C library's function of the same name."""


class _IntUnary(Elementwise):
    syntax = "$operand attr-dict `:` type($result)"
    operand = Operand(IntT)
    result = Result(IntT)


class Classification(Elementwise):
    syntax = f"$operand {FASTMATH} attr-dict `:` type($operand)"
    operand = Operand(FLOAT_LIKE)
    result = Result(Derived("operand", bool_like))
    fastmath = fastmath_property()


@op("math.sqrt")
class Sqrt(Exact, FloatUnary): ...


@op("math.absf")
class AbsF(Exact, FloatUnary): ...


@op("math.floor")
class Floor(Exact, FloatUnary): ...


@op("math.ceil")
class Ceil(Exact, FloatUnary): ...


@op("math.trunc")
class Trunc(Exact, FloatUnary): ...


@op("math.roundeven")
class RoundEven(Exact, FloatUnary): ...


@op("math.round")
class Round(Exact, FloatUnary): ...


@op("math.absi")
class AbsI(Exact, _IntUnary): ...


@op("math.copysign")
class CopySign(Exact, FloatBinary): ...


@op("math.exp")
class Exp(Library, FloatUnary): ...


@op("math.exp2")
class Exp2(Library, FloatUnary): ...


@op("math.expm1")
class ExpM1(Library, FloatUnary): ...


@op("math.log")
class Log(Library, FloatUnary): ...


@op("math.log2")
class Log2(Library, FloatUnary): ...


@op("math.log10")
class Log10(Library, FloatUnary): ...


@op("math.log1p")
class Log1p(Library, FloatUnary): ...


@op("math.sin")
class Sin(Library, FloatUnary): ...


@op("math.cos")
class Cos(Library, FloatUnary): ...


@op("math.tan")
class Tan(Library, FloatUnary): ...


@op("math.asin")
class Asin(Library, FloatUnary): ...


@op("math.acos")
class Acos(Library, FloatUnary): ...


@op("math.atan")
class Atan(Library, FloatUnary): ...


@op("math.sinh")
class Sinh(Library, FloatUnary): ...


@op("math.cosh")
class Cosh(Library, FloatUnary): ...


@op("math.tanh")
class Tanh(Library, FloatUnary): ...


@op("math.asinh")
class Asinh(Library, FloatUnary): ...


@op("math.acosh")
class Acosh(Library, FloatUnary): ...


@op("math.atanh")
class Atanh(Library, FloatUnary): ...


@op("math.erf")
class Erf(Library, FloatUnary): ...


@op("math.erfc")
class Erfc(Library, FloatUnary): ...


@op("math.cbrt")
class Cbrt(Library, FloatUnary): ...


@op("math.atan2")
class Atan2(Library, FloatBinary): ...


@op("math.powf")
class PowF(Library, FloatBinary): ...


@op("math.rsqrt")
class Rsqrt(FloatUnary): ...


@op("math.ctlz")
class CtLz(_IntUnary): ...


@op("math.cttz")
class CtTz(_IntUnary): ...


@op("math.ctpop")
class CtPop(_IntUnary): ...


@op("math.isfinite")
class IsFinite(Classification): ...


@op("math.isinf")
class IsInf(Classification): ...


@op("math.isnan")
class IsNaN(Classification): ...


@op("math.isnormal")
class IsNormal(Classification): ...


@op("math.fma", syntax=f"$a `,` $b `,` $c {FASTMATH} attr-dict `:` type($result)")
class Fma(Exact):
    a = Operand(FloatT)
    b = Operand(FloatT)
    c = Operand(FloatT)
    result = Result(FloatT)
    fastmath = fastmath_property()


@op("math.clampf", syntax=f"$value `to` ` ` `[` $min `,` $max `]` {FASTMATH} attr-dict `:` type($result)")
class ClampF(Elementwise):
    value = Operand(FloatT)
    min = Operand(FloatT)
    max = Operand(FloatT)
    result = Result(FloatT)
    fastmath = fastmath_property()


@op("math.sincos", syntax=f"$operand {FASTMATH} attr-dict `:` type($operand)")
class SinCos(Op):
    effects = Effects.NONE
    operand = Operand(FloatT)
    sin = Result(FloatT)
    cos = Result(FloatT)
    fastmath = fastmath_property()


@op("math.ipowi", syntax="$lhs `,` $rhs attr-dict `:` type($result)")
class IPowI(Elementwise):
    lhs = Operand(IntT)
    rhs = Operand(IntT)
    result = Result(IntT)

    def speculatable(self) -> bool:
        return False  # Zero to a negative power divides by zero.


@op("math.fpowi", syntax=f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($lhs) `,` type($rhs)")
class FPowI(Elementwise):
    lhs = Operand(FloatT)
    rhs = Operand(INTEGER_LIKE)
    result = Result(FloatT)
    fastmath = fastmath_property()
