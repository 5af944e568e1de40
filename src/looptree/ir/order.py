"""Order labels for the ops of a block, which make `is_before` one comparison.

An op takes the label halfway between its neighbours'. When there is no room, the smallest aligned
range of labels around it that is sparse enough is spread out, in amortized O(log n).
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from looptree.ir.core import Op

_APPEND_GAP = 1 << 16
_GROWTH = 1.5  # A range twice as long may hold this many times more ops.


def label(op: Op) -> None:
    """Give a label to an op that has just been linked into its block."""
    before, after = op.prev, op.next
    if after is None:
        op._label = 0 if before is None else before._label + _APPEND_GAP
    elif before is None:
        op._label = after._label - _APPEND_GAP
    elif after._label - before._label > 1:
        op._label = (before._label + after._label) >> 1
    else:
        op._label = before._label
        _spread(op)


def _spread(op: Op) -> None:
    first = last = op
    count, bits, capacity = 1, 0, 1.0
    while True:
        bits += 1
        capacity *= _GROWTH
        low = op._label >> bits << bits
        high = low + (1 << bits)
        while first.prev is not None and first.prev._label >= low:
            first, count = first.prev, count + 1
        while last.next is not None and last.next._label < high:
            last, count = last.next, count + 1
        if count <= capacity:
            break
    step = (1 << bits) // count
    current: Op | None = first
    for position in range(count):
        assert current is not None
        current._label = low + position * step
        current = current.next
