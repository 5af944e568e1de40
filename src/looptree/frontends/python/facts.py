"""What one pass over a function finds out for the next.

What a list holds shows only where something is stored in it, which may be after it has been read. So the function is
translated again until a pass has relied on nothing that it later changed.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, MutableMapping
from functools import partial
from types import FunctionType
from typing import Any, NoReturn

_ABSENT = object()


class Again(Exception):
    """The pass has taken a wrong turn, which the next will not."""


class Facts:
    def __init__(self) -> None:
        self.schemas: dict[Hashable, Any] = {}  # By the place where such objects are made.
        self.marks: dict[Hashable, Any] = {}  # Of this pass.
        self.lambdas: dict[Hashable, FunctionType] = {}
        self.classes: dict[Hashable, Any] = {}  # Of the generators that are objects.
        self.culprits: dict[Hashable, Hashable] = {}  # For an error, the statement that it comes from.
        self.skipped: Counter[Hashable] = Counter()  # How often each has been found at fault.
        self._learned: set[Hashable] = set()
        self._undo: list[Callable[[], object]] = []

    def start_pass(self) -> None:
        self.marks.clear()
        self._undo.clear()

    def knows(self, *fact: Hashable) -> bool:
        return fact in self._learned

    def learn(self, *facts: tuple[Hashable, ...]) -> NoReturn:
        assert not self._learned.issuperset(facts), facts
        self._learned.update(facts)
        raise Again

    def assume(self, *fact: Hashable) -> None:
        """A fact that nothing has relied on so far."""
        self._learned.add(fact)

    def assign(self, table: MutableMapping[Any, Any], key: Hashable, value: object) -> None:
        """In a way that `roll_back` undoes."""
        old = table.get(key, _ABSENT)
        self._undo.append(partial(table.pop, key) if old is _ABSENT else partial(table.__setitem__, key, old))
        table[key] = value

    def mark(self, key: Hashable) -> None:
        if key not in self.marks:
            self.assign(self.marks, key, True)

    def outdate(self) -> None:
        self.mark("outdated")

    @property
    def is_outdated(self) -> bool:
        """Whether this pass has to be made again."""
        return "outdated" in self.marks

    def checkpoint(self) -> int:
        return len(self._undo)

    def roll_back(self, checkpoint: int = 0) -> None:
        """Forget what was concluded from code that is being thrown away."""
        while len(self._undo) > checkpoint:
            self._undo.pop()()
