"""Branches between blocks."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import Block, Builder, DenseArrayAttr, Effects, Op, Operand, Value, i32, op


class Jump(Op):
    effects = Effects.NONE
    is_terminator = True

    def passed(self) -> list[tuple[Value, ...]]:
        """The values that go to each successor."""
        return [self.operands]


class ConditionalJump(Jump):
    condition = Operand(0)

    def passed(self) -> list[tuple[Value, ...]]:
        sizes = self.attributes["operandSegmentSizes"]
        assert isinstance(sizes, DenseArrayAttr)
        return [self.operands[1 : 1 + sizes.values[1]], self.operands[1 + sizes.values[1] :]]

    @classmethod
    def build(
        cls, b: Builder, condition: Value, then: tuple[Block, Sequence[Value]], otherwise: tuple[Block, Sequence[Value]]
    ) -> None:
        sizes = {"operandSegmentSizes": DenseArrayAttr(i32, (1, len(then[1]), len(otherwise[1])))}
        b.create(cls, (condition, *then[1], *otherwise[1]), (), sizes, successors=(then[0], otherwise[0]))


@op("cf.br")
class Branch(Jump): ...


@op("cf.cond_br")
class CondBranch(ConditionalJump): ...
