"""Turns the body of each `looptree.parallel` into a function that the thread pool can call."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import count

from looptree.dialects import arith, builtin, func, lt
from looptree.ir import Builder, Op, Rewriter, StringAttr, SymbolRefAttr, Value


def outline_parallel(module: builtin.Module) -> None:
    taken = {op.attributes.get("sym_name") for op in module.body.ops}
    for function in module.body.ops:
        if isinstance(function, func.Func):
            regions = [op for op in function.walk() if isinstance(op, lt.Parallel)]
            names = (f"{function.sym_name.value}.part{number}" for number in count())
            for op in reversed(regions):
                _outline(op, function, next(name for name in names if StringAttr(name) not in taken))


def _outline(op: lt.Parallel, parent: func.Func, name: str) -> None:
    operands = op.operands
    Rewriter().set_operands(op, ())
    captured = op.captures()
    constants = [value.owner for value in captured if isinstance(value.owner, arith.Constant)]
    arguments = [value for value in captured if not isinstance(value.owner, arith.Constant)]
    outlined(parent, name, [*op.body.arguments, *arguments], constants, op.body.ops[:-1])
    Builder(op).create(lt.Launch, (*operands, *arguments), (), {"callee": SymbolRefAttr(name)})
    Rewriter().erase(op)


def outlined(
    parent: func.Func, name: str, inputs: Sequence[Value], copied: Sequence[Op], moved: Sequence[Op]
) -> func.Func:
    """A private function of `inputs` beside `parent`. It holds copies of some ops, and then others that move there."""
    function = func.define(Builder(parent), name, [value.type for value in inputs])
    function.attributes["sym_visibility"] = StringAttr("private")
    if lt.FALLIBLE in parent.attributes:
        function.attributes[lt.FALLIBLE] = parent.attributes[lt.FALLIBLE]
    b = Builder(function.body.entry, parent.span)
    renamed = dict(zip(inputs, function.body.entry.arguments, strict=True))
    for op in copied:
        b.add(op.clone(renamed))
    for op in moved:
        b.move(op)
    b.create(func.Return)
    for op in function.walk():
        Rewriter().set_operands(op, [renamed.get(value, value) for value in op.operands])
    return function
