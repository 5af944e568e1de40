"""Tells the runtime, ahead of time, which memory the host is about to touch. It copies only what is then stale.

A loop that starts no kernel asks for its whole arrays, once. Other code asks for single cells.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from looptree.diagnostics import error
from looptree.dialects import arith, builtin, func, gpu, lt, memref, scf
from looptree.ir import Block, Builder, Effects, IntegerAttr, MemRefType, Op, Rewriter, StringAttr, Value, i64
from looptree.ir.nesting import Work, run_nested

_TOUCHES = Effects.READ | Effects.WRITE | Effects.FREE | Effects.UNKNOWN
_CHANGES = Effects.WRITE | Effects.FREE | Effects.UNKNOWN
_ALIGNMENT = 64


def note_host_accesses(module: builtin.Module) -> None:
    """Of a function that only others call, and that starts no kernel, those callers take care."""
    functions = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func) and op.body.blocks}
    calls = {name: {op.callee.name for op in f.walk() if isinstance(op, func.Call)} for name, f in functions.items()}
    driving = {name for name, f in functions.items() if any(isinstance(op, gpu.StartKernel) for op in f.walk())}
    while more := {name for name in functions.keys() - driving if calls[name] & driving}:
        driving |= more
    entries = functions.keys() - {name for caller, own in calls.items() for name in own if name != caller}
    notes = _Notes(module, driving)
    for name in (name for name in functions if name in driving | entries):
        if lt.FALLIBLE not in functions[name].attributes:
            raise error(f"`@{name}` has no way to report the GPU's errors", functions[name].span, help=_REMEDY)
        for block in functions[name].body.blocks:
            run_nested(notes.block(block))


_REMEDY = "run it with `looptree.mlir.compile(..., device=...)`, and take no function's address"


def _arrays(values: Iterable[Value]) -> list[Value]:
    return [value for value in dict.fromkeys(values) if isinstance(value.type, MemRefType)]


def _stays_on_host(array: Value) -> bool:
    """Whether it is made here, and no kernel can ever be given it."""
    plain = (memref.Load, memref.Store, memref.Dim, memref.Dealloc)
    is_stored = any(isinstance(user, memref.Store) and user.value is array for user in array.users)
    return (
        isinstance(array.owner, memref.Allocation) and not is_stored and all(isinstance(x, plain) for x in array.users)
    )


def _exposed_by(op: Op) -> list[Value]:
    """The arrays that the host may reach from now on without naming them."""
    if isinstance(op, memref.ExtractAlignedPointerAsIndex):
        if op.result.is_used and all(isinstance(user, arith.CmpI) for user in op.result.users):
            return []
        return [array for array in _arrays(op.operands) if not isinstance(array.owner, memref.GetGlobal)]
    return _arrays([op.value]) if isinstance(op, memref.Store) else []


def _finds_an_array(op: Op) -> bool:
    """Whether it gives an array that is neither new nor a view of an operand."""
    is_derived = isinstance(op, memref.Allocation) or bool(op.regions or _arrays(op.operands))
    return bool(_arrays(op.results)) and (isinstance(op, memref.Load) or not is_derived)


class _Notes:
    def __init__(self, module: builtin.Module, driving: set[str]) -> None:
        self._driving, ops = driving, list(module.walk())
        self._on_host = {op.result for op in ops if isinstance(op, memref.Allocation) and _stays_on_host(op.result)}
        has_globals = any(isinstance(op, memref.Global) and "initial_value" in op.attributes for op in ops)
        self._has_exposed = has_globals or any(_exposed_by(op) or isinstance(op, lt.MemoryAt) for op in ops)

    def _note(self, before: Op | None, action: str, operands: Sequence[Value] = ()) -> None:
        assert before is not None
        if not operands or operands[0] not in self._on_host:
            Builder(before).create(gpu.HostAccess, operands, (), {"action": StringAttr(action)})

    def _drives(self, op: Op) -> bool:
        return isinstance(op, gpu.StartKernel) or (isinstance(op, func.Call) and op.callee.name in self._driving)

    def block(self, block: Block) -> Work:
        for op in block.ops:
            is_loop = isinstance(op, scf.For | scf.While | lt.Parallel)
            if op.regions and (not is_loop or any(map(self._drives, op.walk()))):
                yield from (self.block(inner) for region in op.regions for inner in region.blocks)
            elif isinstance(op, memref.Allocation):
                self._allocation(op)
            elif isinstance(op, memref.Dealloc):
                self._note(op, "free", _arrays(op.operands))
            elif isinstance(op, memref.Load):
                self._note(op, "read_cell", op.operands)
            elif isinstance(op, memref.Store) and not _exposed_by(op):
                self._note(op.next, "wrote_cell", op.operands[1:])
            elif not self._drives(op) and not isinstance(op, gpu.HostAccess):
                self._whole_arrays(op)

    def _allocation(self, op: memref.Allocation) -> None:
        """The runtime must hear of its end, even if the call fails, so it is never on the stack."""
        array = op.result
        if array in self._on_host:
            return
        if isinstance(op, memref.Alloca):
            assert op.parent is not None
            is_lasting, end = memref.may_outlive_iteration(array), op.parent.terminator
            array = Builder(op).value(memref.Alloc, op.operands, array.type, op.attributes)
            Rewriter().replace(op, [array])
            if not is_lasting and not end.successors:
                self._note(Builder(end).create(memref.Dealloc, (array,)), "free", [array])
        assert isinstance(array.owner, Op)
        array.owner.attributes.setdefault("alignment", IntegerAttr(_ALIGNMENT, i64))
        self._note(array.owner.next, "new", [array])

    def _whole_arrays(self, op: Op) -> None:
        ops, given = list(op.walk()), _arrays(op.captures())
        exposed = {array for inner in ops for array in _exposed_by(inner)}
        touched = {array for inner in ops if inner.effects & _TOUCHES for array in _arrays(inner.operands)}
        changed = {array for inner in ops if inner.effects & _CHANGES for array in _arrays(inner.operands)}
        # What goes through a view or a loop's variable may reach any array that those can be made from.
        sources = {
            array
            for inner in ops
            if _arrays(inner.results) or inner.is_terminator or inner.regions
            for array in _arrays(inner.operands)
        }
        for found in (exposed, touched, changed):
            if any(array not in given and not isinstance(array.owner, memref.Allocation) for array in found):
                found |= sources
        for array in given:
            if array in exposed:
                self._note(op, "expose", [array])
            if array in touched:
                self._note(op, "write" if array in changed else "read", [array])
        is_blind = any(inner.effects & Effects.UNKNOWN for inner in ops) or any(map(_finds_an_array, ops[1:]))
        if self._has_exposed and is_blind:
            self._note(op, "use_exposed")
