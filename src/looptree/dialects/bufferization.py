"""The ops that join tensors to buffers in partly bufferized code. Their effects are left unknown."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import ClassVar

from looptree.dialects import shapes
from looptree.ir import (ArrayAttr, Attribute, Block, Blocks, Builder, ComplexType, Constraint, DenseArrayAttr, DenseElementsAttr, Derived, DictionaryAttr, Effects, FlagsAttr, FloatAttr, FloatType, FunctionType, IntegerAttr, IntegerType, MemRefType, Op, Operand, Operands, OptionalOperand, OptionalProperty, Property, Region, Regions, Result, Results, Shared, SingleBlock, StridedLayout, StringAttr, Successor, Successors, SymbolRefAttr, TensorType, Type, UnitAttr, Value, VectorType, i1, i8, i32, i64, index, op)
from looptree.ir.attributes import DYNAMIC, type_of_attribute
from looptree.ir.constraints import (ANY, FIXED_INTEGER, FIXED_INTEGER_LIKE, FLOAT, FLOAT_LIKE, INTEGER, INTEGER_LIKE, MEMREF, RANKED, RANKED_MEMREF, RANKED_TENSOR, TENSOR, VECTOR, bool_like, elementwise, instance_of)
from looptree.ir.declare import flags
from looptree.ir.fields import SEGMENTS, effects_by_op
from looptree.ir.signatures import mismatch
from looptree.ir.types import bit_width, element_of, shape_of, shaped_like
from looptree.ir.verifier import Symbols


@op(
    "bufferization.to_tensor",
    syntax="""$buffer (`restrict` $restrict^)? (`writable` $writable^)? attr-dict
        `:` type($buffer) `to` type($result)""",
)
class ToTensor(Op):
    buffer = Operand(MEMREF)
    result = Result(TENSOR)
    restrict = OptionalProperty(UnitAttr)
    writable = OptionalProperty(UnitAttr)

    def verify(self) -> str | None:
        return shapes.compatibility_problem(self.buffer, self.result)


@op("bufferization.to_buffer", syntax="$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($result)")
class ToBuffer(Op):
    tensor = Operand(TENSOR)
    result = Result(MEMREF)
    read_only = OptionalProperty(UnitAttr)

    def verify(self) -> str | None:
        return shapes.compatibility_problem(self.tensor, self.result)


@op(
    "bufferization.alloc_tensor",
    syntax="`(` $sizes `)` (`copy` `(` $copy^ `)`)? (`size_hint` `` `=` `` $size_hint^)? attr-dict `:` type($result)",
)
class AllocTensor(Op):
    sizes = Operands(index)
    copy = OptionalOperand(Derived("result"))
    size_hint = OptionalOperand(index)
    result = Result(TENSOR)
    memory_space = OptionalProperty(Attribute)


@op("bufferization.clone", syntax="$source attr-dict `:` type($source) `to` type($result)")
class Clone(Op):
    source = Operand(MEMREF)
    result = Result(MEMREF)


@op(
    "bufferization.dealloc",
    syntax="""(` ` `(` $memrefs^ `:` type($memrefs) `)` `if` ` ` `(` $conditions `)`)?
        (`retain` ` ` `(` $retained^ `:` type($retained) `)`)? attr-dict""",
)
class Dealloc(Op):
    memrefs = Operands(MEMREF)
    conditions = Operands(i1)
    retained = Operands(MEMREF)
    ownerships = Results(Derived("retained", lambda _: i1))
