"""Writes the inspector: loops ahead of a nest that find the range of each subscript or bound that is data.

They are the nest's own loops, with only what those values need. The guard then knows which memory the nest touches.
"""

from __future__ import annotations

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.forms import PLAIN
from looptree.frontends.llvm.instructions import SIZES
from looptree.frontends.llvm.names import memory_behind
from looptree.frontends.llvm.prelude import MAY_BE_POISON, instruction_for
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.survey import Survey
from looptree.frontends.llvm.terms import Branch, Evaluate, Repeat, Statement, Store, Term, Variable, term
from looptree.loops.raising.integers import PARAMETER_LIMIT


class _Slice:
    """The statements, variables and terms that the inspected values depend on."""

    def __init__(self, survey: Survey) -> None:
        self._survey, self._forms = survey, survey.forms
        self.atoms = list(survey.space.inspected)
        self.parts: set[Statement | Variable | Term] = set()
        everything = list(terms.walk(survey.region.statements))
        self._parents = {x: s for s in everything if isinstance(s, Branch | Repeat) for x in terms.inside(s)}
        self._homes = {s.value: s for s in everything if isinstance(s, Evaluate)}
        for atom in self.atoms:
            self._add(atom, atom)
        loads = [x for x in self._homes if x in self.parts and x.opcode == "load"]
        # The overlap test comes later. Until then, a subscript that is about to be overwritten must not be followed.
        stored = {s.value.type for s in everything if isinstance(s, Store)}
        types = {x.type for load in loads for x in self._leading_to(load)}
        has_strict_types = "!tbaa" in survey.region.flow.function.text and "i8" not in stored | types
        if types and stored and (stored & types or not has_strict_types):
            raise Unsupported(f"it may overwrite the subscripts that it follows{memory_behind(self.atoms)}")

    def anchors(self, value: Term) -> list[Term]:
        """Its parts that only a statement can give."""
        parts = terms.subterms(value, lambda x: x.place is None and not self._forms.is_fixed(x))
        return [x for x in parts if (x.place or x.opcode in ("carried", "final")) and not self._forms.is_fixed(x)]

    def _leading_to(self, load: Term) -> set[Term]:
        """The loads that decide where and whether it reads."""
        around = self._parents.get(home := self._homes[load])
        if (
            isinstance(around, Repeat)
            and around in self._survey.bounded_by_data
            and home in around.body[: around.tested]
        ):
            around = self._parents.get(around)
        pending: list[Term | Statement | None] = [*load.arguments, around]
        seen = set()
        while pending:
            if (part := pending.pop()) is None or part in seen:
                continue
            seen.add(part)
            if isinstance(part, Branch | Repeat):
                flag = part.flag if isinstance(part, Repeat) else None
                pending += [part.condition, self._parents.get(part), flag.carried if flag else None]
            elif isinstance(part, Term) and not self._forms.is_fixed(part):
                is_variable = part.opcode in ("carried", "final")
                pending += [part.detail.initial, part.detail.following, part.detail.loop] if is_variable else []
                pending += part.arguments
        return {x for x in seen if isinstance(x, Term) and x.opcode == "load" and not self._forms.is_fixed(x)}

    def _add(self, part: Statement | Term | None, atom: Term) -> None:
        if part is None or part in self.parts or (isinstance(part, Term) and self._forms.is_fixed(part)):
            return
        if not self._can_run_ahead(part):
            raise Unsupported(
                f"a subscript or a bound depends on data{memory_behind([atom])}, so its range is not known"
            )
        self.parts.add(part)
        needed: list[Statement | Term | None] = []
        if not isinstance(part, Term):
            needed += [self._parents.get(part), part.condition if isinstance(part, Branch | Repeat) else None]
            needed += [part.flag.carried] if isinstance(part, Repeat) and part.flag else []
        elif part.opcode in ("carried", "final"):
            self.parts.add(variable := part.detail)
            needed += [variable.initial, variable.following, variable.loop]
        else:
            needed += [*part.arguments, part.place if isinstance(part.place, Branch) else self._homes.get(part)]
        for other in needed:
            self._add(other, atom)

    def _can_run_ahead(self, part: Statement | Term) -> bool:
        if not isinstance(part, Term):
            return part not in self._survey.whiles  # To run that twice would cost all that there is to gain.
        if part.opcode == "load":
            return not self._forms.is_written(part) and part.type in SIZES
        may_round_otherwise = part.opcode in ("fadd", "fsub", "fmul", "fdiv") and bool(part.detail)
        return part.opcode in ("carried", "final") or (part.opcode in PLAIN and not may_round_otherwise)


def inspect(survey: Survey) -> None:
    """Add the inspector to the prelude. It runs if all that has been required so far holds."""
    _Writer(survey, _Slice(survey)).write()


class _Writer:
    """Variables live in stack slots, which LLVM will promote."""

    def __init__(self, survey: Survey, wanted: _Slice) -> None:
        self._survey, self._slice, self._prelude = survey, wanted, survey.space.prelude
        self._lines: list[str] = []
        self._count = 0
        self._names: dict[Term, str] = {}
        self._anchors = {atom: wanted.anchors(atom) for atom in wanted.atoms}
        self._ends = {(atom, side): self._slot(atom.type) for atom in wanted.atoms for side in (-1, 1)}

    def write(self) -> None:
        for (atom, side), slot in self._ends.items():
            self._store(atom.type, str(-side * min(PARAMETER_LIMIT // 2, (1 << atom.width - 1) - 1)), slot)
        start, end = self._fresh(), self._fresh()
        self._jump(f"i1 {self._prelude.holds}, label {start}, label {end}", start)
        self._statements(self._survey.region.statements, self._slice.atoms)
        self._jump(f"label {end}", end)
        ranges = {}
        for (atom, side), slot in self._ends.items():
            value = self._load(atom.type, slot)
            wide = value if atom.type == "i64" else self._add(f"sext {atom.type} {value} to i64")
            ranges[term("inspected", "i64", detail=(atom, side))] = wide
        self._prelude.lines += self._lines
        self._prelude.learn(ranges)

    def _fresh(self) -> str:
        self._count += 1
        return f"%{self._prelude.prefix}.inspector{self._count}"

    def _add(self, text: str) -> str:
        self._lines.append(f"{(name := self._fresh())} = {text}")
        return name

    def _slot(self, type_: str) -> str:
        self._prelude.allocas.append(f"{(name := self._fresh())} = alloca {type_}")
        return name

    def _load(self, type_: str, slot: str) -> str:
        return self._add(f"load {type_}, ptr {slot}")

    def _store(self, type_: str, value: str, slot: str) -> None:
        self._lines.append(f"store {type_} {value}, ptr {slot}")

    def _jump(self, operands: str, following: str) -> None:
        self._lines += [f"br {operands}", f"{following[1:]}:"]

    def _name(self, value: Term) -> str:
        if self._survey.forms.is_fixed(value):
            return self._prelude.name(self._survey.forms.shape(value))
        if value not in self._names:
            if value.opcode == "load":
                name = self._add(f"load {value.type}, ptr {self._name(value.arguments[0])}, align 1")
            else:
                name = self._add(instruction_for(value, self._name))
            is_doubtful = value.opcode in ("load", *MAY_BE_POISON)
            self._names[value] = self._add(f"freeze {value.type} {name}") if is_doubtful else name
        return self._names[value]

    def _note(self, atoms: list[Term]) -> list[Term]:
        """Take in the values that can be had by now, and give the others."""
        ready = [atom for atom in atoms if all(anchor in self._names for anchor in self._anchors[atom])]
        for atom in ready:
            type_, value = atom.type, self._name(atom)
            for side, predicate in ((-1, "slt"), (1, "sgt")):
                old = self._load(type_, slot := self._ends[atom, side])
                is_beyond = self._add(f"icmp {predicate} {type_} {value}, {old}")
                self._store(type_, self._add(f"select i1 {is_beyond}, {type_} {value}, {type_} {old}"), slot)
        return [atom for atom in atoms if atom not in ready]

    def _statements(self, statements: list[Statement], atoms: list[Term]) -> list[Term]:
        atoms = self._note(atoms)
        for statement in (statement for statement in statements if statement in self._slice.parts):
            if isinstance(statement, Evaluate):
                self._name(statement.value)
            elif isinstance(statement, Branch):
                self._branch(statement, atoms)
            elif isinstance(statement, Repeat):
                self._loop(statement, atoms)
            atoms = self._note(atoms)
        return atoms

    def _branch(self, branch: Branch, atoms: list[Term]) -> None:
        results = {result: self._slot(result.type) for result in branch.results if result in self._slice.parts}
        labels = [self._fresh() for _ in range(3)]
        self._jump(f"i1 {self._name(branch.condition)}, label {labels[0]}, label {labels[1]}", labels[0])
        outside = self._names
        for side, body in enumerate(branch.bodies):
            self._names = dict(outside)
            self._statements(body, atoms)
            for result, slot in results.items():
                self._store(result.type, self._name(result.arguments[1 + side]), slot)
            self._jump(f"label {labels[2]}", labels[1 + side])
        self._names = outside | {result: self._load(result.type, slot) for result, slot in results.items()}

    def _loop(self, loop: Repeat, atoms: list[Term]) -> None:
        slots = {x: self._slot(x.initial.type) for x in loop.variables if x in self._slice.parts}
        for variable, slot in slots.items():
            self._store(variable.initial.type, self._name(variable.initial), slot)
        head, test, body, end = (self._fresh() for _ in range(4))
        self._jump(f"label {head}", head)
        outside = self._names
        self._names = outside | {x.carried: self._load(x.initial.type, slot) for x, slot in slots.items()}
        self._jump(f"i1 {self._names[loop.flag.carried] if loop.flag else 'false'}, label {end}, label {test}", test)
        atoms = self._statements(loop.body[: loop.tested], atoms)
        stays = self._name(loop.condition)
        self._jump(f"i1 {stays if loop.tests_first else 'true'}, label {body}, label {end}", body)
        self._statements(loop.body[loop.tested :], atoms)
        for variable, value in [(variable, self._name(variable.following)) for variable in slots]:
            self._store(variable.initial.type, value, slots[variable])
        self._jump(f"i1 {'false' if self._repeats_itself(loop) else stays}, label {head}, label {end}", end)
        self._names = outside | {x.final: self._load(x.initial.type, slot) for x, slot in slots.items()}

    def _repeats_itself(self, loop: Repeat) -> bool:
        """Whether one iteration shows all, as in a loop over time. Its variables then serve only to end it."""
        own = {value for variable in loop.variables for value in (variable.carried, variable.final)}
        uses = [*self._slice.atoms]
        for part in self._slice.parts:
            if isinstance(part, Variable) and part.loop is not loop:
                uses += [part.initial, part.following]
            elif isinstance(part, Branch | Repeat) and part is not loop:
                uses.append(part.condition)
            elif isinstance(part, Evaluate):
                uses.append(part.value)
        return all(own.isdisjoint(terms.subterms(value)) for value in uses)
