"""Counts references, and turns the ops on objects into loads and stores.

A block owns the references that it makes or is handed. It hands them on with its terminator, or drops them at its end.
Those that it reads from a field are only borrowed, unless the field may be assigned meanwhile. When a call fails, its
caller frees all that it has allocated.
"""

from __future__ import annotations

from collections.abc import Hashable, Mapping, Sequence

from looptree.dialects import arith, func, lt, memref, scf
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.heap import ops
from looptree.frontends.python.heap.hoisting import Changes, hoist_fields, key_of, summaries
from looptree.frontends.python.heap.ops import REF
from looptree.ir import Block, Builder, MemRefType, Op, Rewriter, StridedLayout, SymbolRefAttr, Type, Value, i64

_OURS = (ops.Access, ops.Column, ops.Run, ops.Address, ops.Owner, ops.Tie)


class _Retain(Op):
    name = "heap.retain"


class _Release(Op):
    name = "heap.release"


def count_references(functions: Sequence[func.Func]) -> None:
    """The kernel comes first."""
    changes = summaries(functions[1:])
    for function in functions:
        _count_in(function, changes)


def _count_in(function: func.Func, by_callee: Mapping[str, frozenset[Hashable]]) -> None:
    body = function.body.entry
    values = (value for op in function.walk() for value in (*op.results, *op.operands))
    if not any(isinstance(op, _OURS) for op in function.walk()) and not any(
        x.type is REF for x in (*body.arguments, *values)
    ):
        return
    hoist_fields(body, Changes(by_callee))
    _Owners(function).carry()
    _count(body, [], Changes(by_callee))
    _lower(function)


def is_adoption(op: Op) -> bool:
    return isinstance(op, lt.CallRuntime) and op.callee.name == "looptree_new_owner"


def _is_array(value: Value) -> bool:
    return isinstance(value.type, MemRefType)


def _flows(op: Op) -> list[tuple[list[tuple[Op, int]], list[Op | Block]]]:
    """For a loop or a branch: the ops that pass values, each after some other operands, and what receives them."""
    ends = [region.entry.terminator for region in op.regions]
    if isinstance(op, scf.For):
        return [([(op, 3), (ends[0], 0)], [op, op.body])]
    if isinstance(op, scf.While):
        return [([(op, 0), (ends[1], 0)], [op.before]), ([(ends[0], 1)], [op, op.after])]
    return [([(end, 0) for end in ends], [op])] if isinstance(op, scf.If) else []


def _received(receiver: Op | Block) -> Sequence[Value]:
    if isinstance(receiver, Op):
        return receiver.results
    return receiver.arguments[isinstance(receiver.parent_op, scf.For) :]


def _viewed(array: Value) -> Value | None:
    op = array.owner
    is_view = isinstance(op, Op) and not op.regions and not isinstance(op, func.Call)
    return next(filter(_is_array, op.operands), None) if isinstance(op, Op) and is_view else None


class _Owners:
    """Makes an owner travel beside each array that may get into an object, or come out of one."""

    def __init__(self, function: func.Func) -> None:
        self._function = function
        self._owners = {op.operands[0]: op.operands[1] for op in function.walk() if isinstance(op, ops.Tie)}

    def carry(self) -> None:
        function, rewriter = self._function, Rewriter()
        walked = list(function.walk())
        shared = self._shared(walked)
        for op in walked:
            for passers, receivers in _flows(op):
                for position, value in enumerate(_received(receivers[0])):
                    if value in shared:
                        self._carry(position, passers, receivers)
            if isinstance(op, ops.Tie):
                rewriter.erase(op)
        end = function.body.entry.terminator
        if not function.sym_name.value.startswith(ops.HELPER):
            for array in filter(shared.__contains__, end.operands):
                Builder(end).create(_Retain, [Builder(end).value(ops.Owner, (array,), REF)])
        for op in [op for op in function.walk() if isinstance(op, ops.Owner)]:
            rewriter.replace(op, [self._owner(op.operands[0], op)])

    def _shared(self, walked: Sequence[Op]) -> set[Value]:
        neighbours: dict[Value, list[Value]] = {}
        for op in walked:
            groups = [[array, source] for array in filter(_is_array, op.results) if (source := _viewed(array))]
            for passers, receivers in _flows(op):
                rows = [*(passer.operands[skipped:] for passer, skipped in passers), *map(_received, receivers)]
                groups += [list(group) for group in zip(*rows, strict=True) if _is_array(group[0])]
            for group in groups:
                for array in group:
                    neighbours.setdefault(array, []).extend(group)
        pending = [op.operands[0] for op in walked if isinstance(op, ops.Owner | ops.Tie)]
        found = set(pending)
        while pending:
            new = [array for array in neighbours.get(pending.pop(), ()) if array not in found]
            found.update(new)
            pending += new
        return found

    def _carry(self, position: int, passers: list[tuple[Op, int]], receivers: list[Op | Block]) -> None:
        rewriter = Rewriter()
        for passer, skipped in passers:
            owner = Builder(passer).value(ops.Owner, (passer.operands[skipped + position],), REF)
            rewriter.set_operands(passer, (*passer.operands, owner))
        for receiver in receivers:
            owner = rewriter.add_argument(receiver, REF) if isinstance(receiver, Block) else add_result(receiver)
            self._owners[_received(receiver)[position]] = owner

    def _owner(self, array: Value, user: Op) -> Value:
        while array not in self._owners and (source := _viewed(array)):
            array = source
        if array not in self._owners and isinstance(allocation := array.owner, memref.Alloc):
            b = Emitter(Block(), allocation.span, False)
            self._owners[array] = ops.allocating(b, "new_owner", [array], type_=REF)
            _move(b, allocation.next)
        return self._owners.get(array) or arith.constant(Builder(user), 0, REF)


def add_result(op: Op, type_: Type = REF) -> Value:
    op.results = (*op.results, Value(type_, op))
    return op.results[-1]


def _move(b: Emitter, before: Op | None) -> None:
    for op in b.block.ops:
        Rewriter().insert(op, before=before)


def _references(values: Sequence[Value]) -> list[Value]:
    return [value for value in values if value.type is REF and arith.constant_of(value) is None]


def _count(block: Block, owned: list[Value], changes: Changes) -> None:
    *steps, end = block.ops
    changed_later: frozenset[Hashable] = frozenset()
    for op in reversed(steps):
        if isinstance(op, ops.Get) and op.result.type is REF and key_of(op.slot) in changed_later:
            Builder(op.next or end).create(_Retain, op.results)
            owned.append(op.result)
        elif op.regions or isinstance(op, ops.Run | func.Call):
            owned += _references(op.results)
        changed_later |= changes.of(op)
        for value in _references(op.operands) if op.regions else ():
            Builder(op).create(_Retain, [value])
        for region in op.regions:
            _count(region.entry, _references(region.entry.arguments), changes)
    for value in _references(end.operands):
        if value in owned:
            owned.remove(value)
        else:
            Builder(end).create(_Retain, [value])
    for value in owned:
        Builder(end).create(_Release, [value])


def _lower(function: func.Func) -> None:
    rewriter, walked = Rewriter(), list(function.walk())
    counted = {op for op in walked if isinstance(op, ops.Put) and op.operands[0].type is REF}
    for op in walked:
        for value in (*op.results, *(x for region in op.regions for x in region.entry.arguments)):
            value.type = i64 if value.type is REF else value.type
        if isinstance(op, arith.Constant) and op.result.type is i64:
            op.attributes["value"] = arith.number(arith.constant_of(op.result) or 0, i64)
    cells: dict[tuple[Value, int, object], Value] = {}

    def cell(op: ops.Access, type_: Type) -> Value:
        """Made where the address is, so that a loop which assigns the field takes it for an array."""
        base = op.operands[-1]
        if (key := (base, op.offset, type_)) not in cells:
            b = Emitter(Block(), op.span, False)
            cells[key] = _memory(b, MemRefType((), type_), b.plus(base, op.offset))
            _move(b, base.owner.next if isinstance(base.owner, Op) else base.owner.first)
        return cells[key]

    for op in walked:
        if not isinstance(op, (*_OURS, _Retain, _Release)):
            continue
        b, results = Emitter(Block(), op.span, False), []
        if isinstance(op, ops.Get):
            results = [memref.load(b, cell(op, op.result.type), [])]
        elif isinstance(op, ops.Put):
            place = cell(op, op.operands[0].type)
            old = memref.load(b, place, []) if op in counted else None
            b.create(memref.Store, (op.operands[0], place))
            if old:
                _add_to_count(b, op.operands[0], 1)
                _add_to_count(b, old, -1)
        elif isinstance(op, ops.Column):
            type_ = memref.type_of(op.result)
            stride = type_.layout.strides[0] if isinstance(type_.layout, StridedLayout) else 1
            results = [_memory(b, type_, b.plus(op.operands[0], op.offset), op.operands[1], stride or 1)]
        elif isinstance(op, ops.Address):
            results = list(op.operands)
        elif isinstance(op, ops.Run):
            results = [b.value(lt.CallRuntime, op.operands, i64, {"callee": SymbolRefAttr(op.callee)})]
        else:
            _add_to_count(b, op.operands[0], 1 if isinstance(op, _Retain) else -1)
        _move(b, op)
        rewriter.replace(op, results)


def _memory(b: Emitter, type_: MemRefType, address: Value | int, *layout: Value | int) -> Value:
    return b.value(lt.MemoryAt, [*map(b.integer, (address, 0, *layout))], type_)


def _add_to_count(b: Emitter, reference: Value, change: int) -> None:
    def destroy() -> list[Value]:
        b.value(lt.CallRuntime, (reference,), i64, {"callee": SymbolRefAttr("looptree_destroy")})
        return []

    def add() -> list[Value]:
        place = _memory(b, MemRefType((), i64), reference)
        count = b.op(arith.AddI, memref.load(b, place, []), change)
        b.create(memref.Store, (count, place))
        if change < 0:
            scf.if_(b, b.compare("eq", count, 0), destroy)
        return []

    if arith.constant_of(reference) is None:
        scf.if_(b, b.compare("ne", reference, 0), add)
