"""Branches between blocks."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import islice

from looptree.ir import (
    Attribute,
    Block,
    Builder,
    DenseArrayAttr,
    DenseElementsAttr,
    Effects,
    IntegerAttr,
    IntegerType,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    StringAttr,
    Successor,
    Successors,
    Type,
    Value,
    VectorType,
    i1,
    i32,
    op,
)
from looptree.ir.constraints import (
    instance_of,
)
from looptree.ir.fields import SEGMENTS
from looptree.ir.signatures import mismatch
from looptree.ir.types import element_of


class Jump(Op):
    effects = Effects.NONE
    is_terminator = True

    def passed(self) -> list[tuple[Value, ...]]:
        """The values that go to each successor."""
        return [self.operands]

    def verify(self) -> str | None:
        for number, (values, target) in enumerate(zip(self.passed(), self.successors, strict=True)):
            if problem := mismatch(f"operands for successor #{number}", values, target.arguments):
                return problem
        return None


class PlainJump(Jump):
    syntax = "$target (`(` $arguments^ `:` type($arguments) `)`)? attr-dict"
    arguments = Operands()
    target = Successor()


class ConditionalJump(Jump):
    syntax = """$condition (`weights` `(` custom<Integers32>($branch_weights)^ `)`)? `,`
        $true_target (`(` $true_arguments^ `:` type($true_arguments) `)`)? `,`
        $false_target (`(` $false_arguments^ `:` type($false_arguments) `)`)? attr-dict"""
    condition = Operand(i1)
    true_arguments = Operands()
    false_arguments = Operands()
    true_target = Successor()
    false_target = Successor()
    branch_weights = OptionalProperty(DenseArrayAttr)

    def passed(self) -> list[tuple[Value, ...]]:
        return [self.true_arguments, self.false_arguments]

    @classmethod
    def build(
        cls, b: Builder, condition: Value, then: tuple[Block, Sequence[Value]], otherwise: tuple[Block, Sequence[Value]]
    ) -> None:
        sizes = {SEGMENTS: DenseArrayAttr(i32, (1, len(then[1]), len(otherwise[1])))}
        b.create(cls, (condition, *then[1], *otherwise[1]), (), sizes, successors=(then[0], otherwise[0]))


class MultiwayJump(Jump):
    """Jumps to the target of the case that equals `flag`, or to the default, which is the first successor."""

    flag = Operand(instance_of("an integer", IntegerType))
    default_arguments = Operands()
    case_arguments = Operands()
    default_target = Successor()
    case_targets = Successors()
    case_values = OptionalProperty(DenseElementsAttr)
    case_operand_segments = Property(DenseArrayAttr)

    @property
    def cases(self) -> list[int]:
        values = [int(element.value) for element in self.case_values.elements] if self.case_values else []
        return values * len(self.case_targets) if len(values) == 1 else values

    def passed(self) -> list[tuple[Value, ...]]:
        values = iter(self.case_arguments)
        return [self.default_arguments, *(tuple(islice(values, size)) for size in self.case_operand_segments.values)]

    def verify(self) -> str | None:
        sizes = self.case_operand_segments.values
        if self.case_values and element_of(self.case_values.type) is not self.flag.type:
            return "must have case values of the flag's type"
        if (
            not len(self.cases) == len(sizes) == len(self.case_targets)
            or sum(sizes) != len(self.case_arguments)
            or min(sizes, default=0) < 0
        ):
            return "must have one value and one group of operands for each case"
        return super().verify()

    @classmethod
    def build(
        cls,
        b: Builder,
        flag: Value,
        default: tuple[Block, Sequence[Value]],
        cases: Sequence[tuple[int, Block, Sequence[Value]]],
    ) -> None:
        passed = [value for _, _, values in cases for value in values]
        attributes = cls.case_attributes([case[0] for case in cases], flag.type, [len(case[2]) for case in cases])
        attributes[SEGMENTS] = DenseArrayAttr(i32, (1, len(default[1]), len(passed)))
        b.create(cls, (flag, *default[1], *passed), (), attributes, successors=(default[0], *(c[1] for c in cases)))

    @staticmethod
    def case_attributes(values: Sequence[int], type_: Type, sizes: Sequence[int]) -> dict[str, Attribute]:
        attributes: dict[str, Attribute] = {"case_operand_segments": DenseArrayAttr(i32, tuple(sizes))}
        if values:
            elements = tuple(IntegerAttr.wrapping(value, type_) for value in values)
            attributes["case_values"] = DenseElementsAttr(elements, VectorType((len(values),), type_))
        return attributes


@op("cf.br")
class Branch(PlainJump): ...


@op("cf.cond_br")
class CondBranch(ConditionalJump): ...


@op("cf.switch", syntax="$flag `:` type($flag) `,` custom<Cases>($case_values, $case_operand_segments) attr-dict")
class Switch(MultiwayJump): ...


@op("cf.assert", syntax="$condition `,` $msg attr-dict")
class Assert(Op):
    effects = Effects.RAISE
    condition = Operand(i1)
    msg = Property(StringAttr)
