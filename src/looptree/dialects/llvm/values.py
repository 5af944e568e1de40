"""The llvm ops that only compute values."""

from __future__ import annotations

from looptree.dialects import arith
from looptree.dialects.llvm.types import (
    member_type,
)
from looptree.ir import (
    Attribute,
    DenseArrayAttr,
    Derived,
    FlagsAttr,
    IntegerAttr,
    Operand,
    OptionalProperty,
    Property,
    Result,
    Shared,
    UnitAttr,
    Value,
    i32,
    op,
)
from looptree.ir.constraints import (
    FIXED_INTEGER,
    FIXED_INTEGER_LIKE,
    FLOAT_LIKE,
    VECTOR,
    bool_like,
)
from looptree.ir.declare import Pure, flags
from looptree.ir.types import element_of

NO_SIGNED_WRAP: dict[str, Attribute] = {"overflowFlags": IntegerAttr(1, i32)}
_NO_FASTMATH = flags("llvm.fastmath", "none nnan ninf nsz arcp contract afn reassoc fast")
_Same, _Integer, _Float, _Vector = Shared(), Shared(FIXED_INTEGER_LIKE), Shared(FLOAT_LIKE), Shared(VECTOR)
_PAIR = "$lhs `,` $rhs attr-dict `:` type($result)"
_TO = "attr-dict `:` type($source) `to` type($result)"


def fastmath_property() -> Property[FlagsAttr]:
    return Property(FlagsAttr, name="fastmathFlags", default=_NO_FASTMATH, flags="llvm.fastmath")


class Binary(Pure):
    """The LLVM instruction of the same name."""

    syntax = _PAIR
    lhs = Operand(_Integer)
    rhs = Operand(_Integer)
    result = Result(_Integer)


class _Wrapping(Binary):
    syntax = "$lhs `,` $rhs custom<Overflow>($overflowFlags) attr-dict `:` type($result)"
    overflow = Property(IntegerAttr, name="overflowFlags", default=IntegerAttr(0, i32))


class _Lossy(Binary):
    syntax = f"(`exact` $isExact^)? {_PAIR}"
    is_exact = OptionalProperty(UnitAttr, name="isExact")


class _FloatBinary(Binary):
    lhs = Operand(_Float)
    rhs = Operand(_Float)
    result = Result(_Float)
    fastmath = fastmath_property()


class Division(Binary):
    def speculatable(self) -> bool:
        return False


class Cast(Pure):
    """The LLVM instruction of the same name."""

    syntax = f"$source {_TO}"
    source = Operand()
    result = Result()


class _UnsignedCast(Cast):
    syntax = f"(`nneg` $nonNeg^)? $source {_TO}"
    is_non_negative = OptionalProperty(UnitAttr, name="nonNeg")


@op("llvm.add")
class Add(_Wrapping): ...


@op("llvm.sub")
class Sub(_Wrapping): ...


@op("llvm.mul")
class Mul(_Wrapping): ...


@op("llvm.shl")
class Shl(_Wrapping): ...


@op("llvm.and")
class And(Binary): ...


@op("llvm.xor")
class XOr(Binary): ...


@op("llvm.or", syntax=f"(`disjoint` $isDisjoint^)? {_PAIR}")
class Or(Binary):
    is_disjoint = OptionalProperty(UnitAttr, name="isDisjoint")


@op("llvm.ashr")
class AShr(_Lossy): ...


@op("llvm.lshr")
class LShr(_Lossy): ...


@op("llvm.fadd")
class FAdd(_FloatBinary): ...


@op("llvm.fsub")
class FSub(_FloatBinary): ...


@op("llvm.fmul")
class FMul(_FloatBinary): ...


@op("llvm.fdiv")
class FDiv(_FloatBinary): ...


@op("llvm.frem")
class FRem(_FloatBinary): ...


@op("llvm.sdiv")
class SDiv(Division, _Lossy): ...


@op("llvm.udiv")
class UDiv(Division, _Lossy): ...


@op("llvm.srem")
class SRem(Division): ...


@op("llvm.urem")
class URem(Division): ...


@op("llvm.zext")
class ZExt(_UnsignedCast): ...


@op("llvm.uitofp")
class UIToFP(_UnsignedCast): ...


@op("llvm.sext")
class SExt(Cast): ...


@op("llvm.fpext")
class FPExt(Cast): ...


@op("llvm.fptrunc")
class FPTrunc(Cast): ...


@op("llvm.sitofp")
class SIToFP(Cast): ...


@op("llvm.fptosi")
class FPToSI(Cast): ...


@op("llvm.fptoui")
class FPToUI(Cast): ...


@op("llvm.bitcast")
class Bitcast(Cast): ...


@op("llvm.ptrtoint")
class PtrToInt(Cast): ...


@op("llvm.inttoptr")
class IntToPtr(Cast): ...


@op("llvm.addrspacecast")
class AddrSpaceCast(Cast): ...


@op("llvm.trunc", syntax=f"$source custom<Overflow>($overflowFlags) {_TO}")
class Trunc(Cast):
    overflow = Property(IntegerAttr, name="overflowFlags", default=IntegerAttr(0, i32))


@op("llvm.fneg", syntax="$operand attr-dict `:` type($result)")
class FNeg(Pure):
    operand = Operand(_Float)
    result = Result(_Float)
    fastmath = fastmath_property()


@op("llvm.freeze", syntax="$operand attr-dict `:` type($result)")
class Freeze(Pure):
    operand = Operand(_Same)
    result = Result(_Same)


@op(
    "llvm.select", syntax="$condition `,` $true_value `,` $false_value attr-dict `:` type($condition) `,` type($result)"
)
class Select(Pure):
    condition = Operand()
    true_value = Operand(_Same)
    false_value = Operand(_Same)
    result = Result(_Same)
    fastmath = fastmath_property()


class _Comparison(Pure):
    syntax = "custom<QuotedCase>($predicate) $lhs `,` $rhs attr-dict `:` type($lhs)"
    lhs = Operand(_Same)
    rhs = Operand(_Same)
    result = Result(Derived("lhs", bool_like))


@op("llvm.icmp")
class ICmp(_Comparison):
    predicate = Property(IntegerAttr, cases=arith.INT_PREDICATES)


@op("llvm.fcmp")
class FCmp(_Comparison):
    predicate = Property(IntegerAttr, cases=("_false", *arith.FLOAT_PREDICATES[1:-1], "_true"))
    fastmath = fastmath_property()


class _Nullary(Pure):
    syntax = "attr-dict `:` type($result)"
    result = Result()


@op("llvm.mlir.poison")
class Poison(_Nullary): ...


@op("llvm.mlir.undef")
class Undef(_Nullary): ...


@op("llvm.mlir.zero")
class Zero(_Nullary): ...


@op("llvm.mlir.constant", syntax="`(` $value `)` attr-dict `:` type($result)")
class Constant(Pure):
    value = Property(Attribute)
    result = Result()


@op("llvm.extractelement", syntax="$vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
class ExtractElement(Pure):
    vector = Operand(VECTOR)
    position = Operand(FIXED_INTEGER)
    result = Result(Derived("vector", element_of))


@op("llvm.insertelement", syntax="$value `,` $vector `[` $position `:` type($position) `]` attr-dict `:` type($vector)")
class InsertElement(Pure):
    vector = Operand(_Vector)
    value = Operand(Derived("vector", element_of))
    position = Operand(FIXED_INTEGER)
    result = Result(_Vector)


@op(
    "llvm.shufflevector",
    syntax="$first `,` $second custom<Integers32>($mask) attr-dict `:` type($first) custom<Shuffled>",
)
class ShuffleVector(Pure):
    first = Operand(_Vector)
    second = Operand(_Vector)
    result = Result(VECTOR)
    mask = Property(DenseArrayAttr)


@op("llvm.extractvalue", syntax="$aggregate `` $position attr-dict `:` type($aggregate) custom<Member>")
class ExtractValue(Pure):
    verifies_signature_only = True
    aggregate = Operand()
    result = Result()
    position = Property(DenseArrayAttr)

    def verify(self) -> str | None:
        return _member_problem(self.aggregate, self.position, self.result)


@op("llvm.insertvalue", syntax="$value `,` $aggregate `` $position attr-dict `:` type($aggregate)")
class InsertValue(Pure):
    verifies_signature_only = True
    aggregate = Operand(_Same)
    value = Operand()
    result = Result(_Same)
    position = Property(DenseArrayAttr)

    def verify(self) -> str | None:
        return _member_problem(self.aggregate, self.position, self.value)


def _member_problem(aggregate: Value, position: DenseArrayAttr, member: Value) -> str | None:
    fits = member_type(aggregate.type, position.values) is member.type
    return None if fits else f"finds no {member.type} at {list(position.values)} in {aggregate.type}"
