"""Runs a region of a function symbolically. That promotes its variables and inlines its helpers.

The IR itself is never rewritten, so it can stay in the dialect of whichever clang wrote it.
"""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass
from math import lcm

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.collapse import uncollapsed
from looptree.frontends.llvm.flow import RETURN, Flow, Loop, slot_of
from looptree.frontends.llvm.frames import Frame, Path, Work
from looptree.frontends.llvm.instructions import (
    Decoded,
    callee_of,
    check_signature,
    decode,
    incoming,
)
from looptree.frontends.llvm.reader import Instruction, Unsupported
from looptree.frontends.llvm.terms import (
    Assume,
    Branch,
    Evaluate,
    Repeat,
    Statement,
    Store,
    Term,
    Variable,
    integer,
    term,
)
from looptree.frontends.llvm.transfers import spell_out
from looptree.frontends.llvm.words import LATITUDE

_MOST_STEPS = 12_000
_LONGEST_PERIOD = 3


@dataclass
class Region:
    """Consecutive loops and the code between them, entered and left by one edge each."""

    flow: Flow
    entry: tuple[str, str]
    exit: tuple[str, str]
    blocks: set[str]
    statements: list[Statement]
    results: dict[str, Term]  # The variables and values that are read afterwards.
    scoped: dict[str, Instruction]  # The local arrays that begin their life inside, with their markers.
    first_strides: set[Term]  # Of Fortran arrays, in bytes. They are most likely the size of an element.
    size: int  # In instructions, with those of its helpers.
    moves: list[Store]  # Those of `memmove`, which must not read the array that they write.
    is_exact: bool  # Whether its flags leave a compiler no choice of results.


def execute(flow: Flow, loops: list[Loop], replaced: Collection[str] = ()) -> Region:
    """`replaced` are the blocks of earlier regions, which may not run."""
    check_signature(flow.function)
    header = loops[0].header
    outside = [name for name in flow.predecessors[header] if name not in loops[0].blocks]
    jumps = [flow.blocks[name].terminator for name in outside]
    entries = [jump for jump in jumps for target in jump.targets if target == header]
    if len(entries) != 1 or entries[0].opcode not in ("br", "switch"):
        raise Unsupported("it is entered by a `goto` or a `switch`")
    leaving = flow.exit_of(loops[-1])
    work = Work(replaced)
    frame, path = _Frame(flow, work), Path({})
    frame.recall(outside[0], path)
    before = dict(path.values)
    frame.jump(outside[0], header, path)
    frame.run(header, loops[-1].header, None, path)
    frame.repeat(loops[-1], path)

    blocks = frame.visited
    if any(set(flow.predecessors[name]) - blocks for name in blocks - {header}):
        raise Unsupported("it is entered by a `goto` or a `switch`")
    stored = {slot_of(i) for name in blocks for i in flow.blocks[name].instructions if i.opcode == "store"}
    if traps := [flow.traps[name] for name in blocks if name in flow.traps]:
        blocks = blocks | flow.reached_from(traps, blocks | flow.reached_from([leaving[1]], blocks))
    results = {
        name: value
        for name, value in path.values.items()
        if (name in stored or value is not before.get(name))
        and (
            flow.is_live(name, leaving[1]) if name in flow.variables else not flow.mentions.get(name, blocks) <= blocks
        )
    }
    return Region(
        flow,
        (outside[0], header),
        leaving,
        blocks,
        path.statements,
        results,
        frame.scoped,
        work.first_strides,
        work.steps,
        spell_out(work.transfers, path.statements) if work.transfers else [],
        LATITUDE.isdisjoint(work.words),
    )


class _Frame(Frame):
    """Follows the branches and loops."""

    def recall(self, name: str, path: Path) -> None:
        """Learn how the block before a region sets its variables, so that a counter is seen to start at 0."""
        flow = self._flow
        instructions = flow.blocks[name].instructions
        last_stores = {slot_of(i): position for position, i in enumerate(instructions) if i.opcode == "store"}
        for position, instruction in enumerate(instructions):
            slot, opcode = slot_of(instruction), instruction.opcode
            if slot in flow.variables:
                # The prelude reads a slot only after the block, when it may hold something else.
                is_wanted = opcode == "store" or slot in path.values or last_stores.get(slot, -1) < position
            else:
                is_wanted = opcode in ("add", "sub", "mul", "sext", "zext", "trunc", "getelementptr")
            try:
                if is_wanted and (value := self._instruction(instruction, path)) and instruction.result:
                    path.values[instruction.result] = value
            except Unsupported:
                path.values.pop(slot, None)

    def jump(self, source: str, target: str, path: Path) -> str:
        phis = self._flow.blocks[target].phis
        path.values.update({str(phi.result): self._value(incoming(phi)[source], path) for phi in phis})
        return target

    def _block(self, name: str, path: Path) -> Decoded:
        """Run a block, and give its terminator."""
        *instructions, terminator = self._flow.blocks[name].instructions
        self.visited.add(name)
        self._work.steps += len(instructions) + 1
        if self._work.steps > _MOST_STEPS:
            raise Unsupported("it is too large")
        for instruction in instructions:
            value = None if instruction.opcode == "phi" else self._instruction(instruction, path)
            if value is not None and instruction.result:
                path.values[instruction.result] = value
        if terminator.opcode == "invoke":
            raise Unsupported(f"it calls `{callee_of(terminator)[1:] or 'a function through a pointer'}`")
        if terminator.opcode != "ret" and not self._flow.successors[name]:
            raise Unsupported("it may not return")
        return decode(terminator, self._module)

    def run(self, name: str, stop: str, within: Collection[str] | None, path: Path) -> None:
        while name != stop:
            if name == RETURN or (within is not None and name not in within):
                raise Unsupported("its branches do not nest")
            if loop := self._flow.loops.get(name):
                self.repeat(loop, path)
                name = self.jump(*self._flow.exit_of(loop), path)
            else:
                name = self._step(name, stop, within, path)

    def _step(self, name: str, stop: str, within: Collection[str] | None, path: Path) -> str:
        """Run a block and any branch that it opens. Gives the block that comes next."""
        terminator = self._block(name, path)
        values = [self._value(operand, path) for operand in terminator.operands]
        if terminator.opcode == "ret":
            path.values.update(zip([RETURN], values, strict=False))
            return RETURN
        if len(successors := self._flow.successors[name]) == 1:
            if name in self._flow.traps:
                goes_on_if_true = self._flow.blocks[name].terminator.targets[0] == successors[0]
                path.statements.append(Assume(values[0] if goes_on_if_true else terms.negated(values[0])))
            return self.jump(name, successors[0], path)
        join = self._flow.join_after(name, stop, within)
        self._choose(name, self._choices(name, values[0]), join, within, path)
        return join

    def _choices(self, name: str, value: Term) -> list[tuple[Term, str]]:
        """The targets with their conditions, in order. The last needs none."""
        terminator = self._flow.blocks[name].terminator
        if terminator.opcode == "br":
            return [(value, target) for target in terminator.targets]
        tokens = terminator.tokens
        (_, default), *cases = [(tokens[at - 2], tokens[at + 1]) for at, word in enumerate(tokens) if word == "label"]
        choices = [(terms.compare("eq", value, integer(int(case), value.type)), target) for case, target in cases]
        return [choice for choice in [*choices, (value, default)] if choice[1] in self._flow.successors[name]]

    def _choose(
        self, name: str, choices: list[tuple[Term, str]], join: str, within: Collection[str] | None, path: Path
    ) -> None:
        """A block that several paths share before the join, as in `a && b`, is run once for each."""
        condition, target = choices[0]
        if len(choices) == 1:
            self.run(self.jump(name, target, path), join, within, path)
            return
        then, otherwise = path.fork(), path.fork()
        self._choose(name, choices[:1], join, within, then)
        self._choose(name, choices[1:], join, within, otherwise)
        self._join(condition, then, otherwise, path)

    def _join(self, condition: Term, then: Path, otherwise: Path, path: Path) -> None:
        branch = Branch(condition, (then.statements, otherwise.statements))
        for key in {**then.values, **otherwise.values}:
            if key in self._flow.variables:
                sides = [self._variable(key, side) for side in (then, otherwise)]
            elif len(sides := [side.values[key] for side in (then, otherwise) if key in side.values]) < 2:
                continue
            if sides[0].opcode == "struct" and sides[0] is not sides[1]:
                raise Unsupported("it chooses between two structs")
            if any(branch.bodies) and sides[0] is not sides[1] and not all(x.opcode == "constant" for x in sides):
                branch.results.append(term("select", sides[0].type, condition, *sides, place=branch))
                path.values[key] = branch.results[-1]
            else:
                path.values[key] = terms.select(condition, *sides)
        path.loaded = {key: value for key, value in then.loaded.items() if otherwise.loaded.get(key) is value}
        path.statements += [branch] * any(branch.bodies)

    def repeat(self, loop: Loop, path: Path) -> None:
        """Run a whole loop, up to the edge that leaves it.

        One that passes pointers round takes several steps in each iteration, so that each variable keeps its array.
        """
        before = dict(path.values)
        repeat = self._rounds(loop, path, 1)
        if (period := _period(repeat)) > 1 and self._only_compares(loop, repeat):
            path.values = before
            path.statements.pop()
            self._rounds(loop, path, period)
            self._last_steps(loop, path, period - 1)
            self._test(loop, path)
        elif (nest := uncollapsed(repeat, finals := dict[Term, Term]())) is not repeat:
            path.statements[-1] = nest
            path.values = {name: _after(value, nest, finals) for name, value in path.values.items()}

    def _only_compares(self, loop: Loop, repeat: Repeat) -> bool:
        """Whether the loop starts with a test of order, which changes nothing and so may be run again."""
        is_first = repeat.tests_first and not repeat.tested and self._flow.exit_of(loop)[0] == loop.header
        is_ordering = repeat.condition.opcode == "icmp" and repeat.condition.detail not in ("eq", "ne")
        return (
            is_first and is_ordering and all(i.opcode != "store" for i in self._flow.blocks[loop.header].instructions)
        )

    def _test(self, loop: Loop, path: Path) -> Term:
        """Run the block that may leave a loop, and give the condition for staying."""
        exiting, _ = self._flow.exit_of(loop)
        test = self._block(exiting, path)
        if test.opcode != "br":
            raise Unsupported("it can be left early")
        condition = self._value(test.operands[0], path)
        return (
            condition if self._flow.blocks[exiting].terminator.targets[0] in loop.blocks else terms.negated(condition)
        )

    def _after_test(self, loop: Loop, path: Path) -> None:
        exiting, _ = self._flow.exit_of(loop)
        inside = next(name for name in self._flow.blocks[exiting].terminator.targets if name in loop.blocks)
        self.run(self.jump(exiting, inside, path), loop.header, loop.blocks, path)

    def _last_steps(self, loop: Loop, path: Path, most: int) -> None:
        if most:
            condition = self._test(loop, path)
            then, otherwise = path.fork(), path.fork()
            self._after_test(loop, then)
            self._last_steps(loop, then, most - 1)
            self._join(condition, then, otherwise, path)

    def _rounds(self, loop: Loop, path: Path, steps: int) -> Repeat:
        """Run the loop for as long as it has that many steps left."""
        flow = self._flow
        exiting, _ = flow.exit_of(loop)
        repeat = Repeat(flow.span(loop), integer(1, "i1"))
        inner = Path(dict(path.values), repeat.body)
        blocks = [flow.blocks[name] for name in sorted(loop.blocks, key=flow.order.__getitem__)]
        slots = [slot_of(i) for block in blocks for i in block.instructions if i.opcode == "store"]
        initial = {slot: self._variable(slot, path) for slot in slots if slot in flow.variables}
        initial |= {str(phi.result): path.values[str(phi.result)] for phi in flow.blocks[loop.header].phis}
        repeat.variables = [Variable(name, repeat, value, value) for name, value in initial.items()]
        inner.values.update({variable.name: variable.carried for variable in repeat.variables})

        if exiting != loop.header:
            self.run(self._step(loop.header, exiting, loop.blocks, inner), exiting, loop.blocks, inner)
        repeat.condition = self._test(loop, inner)
        at_test, repeat.tested = dict(inner.values), len(repeat.body)
        self._after_test(loop, inner)
        for _ in range(steps - 1):
            repeat.condition = terms.both(repeat.condition, self._test(loop, inner))
            self._after_test(loop, inner)
        for variable in repeat.variables:
            variable.following = inner.values[variable.name]

        writes_early = any(isinstance(s, Store | Repeat) for s in terms.walk(repeat.body[: repeat.tested]))
        repeat.tests_first = not writes_early and exiting not in loop.latches
        if not repeat.tests_first and repeat.body[repeat.tested :]:
            raise Unsupported("it is left from the middle of its body")
        finals: dict[Term, Term] = {v.carried: v.final for v in repeat.variables}
        for name, value in at_test.items():
            if value is not path.values.get(name):
                path.values[name] = _after(value, repeat, finals) if repeat.tests_first else _last(name, value, repeat)
        path.statements.append(repeat)
        path.loaded = {}
        return repeat


def _period(repeat: Repeat) -> int:
    """After how many iterations each pointer is back in its variable, if that is soon."""
    following = {
        variable.carried: variable.following for variable in repeat.variables if variable.carried.type == "ptr"
    }
    period = 1
    for start, pointer in following.items():
        cycle = [start]
        while pointer in following and pointer not in cycle:
            cycle.append(pointer)
            pointer = following[pointer]
        period = lcm(period, len(cycle) if pointer is start else 1)
    return period if period <= _LONGEST_PERIOD else 1


def _after(value: Term, repeat: Repeat, finals: dict[Term, Term]) -> Term:
    """What a term of a loop's test is when the test fails."""
    if value not in finals:
        tested = terms.walk(repeat.body[: repeat.tested])
        if any(s is value.place or (isinstance(s, Evaluate) and s.value is value) for s in tested):
            finals[value] = term("unknown", value.type, detail="a value that a loop's test reads is used after it")
        elif value.place is None:
            finals[value] = value.over(tuple(_after(argument, repeat, finals) for argument in value.arguments))
    return finals.get(value, value)


def _last(name: str, value: Term, repeat: Repeat) -> Term:
    """What a term was in the last iteration of a loop that tests at its end."""
    if value.opcode in ("constant", "input", "slot"):
        return value
    variable = next((v for v in repeat.variables if v.following is value), None)
    if variable is None:
        repeat.variables.append(variable := Variable(name, repeat, terms.zero(value.type), value))
    return variable.final
