"""The builtin dialect."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from looptree.ir import (ArrayAttr, Attribute, Block, Blocks, Builder, ComplexType, Constraint, DenseArrayAttr, DenseElementsAttr, Derived, DictionaryAttr, Effects, FlagsAttr, FloatAttr, FloatType, FunctionType, IntegerAttr, IntegerType, MemRefType, Op, Operand, Operands, OptionalOperand, OptionalProperty, Property, Region, Regions, Result, Results, Shared, SingleBlock, StridedLayout, StringAttr, Successor, Successors, SymbolRefAttr, TensorType, Type, UnitAttr, Value, VectorType, i1, i8, i32, i64, index, op)
from looptree.ir.attributes import DYNAMIC, type_of_attribute
from looptree.ir.constraints import (ANY, FIXED_INTEGER, FIXED_INTEGER_LIKE, FLOAT, FLOAT_LIKE, INTEGER, INTEGER_LIKE, MEMREF, RANKED, RANKED_MEMREF, RANKED_TENSOR, TENSOR, VECTOR, bool_like, elementwise, instance_of)
from looptree.ir.declare import flags
from looptree.ir.fields import SEGMENTS, effects_by_op
from looptree.ir.signatures import mismatch
from looptree.ir.types import bit_width, element_of, shape_of, shaped_like
from looptree.ir.verifier import Symbols

RESOURCES = "<resources>"
"""The key under which a module keeps the `{-# ... #-}` sections of its file."""


@op("builtin.module", syntax="(custom<SymbolName>($sym_name)^)? attr-dict-with-keyword $body")
class Module(Op):
    is_isolated = is_symbol_table = has_graph_regions = True
    sym_name = OptionalProperty(StringAttr)
    body = SingleBlock()
    sym_visibility = OptionalProperty(StringAttr)

    @staticmethod
    def empty() -> Module:
        return Module(regions=[Region([Block()])])

    def verify(self) -> str | None:
        for name in self.attributes:
            if "." not in name and name not in ("sym_name", "sym_visibility", RESOURCES):
                return f"can only have attributes with dialect-prefixed names, but has `{name}`"
        return "must have a body without arguments" if self.body.arguments else None


@op("builtin.unrealized_conversion_cast", syntax="($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
class UnrealizedCast(Op):
    """Stands between converted and unconverted types until a conversion ends."""

    effects = Effects.NONE
    inputs = Operands()
    outputs = Results()
