"""What a compilation is for."""

from __future__ import annotations

from dataclasses import field

from looptree.ir.records import record
from looptree.loops.raising import Hints
from looptree.target import Target


@record
class Options:
    target: Target
    threads: int = 1
    hints: Hints = field(default_factory=Hints)
