"""Which ops can make poison out of sound operands. Code that never used their result must not come to."""

from __future__ import annotations

from collections.abc import Mapping

from looptree.dialects import arith
from looptree.ir import Attribute, Op

_PARTIAL = (arith.ShLI, arith.ShRSI, arith.ShRUI, arith.FPToSI, arith.FPToUI)
_PROMISES = ("nsw", "nuw", "nnan", "ninf")


def may_give_poison(kind: type[Op], attributes: Mapping[str, Attribute]) -> bool:
    if issubclass(kind, _PARTIAL) or kind.name == "ub.poison" or "isExact" in attributes:
        return True
    flags = [attributes.get(name) for name in ("overflowFlags", "fastmath")]
    return any(arith.has_flag(given, promise) for given in flags for promise in _PROMISES)
