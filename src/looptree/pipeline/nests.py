"""The nest stage: each run of loops is raised, optimized, and put back under its guard."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace

from looptree import poly
from looptree.diagnostics import Span
from looptree.dialects import lt, memref, scf
from looptree.ir import Block, Builder, Op, Region, Rewriter
from looptree.legality import Dependences, Refusal
from looptree.legality.guard import emit_guard
from looptree.pipeline.options import Options
from looptree.pipeline.runs import gather_run
from looptree.raising import Raised, Unraisable, raise_nest
from looptree.search import Choice, choose
from looptree.transforms.bounds import with_bounds
from looptree.transforms.normalize import normalize
from looptree.tree.lowering import lower_tree
from looptree.tree.nodes import Forest, Loop, Nest, walk

_OPERATIONS = 20_000_000


@dataclass(frozen=True)
class NestReport:
    """What became of one nest. If `outcome` is a refusal, the code was left as it is."""

    span: Span | None
    outcome: Choice | Refusal
    before: Forest = ()
    nest: Nest | None = None

    def nest_as_written(self) -> Forest:
        """The tree before normalization, with bounds, for showing."""
        return with_bounds(self.before)


def optimize_loops(root: Op, options: Options) -> list[NestReport]:
    reports: list[NestReport] = []
    pending = [(block, options, False) for region in root.regions for block in region.blocks][::-1]
    while pending:
        block, settings, is_inner = pending.pop()
        op = block.first
        while op is not None:
            done = _optimize_from(op, settings, reports, is_inner) if isinstance(op, scf.For) else None
            if done is None:
                pending += [(inner, settings, is_inner) for region in op.regions for inner in region.blocks][::-1]
            else:
                op, clones = done
                for clone in clones:
                    is_threaded = any(isinstance(outer, lt.Parallel) for outer in _ancestors(clone))
                    inner_settings = replace(settings, threads=1) if is_threaded else settings
                    pending += _nests_within(clone, inner_settings, reports)
            op = op.next
    return reports


def _ancestors(op: Op) -> list[Op]:
    found = [op]
    while (parent := found[-1].parent_op) is not None:
        found.append(parent)
    return found


def _nests_within(clone: Op, options: Options, reports: list[NestReport]) -> list[tuple[Block, Options, bool]]:
    """An opaque loop is a nest of its own once its bounds are known, and so are the loops in it."""
    roots = [clone]
    if isinstance(clone, scf.For) and (done := _optimize_from(clone, options, reports, True)):
        roots = done[1]
    return [(block, options, True) for root in roots for region in root.regions for block in region.blocks]


def _optimize_from(
    first: scf.For, options: Options, reports: list[NestReport], is_inner: bool
) -> tuple[Op, list[Op]] | None:
    """Optimize the nest that starts here. Gives the op that replaced it, and the opaque ops in that."""
    run = [first] if is_inner else gather_run(first)
    for ops in (run, [first]) if len(run) > 1 else (run,):
        try:
            with poly.budget(_OPERATIONS):
                raised = raise_nest(ops, options.hints)
                nest = normalize(raised.nest)
                dependences = Dependences(nest.bodies)
        except (Unraisable, poly.OverBudget) as problem:
            report = NestReport(first.span, Refusal(f"the loop is left as it is: {problem}"))
            continue
        if not any(isinstance(node, Loop) for node in nest.tree):
            return None
        report = NestReport(
            first.span, choose(nest, dependences, options.target, options.threads), raised.nest.tree, nest
        )
        if isinstance(report.outcome, Choice):
            # Inside another nest the guard runs every time, which only a real gain repays.
            if is_inner and not any(isinstance(n, Loop) and n.marks.width > 1 for n in walk(report.outcome.tree)):
                return None
            reports.append(report)
            return _version(ops, replace(raised, nest=nest), report.outcome.tree, options.threads)
    reports.append(report)
    return None


def _version(ops: Sequence[Op], raised: Raised, tree: Forest, threads: int) -> tuple[Op, list[Op]]:
    """if guard: the tree; else: the original ops, with all their checks."""
    rewriter, b = Rewriter(), Builder(ops[0])
    guard, parameters = emit_guard(b, raised.nest)
    fast, original = Block(), Block()
    types = [value.type for value in raised.results]
    branch = b.create(scf.If, (guard,), types, regions=[Region([fast]), Region([original])])
    b.place = fast
    lowered = lower_tree(b, tree, parameters, raised.nest.results, threads)
    b.create(scf.Yield, lowered.results)

    # The tree has its own storage for absorbed arrays, so only the original code allocates them.
    allocations = [value.owner for value in raised.absorbed if isinstance(value.owner, Op)]
    frees = [user for value in raised.absorbed for user in value.users if isinstance(user, memref.Dealloc)]
    for op in (*allocations, *ops, *frees):
        rewriter.insert(op, at_end=original)
    for value, result in zip(raised.results, branch.results, strict=True):
        rewriter.replace_uses(value, result, [user for user in value.users if user.ancestor_in(original) is None])
    Builder(original, branch.span).create(scf.Yield, raised.results)
    return branch, lowered.clones
