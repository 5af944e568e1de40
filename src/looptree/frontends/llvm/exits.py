"""A `break`, `return` or `goto` out of a loop sets a flag, which ends it. That is the shape that raising knows."""

from __future__ import annotations

from typing import NamedTuple

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.flow import Edge, Flow, Loop
from looptree.frontends.llvm.frames import Path
from looptree.frontends.llvm.terms import Repeat, Term, Variable, integer


class Choice(NamedTuple):
    """An edge, when it is taken, and the values that are known only then."""

    condition: Term
    edge: Edge
    values: dict[str, Term]


class Exits:
    """`edges` leave the loop, other than by its test. More variables note which was taken, and with what values."""

    def __init__(self, flow: Flow, loop: Loop, repeat: Repeat, test: Edge | None) -> None:
        self.edges = [edge for edge in flow.exits(loop) if edge != test]
        self.unchanged: dict[str, Term] = {}  # What each note holds on a path that has not left.
        self._flow, self._loop, self._repeat = flow, loop, repeat
        self._notes: dict[str, Variable] = {}
        self._pairs: dict[str, Term] = {}  # Each is noted in halves.
        self._seen: dict[str, set[Term]] = {}

    def _key(self, name: str) -> str:
        return f"{name} on leaving {self._loop.header}"

    def _note(self, name: str, value: Term, path: Path) -> None:
        if value.opcode == "struct":
            self._pairs[name] = value
            for half, part in terms.halved({name: value}).items():
                self._note(half, part, path)
            return
        if name not in self._notes:
            nought = terms.zero(value.type)
            self._notes[name] = note = Variable(name, self._repeat, nought, nought)
            self.unchanged[self._key(name)] = nought if name == "flag" else note.carried
        path.values[self._key(name)] = value
        self._seen.setdefault(name, set()).add(value)

    def leave(self, edge: Edge, path: Path) -> None:
        flow, blocks = self._flow, self._loop.blocks
        defined = (i.result for name in blocks for i in flow.blocks[name].instructions if i.result)
        outliving = sorted(name for name in defined if not flow.mentions.get(name, blocks) <= blocks)
        slots = [variable.name for variable in self._repeat.variables if variable.name in flow.variables]
        self._note("flag", integer(1, "i1"), path)
        self._note("edge", integer(self.edges.index(edge) + 1, "i32"), path)
        for name in (name for name in (*slots, *outliving) if name in path.values):
            self._note(name, path.values[name], path)
        path.has_left = True

    def _left_with(self, name: str) -> Term:
        value, *others = self._seen[name]
        return value if not others and terms.is_arithmetic(value, without=self._repeat) else self._notes[name].final

    def close(self, end: Path) -> list[Choice]:
        """Hand the notes to the loop, given the path through its body."""
        if not self.edges:
            return []
        for name, note in self._notes.items():
            note.following = end.values[self._key(name)]
        self._repeat.variables += self._notes.values()
        self._repeat.flag = flag = self._notes["flag"]
        values = {name: self._left_with(name) for name in self._notes if name not in ("flag", "edge")}
        for name, pair in self._pairs.items():
            values[name] = pair.over(tuple(values.pop(half) for half in terms.halved({name: pair})))
        taken = self._notes["edge"].final
        tests = [terms.compare("eq", taken, integer(n, "i32")) for n in range(1, len(self.edges))]
        return [Choice(test, edge, values) for test, edge in zip([*tests, flag.final], self.edges, strict=True)]
