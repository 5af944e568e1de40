"""Bounds the time that one file takes to build, and says where it is best spent. Work is counted, so builds repeat."""

from __future__ import annotations

import re
from collections import Counter

from looptree.frontends.llvm.flow import Flow, Loop
from looptree.frontends.llvm.reader import NAME, Module

# In about milliseconds. clang itself takes about 0.1 for each line of a function.
_FOR_FILE, _FOR_LINE = 5000, 0.15
_ANALYZED_INSTRUCTION, _SEARCH_WORK, _EMITTED_LINE = 0.35, 0.012, 0.35
_EXECUTED_INSTRUCTION = 0.03
_SHORT_NEST, _LEAST_EFFORT = 500, 0.1  # Instructions, and a share.
_FINISHED_INSTRUCTION, _UNTOUCHED = 1.5, 0.8  # What a nest is likely to cost in all, and a share.
_CALLS_FOLLOWED = 6
_GLOBAL = re.compile(rf"@{NAME}")


class Budget:
    def __init__(self, module: Module) -> None:
        self._left = _FOR_FILE + _FOR_LINE * sum(function.text.count("\n") for function in module.functions.values())
        self._reserve = self._left * _UNTOUCHED

    @property
    def is_spent(self) -> bool:
        """It is asked between nests. One that has been begun is finished, whatever that costs."""
        return self._left <= 0

    def affords(self, instructions: int) -> bool:
        """The first large nest is tried whatever its size, as it is the deepest."""
        return self._left > min(self._reserve, _FINISHED_INSTRUCTION * instructions)

    @staticmethod
    def effort_for(instructions: int) -> float:
        """A share of the usual search. A long nest has many parts, and plain vectors are best for most."""
        return max(_LEAST_EFFORT, min(1, _SHORT_NEST / max(1, instructions)))

    def executed(self, instructions: int) -> None:
        self._left -= _EXECUTED_INSTRUCTION * instructions

    def analyzed(self, instructions: int) -> None:
        self._left -= _ANALYZED_INSTRUCTION * instructions

    def searched(self, work: int) -> None:
        self._left -= _SEARCH_WORK * work

    def emitted(self, text: str) -> None:
        self._left -= _EMITTED_LINE * text.count("\n")


def depths(module: Module, flows: list[Flow]) -> dict[str, int]:
    """How many loops are around each function's innermost statement, counting those of its callers in this file."""
    calls = [
        (caller, name, 0)
        for caller, function in module.functions.items()
        for name in set(_GLOBAL.findall(function.text)) & module.functions.keys() - {caller}
    ]
    for flow in flows:
        around = Counter(name for loop in flow.loops.values() for name in loop.blocks)
        words = ((word, n) for name, n in around.items() for i in flow.blocks[name].instructions for word in i.tokens)
        calls += {(flow.function.name, word, n) for word, n in words if word in module.functions}
    # Another file may well call a function in a loop.
    entered = dict.fromkeys(module.functions.keys() - {name for _, name, _ in calls} - {"@main", "@_QQmain"}, 1)
    for _ in range(_CALLS_FOLLOWED):
        before = dict(entered)
        for caller, name, depth in calls:
            entered[name] = max(entered.get(name, 0), before.get(caller, 0) + depth)
    # A loop around a call is mostly one over time, and longer than one over a point's components.
    return {flow.function.name: 2 * entered.get(flow.function.name, 0) + _height(flow.outermost) for flow in flows}


def _height(loops: list[Loop]) -> int:
    return max((1 + _height(loop.children) for loop in loops), default=0)
