"""The part of MLIR's `gpu` dialect that the nest stage writes, and what the host does about it once it is outlined."""

from __future__ import annotations

from looptree.ir import (
    Block,
    Blocks,
    Builder,
    DenseArrayAttr,
    Effects,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Region,
    Result,
    Results,
    StringAttr,
    UnitAttr,
    Value,
    i1,
    i32,
    i64,
    index,
    op,
)
from looptree.ir.attributes import OpaqueAttr
from looptree.ir.fields import SEGMENTS

SHARED = IntegerAttr(3, i64)
"""The memory space that the threads of a block share."""

KERNELS = "looptree.kernels"
"""On the module of outlined kernels. For each: its threads, `RESIDENT`, and the pointers that overlap no other."""

RESIDENT = "looptree.resident"
"""On a launch: so many blocks must fit on a multiprocessor, which limits each thread's registers."""

RAGGED = "looptree.ragged"
"""On a barrier: some threads may have ended, as their checks failed."""

_BUTTERFLY = OpaqueAttr("#gpu<shuffle_mode xor>")
_PLACES = 12  # The block, the thread, the grid's size and the block's, each along three axes.
_SHARED_COUNT = "workgroup_attributions"


@op("gpu.launch")
class Launch(Op):
    """Runs its body in each thread of each block. Ours use only the first axis."""

    dependencies = Operands()
    grid_x = Operand(index)
    grid_y = Operand(index)
    grid_z = Operand(index)
    block_x = Operand(index)
    block_y = Operand(index)
    block_z = Operand(index)
    cluster_x = Operands()
    cluster_y = Operands()
    cluster_z = Operands()
    dynamic_shared = Operands()
    token = Results()
    body = Blocks()

    @property
    def shared(self) -> tuple[Value, ...]:
        return self.body.entry.arguments[_PLACES:]

    def verify(self) -> str | None:
        has_places = self.body.blocks and len(self.body.entry.arguments) >= _PLACES
        return None if has_places else f"needs a body with {_PLACES} arguments"


@op("gpu.terminator", syntax="attr-dict")
class Terminator(Op):
    effects = Effects.NONE
    is_terminator = True


@op("gpu.barrier", syntax="attr-dict")
class Barrier(Op):
    """Waits for all threads of the block, whose stores can then be seen."""


@op("gpu.shuffle")
class Shuffle(Op):
    """Gives each of the first `width` threads of a warp another's value. Ours flip `offset` in the thread's number."""

    value = Operand()
    offset = Operand(i32)
    width = Operand(i32)
    taken = Result()
    is_valid = Result(i1)
    mode = Property(OpaqueAttr)

    @property
    def is_butterfly(self) -> bool:
        return self.mode == _BUTTERFLY


@op("looptree.stop_if_failed")
class StopIfFailed(Op):
    """Ends the thread if a check has failed: in an earlier kernel, or with `is_fresh` in this one too."""

    is_fresh = OptionalProperty(UnitAttr)


@op("looptree.start_kernel")
class StartKernel(Op):
    """Queues an outlined kernel. `written` has the places of the memrefs that it may change."""

    blocks = Operand(index)
    arguments = Operands()
    number = Property(IntegerAttr)
    threads = Property(IntegerAttr)
    written = Property(DenseArrayAttr)


@op("looptree.host_access")
class HostAccess(Op):
    """Tells the runtime what the host does with a memref, or with the one cell at `subscripts`.

    `action` completes the name of a function in backend/runtime/cuda.c. One of them takes no memref.
    """

    subscripted = Operands()
    action = Property(StringAttr)


def body_of_launch() -> Block:
    return Block([index] * _PLACES)


def places(body: Block) -> tuple[Value, Value, Value]:
    """The number of the block, that of the thread in it, and how many blocks there are."""
    return body.arguments[0], body.arguments[3], body.arguments[6]


def swap(b: Builder, value: Value, offset: Value, width: Value) -> Value:
    return b.create(Shuffle, (value, offset, width), (value.type, i1), {"mode": _BUTTERFLY}).taken


def launch(b: Builder, blocks: Value, threads: Value, one: Value, body: Block) -> Launch:
    attributes = {
        SEGMENTS: DenseArrayAttr(i32, (0, 1, 1, 1, 1, 1, 1, 0, 0, 0, 0)),
        _SHARED_COUNT: IntegerAttr(len(body.arguments) - _PLACES, i64),
    }
    return b.create(Launch, (blocks, one, one, threads, one, one), (), attributes, [Region([body])])
