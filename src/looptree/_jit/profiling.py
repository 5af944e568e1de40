"""Runs a function on copies of its arguments, with a clock and counters around each nest."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from looptree import pipeline
from looptree._jit.compilation import Example, Request, around_nests, lower
from looptree._jit.copies import copied_parameters
from looptree._jit.sizes import fix_extents
from looptree.backend.cuda.kernels import program_code
from looptree.backend.entry import address_of
from looptree.backend.session import compiling
from looptree.dialects import arith, func, gpu, llvm, lt, scf
from looptree.explain.report import Measurement
from looptree.frontends.python import Translation
from looptree.ir import Builder, FunctionType, Op, Region, StringAttr, SymbolRefAttr, Value, i64
from looptree.ir.records import replace

_CLOCK = "looptree_clock"
_TIME, _ENTRIES, _GUARDED, _STRIPS, _WON = range(5)


def measure(
    request: Request, translation: Translation, example: Example, arguments: Sequence[Any], runs: int = 1
) -> tuple[float, list[tuple[pipeline.NestReport, Measurement]]]:
    """The seconds of the whole call, and what each nest did in it. Of several runs, the fastest counts."""
    with compiling():
        fix_extents(translation.function, example.extents)
        options, signature = request.options(translation, example), translation.function.function_type
        early, late = around_nests(options.target)
        reports = early.run(translation.module, options, request.schedule)
        counters = np.zeros((len(reports), 8), np.int64)
        _declare_clock(translation)
        for report, row in zip(reports, counters, strict=True):
            if report.op is not None and report.op.parent is not None:
                _instrument(report.op, address_of(row), not report.is_inner, waits=bool(request.device))
        # Lowering takes a module apart, and the reports still refer to this one.
        text = lower(replace(translation, module=translation.module.clone()), options, steps=late)[0]
        compiled = request.loaded(program_code(text, options.target), signature, translation)
    results = []
    for _ in range(runs):
        fresh, counters[:] = copied_parameters(translation, arguments), 0
        results.append((compiled.timed(fresh), counters.tolist()))
    seconds, rows = min(results)
    return seconds, [(report, _measurement(report, row)) for report, row in zip(reports, rows, strict=True)]


def _measurement(report: pipeline.NestReport, row: list[int]) -> Measurement:
    seconds = None if report.is_inner else row[_TIME] / 1e9
    return Measurement(seconds, row[_ENTRIES], row[_GUARDED], row[_STRIPS], row[_WON])


def _declare_clock(translation: Translation) -> None:
    declared = {"sym_name": StringAttr(_CLOCK), "function_type": FunctionType((), (i64,))}
    private = {"sym_visibility": StringAttr("private")}
    Builder(translation.module.body).create(func.Func, attributes=declared | private, regions=[Region()])


def _instrument(op: Op, row: int, is_timed: bool, *, waits: bool) -> None:
    """Threads that count at once may lose a few counts."""

    def count(b: Builder, column: int, amount: Value | int = 1) -> None:
        cell = b.value(llvm.IntToPtr, (arith.constant(b, row + 8 * column, i64),), llvm.ptr)
        term = arith.constant(b, amount, i64) if isinstance(amount, int) else arith.resize(b, amount, i64)
        llvm.store(b, b.value(arith.AddI, (llvm.load(b, cell, i64, 8), term)), cell, 8)

    def clock(b: Builder) -> Value:
        if waits:  # For the kernels that have been started.
            b.create(gpu.HostAccess, attributes={"action": StringAttr("wait")})
        return b.value(func.Call, (), i64, {"callee": SymbolRefAttr(_CLOCK)})

    assert op.next is not None
    before, after = Builder(op), Builder(op.next)
    count(before, _ENTRIES)
    if is_timed:
        start = clock(before)
        count(after, _TIME, after.value(arith.SubI, (clock(after), start)))
    if isinstance(op, scf.If):
        fast = op.regions[0].entry
        for race in [inner for top in fast.ops for inner in top.walk() if isinstance(inner, lt.Race)]:
            assert race.next is not None
            count(b := Builder(race.next), _STRIPS)
            count(b, _WON, race.result)
        count(Builder(fast.terminator), _GUARDED)
