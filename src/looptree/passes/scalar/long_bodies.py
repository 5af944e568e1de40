"""The pass `split-long-bodies`. LLVM's time grows with the square of the checks in a function, or faster."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from looptree.dialects import arith, builtin, func, lt, memref, scf
from looptree.dialects.outline_parallel import outlined
from looptree.ir import Block, Builder, FunctionType, Op, Rewriter, StringAttr

_MOST_CHECKS = 256  # In a block and all that it holds.
_CHECKS_IN_PIECE = 64
_rewriter = Rewriter()


def split_long_bodies(root: Op) -> None:
    if not isinstance(root, builtin.Module):
        return
    taken = {op.attributes.get("sym_name") for op in root.body.ops}
    for function in root.body.ops:
        if isinstance(function, func.Func) and lt.FALLIBLE in function.attributes:
            names = (f"{function.sym_name.value}.piece{number}" for number in count())
            _split(function, (name for name in names if StringAttr(name) not in taken))


def _split(function: func.Func, names: Iterator[str]) -> None:
    checks: Counter[Op] = Counter()
    for op in reversed(list(function.walk())):
        if isinstance(op, lt.Require | lt.Subscript):
            checks[op] = 1
        for block in [block for region in op.regions for block in region.blocks]:
            total = sum(checks[inner] for inner in block.ops)
            if total > _MOST_CHECKS and isinstance(op, scf.For | scf.While | scf.If | lt.Parallel | func.Func):
                for piece in list(_pieces(block, checks)):
                    total -= sum(checks[inner] for inner in piece) - 1
                    _outline(piece, function, next(names))
            checks[op] += total


def _pieces(block: Block, checks: Counter[Op]) -> Iterator[list[Op]]:
    piece: list[Op] = []
    size = 0
    for op in block.ops[:-1]:
        if isinstance(op, arith.Constant):
            continue
        # Stack memory would not outlive the piece.
        if any(isinstance(inner, memref.Alloca) for inner in op.walk()) and op.results:
            piece, size = [], 0
            continue
        piece.append(op)
        size += checks[op]
        if size >= _CHECKS_IN_PIECE:
            yield piece
            piece, size = [], 0


def _outline(piece: Sequence[Op], parent: func.Func, name: str) -> None:
    inside = {inner for op in piece for inner in op.walk()}
    captured = {value: None for op in piece for value in op.captures() if value.owner not in inside}
    constants = [value.owner for value in captured if isinstance(value.owner, arith.Constant)]
    arguments = [value for value in captured if not isinstance(value.owner, arith.Constant)]
    results = [value for op in piece for value in op.results if not inside.issuperset(value.users)]
    types = tuple(value.type for value in results)
    assert piece[-1].next is not None
    call = Builder(piece[-1].next, piece[0].span).build(
        func.Call, arguments, callee=name, outputs=types, no_inline=True
    )
    for value, result in zip(results, call.results, strict=True):
        _rewriter.replace_uses(value, result, [user for user in value.users if user not in inside])
    function = outlined(parent, name, arguments, constants, piece)
    _rewriter.set_operands(function.body.entry.terminator, results)
    _rewriter.set_attribute(function, "function_type", FunctionType(function.function_type.inputs, types))
