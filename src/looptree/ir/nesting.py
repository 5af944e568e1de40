"""Recursion that does not use Python's stack, for regions that nest deeper than it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TypeAlias

Work: TypeAlias = Iterator["Work"]
"""A generator that yields each recursive call, and resumes when that has finished."""


def run_nested(work: Work) -> None:
    stack = [work]
    while stack:
        if (inner := next(stack[-1], None)) is None:
            stack.pop()
        else:
            stack.append(inner)
