"""Complex numbers."""

from __future__ import annotations

from looptree.dialects.arith import FASTMATH, fastmath_property
from looptree.ir import (
    ArrayAttr,
    ComplexType,
    Constraint,
    Derived,
    FloatType,
    Operand,
    Property,
    Result,
    Shared,
    Type,
    i1,
    op,
)
from looptree.ir.attributes import type_of_attribute
from looptree.ir.constraints import (
    instance_of,
)
from looptree.ir.declare import Pure

_COMPLEX = Constraint("a complex of floats", lambda t: isinstance(t, ComplexType) and isinstance(t.element, FloatType))
_ComplexT = Shared(_COMPLEX)


def _part_of(type_: Type) -> Type | None:
    return type_.element if isinstance(type_, ComplexType) else None


@op("complex.constant", syntax="$value attr-dict `:` type($result)")
class Constant(Pure):
    value = Property(ArrayAttr)
    result = Result(instance_of("a complex type", ComplexType))

    def verify(self) -> str | None:
        fits = [type_of_attribute(part) for part in self.value.elements] == [_part_of(self.result.type)] * 2
        return None if fits else "needs two numbers of the result's element type"


@op("complex.create", syntax="$real `,` $imaginary attr-dict `:` type($result)")
class Create(Pure):
    real = Operand(Derived("result", _part_of))
    imaginary = Operand(Derived("result", _part_of))
    result = Result(_COMPLEX)


@op("complex.bitcast", syntax="$source attr-dict `:` type($source) `to` type($result)")
class Bitcast(Pure):
    source = Operand()
    result = Result()


class Unary(Pure):
    syntax = f"$operand {FASTMATH} attr-dict `:` type($operand)"
    operand = Operand(_ComplexT)
    result = Result(_ComplexT)
    fastmath = fastmath_property()


class ToReal(Unary):
    result = Result(Derived("operand", _part_of))


class Binary(Pure):
    syntax = f"$lhs `,` $rhs {FASTMATH} attr-dict `:` type($result)"
    lhs = Operand(_ComplexT)
    rhs = Operand(_ComplexT)
    result = Result(_ComplexT)
    fastmath = fastmath_property()


class Comparison(Pure):
    syntax = "$lhs `,` $rhs attr-dict `:` type($lhs)"
    lhs = Operand(_ComplexT)
    rhs = Operand(_ComplexT)
    result = Result(i1)


@op("complex.re")
class Re(ToReal): ...


@op("complex.im")
class Im(ToReal): ...


@op("complex.abs")
class Abs(ToReal): ...


@op("complex.angle")
class Angle(ToReal): ...


@op("complex.add")
class Add(Binary): ...


@op("complex.sub")
class Sub(Binary): ...


@op("complex.mul")
class Mul(Binary): ...


@op("complex.div")
class Div(Binary): ...


@op("complex.pow")
class Pow(Binary): ...


@op("complex.atan2")
class Atan2(Binary): ...


@op("complex.eq")
class Equal(Comparison): ...


@op("complex.neq")
class NotEqual(Comparison): ...


@op("complex.neg")
class Neg(Unary): ...


@op("complex.conj")
class Conj(Unary): ...


@op("complex.exp")
class Exp(Unary): ...


@op("complex.expm1")
class ExpM1(Unary): ...


@op("complex.log")
class Log(Unary): ...


@op("complex.log1p")
class Log1p(Unary): ...


@op("complex.sqrt")
class Sqrt(Unary): ...


@op("complex.rsqrt")
class Rsqrt(Unary): ...


@op("complex.sin")
class Sin(Unary): ...


@op("complex.cos")
class Cos(Unary): ...


@op("complex.tan")
class Tan(Unary): ...


@op("complex.tanh")
class Tanh(Unary): ...


@op("complex.sign")
class Sign(Unary): ...
