"""Arithmetic on `index` alone. Each op is one of `arith` under another name."""

from __future__ import annotations

from looptree.dialects import arith
from looptree.ir import Attribute, DefinedOp, IntegerAttr, Operand, Property, Result, i1, index, op
from looptree.ir.attributes import OpaqueAttr
from looptree.ir.constraints import INTEGER
from looptree.ir.declare import Pure

PREDICATES: dict[Attribute, str] = {OpaqueAttr(f"#index<cmp_predicate {name}>"): name for name in arith.INT_PREDICATES}


class Binary(DefinedOp):
    syntax = "$lhs `,` $rhs attr-dict"
    lhs = Operand(index)
    rhs = Operand(index)
    result = Result(index)


_NAMES = "add sub mul and or xor shl shrs shru maxs maxu mins minu divs divu rems remu ceildivs ceildivu floordivs"
for _name in _NAMES.split():
    op(f"index.{_name}")(type(_name.title(), (Binary,), {"meaning": f"{_name}i(lhs, rhs)"}))


class Cast(DefinedOp):
    syntax = "$source attr-dict `:` type($source) `to` type($result)"
    source = Operand(INTEGER)
    result = Result(INTEGER)

    def verify(self) -> str | None:
        return (
            None if [self.source.type, self.result.type].count(index) == 1 else "must cast between index and an integer"
        )


@op("index.casts")
class CastS(Cast):
    meaning = "index_cast(source)"


@op("index.castu")
class CastU(Cast):
    meaning = "index_castui(source)"


@op("index.cmp", syntax="custom<IndexPredicate>($pred) `(` $lhs `,` $rhs `)` attr-dict")
class Cmp(Pure):
    pred = Property(Attribute)
    lhs = Operand(index)
    rhs = Operand(index)
    result = Result(i1)

    def verify(self) -> str | None:
        return None if self.pred in PREDICATES else "needs a predicate such as `#index<cmp_predicate slt>`"


@op("index.constant", syntax="attr-dict custom<IndexNumber>($value)")
class Constant(Pure):
    value = Property(IntegerAttr)
    result = Result(index)


@op("index.bool.constant", syntax="attr-dict $value")
class BoolConstant(Pure):
    value = Property(IntegerAttr)
    result = Result(i1)


@op("index.sizeof", syntax="attr-dict")
class SizeOf(Pure):
    """The number of bits in an index."""

    result = Result(index)
