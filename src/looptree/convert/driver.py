"""Converts ops and types in one pass. Edits apply at once: no value mapping, no rollback.

Where a replacement's types differ from the original's, a cast bridges them. Patterns see through
those casts, so most end up unused and are erased.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

from looptree.diagnostics import error
from looptree.dialects.builtin import UnrealizedCast
from looptree.ir import Block, Builder, Op, Rewriter, Type, Value
from looptree.ir.dominance import reverse_postorder

Operands = Sequence[tuple[Value, ...]]
"""For each operand of the op, the values that it was converted to."""

Pattern = Callable[["ConversionRewriter", Any, Operands], None]


class ConversionRewriter(Builder, Rewriter):
    """What a pattern edits with. It builds before the op being converted."""

    def __init__(self, root: Op, convert_type: Callable[[Type], tuple[Type, ...]]) -> None:
        super().__init__(root)
        self.convert_type = convert_type
        self._casts: list[UnrealizedCast] = []

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        self.replace_with_multiple(op, [(value,) for value in values])

    def replace_with_multiple(self, op: Op, groups: Sequence[Sequence[Value]]) -> None:
        """Replace each result by any number of values, and erase the op."""
        for result, group in zip(op.results, groups, strict=True):
            self._bridge(result, group)
        self.erase(op)

    def convert_arguments(self, block: Block) -> None:
        old = block.arguments
        with self.at(block.first or block):
            for argument in old:
                self._bridge(argument, [self.add_argument(block, t) for t in self.convert_type(argument.type)])
        self.erase_arguments(block, old)

    def _bridge(self, old: Value, new: Sequence[Value]) -> None:
        if len(new) == 1 and new[0].type is old.type:
            self.replace_uses(old, new[0])
        elif old.is_used:
            self.replace_uses(old, self._cast(new, (old.type,))[0])

    def _cast(self, values: Sequence[Value], types: Sequence[Type]) -> tuple[Value, ...]:
        self._casts.append(self.create(UnrealizedCast, values, types))
        return self._casts[-1].results

    def _converted(self, value: Value) -> tuple[Value, ...]:
        if isinstance(value.owner, UnrealizedCast) and len(value.owner.results) == 1:
            return value.owner.operands
        types = self.convert_type(value.type)
        return (value,) if types == (value.type,) else self._cast((value,), types)

    def _remove_casts(self) -> None:
        for cast in self._casts:
            source = cast.operands[0].owner if cast.operands else None
            if (
                isinstance(source, UnrealizedCast)
                and source.results == cast.operands
                and [v.type for v in source.operands] == [v.type for v in cast.results]
            ):
                for result, original in zip(cast.results, source.operands, strict=True):
                    self.replace_uses(result, original)
                self.erase(cast)
        for cast in reversed(self._casts):
            users = [user for result in cast.results for user in result.users]
            if users:
                raise error(f"no pattern converts `{users[0].name}`", users[0].span)
            self.erase(cast)


def convert(
    rewriter: ConversionRewriter, root: Op, patterns: Mapping[type[Op], Pattern], is_legal: Callable[[Op], bool]
) -> None:
    """Apply to each illegal op under `root` the pattern of its class or nearest base class."""
    for op in list(_definitions_first(root)):
        if is_legal(op):
            continue
        pattern = next((patterns[kind] for kind in type(op).__mro__ if kind in patterns), None)
        if pattern is None:
            raise error(f"no pattern converts `{op.name}`", op.span)
        rewriter.place, rewriter.span = op, op.span
        pattern(rewriter, op, [rewriter._converted(operand) for operand in op.operands])
    rewriter._remove_casts()


def _definitions_first(root: Op) -> Iterator[Op]:
    stack = [root]
    while stack:
        op = stack.pop()
        yield op
        for region in op.regions:
            blocks = dict.fromkeys([*reverse_postorder(region), *region.blocks]) if region.blocks else {}
            for block in reversed(blocks):
                stack.extend(reversed(block.ops))
