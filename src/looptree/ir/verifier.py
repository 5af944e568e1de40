"""Checks that IR is well formed: types, terminators, symbols and dominance."""

from __future__ import annotations

from typing import NoReturn

from looptree.diagnostics import error
from looptree.ir.attributes import StringAttr, SymbolRefAttr
from looptree.ir.core import Block, Op, Region, Value
from looptree.ir.declare import Unregistered, schemas
from looptree.ir.dominance import dominates, is_reachable
from looptree.ir.nesting import Work, run_nested
from looptree.ir.signatures import region_problem, signature_problem


def verify(root: Op) -> None:
    """Raise `CompileError` for the first malformed op under `root`."""
    _Verifier(root).run()


class Symbols:
    """Finds the ops that symbol references name. It indexes each table once, so it must not outlive an edit."""

    def __init__(self) -> None:
        self._tables: dict[Op, dict[str, Op]] = {}

    def table(self, holder: Op) -> dict[str, Op]:
        if holder not in self._tables:
            table = self._tables[holder] = {}
            for op in (op for region in holder.regions for block in region.blocks for op in block.ops):
                name = op.attributes.get("sym_name")
                if isinstance(name, StringAttr) and (first := table.setdefault(name.value, op)) is not op:
                    notes = (f"the first definition is at {first.span}",) if first.span else ()
                    raise error(f"redefinition of symbol `@{name.value}`", op.span, notes=notes)
        return self._tables[holder]

    def holder(self, user: Op) -> Op | None:
        """The nearest symbol table around `user`, unless an unregistered op might be a nearer one."""
        holder = user.parent_op
        while holder is not None and not schemas[type(holder)].is_symbol_table:
            if isinstance(holder, Unregistered):
                return None
            holder = holder.parent_op
        return holder

    def lookup(self, user: Op, reference: SymbolRefAttr) -> Op | None:
        found = self.holder(user)
        for name in (reference.name, *reference.nested):
            found = None if found is None else self.table(found).get(name)
        return found


class _Verifier:
    def __init__(self, root: Op) -> None:
        self._root = root
        self._symbols = Symbols()
        self._sound_signatures: set[tuple[object, ...]] = set()
        self._with_own_checks: list[Op] = []
        self._symbol_users: list[Op] = []

    def run(self) -> None:
        root = self._root
        self._check(root)
        run_nested(self._contents(root, set()))
        # An op's own checks come last, so that they can rely on the declared shape of every op.
        for op in self._with_own_checks:
            if problem := op.verify():
                _fail(op, problem)
        for op in self._symbol_users:
            if self._symbols.holder(op) and (problem := op.verify_symbols(self._symbols)):  # type: ignore[attr-defined]
                _fail(op, problem)

    def _contents(self, holder: Op, visible: set[Value]) -> Work:
        """Check the ops within `holder`.

        `visible` holds values known to dominate the current op, which spares most dominance queries.
        """
        schema = schemas[type(holder)]
        if schema.is_isolated:
            visible = set()
        if schema.is_symbol_table:
            self._symbols.table(holder)
        for region in holder.regions:
            of_entry: list[Value] = []
            for block in region.blocks:
                defined = list(block.arguments)
                visible.update(defined)
                op = block.first
                while op is not None:
                    self._check(op)
                    if not visible.issuperset(op._operands):
                        self._check_dominance(op, visible)
                    if op.regions:
                        yield self._contents(op, visible)
                    visible.update(op.results)
                    defined += op.results
                    op = op.next
                _check_end(holder, region, block)
                if block is region.entry:
                    of_entry = defined
                else:
                    visible.difference_update(defined)
            visible.difference_update(of_entry)

    def _check(self, op: Op) -> None:
        kind = type(op)
        schema = schemas[kind]
        operands, successors = op._operands, op._successors
        key = (kind, len(operands), len(op.regions), len(successors), *[v.type for v in operands + op.results])
        if op.attributes:
            key += tuple(op.attributes.items())
        if key not in self._sound_signatures:
            if problem := signature_problem(op, schema) or (schema.verifies_signature_only and op.verify()):
                _fail(op, problem)
            self._sound_signatures.add(key)
        if op.regions and (problem := region_problem(op, schema)):
            _fail(op, problem)
        if successors or op.is_terminator:
            _check_terminator(op)
        if schema.parent_names and (parent := op.parent_op) and parent.name not in schema.parent_names:
            _fail(op, f"expects its parent op to be {' or '.join(f'`{name}`' for name in schema.parent_names)}")
        if schema.has_late_check:
            self._with_own_checks.append(op)
        if schema.uses_symbols:
            self._symbol_users.append(op)

    def _check_dominance(self, op: Op, visible: set[Value]) -> None:
        for position, operand in enumerate(op.operands):
            if operand in visible:
                continue
            block = operand.block
            region = block.parent if block else None
            user = op
            while (parent := user.parent_op) is not None and user.parent is not None:
                if user.parent.parent is region:
                    break
                if schemas[type(parent)].is_isolated:
                    _fail(op, f"operand #{position} is defined outside `{parent.name}`, which is isolated from above")
                user = parent
            if user.parent is block and region is not None and _is_graph(region):
                continue
            if region is not None and op.parent is not None and not is_reachable(op.parent):
                continue  # As in MLIR: ops that never run may use each other in any order.
            if not dominates(operand, op):
                where = operand.owner.span if isinstance(operand.owner, Op) else None
                notes = (f"the operand is defined at {where}",) if where else ()
                raise error(f"`{op.name}` operand #{position} does not dominate this use", op.span, notes=notes)


def _is_graph(region: Region) -> bool:
    """Whether the region's ops may use each other in any order, and need no terminator."""
    return len(region.blocks) == 1 and region.parent is not None and schemas[type(region.parent)].has_graph_regions


def _check_terminator(op: Op) -> None:
    if op.next is not None:
        _fail(op, "is a terminator, so it must be the last operation in its block")
    for target in op.successors:
        if op.parent is None or target.parent is None or target.parent is not op.parent.parent:
            _fail(op, "jumps to a block of another region")
        if target is target.parent.entry:
            _fail(op, "jumps to the entry block, which may have no predecessors")


def _check_end(holder: Op, region: Region, block: Block) -> None:
    last = block.last
    if (last is not None and (last.is_terminator or isinstance(last, Unregistered))) or _is_graph(region):
        return
    if last is None:
        _fail(holder, "has an empty block: every block needs a terminator")
    _fail(last, f"ends a block of `{holder.name}`, but is not a terminator")


def _fail(op: Op, problem: str) -> NoReturn:
    raise error(f"`{op.name}` {problem}", op.span)
