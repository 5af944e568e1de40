"""Where in a nest each SSA value is still needed."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.dialects import scf
from looptree.ir import Op, Value


class Lifetimes:
    def __init__(self, ops: Sequence[Op]) -> None:
        walked = [inner for op in ops for inner in op.walk()]
        self.position = {op: position for position, op in enumerate(walked)}
        self._end = dict(self.position)
        for op in reversed(walked):
            if (parent := op.parent_op) in self._end:
                assert parent is not None
                self._end[parent] = max(self._end[parent], self._end[op])
        self._uses: dict[Value, tuple[list[float], bool]] = {}

    def is_inside(self, value: Value) -> bool:
        return (value.owner if isinstance(value.owner, Op) else value.owner.parent_op) in self.position

    def _analysis(self, value: Value) -> tuple[list[float], bool]:
        if value not in self._uses:
            positions, repeats = [], False
            for user in value.users:
                # A use in a loop comes again, so it lasts until just after the loop's end.
                last: float = self.position.get(user, len(self.position))
                around: Op | None = user
                while around in self.position and around is not None and around.parent is not value.block:
                    around = around.parent_op
                    if isinstance(around, scf.For | scf.While) and around in self._end:
                        last, repeats = self._end[around] + 0.5, True
                positions.append(last)
            self._uses[value] = positions, repeats
        return self._uses[value]

    def is_used_in_inner_loop(self, value: Value) -> bool:
        return self._analysis(value)[1]

    def last_use(self, value: Value) -> float:
        return max(self._analysis(value)[0], default=-1)

    def is_needed_after(self, value: Value, op: Op, *, entirely: bool = False) -> bool:
        """Whether `value` may be used once `op` has begun, or with `entirely`, once it has ended."""
        start = self._end[op] if entirely else self.position[op]
        unreachable = []
        inner: Op | None = op
        while inner is not None and (branch := inner.parent_op) in self.position:
            if isinstance(branch, scf.If) and inner.parent is branch.regions[0].entry:
                unreachable.append((self.position[inner.parent.terminator], self._end[branch]))
            inner = branch
        later = (use for use in self._analysis(value)[0] if use > start)
        return any(not any(low < use <= high for low, high in unreachable) for use in later)
