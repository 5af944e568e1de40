"""Takes one region through the optimizer, to a function that runs it if the guard allows."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace

from looptree import pipeline
from looptree.backend.llvm_text import to_llvm_ir
from looptree.cc import rows
from looptree.cc.linking import check_names
from looptree.cc.splicing import Splice, splice_for
from looptree.dialects import arith, func, scf
from looptree.frontends.llvm.arrays import Array, find_arrays
from looptree.frontends.llvm.emission import Kernel
from looptree.frontends.llvm.execution import Region
from looptree.frontends.llvm.polynomials import polynomial
from looptree.frontends.llvm.reader import Function, Unprofitable, Unsupported
from looptree.frontends.llvm.survey import Survey, survey
from looptree.frontends.llvm.terms import Term, integer, term
from looptree.ir import Builder, FunctionType, Rewriter, Value, i1
from looptree.loops import poly
from looptree.loops.codegen import lower_tree
from looptree.loops.legality import Dependences, Refusal
from looptree.loops.legality.guard import emit_guard
from looptree.loops.raising import Raised, Unraisable, raise_nest
from looptree.loops.search import Choice, choose
from looptree.loops.steps.normalize import normalize
from looptree.loops.tree.expressions import Outer
from looptree.loops.tree.lockstep import SHORT_LOOP
from looptree.loops.tree.nodes import Loop, walk
from looptree.passes.to_llvm.types import llvm_types
from looptree.pipeline import NestReport, Options
from looptree.target import Target, host

_OPERATIONS = 20_000_000
_LEAST_WORK = 2000  # Iterations. With fewer, the guard costs about as much as can be gained.
_WORK_PER_ROW = 200  # The guard sorts the rows of arrays of row pointers.
_LEAST_GAIN = 1.15
_LEAST_SCALAR_GAIN = 2  # Such a plan also gives up the unrolling and vectorizing that clang would do.


@dataclass(frozen=True)
class FastNest:
    splice: Splice
    text: str  # Its own LLVM IR.
    attributes: str
    target: Target
    uses_rows: bool
    summary: str
    report: NestReport


def optimize_nest(region: Region, number: int, threads: int, is_eager: bool) -> FastNest:
    function = region.flow.function
    prefix = f"looptree{number}"
    while f"{prefix}." in function.module.text:
        prefix += "x"
    target = _target_of(function)
    try:
        with poly.budget(_OPERATIONS):
            found = survey(region, prefix)
            arrays = find_arrays(found)
            if not is_eager:
                least = term("sitofp", "double", _least_work(arrays))
                found.space.prelude.require(term("fcmp", "i1", found.work(), least, detail="oge"))
            kernel = Kernel(found, arrays, f"{prefix}.nest", target.has_fma)
        with poly.budget(_OPERATIONS):
            raised = raise_nest(kernel.function.body.entry.ops[:-1], kernel.hints)
            nest = normalize(raised.nest)
            dependences = Dependences.of(nest)
    except (Unraisable, poly.OverBudget) as problem:
        raise Unsupported(str(problem)) from None
    if not nest.tree:
        raise Unprofitable("it does nothing")
    choice = choose(nest, dependences, target, threads)
    if isinstance(choice, Refusal):
        raise Unsupported(choice.reason)
    steps = [step for plan in choice.chosen for step in plan.steps]
    if not is_eager:
        _check_gain(choice, _has_foldable_table(found, arrays))

    _guard(kernel, found, arrays, replace(raised, nest=nest), choice, threads)
    arguments = [text for value, passed in kernel.passed.items() for text in _argument(found, value, passed)]
    pipeline.standard().only("target", "lower").run(kernel.module, Options(target, threads, kernel.hints))
    text = to_llvm_ir(kernel.module)
    uses_rows = any(array.has_rows for array in arrays)
    check_names(function.module, text, uses_rows=uses_rows)
    splice = splice_for(region, found.space.prelude, arguments, found.known_results, kernel.results)
    report = NestReport(next(iter(found.limits)).span, choice, raised.nest.tree, nest)
    return FastNest(splice, text, function.attributes, target, uses_rows, "; ".join(steps) or "as written", report)


def _least_work(arrays: list[Array]) -> Term:
    row_counts = (polynomial(array.sizes[0]) for array in arrays if array.has_rows)
    return (sum(row_counts, polynomial(0)) * _WORK_PER_ROW + _LEAST_WORK).as_term()


def _target_of(function: Function) -> Target:
    """The caches are this machine's, and the instructions are those that clang was told to use."""
    strings = dict(re.findall(r'"([^"]*)"="([^"]*)"', function.attributes))
    triple = function.module.settings.get("triple") or host().triple
    features = strings.get("target-features", "")
    enabled, is_arm = {word[1:] for word in features.split(",") if word[:1] == "+"}, not triple.startswith("x86")
    if {"-sse2", "-neon", "+soft-float"} & set(features.split(",")):
        raise Unsupported("the target has no vector registers")
    width = 64 if "avx512f" in enabled else 32 if "avx" in enabled else 16
    preferred = strings.get("prefer-vector-width", "")
    return replace(
        host(),
        triple=triple,
        cpu=strings.get("target-cpu", "generic"),
        features=features,
        vector_bytes=min(width, int(preferred) // 8) if preferred.isdecimal() else width,
        vector_registers=32 if is_arm or "avx512f" in enabled else 16,
        has_fma=is_arm or bool({"fma", "fma4"} & enabled),
        keeps_errno=True,
    )


def _has_foldable_table(found: Survey, arrays: list[Array]) -> bool:
    """Whether clang, once it has unrolled the short loops, sees constants where the tree would load integers."""
    short = {
        loop.counter
        for loop, (starts, stops) in found.limits.items()
        if (length := (stops[0] - starts[0]).number) is not None
        and length <= SHORT_LOOP
        and starts[0].number is not None
    }
    definitions = found.region.flow.function.module.globals
    subscripts = [[x for own in array.subscripts.values() for x in own] for array in arrays]
    is_plain = not found.tests and all(found.space.is_plain(x) for own in subscripts for x in own)
    return is_plain and any(
        array.type[0] == "i"
        and array.base.opcode == "input"
        and " constant " in f" {definitions.get(array.base.detail, '')}"
        and all(short.issuperset(x.atoms) for x in own)
        for array, own in zip(arrays, subscripts, strict=True)
    )


def _check_gain(choice: Choice, has_foldable_table: bool) -> None:
    if choice.original_cycles < _LEAST_WORK:
        raise Unprofitable("it is small, so clang does as well")
    steps = [step for plan in choice.chosen for step in plan.steps]
    loops = [node for plan in choice.chosen for node in walk(plan.forest) if isinstance(node, Loop)]
    if any(loop.marks.grain for loop in loops):
        return
    if has_foldable_table and all(step.startswith(("vectorize", "unroll")) for step in steps):
        raise Unprofitable("clang does better by folding a constant table into the code")
    gain = _LEAST_GAIN if any(loop.marks.width > 1 for loop in loops) else _LEAST_SCALAR_GAIN
    if sum(plan.cycles for plan in choice.chosen) * gain > choice.original_cycles:
        raise Unprofitable("no legal restructuring is expected to be faster")
    if all(step.startswith("vectorize") for step in steps) and all(x.height == 1 for x in loops if x.marks.width > 1):
        raise Unprofitable("vectorizing the innermost loops is best, which clang does as well")


def _guard(kernel: Kernel, found: Survey, arrays: list[Array], raised: Raised, choice: Choice, threads: int) -> None:
    """Make the function: if guard: the tree. It returns whether that ran, and then the results."""
    prelude, entry, rewriter = found.space.prelude, kernel.function.body.entry, Rewriter()
    original, returned = entry.ops, entry.terminator.operands
    buffers = {passed: value for value, passed in kernel.passed.items() if isinstance(passed, Array)}
    watched = [
        Array(cell.arguments[0], cell.type, False, {}, [polynomial(1)], [polynomial(0)], [integer(1)])
        for cell in found.cells
    ]
    with_rows = [array for array in arrays if array.has_rows]
    if with_rows:
        rows.require_apart(prelude, arrays + watched)
    tables = {buffers[array]: kernel.array(rows.table_of(array, prelude)) for array in with_rows}
    holds = Outer(kernel.argument(term("input", "i1", detail=prelude.holds), i1))
    assumptions = raised.nest.assumptions
    nest = replace(raised.nest, assumptions=replace(assumptions, conditions=(holds, *assumptions.conditions)))

    b = Builder(entry)
    guard, parameters = emit_guard(b, nest, [kernel.array(cell) for cell in watched], tables)

    def fast() -> list[Value]:
        results = dict(
            zip(raised.results, lower_tree(b, choice.tree, parameters, nest.results, threads).results, strict=True)
        )
        return [results.get(value, value) for value in returned]

    branch = scf.if_(b, guard, fast, lambda: [arith.constant(b, 0, value.type) for value in returned])
    b.create(func.Return, (guard, *branch.results))
    for op in reversed(original):
        rewriter.erase(op)
    for buffer, table in tables.items():
        rows.address_by_rows(buffer, table)
    inputs, outputs = (tuple(value.type for value in values) for values in (entry.arguments, entry.terminator.operands))
    kernel.function.attributes["function_type"] = FunctionType(inputs, outputs)


def _argument(found: Survey, value: Value, passed: Term | Array) -> list[str]:
    """The LLVM arguments for one of the function's. A memref travels as the parts of its descriptor."""
    prelude = found.space.prelude
    if isinstance(passed, Term):
        return [prelude.typed(passed)]
    strides = [integer(1) if passed.has_rows else stride.as_term() for stride in passed.strides]
    parts = [integer(0), *passed.sizes, *strides]
    start = rows.nominal_start(passed) if passed.has_rows else passed.start
    return [prelude.typed(part) for part in (*[start] * (len(llvm_types(value.type)) - len(parts)), *parts)]
