"""The builtin dialect."""

from __future__ import annotations

from looptree.ir import Block, Effects, Op, Region, op


@op("builtin.module")
class Module(Op):
    @staticmethod
    def empty() -> Module:
        return Module(regions=[Region([Block()])])

    @property
    def body(self) -> Block:
        return self.regions[0].entry


@op("builtin.unrealized_conversion_cast")
class UnrealizedCast(Op):
    """Stands between converted and unconverted types until a conversion ends."""

    effects = Effects.NONE
