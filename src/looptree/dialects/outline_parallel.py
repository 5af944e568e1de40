"""Turns the body of each `looptree.parallel` into a function that the thread pool can call."""

from __future__ import annotations

from itertools import count

from looptree.dialects import arith, builtin, func, lt
from looptree.ir import Builder, Rewriter, StringAttr, SymbolRefAttr


def outline_parallel(module: builtin.Module) -> None:
    taken = {op.attributes.get("sym_name") for op in module.body.ops}
    for function in module.body.ops:
        if isinstance(function, func.Func):
            regions = [op for op in function.walk() if isinstance(op, lt.Parallel)]
            names = (f"{function.sym_name.value}.part{number}" for number in count())
            for op in reversed(regions):
                _outline(op, function, next(name for name in names if StringAttr(name) not in taken))


def _outline(op: lt.Parallel, parent: func.Func, name: str) -> None:
    rewriter = Rewriter()
    operands = op.operands
    rewriter.set_operands(op, ())
    captured = op.captures()
    constants = [value for value in captured if isinstance(value.owner, arith.Constant)]
    arguments = [value for value in captured if not isinstance(value.owner, arith.Constant)]
    inputs = [*op.body.arguments, *arguments]

    function = func.define(Builder(parent), name, [value.type for value in inputs])
    function.attributes["sym_visibility"] = StringAttr("private")
    if lt.FALLIBLE in parent.attributes:
        function.attributes[lt.FALLIBLE] = parent.attributes[lt.FALLIBLE]
    entry = function.body.entry
    b = Builder(entry, op.span)
    renamed = dict(zip(inputs, entry.arguments, strict=True))
    for value in constants:
        assert isinstance(value.owner, arith.Constant)
        b.add(value.owner.clone(renamed))
    for inner in op.body.ops[:-1]:
        rewriter.insert(inner, at_end=entry)
    b.create(func.Return)
    for inner in function.walk():
        rewriter.set_operands(inner, [renamed.get(value, value) for value in inner.operands])

    Builder(op).create(lt.Launch, (*operands, *arguments), (), {"callee": SymbolRefAttr(name)})
    rewriter.erase(op)
