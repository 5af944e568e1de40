"""Common subexpression elimination, aware of dominance and memory, in time linear in the ops."""

from __future__ import annotations

from collections import Counter
from collections.abc import Hashable

from looptree.dialects import lt, scf
from looptree.ir import Block, Effects, FlagsAttr, Op, Region, Rewriter
from looptree.ir.dominance import immediate_dominator, reverse_postorder
from looptree.ir.nesting import Work, run_nested
from looptree.passes.aliasing import CHANGES, Origin, touched_by
from looptree.passes.dead_code import erase_unused
from looptree.rewrite.meanings import BY_NAME

_COMMUTATIVE = {meaning.op_name for meaning in BY_NAME.values() if meaning.commutes and meaning.predicate is None}
# Other ops may be isolated, or give meaning to the ops in them, as `linalg.generic` does to `linalg.index`.
_TRANSPARENT = ("scf.", "affine.", "looptree.", "memref.alloca_scope")
_Table = dict[Hashable, tuple[Op, int]]


def cse(root: Op) -> None:
    """Replace each op by an equal one that dominates it, and erase the ops that are left unused."""
    erase_unused(_Numbering(root, Rewriter()).run())


class _Numbering:
    """Walks the dominator tree. A clock ticks at each write, and a load is stale once its memory has a later tick."""

    def __init__(self, root: Op, rewriter: Rewriter) -> None:
        self._root, self._rewriter = root, rewriter
        self._open: set[Block | None] = set()  # The blocks that dominate the current one.
        self._kept: list[Op] = []
        self._now = 0
        self._written: dict[Origin, int] = {}
        self._writers: set[Op] = set()  # The ops that hold a write.
        for op in root.walk():
            if op.effects is not Effects.NONE and op.effects & CHANGES:
                holder = op.parent_op
                while holder is not None and holder not in self._writers:
                    self._writers.add(holder)
                    holder = holder.parent_op

    def run(self) -> list[Op]:
        """Gives the ops that remain, each before the ops that use it."""
        run_nested(self._regions(self._root, {}))
        return self._kept

    def _regions(self, op: Op, table: _Table) -> Work:
        for region in op.regions:
            if region.blocks:
                # Anything but a branch may run its region again, after the region's own writes.
                if op in self._writers and not isinstance(op, scf.If):
                    self._write("unknown")
                yield self._region(region, table if op.name.startswith(_TRANSPARENT) else {})

    def _region(self, region: Region, table: _Table) -> Work:
        children: dict[Block | None, list[Block]] = {}
        joins: set[Block] = set()
        if len(region.blocks) > 1:
            blocks = reverse_postorder(region)
            for block in blocks[1:]:
                children.setdefault(immediate_dominator(block), []).append(block)
            if region.parent in self._writers:
                entries = Counter(successor for block in blocks for successor in set(block.successors))
                joins = {block for block, count in entries.items() if count > 1}
        yield self._block(region.entry, table, children, joins)

    def _block(self, block: Block, table: _Table, children: dict[Block | None, list[Block]], joins: set[Block]) -> Work:
        self._open.add(block)
        if block in joins:
            self._write("unknown")
        for op in block.ops:
            effects = op.effects
            if not op.regions and op.results and not op.is_terminator and self._merges(op, table):
                continue
            self._kept.append(op)
            if effects is not Effects.NONE and effects & CHANGES:
                self._write(*touched_by(op))
            if op.regions:
                yield self._regions(op, table)
                if effects & CHANGES:
                    self._write("unknown")
        for child in children.get(block, ()):
            yield self._block(child, table, children, joins)
        self._open.remove(block)

    def _merges(self, op: Op, table: _Table) -> bool:
        effects = op.effects
        # A check that repeats one which dominates it is sure to pass.
        if (
            effects is not Effects.NONE
            and effects is not Effects.READ
            and not isinstance(op, lt.Require | lt.Subscript)
        ):
            return False
        key = _key(op)
        earlier, time = table.get(key, (None, 0))
        if (
            earlier is not None
            and earlier.parent in self._open
            and (effects is not Effects.READ or self._holds(op, time))
        ):
            self._rewriter.replace(op, earlier.results)
            return True
        table[key] = op, self._now
        return False

    def _write(self, *origins: Origin) -> None:
        self._now += 1
        for origin in origins:
            self._written[origin] = self._now

    def _holds(self, op: Op, time: int) -> bool:
        """Whether what `op` reads is as it was at `time`."""
        if time == self._now:
            return True
        origins = touched_by(op)
        return "unknown" not in origins and all(self._written.get(x, 0) <= time for x in (*origins, "unknown"))


def _key(op: Op) -> Hashable:
    name = op.name
    operands: Hashable = frozenset(op.operands) if name in _COMMUTATIVE else op.operands
    attributes = [item for item in op.attributes.items() if not isinstance(item[1], FlagsAttr) or item[1].flags]
    return name, operands, frozenset(attributes) if attributes else None, *[result.type for result in op.results]
