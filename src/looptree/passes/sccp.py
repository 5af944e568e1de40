"""Sparse conditional constant propagation, after Wegman and Zadeck.

Each value is taken for a constant, and each block for dead, until that is refuted. So it finds the constants that go
round loops and through private functions, which folding one op at a time cannot.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Sequence

from looptree.dialects import arith, cf, func, scf
from looptree.ir import (
    Attribute,
    Block,
    Builder,
    DenseElementsAttr,
    IntegerAttr,
    Op,
    Rewriter,
    StringAttr,
    UnitAttr,
    Value,
)
from looptree.ir.verifier import Symbols
from looptree.passes.dead_code import erase_unused
from looptree.passes.forms.constants import evaluated
from looptree.passes.symbol_dce import names_in

_VARIES = UnitAttr()
_COUNTED = ("scf.for", "affine.for")
_CHOICES = ("scf.if", "scf.index_switch", "scf.execute_region", "affine.if")


def sccp(root: Op) -> None:
    replaced: list[Op] = []
    for value, known in _Solver(root).solve().items():
        owner = value.owner
        if known is not _VARIES and value.is_used and not isinstance(owner, arith.Constant):
            place = owner.first if isinstance(owner, Block) else owner
            assert place is not None
            Rewriter().replace_uses(value, Builder(place).value(arith.Constant, (), value.type, {"value": known}))
            replaced += [owner] if isinstance(owner, Op) and not owner.regions else []
    erase_unused(list(dict.fromkeys(replaced)))


def _known_callers(root: Op) -> dict[Op, list[Op]]:
    """The calls of each private function that is reached in no other way."""
    symbols, callers, mentioned = Symbols(), defaultdict[Op, list[Op]](list), set[str]()
    for op in root.walk():
        if isinstance(op, func.Call) and (callee := symbols.lookup(op, op.callee)):
            callers[callee].append(op)
        else:
            mentioned.update(name for attribute in op.attributes.values() for name in names_in(attribute))
    return {
        callee: calls
        for callee, calls in callers.items()
        if isinstance(callee, func.Func) and callee.body.blocks and callee.parent_op is root
        if callee.sym_visibility is StringAttr("private") and callee.sym_name.value not in mentioned
    }


class _Solver:
    def __init__(self, root: Op) -> None:
        self._known: dict[Value, Attribute] = {}  # A value that is missing has not been computed yet.
        self._live: set[Block] = set()
        self._pending: list[Op] = []
        self._callers = _known_callers(root)
        self._callees = {call: callee for callee, calls in self._callers.items() for call in calls}
        self._known |= dict.fromkeys(root.captures(), _VARIES)
        self._give_up(root)

    def solve(self) -> dict[Value, Attribute]:
        while self._pending:
            op = self._pending.pop()
            if op.parent in self._live:
                self._visit(op)
        return self._known

    def _meet(self, value: Value, new: Attribute | None) -> None:
        old = self._known.get(value)
        if new is not None and old not in (new, _VARIES):
            self._known[value] = new if old is None else _VARIES
            self._pending += value.users

    def _flow(self, sources: Sequence[Value], *targets: Sequence[Value]) -> None:
        for group in targets:
            for source, target in zip(sources, group, strict=True):
                self._meet(target, self._known.get(source))

    def _enter(self, blocks: Iterable[Block]) -> None:
        for block in blocks:
            if block not in self._live:
                self._live.add(block)
                self._pending += reversed(block.ops)

    def _give_up(self, op: Op) -> None:
        """Assume nothing of an op's results, regions and successors."""
        blocks = [*op.successors, *(region.entry for region in op.regions if region.blocks)]
        for value in (*op.results, *(argument for block in blocks for argument in block.arguments)):
            self._meet(value, _VARIES)
        self._enter(blocks)

    def _may_be(self, flag: Value, number: int) -> bool:
        known = self._known.get(flag)
        return known is not None and (not isinstance(known, IntegerAttr) or known.value == number)

    def _cases_taken(self, flag: Value, cases: Sequence[int]) -> list[int]:
        """The positions of the alternatives that may run. The default comes first."""
        known = self._known.get(flag)
        if isinstance(known, IntegerAttr):
            return [cases.index(known.value) + 1 if known.value in cases else 0]
        return list(range(len(cases) + 1)) if known else []

    def _visit(self, op: Op) -> None:
        if isinstance(op, arith.Constant):
            self._meet(op.result, op.value)
        elif op.is_terminator:
            self._leave(op)
        elif op.name in _COUNTED:
            body = op.regions[0].entry
            self._meet(body.arguments[0], _VARIES)
            self._flow(op.operands[len(op.operands) - len(op.results) :], body.arguments[1:], op.results)
            self._enter([body])
        elif isinstance(op, scf.If | scf.IndexSwitch):
            taken = self._cases_taken(op.operands[0], (0,) if isinstance(op, scf.If) else op.cases.values)
            self._enter(op.regions[position].entry for position in taken if op.regions[position].blocks)
        elif op.name in _CHOICES:
            self._enter(region.entry for region in op.regions if region.blocks)
        elif isinstance(op, scf.While) or op in self._callees:
            entry = self._callees.get(op, op).regions[0].entry
            self._flow(op.operands, entry.arguments)
            self._enter([entry])
        elif isinstance(op, arith.Select) and isinstance(self._known.get(op.condition), IntegerAttr):
            self._flow([op.true_value if self._may_be(op.condition, 1) else op.false_value], op.results)
        elif op.regions or op.successors or len(op.results) != 1:
            if op not in self._callers:
                self._give_up(op)
        elif all(operand in self._known for operand in op.operands):
            self._meet(op.result, self._computed(op))

    def _computed(self, op: Op) -> Attribute:
        constants = [self._known[operand] for operand in op.operands]
        value = None if _VARIES in constants else evaluated(op, constants)
        if value is None:
            return _VARIES
        if isinstance(value, DenseElementsAttr) or value.type is op.result.type:
            return value
        return DenseElementsAttr((value,), op.result.type)

    def _leave(self, op: Op) -> None:
        parent = op.parent_op
        assert parent is not None
        if isinstance(op, cf.Branch | cf.CondBranch | cf.Switch):
            cases = op.cases if isinstance(op, cf.Switch) else [0]
            for position in [0] if isinstance(op, cf.Branch) else self._cases_taken(op.operands[0], cases):
                self._flow(op.passed()[position], op.successors[position].arguments)
                self._enter([op.successors[position]])
        elif isinstance(op, scf.Condition):
            if self._may_be(op.condition, 1):
                self._flow(op.forwarded, parent.regions[1].entry.arguments)
                self._enter(parent.regions[1].blocks)
            if self._may_be(op.condition, 0):
                self._flow(op.forwarded, parent.results)
        elif isinstance(op, func.Return):
            self._flow(op.operands, *(call.results for call in self._callers.get(parent, ())))
        elif op.name not in ("scf.yield", "affine.yield"):
            self._give_up(op)
        elif isinstance(parent, scf.While):
            self._flow(op.operands, parent.before.arguments)
        elif parent.name in _COUNTED:
            self._flow(op.operands, parent.regions[0].entry.arguments[1:], parent.results)
        elif parent.name in _CHOICES:
            self._flow(op.operands, parent.results)
