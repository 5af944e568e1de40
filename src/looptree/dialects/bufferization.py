"""The ops that join tensors to buffers in partly bufferized code. Their effects are left unknown."""

from __future__ import annotations

from looptree.dialects import shapes
from looptree.ir import (
    Attribute,
    Derived,
    Op,
    Operand,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Result,
    Results,
    UnitAttr,
    i1,
    index,
    op,
)
from looptree.ir.constraints import (
    MEMREF,
    RANKED,
    RANKED_TENSOR,
    TENSOR,
)
from looptree.ir.signatures import mismatch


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


@op(
    "bufferization.to_buffer",
    syntax="$tensor (`read_only` $read_only^)? attr-dict `:` type($tensor) `to` type($result)",
)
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


@op(
    "bufferization.materialize_in_destination",
    syntax="""$source `in` (`restrict` $restrict^)? (`writable` $writable^)? $target attr-dict
        `:` functional-type($source, $target, $tensors)""",
)
class Materialize(Op):
    """Writes a tensor to a memref, or gives it as the new value of a tensor."""

    source = Operand(RANKED_TENSOR)
    target = Operand(RANKED)
    tensors = Results(RANKED_TENSOR)
    restrict = OptionalProperty(UnitAttr)
    writable = OptionalProperty(UnitAttr)

    def verify(self) -> str | None:
        problem = mismatch("results", self.results, [self.target] if TENSOR.accepts(self.target.type) else [])
        return problem or shapes.compatibility_problem(self.source, self.target)
