"""Walks a region once, to find where each statement runs, which values matter and what it touches."""

from __future__ import annotations

from dataclasses import dataclass, replace

from looptree.frontends.llvm import errors, powers, terms
from looptree.frontends.llvm.execution import Region
from looptree.frontends.llvm.forms import Cases, Check, Forms
from looptree.frontends.llvm.instructions import SIZES, global_type, layout_of, leading_type
from looptree.frontends.llvm.names import memory_behind
from looptree.frontends.llvm.polynomials import Polynomial, polynomial
from looptree.frontends.llvm.prelude import Prelude
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.space import Place, Space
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

_MOST_CASES = 8


@dataclass(frozen=True, eq=False)
class Access:
    site: Store | Term
    address: Term
    type: str
    place: Place

    @property
    def writes(self) -> bool:
        return isinstance(self.site, Store)


class _Unmovable(Exception):
    """A cell that does not change is read only if some data says so."""


def survey(region: Region, prefix: str) -> Survey:
    unmovable: set[Term] = set()
    while True:
        try:
            return Survey(region, Space(Forms(region.statements, unmovable), Prelude(prefix)))
        except _Unmovable as problem:
            unmovable.add(problem.args[0])


class Survey:
    def __init__(self, region: Region, space: Space) -> None:
        self.region, self.space, self.forms = region, space, space.forms
        self.first_strides = set(map(self.forms.shape, region.first_strides))
        self.accesses: list[Access] = []
        self.cells: dict[Term, list[Place]] = {}  # Read ahead of the nest.
        self.limits: dict[Repeat, tuple[list[Polynomial], list[Polynomial]]] = {}
        self.tests: dict[Branch, Cases] = {}  # The conditions that are affine.
        self.needed: set[Term | Variable] = set()
        self.places: dict[Statement | Term, Place] = {}
        self.insides: dict[Repeat | Branch, list[Place]] = {}
        self._seen: set[tuple[Term, Place]] = set()
        self.failures: dict[Term, dict[int, Term]] = {}  # Of the calls that may set errno.
        self._visit(region.statements, Place())
        for statement in terms.walk(region.statements):
            place = self.places[statement]
            if isinstance(statement, Store):
                self._need(statement.value, place)
                self._touch(Access(statement, statement.address, statement.value.type, place))
            elif isinstance(statement, Branch) and statement not in self.tests:
                self._need(statement.condition, place)
            elif isinstance(statement, Evaluate):
                self._library_call(statement.value, place)
        self.known_results = {name: x for name, value in region.results.items() if (x := self._known(value))}
        for name, value in region.results.items():
            if name not in self.known_results:
                self._need(value, Place())

    def _library_call(self, call: Term, place: Place) -> None:
        if found := errors.failures(call):
            self.failures[call] = found
            for condition in found.values():
                self._need(condition, place)
        if call.opcode != "libm.pow" or {"fast", "afn"}.intersection(call.detail):
            return
        for operand in call.arguments:
            if operand.real is None and self.forms.is_fixed(operand):
                is_usual = powers.is_never_traded(self.forms.shape(operand), operand is call.arguments[0])
                self.space.prelude.require(is_usual)
            elif operand.real is None and self._is_constant_when_unrolled(operand):
                raise Unsupported("clang may unroll a loop in it, and then replace `pow` by other operations")

    def _is_constant_when_unrolled(self, value: Term) -> bool:
        parts = terms.subterms(value)
        loops = {part.detail.loop for part in parts if part.opcode == "carried"}
        lengths = [(self.limits[loop][1][0] - self.limits[loop][0][0]).number for loop in loops]
        definitions = self.region.flow.function.module.globals
        roots = [self.forms.root(part.arguments[0]) for part in parts if part.opcode == "load"]
        reads_data = any(
            root.opcode != "input" or " constant " not in definitions.get(root.detail, "") for root in roots
        )
        return bool(loops) and None not in lengths and not reads_data

    def _known(self, value: Term) -> Term | None:
        """A result that the prelude can compute, such as a counter's last value."""
        if self.forms.is_fixed(value):
            return self.forms.shape(value)
        if isinstance(value.place, Branch) and (cases := self.tests.get(value.place)) is not None:
            if not all(self.forms.are_fixed(test) for case in cases for test in case):
                return None
            then, otherwise = map(self._known, value.arguments[1:])
            holds = self.space.is_reached(Place().within(map(self.space.constraints, cases)))
            return then and otherwise and terms.select(holds, then, otherwise)
        form = self.forms.of(value)
        pointers = [atom for atom in form.value.atoms if atom.type == "ptr"]
        if not self.forms.are_fixed(form.value) or (value.type == "ptr" and not pointers):
            return None
        self.space.assume(form.checks, Place())
        if value.type == "ptr":
            base = self.forms.root(value)
            base = base if self.forms.is_fixed(base) else pointers[0]
            return term("offset", "ptr", base, (form.value - polynomial(base)).as_term(), detail=1)
        return form.value.as_term() if value.width == 64 else term("trunc", value.type, form.value.as_term())

    # Places

    def _visit(self, statements: list[Statement], place: Place) -> None:
        for statement in statements:
            self.places[statement] = place
            if isinstance(statement, Evaluate):
                self.places[statement.value] = place
                if statement.value.opcode == "load" and self.forms.is_fixed(statement.value):
                    self._read_ahead(self.forms.shape(statement.value), place)
            elif isinstance(statement, Branch):
                self.insides[statement] = self._sides(statement, place)
                for body, inside in zip(statement.bodies, self.insides[statement], strict=True):
                    self._visit(body, inside)
            elif isinstance(statement, Repeat):
                self._loop(statement, place)
            elif isinstance(statement, Assume):
                self._assume(statement.condition, place)

    def _assume(self, condition: Term, place: Place) -> None:
        cases, checks = self.forms.cases(condition, True) or ([], ())
        atoms = [atom for case in cases for value in case for atom in value.atoms]
        if len(cases) != 1 or not all(map(self.space.is_computed, atoms)):
            raise Unsupported("it may abort or throw, depending on data")
        self.space.assume((*checks, *(Check(value, 0) for value in cases[0])), place)

    def _sides(self, branch: Branch, place: Place) -> list[Place]:
        self.tests.pop(branch, None)
        sides = [side for holds in (True, False) if (side := self.forms.cases(branch.condition, holds))]
        values = [value for cases, _ in sides for case in cases for value in case]
        checks = tuple(check for _, needed in sides for check in needed)
        is_affine = len(sides) == 2 and all(map(self.space.is_plain, [*values, *(check.value for check in checks)]))
        if is_affine and max(len(cases) for cases, _ in sides) * len(place.cases) <= _MOST_CASES:
            self.space.assume(checks, place)
            self.tests[branch] = sides[0][0]
            return [place.within(map(self.space.constraints, cases)) for cases, _ in sides]
        return [replace(place, is_certain=False)] * 2

    def _loop(self, loop: Repeat, place: Place) -> None:
        space, limits, counter = self.space, self.forms.range(loop), polynomial(loop.counter)
        starts = self._limits(limits.start, -1, place)
        if loop.tests_first or _reads_memory(loop.condition):
            # The first test is sure to run, and it may read the bounds, which must be had before they are checked.
            first = space.constraints([*(counter - start for start in starts), starts[0] - counter])
            self._visit(loop.body[: loop.tested], place.within([first]) if len(starts) == 1 else _first(place, loop))
        stops = [part for stop in limits.stops for part in self._limits(stop, 1, place)]
        space.assume(limits.on_entry, place)
        self.limits[loop] = starts, stops
        inside = place.within([space.constraints([*(counter - x for x in starts), *(x - counter - 1 for x in stops)])])
        self.insides[loop] = [inside]
        self._visit(loop.body, inside)
        space.assume(limits.each_time, inside)

    def _limits(self, value: Polynomial, sign: int, place: Place) -> list[Polynomial]:
        """The affine values whose minimum it is, or for a `sign` of -1, whose maximum."""
        for atom in value.atoms:
            found = None if self.forms.is_fixed(atom) else self.forms.extremum(atom)
            if found and found[0] * value.coefficient(atom) * sign > 0 and self.space.affine(value) is not None:
                self.space.assume(found[2], place)
                return [part for x in found[1] for part in self._limits(value.substitute(atom, x), sign, place)]
        if not self.space.is_plain(value):
            varying = (atom for atom in value.atoms if not self.forms.is_fixed(atom))
            raise Unsupported(f"the bounds of a loop in it are not affine{memory_behind(varying)}")
        return [value]

    def _read_ahead(self, cell: Term, place: Place) -> None:
        earlier = self.cells.get(cell, [])
        if any(other.covers(place) for other in earlier):
            return
        if self._always_exists(cell):
            place = Place()
        elif not (place.is_certain and all(map(self.space.is_exact, place.cases))):
            siblings = [p for other, places in self.cells.items() if _precedes(cell, other) for p in places]
            if (covering := next((other for other in siblings if other.covers(place)), None)) is None:
                raise _Unmovable(cell)
            # It lies between the start of a struct and a member that has been read already.
            place = covering
        self.space.prelude.load(cell, self.space.is_reached(place))
        self.cells[cell] = [*earlier, place]

    def _always_exists(self, cell: Term) -> bool:
        """Whether it is a global or local variable, or a member of one."""
        (address,), end = cell.arguments, SIZES.get(cell.type, 16)
        while address.opcode == "field":
            address, end = address.arguments[0], end + address.detail
        if address.opcode != "input":
            return False
        flow = self.region.flow
        if (definition := flow.definitions.get(address.detail)) is None:
            type_ = global_type(flow.function.module, address.detail)
        else:
            type_ = leading_type(definition) if definition.opcode == "alloca" else None
        # Its address may have been cast to that of a larger struct.
        try:
            return type_ is not None and end <= layout_of(flow.function.module, type_).size
        except Unsupported:
            return False

    # Values

    def _touch(self, access: Access) -> None:
        if access.type == "ptr":
            raise Unsupported("it stores, compares or follows pointers")
        form = self.forms.of(access.address)
        self.accesses.append(access)
        self.space.assume(form.checks, access.place)
        self._need_atoms(form.value.where(lambda monomial: all(x.type != "ptr" for x in monomial)), access.place)

    def _need_atoms(self, value: Polynomial, place: Place) -> None:
        for atom in value.atoms:
            if not self.space.is_computed(atom):
                self._need(atom, place)
            elif affine := self.space.affine(polynomial(atom)):
                self.space.points(place, affine)

    def _need(self, value: Term, place: Place) -> None:
        if (value, place) in self._seen or value.opcode == "constant":
            return
        self._seen.add((value, place))
        if value.type == "ptr":
            raise Unsupported("it stores, compares or follows pointers")
        if value.opcode == "unknown":
            raise Unsupported(value.detail)
        if self.forms.is_fixed(value):
            return
        is_new = value not in self.needed
        self.needed.add(value)
        if value.opcode in ("carried", "final"):
            self._need_variable(value, place)
        elif value.opcode == "load":
            if is_new:
                self._touch(Access(value, value.arguments[0], value.type, self.places[value]))
        elif isinstance(value.place, Branch):
            for side, inside in zip(value.arguments[1:], self.insides[value.place], strict=True):
                self._need(side, inside)
        else:
            for argument in value.arguments:
                self._need(argument, self.places.get(value, place))

    def _need_variable(self, value: Term, place: Place) -> None:
        variable: Variable = value.detail
        if form := self.forms.closed_form(value):
            self.space.assume(form.checks, place)
            self._need_atoms(form.value, place)
        elif variable not in self.needed:
            self.needed.add(variable)
            self._need(variable.initial, self.places[variable.loop])
            self._need(variable.following, self.insides[variable.loop][0])

    def most_trips(self, loop: Repeat) -> Term:
        starts, stops = self.limits[loop]
        (length,) = self.space.constraints([stops[0] - starts[0]])
        return term("smax", "i64", self.space.bounds(length, self.places[loop])[1], integer(0))

    def times(self) -> dict[Term, list[tuple[Repeat | None, Term]]]:
        """For each call that may set errno, a sum that grows in the order in which the program makes the calls.

        Each part is a factor, times the number of iterations that a loop has finished if there is one.
        """

        def within(statements: list[Statement]) -> tuple[Polynomial, dict[Term, list[tuple[Repeat | None, Term]]]]:
            total, found = polynomial(0), dict[Term, list[tuple[Repeat | None, Term]]]()
            for statement in statements:
                start: list[tuple[Repeat | None, Term]] = [(None, total.as_term())]
                if isinstance(statement, Evaluate) and statement.value in self.failures:
                    found[statement.value], total = start, total + 1
                elif isinstance(statement, Branch | Repeat):
                    length, inner = within(terms.inside(statement))
                    if isinstance(statement, Repeat):
                        start.append((statement, length.as_term()))
                        length *= polynomial(self.most_trips(statement))
                    found |= {call: [*start, *parts] for call, parts in inner.items()}
                    total += length
            return total, found

        return within(self.region.statements)[1]

    def work(self) -> Term:
        """About how many times the busiest loop's body runs."""

        def within(statements: list[Statement]) -> Term:
            total = term("sitofp", "double", integer(1))
            for statement in statements:
                if isinstance(statement, Branch):
                    total = term("fadd", "double", total, within(statement.bodies[0] + statement.bodies[1]))
                elif isinstance(statement, Repeat):
                    most = term("sitofp", "double", self.most_trips(statement))
                    inner = term("fmul", "double", most, within(statement.body))
                    total = term("fadd", "double", total, inner)
            return total

        return within(self.region.statements)


def _reads_memory(value: Term) -> bool:
    return any(part.opcode == "load" for part in terms.subterms(value))


def _first(place: Place, loop: Repeat) -> Place:
    """Where a loop's first test runs, when its counter's first value is not affine."""
    is_branching = any(isinstance(statement, Branch) for statement in loop.body[: loop.tested])
    if is_branching:
        raise Unsupported("the test of a loop in it is too involved")
    return place


def _precedes(cell: Term, other: Term) -> bool:
    """Whether it is an earlier member at the same address. A later one may belong to a larger struct."""
    (mine,), (theirs,) = cell.arguments, other.arguments
    if mine.opcode != "field" or theirs.opcode != "field" or mine.arguments[0] is not theirs.arguments[0]:
        return False
    return bool(mine.detail + SIZES.get(cell.type, 16) <= theirs.detail + SIZES.get(other.type, 1))
