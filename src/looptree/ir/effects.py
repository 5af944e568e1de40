"""What an op may do besides computing its results."""

from __future__ import annotations

from enum import Flag, auto
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from looptree.ir.core import Op


class Effects(Flag):
    """`READ`, `WRITE` and `FREE` concern the op's memref operands."""

    NONE = 0
    READ = auto()
    WRITE = auto()
    ALLOCATE = auto()
    FREE = auto()
    RAISE = auto()  # May end the call with an error. Which of several errors comes first is unspecified.
    RECURSIVE = auto()  # Has the effects of the ops in its regions.
    DIVERGE = auto()  # May never finish.
    UNKNOWN = auto()  # May do anything to any memory.


MAY_NOT_RETURN = Effects.RAISE | Effects.DIVERGE | Effects.UNKNOWN
_LASTING = ~(Effects.READ | Effects.ALLOCATE | Effects.RECURSIVE)


def effects_of(op: Op) -> Effects:
    """The effects of an op together with everything in its regions."""
    if not op.regions:
        return op.effects
    total = Effects.NONE
    for inner in op.walk():
        total |= inner.effects
    return total & ~Effects.RECURSIVE


def is_removable(op: Op) -> bool:
    """Whether the op may be erased when nothing uses its results."""
    if op.is_terminator or op.effects & _LASTING:
        return False
    return not op.regions or not any(inner.effects & _LASTING for inner in op.walk())
