"""Why a transformation or a candidate was turned down."""

from __future__ import annotations

from looptree.ir.records import record
from looptree.loops.tree.nodes import Body


@record
class Refusal:
    reason: str
    bodies: tuple[Body, ...] = ()  # The statements concerned.
    notes: tuple[str, ...] = ()
