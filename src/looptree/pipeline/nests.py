"""The nest stage: each run of loops is raised, optimized, and put back under its guard."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.diagnostics import Span
from looptree.dialects import arith, lt, memref, scf
from looptree.ir import Block, Builder, Op, Region, Rewriter, index
from looptree.ir.nesting import Work, run_nested
from looptree.ir.records import record, replace
from looptree.loops import poly
from looptree.loops.codegen import lower_tree
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.legality.guard import emit_guard
from looptree.loops.raising import Raised, Unraisable, raise_nest
from looptree.loops.search import Choice, Steer, choose
from looptree.loops.steps.bounds import with_bounds
from looptree.loops.steps.normalize import normalize
from looptree.loops.tree.nodes import Forest, Loop, Nest, walk
from looptree.pipeline.options import Options
from looptree.pipeline.runs import gather_run
from looptree.pipeline.swaps import LEFTOVER, unroll_swaps

_OPERATIONS = 4_000_000
_MANY_LOOPS = 32  # More than this in one block share the budget of this many.


@record
class NestReport:
    """What became of one nest. If `outcome` is a refusal, the code was left as it is."""

    span: Span | None
    outcome: Choice | Refusal
    before: Forest = ()
    nest: Nest | None = None

    def nest_as_written(self) -> Forest:
        """The tree before normalization, with bounds, for showing."""
        return with_bounds(self.before)


def optimize_loops(root: Op, options: Options, steer: Steer | None = None) -> list[NestReport]:
    """Optimize every nest under `root`, in the order of the text."""
    reports: list[NestReport] = []
    stage = _Stage(options, steer, reports)
    run_nested(stage.within(root))
    return reports


@record
class _Stage:
    options: Options
    steer: Steer | None
    reports: list[NestReport]
    is_inner: bool = False  # Inside an opaque statement of another nest.
    effort: float = 1

    def within(self, root: Op) -> Work:
        for block in [block for region in root.regions for block in region.blocks]:
            loops = sum(isinstance(op, scf.For) for op in block.ops)
            stage, op = replace(self, effort=_MANY_LOOPS / max(loops, _MANY_LOOPS)), block.first
            while op is not None:
                done = (
                    stage._optimize_from(op := unroll_swaps(op))
                    if isinstance(op, scf.For) and LEFTOVER not in op.attributes
                    else None
                )
                if done is not None:
                    op = done[0]
                    yield from map(self._opaque, done[1])
                elif op.regions:
                    yield self.within(op)
                op = op.next

    def _opaque(self, clone: Op) -> Work:
        """An opaque loop is a nest of its own once its bounds are known, and so are the loops in it."""
        around: Op | None = clone
        while around is not None and not isinstance(around, lt.Parallel):
            around = around.parent_op
        stage = _Stage(replace(self.options, threads=1) if around else self.options, None, self.reports, True)
        done = stage._optimize_from(clone) if isinstance(clone, scf.For) else None
        # A loop that stays opaque with its bounds known would only be cloned again.
        yield from (stage.within(inner) for inner in (done[1] if done else [clone]))

    def _optimize_from(self, first: scf.For) -> tuple[Op, list[Op]] | None:
        """Optimize the nest that starts here. Gives the op that replaced it, and the opaque ops in that."""
        options = self.options
        run = [first] if self.is_inner else gather_run(first)
        for ops in (run, [first]) if len(run) > 1 else (run,):
            try:
                with poly.budget(_OPERATIONS):
                    raised = raise_nest(ops, options.hints)
                    nest = replace(normalize(raised.nest), effort=self.effort)
                    dependences = Dependences.of(nest)
            except (Unraisable, poly.OverBudget) as problem:
                report = NestReport(first.span, Refusal(f"the loop is left as it is: {problem}"))
                continue
            if not any(isinstance(node, Loop) for node in nest.tree):
                return None
            # A single loop that another enters again and again would pay for asking each time whether threads help.
            threads = 1 if self.is_inner and max(node.height for node in nest.tree) == 1 else options.threads
            outcome = choose(nest, dependences, options.target, threads, self.steer)
            report = NestReport(first.span, outcome, raised.nest.tree, nest)
            if isinstance(outcome, Choice):
                # Inside another nest the guard runs every time, which only a real gain repays.
                is_marked = any(isinstance(n, Loop) and n.marks.width > 1 for n in walk(outcome.tree))
                if self.is_inner and not is_marked and not nest.assumptions.excluded:
                    return None
                self.reports.append(report)
                done = _version(ops, replace(raised, nest=nest), outcome.tree, options.threads)
                return (_set_apart(done[0]), done[1]) if self.effort < 1 else done
        self.reports.append(report)
        return None


def _set_apart(branch: Op) -> Op:
    """Give a nest a function of its own, as one task, because LLVM's time grows faster than a function's size."""
    function = branch.parent_op
    if branch.results or function is None or lt.FALLIBLE not in function.attributes:
        return branch
    b, body = Builder(branch), Block([index, index])
    task = b.create(lt.Parallel, [arith.constant(b, 1, index)] * 2, regions=[Region([body])])
    Rewriter().insert(branch, at_end=body)
    Builder(body, branch.span).create(lt.Done)
    return task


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
