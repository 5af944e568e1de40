"""Undefined behaviour."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from looptree.ir.attributes import OpaqueAttr
from looptree.ir import (ArrayAttr, Attribute, Block, Blocks, Builder, ComplexType, Constraint, DenseArrayAttr, DenseElementsAttr, Derived, DictionaryAttr, Effects, FlagsAttr, FloatAttr, FloatType, FunctionType, IntegerAttr, IntegerType, MemRefType, Op, Operand, Operands, OptionalOperand, OptionalProperty, Property, Region, Regions, Result, Results, Shared, SingleBlock, StridedLayout, StringAttr, Successor, Successors, SymbolRefAttr, TensorType, Type, UnitAttr, Value, VectorType, i1, i8, i32, i64, index, op)
from looptree.ir.attributes import DYNAMIC, type_of_attribute
from looptree.ir.constraints import (ANY, FIXED_INTEGER, FIXED_INTEGER_LIKE, FLOAT, FLOAT_LIKE, INTEGER, INTEGER_LIKE, MEMREF, RANKED, RANKED_MEMREF, RANKED_TENSOR, TENSOR, VECTOR, bool_like, elementwise, instance_of)
from looptree.ir.declare import flags
from looptree.ir.fields import SEGMENTS, effects_by_op
from looptree.ir.signatures import mismatch
from looptree.ir.types import bit_width, element_of, shape_of, shaped_like
from looptree.ir.verifier import Symbols


@op("ub.poison", syntax="attr-dict (`<` $value^ `>`)? `:` type($result)")
class Poison(Op):
    effects = Effects.NONE
    value = Property(Attribute, default=OpaqueAttr("#ub.poison"))
    result = Result()


@op("ub.unreachable", syntax="attr-dict")
class Unreachable(Op):
    is_terminator = True
