"""Undefined behaviour."""

from __future__ import annotations

from looptree.ir import (
    Attribute,
    Effects,
    Op,
    Property,
    Result,
    op,
)
from looptree.ir.attributes import OpaqueAttr


@op("ub.poison", syntax="attr-dict (`<` $value^ `>`)? `:` type($result)")
class Poison(Op):
    effects = Effects.NONE
    value = Property(Attribute, default=OpaqueAttr("#ub.poison"))
    result = Result()


@op("ub.unreachable", syntax="attr-dict")
class Unreachable(Op):
    is_terminator = True
