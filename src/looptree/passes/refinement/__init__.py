"""Checks with z3 that one module refines another: on every input where the old is defined, the new does the same.

Both are first brought to plain loops on memrefs, so those lowerings are trusted. Loops are unrolled to a bound.
"""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product
from typing import Any, Literal, NamedTuple

import z3

from looptree.diagnostics import Span
from looptree.dialects import arith, builtin, func
from looptree.ir import FloatType, Op, StringAttr
from looptree.ir.types import element_of
from looptree.passes.plain_loops import to_plain_loops
from looptree.passes.refinement.execution import Execution
from looptree.passes.refinement.machine import ORIGIN
from looptree.passes.refinement.state import (
    FALSE,
    TRUE,
    Scalar,
    Unsupported,
    View,
    both,
    either,
    negate,
    probe,
    refines,
    word,
)
from looptree.passes.symbol_dce import names_under
from looptree.rewrite.solver import EFFORT, satisfy, spelled
from looptree.syntax import portable

__all__ = ["Finding", "check"]

_LOOSE_FLAGS = ("reassoc", "contract", "arcp", "afn", "nsz")
_SHOWN_ELEMENTS = 8
_SMALL = 9


class Finding(NamedTuple):
    """`details` are a counterexample if the function is `wrong`, and the reason if it is `unchecked`."""

    function: str
    status: Literal["proved", "wrong", "unchecked"]
    details: tuple[str, ...] = ()
    span: Span | None = None


def check(before: Op, after: Op, bound: int = 3, effort: int = 1) -> list[Finding]:
    """A finding for each function that can be called from outside. Neither module is changed."""
    old, new = _plain(before), _plain(after)
    called, counterparts = set(names_under(old)), _functions(new)
    findings = []
    for name, function in _functions(old).items():
        is_private = function.attributes.get("sym_visibility") is StringAttr("private")
        if is_private and (name in called or name not in counterparts):
            continue
        try:
            other = counterparts.get(name)
            if other is None:
                findings.append(Finding(name, "wrong", ("the function is gone",), function.span))
            elif not isinstance(function, func.Func) or not isinstance(other, func.Func):
                raise Unsupported(f"`{other.name}` is not modelled")
            else:
                findings.append(_Comparison(function, other, bound).finding(10 * EFFORT * effort))
        except Unsupported as problem:
            findings.append(Finding(name, "unchecked", (str(problem),), function.span))
    return findings


def _plain(module: Op) -> Op:
    copy = portable(module).clone()
    to_plain_loops(copy)
    return copy


def _functions(module: Op) -> dict[str, Op]:
    """By their names, after those of the inner modules around them."""
    found: dict[str, Op] = {}
    for number, op in enumerate(module.regions[0].entry.ops):
        symbol = op.attributes.get("sym_name")
        name = symbol.value if isinstance(symbol, StringAttr) else f"<module {number}>"
        if isinstance(op, builtin.Module):
            found |= {f"{name}::@{inner}": function for inner, function in _functions(op).items()}
        elif symbol and op.regions and op.regions[0].blocks:
            found[name] = op
    return found


def _top(op: Op) -> Op:
    while op.parent_op is not None:
        op = op.parent_op
    return op


class _Comparison:
    def __init__(self, old: func.Func, new: func.Func, bound: int) -> None:
        if old.function_type is not new.function_type:
            raise Unsupported("its type has changed")
        self._function, self._bound = old, bound
        shared: dict[object, int] = {}
        self._old, self._new = (Execution(_top(function), shared, bound) for function in (old, new))
        self._results = []
        for run, function in ((self._old, old), (self._new, new)):
            self._arguments = run.arguments(old.function_type.inputs)
            self._at_start = [run.elements(x, _SHOWN_ELEMENTS) if isinstance(x, View) else [] for x in self._arguments]
            self._results.append(run.enter(function, TRUE, self._arguments) or [])
        self._ops = [op for function in (old, new) for op in _top(function).walk()]

    def finding(self, effort: int) -> Finding:
        old, new = self._old, self._new
        versions = old.versions + new.versions
        has_floats = any(isinstance(element_of(x.type), FloatType) for op in self._ops for x in op.operands)

        def solve(*conditions: Any) -> Any:
            """A model; False if there is none, and None if that is unknown."""
            whole, is_open = both(*conditions, *(name == condition for name, condition in versions)), False
            for truths in product((TRUE, FALSE), repeat=len(versions)):
                case = [(name, truth) for (name, _), truth in zip(versions, truths, strict=True)]
                formula = z3.simplify(both(z3.substitute(whole, *case), *(name == truth for name, truth in case)))
                found = not formula.eq(FALSE) and satisfy(formula, effort, has_floats=has_floats, has_memory=True)
                if found is not None and found is not False:
                    return found
                is_open |= found is None
            return None if is_open else False

        in_scope = both(negate(old.undefined), negate(old.exceeded), either(negate(new.exceeded), new.undefined))
        differences = list(self._differences())
        is_wrong = both(in_scope, either(*(condition for condition, _, _ in differences)))
        model = solve(is_wrong)
        if model is None:
            raise Unsupported("the solver gave up")
        if model is False:
            is_cut_short = not either(old.exceeded, new.exceeded).eq(FALSE)
            if is_cut_short and solve(negate(old.exceeded), negate(new.exceeded)) is False:
                raise Unsupported(f"every run has a loop of more than {self._bound} trips")
            return Finding(self._function.sym_name.value, "proved", (), self._function.span)
        if any(arith.has_flag(op.attributes.get("fastmath"), flag) for op in self._ops for flag in _LOOSE_FLAGS):
            raise Unsupported("its results differ, which its `fastmath` flags may allow")
        smaller = solve(is_wrong, *self._smallness())
        lines = self._counterexample(model if smaller is None or smaller is False else smaller, differences)
        return Finding(self._function.sym_name.value, "wrong", tuple(lines), self._function.span)

    def _differences(self) -> Iterator[tuple[Any, str, tuple[Scalar, Scalar] | None]]:
        """Each way to go wrong: its condition, its description, and the old and the new value."""
        old, new = self._old, self._new
        yield new.undefined, "the new code has undefined behaviour", None
        yield both(old.failed, negate(new.failed)), "an assertion fails only in the old code", None
        yield both(new.failed, negate(old.failed)), "an assertion fails only in the new code", None
        pairs = [("the number of outside calls", TRUE, Scalar(old.trace.count), Scalar(new.trace.count))]
        for name, is_made in old.trace.made.items():
            yield (
                both(negate(old.failed), is_made, negate(new.trace.made.get(name, FALSE))),
                f"{name} is not called when it was",
                None,
            )
        for (name, part), seen in old.trace.seen.items():
            if (name, part) in new.trace.seen:
                pairs.append((f"at a call of {name}, {part}", old.trace.made[name], seen, new.trace.seen[name, part]))
        for position, (x, y) in enumerate(zip(*self._results, strict=False)):
            theirs = new.observed(y)
            pairs += [(f"result #{position}{part}", TRUE, seen, theirs[part]) for part, seen in old.observed(x).items()]
        for buffer in old.memory.visible:
            if buffer in new.memory.visible:
                cells = (run.memory.read(buffer, probe(buffer)) for run in (old, new))
                pairs.append((f"at the end, a cell of {buffer.name}", TRUE, next(cells), next(cells)))
        for what, when, was, now in pairs:
            yield both(negate(old.failed), when, negate(refines(now, was))), what, (was, now)

    def _smallness(self) -> Iterator[Any]:
        """Small numbers make a counterexample easier to follow."""
        for argument, elements in zip(self._arguments, self._at_start, strict=True):
            scalars = [argument] if isinstance(argument, Scalar) else [scalar for _, scalar in elements]
            for value, _ in scalars:
                if z3.is_bv(value) and value.size() >= 8:
                    yield z3.ULE(value + _SMALL, 2 * _SMALL)

    def _counterexample(
        self, model: Any, differences: list[tuple[Any, str, tuple[Scalar, Scalar] | None]]
    ) -> list[str]:
        def holds(condition: Any) -> bool:
            return bool(z3.is_true(model.eval(condition, model_completion=True)))

        def text(scalar: Scalar) -> str:
            return "poison" if holds(scalar.poison) else spelled(model, scalar.value)

        lines = []
        rows = zip(self._function.body.entry.arguments, self._arguments, self._at_start, strict=True)
        for position, (parameter, argument, elements) in enumerate(rows):
            name = f"%{parameter.hint or f'arg{position}'}"
            if isinstance(argument, View):
                listed = [text(scalar) for is_there, scalar in elements if holds(is_there)]
                shape = "x".join(spelled(model, size) for size in argument.sizes)
                start = spelled(model, argument.address([word(0)] * len(argument.sizes)) - ORIGIN)
                lines.append(f"with {name} of shape [{shape}] at address {start}, which begins {', '.join(listed)}")
            else:
                lines.append(
                    f"with {name} = {text(argument) if isinstance(argument, Scalar) else [*map(text, argument)]}"
                )
        what, pair = next((what, pair) for condition, what, pair in differences if holds(condition))
        lines.append(f"{what} was {text(pair[0])}, but is now {text(pair[1])}" if pair else what)
        if unknown := self._old.unknown | self._new.unknown:
            lines.append(f"this takes {', '.join(unknown)} for any function of the operands")
        return lines
