"""Finds the state of a `while` that is the same in every lane that still runs, such as a count of its trips."""

from __future__ import annotations

from collections.abc import Callable

from looptree.dialects import arith, lt, scf
from looptree.ir import Value


def uniform_state(loop: scf.While, is_uniform: Callable[[Value], bool]) -> list[bool]:
    """`is_uniform` answers for the values from outside."""
    before, after = (region.entry for region in loop.regions)
    inside = {value for op in loop.walk() for value in op.results}.union(before.arguments, after.arguments)
    state = [is_uniform(init) for init in loop.operands]
    while True:
        uniform = {argument for argument, is_one in zip(before.arguments, state, strict=True) if is_one}

        def holds(value: Value, found: set[Value] = uniform) -> bool:
            return value in found if value in inside else is_uniform(value)

        for block in (before, after):
            for op in block.ops[:-1]:
                if isinstance(op, arith.Constant | arith.Elementwise | lt.Require) and all(map(holds, op.operands)):
                    uniform.update(op.results)
            if block is before:
                forwarded = zip(after.arguments, before.terminator.operands[1:], strict=True)
                uniform.update([argument for argument, value in forwarded if holds(value)])
        still = [is_one and holds(value) for is_one, value in zip(state, after.terminator.operands, strict=True)]
        if still == state:
            return state
        state = still
