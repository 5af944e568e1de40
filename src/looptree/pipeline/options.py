"""What a compilation is for."""

from __future__ import annotations

from dataclasses import dataclass, field

from looptree.raising import Hints
from looptree.target import Target


@dataclass(frozen=True)
class Options:
    target: Target
    threads: int = 1
    hints: Hints = field(default_factory=Hints)
