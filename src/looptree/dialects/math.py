"""Mathematical functions, on scalars and elementwise on vectors."""

from __future__ import annotations

from looptree.dialects.arith import Elementwise
from looptree.ir import op


class Exact(Elementwise):
    """Has one correctly rounded result, which an instruction can give."""


class Library(Elementwise):
    """Computed by the C library's function of the same name."""


@op("math.sqrt")
class Sqrt(Exact): ...


@op("math.absf")
class AbsF(Exact): ...


@op("math.absi")
class AbsI(Exact): ...


@op("math.floor")
class Floor(Exact): ...


@op("math.ceil")
class Ceil(Exact): ...


@op("math.trunc")
class Trunc(Exact): ...


@op("math.roundeven")
class RoundEven(Exact): ...


@op("math.copysign")
class CopySign(Exact): ...


@op("math.fma")
class Fma(Exact): ...


@op("math.exp")
class Exp(Library): ...


@op("math.exp2")
class Exp2(Library): ...


@op("math.expm1")
class ExpM1(Library): ...


@op("math.log")
class Log(Library): ...


@op("math.log2")
class Log2(Library): ...


@op("math.log10")
class Log10(Library): ...


@op("math.log1p")
class Log1p(Library): ...


@op("math.sin")
class Sin(Library): ...


@op("math.cos")
class Cos(Library): ...


@op("math.tan")
class Tan(Library): ...


@op("math.asin")
class Asin(Library): ...


@op("math.acos")
class Acos(Library): ...


@op("math.atan")
class Atan(Library): ...


@op("math.atan2")
class Atan2(Library): ...


@op("math.sinh")
class Sinh(Library): ...


@op("math.cosh")
class Cosh(Library): ...


@op("math.tanh")
class Tanh(Library): ...


@op("math.asinh")
class Asinh(Library): ...


@op("math.acosh")
class Acosh(Library): ...


@op("math.atanh")
class Atanh(Library): ...


@op("math.erf")
class Erf(Library): ...


@op("math.erfc")
class Erfc(Library): ...


@op("math.cbrt")
class Cbrt(Library): ...


@op("math.powf")
class PowF(Library): ...
