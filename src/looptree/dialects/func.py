"""Functions and calls."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import Block, Builder, Effects, FunctionType, Op, Property, Region, StringAttr, SymbolRefAttr, Type, op


@op("func.func")
class Func(Op):
    sym_name = Property(StringAttr)
    function_type = Property(FunctionType)

    @property
    def body(self) -> Region:
        return self.regions[0]


@op("func.return")
class Return(Op):
    effects = Effects.NONE
    is_terminator = True


@op("func.call")
class Call(Op):
    callee = Property(SymbolRefAttr)


def define(b: Builder, name: str, inputs: Sequence[Type], results: Sequence[Type] = ()) -> Func:
    """A function with an empty entry block."""
    attributes = {"sym_name": StringAttr(name), "function_type": FunctionType(tuple(inputs), tuple(results))}
    return b.create(Func, attributes=attributes, regions=[Region([Block(inputs)])])
