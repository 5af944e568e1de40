"""Mutable SSA in MLIR's model. It knows no dialect."""

from looptree.ir.attributes import (
    DenseArrayAttr,
    DenseElementsAttr,
    FlagsAttr,
    FloatAttr,
    IntegerAttr,
    StringAttr,
    SymbolRefAttr,
    UnitAttr,
)
from looptree.ir.core import Block, Op, Region, Value
from looptree.ir.declare import Operand, Operands, Property, op
from looptree.ir.dominance import dominates
from looptree.ir.effects import Effects, effects_of
from looptree.ir.rewriter import Builder, Rewriter
from looptree.ir.types import (
    Attribute,
    FloatType,
    FunctionType,
    IndexType,
    IntegerType,
    MemRefType,
    StridedLayout,
    Type,
    VectorType,
    f32,
    f64,
    i1,
    i8,
    i16,
    i32,
    i64,
    index,
)
from looptree.ir.verifier import verify

__all__ = [
    "Attribute",
    "Block",
    "Builder",
    "DenseArrayAttr",
    "DenseElementsAttr",
    "Effects",
    "FlagsAttr",
    "FloatAttr",
    "FloatType",
    "FunctionType",
    "IndexType",
    "IntegerAttr",
    "IntegerType",
    "MemRefType",
    "Op",
    "Operand",
    "Operands",
    "Property",
    "Region",
    "Rewriter",
    "StridedLayout",
    "StringAttr",
    "SymbolRefAttr",
    "Type",
    "UnitAttr",
    "Value",
    "VectorType",
    "dominates",
    "effects_of",
    "f32",
    "f64",
    "i1",
    "i8",
    "i16",
    "i32",
    "i64",
    "index",
    "op",
    "verify",
]
