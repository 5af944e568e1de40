"""Why a transformation or a candidate was turned down."""

from __future__ import annotations

from dataclasses import dataclass

from looptree.tree.nodes import Body


@dataclass(frozen=True)
class Refusal:
    reason: str
    bodies: tuple[Body, ...] = ()  # The statements concerned.
    notes: tuple[str, ...] = ()
