"""Applies rules until none applies: a worklist of ops, with rules indexed by root op."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import cycle
from time import perf_counter
from typing import Any

from looptree.diagnostics import error
from looptree.ir import Block, Op, Region
from looptree.ir.collector import collector_paused
from looptree.ir.dominance import reverse_postorder
from looptree.rewrite.editor import Editor
from looptree.rewrite.matching import could_match
from looptree.rewrite.measures import Quantity
from looptree.rewrite.rules import Declarative, NormalForm, Rule, Structural, rule_error

# Each form ends by its measure, but two forms may undo each other and code may break its word.
_FIRINGS_PER_OP = 32
_FIRINGS = 2000
_WITNESSED = 200


class Statistics:
    """For each rule that was tried: how often, how often it applied, and the seconds spent in it."""

    def __init__(self) -> None:
        self.tried: dict[str, int] = {}
        self.applied: dict[str, int] = {}
        self.seconds: dict[str, float] = {}

    def record(self, rule: Rule, applied: bool, seconds: float) -> None:
        name = str(rule)
        self.tried[name] = self.tried.get(name, 0) + 1
        self.applied[name] = self.applied.get(name, 0) + applied
        self.seconds[name] = self.seconds.get(name, 0.0) + seconds

    def __str__(self) -> str:
        width = max(map(len, ("rule", *self.tried)))
        lines = [f"{'rule':{width}} {'applied':>9} {'tried':>9} {'ms':>9}"]
        for name in sorted(self.tried, key=lambda name: (-self.applied[name], name)):
            lines.append(f"{name:{width}} {self.applied[name]:9} {self.tried[name]:9} {self.seconds[name] * 1e3:9.2f}")
        return "\n".join(lines)


def normalize(
    root: Op | Region,
    forms: Iterable[NormalForm],
    *,
    disable: Iterable[str] = (),
    late: bool = False,
    check: bool = False,
    statistics: Statistics | None = None,
) -> int:
    """Bring what `root` holds to all the forms at once, and give the number of rule applications.

    `disable` names rules, as `rule` or `form.rule`. `late` keeps only the local ones. `check` computes
    the form's measure around every application, and raises `RuleError` if it did not fall.
    """
    rules = [rule for form in dict.fromkeys(forms) for rule in form.rules]
    if disabled := set(disable):
        known = {name for rule in rules for name in (rule.name, str(rule))}
        if unknown := sorted(disabled - known):
            from difflib import get_close_matches

            close = get_close_matches(unknown[0], sorted(known), n=1)
            remedy = f"did you mean `{close[0]}`?" if close else "`looptree prove --list` shows the rules"
            raise error(f"the chosen forms have no rule `{unknown[0]}`", help=remedy)
        rules = [rule for rule in rules if rule.name not in disabled and str(rule) not in disabled]
    return Driver([rule for rule in rules if rule.local or not late], check, statistics).run(root)


class Driver:
    def __init__(self, rules: Sequence[Rule], check: bool = False, statistics: Statistics | None = None) -> None:
        self._rules, self._check, self._statistics = rules, check, statistics
        self._by_root: dict[object, list[Rule]] = {}
        self._by_shape: dict[tuple[Any, ...], list[Rule]] = {}
        self._sweeps = [(rule, kind) for rule in rules for kind in (Region, Block) if kind in rule.roots]

    def run(self, root: Op | Region) -> int:
        self._editor = Editor((root,) if isinstance(root, Region) else root.regions)
        self._holder = root.parent if isinstance(root, Region) else root
        self._is_partial = isinstance(root, Region) or root.parent is not None
        self._fired = 0
        self._unreachable: set[Op] = set()  # These may use their own results, so no rule is safe on them.
        self._witnessed: dict[Rule, None] = {}
        self._measures: dict[Quantity, Any] = {}
        self._editor._relays = None if self._check else []
        with collector_paused():
            try:
                self._rounds()
            finally:
                self._editor._settle()
        return self._fired

    def _rounds(self) -> None:
        """The worklist finds nearly everything. Two phases in a row that change nothing prove the fixed point."""
        editor, quiet = self._editor, 0
        self._limit = 0
        for visits_ops in cycle((True, False)):
            before = self._fired
            if visits_ops:
                ops = [op for block in self._blocks() for op in block.ops]
                self._limit = self._limit or _FIRINGS + _FIRINGS_PER_OP * len(ops)
                editor._anchors.clear()
                editor._queue.extend(ops)
                editor._pending.update(ops)
            else:
                self._sweep()
            self._drain()
            quiet = quiet + 1 if before == self._fired else 0
            if quiet == 2:
                return

    def _blocks(self) -> Iterator[Block]:
        """The reachable blocks, outer ones first. It notes the ops of the others."""
        self._unreachable.clear()
        regions = list(reversed(self._editor.regions))
        while regions:
            region = regions.pop()
            blocks = reverse_postorder(region) if len(region.blocks) > 1 else region.blocks[:]
            for block in set(region.blocks).difference(blocks) if len(blocks) < len(region.blocks) else ():
                self._unreachable.update(inner for op in block.ops for inner in op.walk())
            yield from blocks
            regions += [inner for block in blocks for op in block.ops if op.regions for inner in op.regions][::-1]

    def _sweep(self) -> None:
        for block in self._blocks() if self._sweeps else ():
            for rule, kind in self._sweeps:
                if block.parent is not None and (kind is Block or block is block.parent.entry):
                    while self._try(rule, block if kind is Block else block.parent):
                        self._count(rule)

    def _drain(self) -> None:
        editor, by_shape = self._editor, self._by_shape
        queue, pending = editor._queue, editor._pending
        is_watched = self._check or self._statistics is not None
        while queue or editor._relays or editor._wide:
            if not queue:
                editor._settle()
                queue.extend(editor._wide)
                editor._wide.clear()
                continue
            op = queue.popleft()
            if op not in pending:
                continue
            pending.remove(op)
            if op.parent is None or op is self._holder or op in self._unreachable:
                continue
            if self._is_partial and not self._is_inside(op):
                continue
            shape: tuple[Any, ...] = (
                type(op),
                op.name,
                op.attributes.get("predicate"),
                *[type(v.owner) for v in op.operands],
            )
            rules = by_shape.get(shape)
            if rules is None:
                rules = by_shape[shape] = self._rules_for(*shape)
            for rule in rules:
                if self._try(rule, op) if is_watched else rule.apply(op, editor):
                    self._count(rule)
                    if op.parent is not None:
                        editor.revisit(op)
                    break

    def _is_inside(self, op: Op | None) -> bool:
        while op is not None and op.parent is not None:
            if op.parent.parent in self._editor.regions:
                return True
            op = op.parent_op
        return False

    def _rules_for(self, kind: type[Op], name: str, predicate: Any, *owners: type) -> list[Rule]:
        if (kind, name) not in self._by_root:
            roots = {name, *kind.__mro__}
            self._by_root[kind, name] = [rule for rule in self._rules if not roots.isdisjoint(rule.roots)]
        return [
            rule
            for rule in self._by_root[kind, name]
            if (not isinstance(rule, Declarative) or could_match(rule.equation.pattern, predicate, owners))
            and (not isinstance(rule, Structural) or rule.owners is None or rule.owners(owners))
        ]

    def _try(self, rule: Rule, target: Op | Block | Region) -> bool:
        before = self._measured(rule) if self._check else None
        start = perf_counter()
        applied = bool(rule.apply(target, self._editor))
        if self._statistics is not None:
            self._statistics.record(rule, applied, perf_counter() - start)
        if applied and before is not None:
            self._measures.clear()
            self._require_descent(rule, before)
        return applied

    def _measured(self, rule: Rule) -> list[Any]:
        missing = [quantity for quantity in rule.form.measure if quantity not in self._measures]
        if missing:
            tops = (op for region in self._editor.regions for block in region.blocks for op in block.ops)
            ops = [inner for op in tops for inner in op.walk()] + ([self._holder] if self._holder else [])
            self._measures.update((quantity, quantity.of(ops)) for quantity in missing)
        return [self._measures[quantity] for quantity in rule.form.measure]

    def _require_descent(self, rule: Rule, before: list[Any]) -> None:
        after = self._measured(rule)
        if after < before:
            return
        risen = [quantity for quantity, x, y in zip(rule.form.measure, before, after, strict=True) if x != y]
        raise rule_error(
            f"the rule `{rule.name}` did not lower the measure {rule.form.measure_text} of `{rule.form.name}`",
            rule.span,
            "apply the rule only where it lowers the measure, and return False where it changes nothing",
            f"`{risen[0].name}` rose" if risen else "the measure stayed as it was",
        )

    def _count(self, rule: Rule) -> None:
        self._fired += 1
        if self._fired > self._limit:
            self._witnessed[rule] = None
            if self._fired > self._limit + _WITNESSED:
                names = ", ".join(sorted(f"`{rule}`" for rule in self._witnessed))
                raise rule_error(
                    f"rewriting does not end, because of a cycle among the rules {names}",
                    next((rule.span for rule in self._witnessed if isinstance(rule, Declarative) and rule.span), None),
                    "disable one of them, or give their forms one measure and turn on `check`",
                    *(f"`{rule}` is `{rule.text}`" for rule in self._witnessed if isinstance(rule, Declarative)),
                )
