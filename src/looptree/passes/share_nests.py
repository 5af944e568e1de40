"""Gives the nests of a long function, such as a model's layers, functions of their own. Equal nests share one.

The optimizer and LLVM then see each distinct layer once, and LLVM's time grows faster than a function's size.
"""

from __future__ import annotations

from itertools import count
from math import prod

from looptree.dialects import arith, builtin, func, lt, memref, scf
from looptree.dialects.outline_parallel import outlined
from looptree.ir import (
    Block,
    Builder,
    Effects,
    FloatType,
    MemRefType,
    Op,
    Rewriter,
    StridedLayout,
    StringAttr,
    UnitAttr,
    Value,
    index,
)
from looptree.passes.plain_loops import to_plain_loops

_MANY_NESTS = 24  # Fewer stay together, where they can fuse.
_LONGEST_CHAIN = 8


def share_nests(root: Op) -> None:
    if not isinstance(root, builtin.Module):
        return
    long = [op for op in root.body.ops if isinstance(op, func.Func) and _is_long(op)]
    if not long:
        return
    to_plain_loops(root)
    taken = {op.attributes.get("sym_name") for op in root.body.ops}
    for function in long:
        names = (name for n in count() if StringAttr(name := f"{function.sym_name.value}.nest{n}") not in taken)
        shared: dict[tuple[object, ...], func.Func] = {}
        for nest in function.body.entry.ops:
            if not isinstance(nest, scf.For) or nest.results:
                continue
            arguments, fixed = _inputs(nest)
            if not all(map(_is_static, arguments)):
                continue  # Sizes are known only in the function that was called with them.
            if store := _filling_store(nest):
                nest, arguments, fixed = _as_flat_fill(nest, store)
            are_apart = _are_apart(nest, arguments)
            key = are_apart, *_structure(arguments, [*fixed, nest])
            if key not in shared:
                shared[key] = outlined(function, next(names), arguments, fixed, [nest.clone()])
                Rewriter().set_attribute(shared[key], lt.APART, UnitAttr() if are_apart else None)
            Builder(nest).build(func.Call, arguments, callee=shared[key].sym_name.value, no_inline=True)
            Rewriter().erase(nest)


def _is_long(function: func.Func) -> bool:
    ops = function.body.entry.ops if function.body.blocks else ()
    return sum(op.name in ("scf.for", "affine.for") or op.name.startswith("linalg.") for op in ops) >= _MANY_NESTS


def _is_static(value: Value) -> bool:
    if isinstance(value.type, MemRefType):
        return value.type.layout is None and None not in value.type.shape
    return isinstance(value.type, FloatType)


def _are_apart(nest: Op, arguments: list[Value]) -> bool:
    """Whether the nest changes only new arrays, and none of its other arrays can be a view of one."""
    changed = {value for op in nest.walk() if not isinstance(op, memref.Load) for value in op.operands}
    arrays = [value for value in arguments if isinstance(value.type, MemRefType)]
    return all(
        isinstance(array.owner, memref.Allocation)
        or (array not in changed and (array.owner is nest.parent or isinstance(array.owner, memref.GetGlobal)))
        for array in arrays
    )


def _filling_store(nest: scf.For) -> memref.Store | None:
    """The store of a nest that does nothing but put one value into a whole array."""
    ops = [op for op in nest.walk() if not isinstance(op, scf.For | scf.Yield)]
    store = ops[0] if len(ops) == 1 else None
    if not isinstance(store, memref.Store) or store.value not in nest.captures():
        return None
    loops = [op for op in nest.walk() if isinstance(op, scf.For)]
    ranges = {loop.counter: [*map(arith.constant_of, loop.operands)] for loop in loops}
    for subscript, size in zip(store.indices, memref.type_of(store.memref).shape, strict=True):
        is_whole = ranges.pop(subscript, None) == [0, size, 1] or (size == 1 and arith.constant_of(subscript) == 0)
        if not is_whole:
            return None
    return None if ranges else store


def _as_flat_fill(nest: scf.For, store: memref.Store) -> tuple[scf.For, list[Value], list[Op]]:
    """One loop over a view of any length, which is the same for all shapes and values."""
    b, type_, value = Builder(nest), memref.type_of(store.memref), store.value
    zero, one, length = (arith.constant(b, n, index) for n in (0, 1, prod(size or 0 for size in type_.shape)))
    flat = MemRefType((None,), type_.element, StridedLayout((1,), None), type_.memory_space)
    view = memref.reinterpret(b, store.memref, flat, zero, [length], [])
    stop = b.build(memref.Dim, view, zero).result
    loop = scf.for_(b, (zero, stop, one), (), lambda at, _: b.build(memref.Store, value, view, [at]).results)
    Rewriter().erase(nest)
    return loop, [view, value], [each.owner for each in (zero, one, stop) if isinstance(each.owner, Op)]


def _inputs(nest: Op) -> tuple[list[Value], list[Op]]:
    """The values that a nest must be passed, and the ops that compute its other inputs from nothing."""
    fixed: dict[Op, None] = {}

    def is_fixed(value: Value, depth: int = 0) -> bool:
        op = value.owner
        if isinstance(op, Block) or op.effects is not Effects.NONE or op.regions or depth > _LONGEST_CHAIN:
            return False
        is_new = op not in fixed and not isinstance(value.type, MemRefType)
        if is_new and all(is_fixed(operand, depth + 1) for operand in op.operands):
            fixed[op] = None
        return op in fixed

    return [value for value in nest.captures() if not is_fixed(value)], list(fixed)


def _structure(arguments: list[Value], ops: list[Op]) -> tuple[object, ...]:
    """Equal for two nests only if they compute the same from their arguments."""
    numbers: dict[object, int] = {value: number for number, value in enumerate(arguments)}
    key: list[object] = [value.type for value in arguments]
    for op in (inner for top in ops for inner in top.walk()):
        blocks = [block for region in op.regions for block in region.blocks]
        parts = [*op.operands, *op.successors, *op.results, *blocks, *(x for block in blocks for x in block.arguments)]
        key += type(op), frozenset(op.attributes.items()), tuple(len(region.blocks) for region in op.regions)
        key += len(op.operands), len(op.results), numbers.get(op.parent) if op.parent else None
        key += [(numbers.setdefault(part, len(numbers)), getattr(part, "type", None)) for part in parts]
    return tuple(key)
