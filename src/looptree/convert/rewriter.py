"""What a conversion pattern edits with. Every edit applies at once."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from looptree.convert.types import TypeConverter
from looptree.dialects.builtin import UnrealizedCast
from looptree.ir import Attribute, Block, Builder, Op, Region, Rewriter, Type, Value
from looptree.ir.declare import OpT


class ConversionRewriter(Builder, Rewriter):
    """Builds before the op being converted. Where types disagree, it puts a cast before the user."""

    def __init__(self, root: Op, types: TypeConverter) -> None:
        super().__init__(root)
        self.types = types
        self._created: list[Op] = []  # By the running pattern.
        self._erased: set[Op] = set()
        self._edits = 0
        self._source_casts: dict[Op, bool] = {}  # With whether the operands have the converted types.
        self._target_casts: list[Op] = []

    def add(self, op: OpT) -> OpT:
        self._created.append(op)
        return Builder.add(self, op)

    def erase(self, op: Op) -> None:
        for result in op.results:
            if result._users:
                self._drop_idle_casts(result)
        self._erased.update(op.walk() if op.regions else (op,))
        Rewriter.erase(self, op)

    def _drop_idle_casts(self, value: Value) -> None:
        for user in value.users:
            if isinstance(user, UnrealizedCast) and not any(result.is_used for result in user.results):
                self.erase(user)

    def set_operands(self, op: Op, operands: Iterable[Value]) -> None:
        self._edits += 1
        op._set_operands(operands)

    def replace(self, op: Op, values: Sequence[Value]) -> None:
        """Replace each result by one value, of any type, and erase the op."""
        self.replace_with_multiple(op, [(value,) for value in values])

    def _become(self, op: Op, kind: type[Op], operands: Sequence[Value], attributes: Mapping[str, Attribute]) -> None:
        """Replace an op by one with the same results, converted. If their types stay, its users need no edit."""
        for result in op.results:
            if self.types(result.type) != (result.type,):
                types = self.types.flat(value.type for value in op.results)
                new = self.create(kind, operands, types, attributes, (), op.successors)
                self.replace_with_multiple(op, self.regroup(new.results, op.results))
                return
            result.hint = None
        self._edits += 1
        op.__class__, op.attributes = kind, dict(attributes)
        if tuple(operands) != op._operands:
            op._set_operands(operands)

    def replace_with_multiple(self, op: Op, groups: Sequence[Sequence[Value]]) -> None:
        """Replace each result by any number of values, and erase the op.

        The values may be defined anywhere, so long as all of them dominate the result's users.
        """
        if len(groups) != len(op.results):
            raise ValueError(f"`{op.name}` has {len(op.results)} results, but {len(groups)} replacements were given")
        for result, group in zip(op.results, groups, strict=True):
            self.replace_value(result, group)
        self.erase(op)

    def regroup(self, values: Sequence[Value], originals: Iterable[Value]) -> list[Sequence[Value]]:
        """Cut a flat list of converted values into one group for each original."""
        groups, start = [], 0
        for original in originals:
            groups.append(values[start : (start := start + len(self.types(original.type)))])
        return groups

    def convert_arguments(self, block: Block) -> None:
        """Replace the block's arguments by ones of the converted types."""
        old = block.arguments
        if all(self.types(argument.type) == (argument.type,) for argument in old):
            return
        self._edits += 1
        for argument in old:
            parts = [self.add_argument(block, type_) for type_ in self.types(argument.type)]
            if len(parts) == 1:
                parts[0].hint = argument.hint
            self.replace_value(argument, parts)
        self.erase_arguments(block, old)

    def take_region(self, region: Region) -> Region:
        """A new region with the blocks of `region`, whose arguments are converted."""
        self._edits += 1
        taken = self.move_blocks(region, Region())
        for block in taken.blocks:
            self.convert_arguments(block)
        return taken

    def replace_value(self, old: Value, new: Sequence[Value]) -> None:
        """Make all users of `old` use the values `new`."""
        if len(new) == 1 and new[0].type is old.type:
            self.replace_uses(old, new[0])
            return
        by_block: dict[Block | None, list[Op]] = {}
        for user in old.users:
            by_block.setdefault(user.parent, []).append(user)
        is_converted = tuple([value.type for value in new]) == self.types(old.type)
        for block, users in by_block.items():
            # Within a block, the cast before the first user serves the later ones.
            first = users[0]
            for user in users[1:] if block else ():
                first = user if user.is_before(first) else first
            cast = _cast_before(first, new, (old.type,))
            self._source_casts[cast] = is_converted
            self.replace_uses(old, cast.results[0], users)

    def _converted(self, value: Value, user: Op) -> tuple[Value, ...]:
        owner = value.owner
        if isinstance(owner, UnrealizedCast) and self._source_casts.get(owner):
            return owner.operands
        types = self.types(value.type)
        if types == (value.type,):
            return (value,)
        if not types:
            return ()
        self._target_casts.append(_cast_before(user, (value,), types))
        return self._target_casts[-1].results


def _cast_before(user: Op, values: Sequence[Value], types: Sequence[Type]) -> Op:
    cast = UnrealizedCast(values, types, span=user.span)
    return Builder(user).add(cast) if user.parent else cast
