"""Replaces calls by the bodies of their functions."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.dialects import builtin, cf, func, lt, memref, scf
from looptree.ir import Block, Builder, Op, Region, Rewriter, StringAttr
from looptree.ir.nesting import Work, run_nested
from looptree.passes.expanding import inline as move_body
from looptree.passes.plain_loops import lower_dialect
from looptree.passes.symbol_dce import names_under

_SERIAL = ("scf.for", "scf.while", "scf.if", "scf.index_switch", "scf.execute_region", "affine.for", "affine.if")
_CHOICES = ("func.func", "scf.if", "scf.index_switch", "scf.execute_region", "affine.if")
_MOST_OPS_IN_LOOP = 200


def inline(root: Op, max_ops: int = 10_000) -> None:
    """Inline each function that is not recursive and has at most `max_ops` ops once its own calls are inlined."""
    for module in [op for op in root.walk() if isinstance(op, builtin.Module)]:
        _Inliner(module, max_ops, only_in_loops=False).run()


def inline_in_loops(root: Op) -> None:
    """Only the calls that would hide a loop's body from the optimizer. Python's front end has made its own choice."""
    if isinstance(root, builtin.Module) and not any(lt.FALLIBLE in op.attributes for op in root.body.ops):
        _Inliner(root, _MOST_OPS_IN_LOOP, only_in_loops=True).run()


def inline_in_itself(function: func.Func) -> None:
    """One level of a function that calls no other."""
    original = function.clone()
    for call in _calls_in(function):
        _replace_call(call, original)
    Rewriter().erase(original)


def _around(op: Op) -> Iterator[Op]:
    """The ops that hold this one, up to its function."""
    while not isinstance(op, func.Func) and (outer := op.parent_op) is not None:
        yield (op := outer)


class _Inliner:
    def __init__(self, module: builtin.Module, limit: int, *, only_in_loops: bool) -> None:
        self._module, self._limit, self._only_in_loops = module, limit, only_in_loops
        self._functions = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func)}
        self._sizes: dict[func.Func, int | None] = {}  # None for a function that must stay one.
        self._callers: list[func.Func] = []

    def run(self) -> None:
        calls = [call for function in self._functions.values() for call in _calls_in(function)]
        for callee in [self._functions[call.callee.name] for call in calls]:
            run_nested(self._measure(callee))
        inlined = set()
        for call in calls:
            callee = self._functions[call.callee.name]
            if self._is_wanted(call, callee):
                calls += _replace_call(call, callee)
                inlined.add(callee)
        self._erase_unused({function for function in inlined if function.sym_visibility is StringAttr("private")})

    def _measure(self, function: func.Func) -> Work:
        if function in self._callers:
            self._sizes.update(dict.fromkeys(self._callers[self._callers.index(function) :]))
        if function in self._sizes or function in self._callers:
            return
        self._callers.append(function)
        size = sum(1 for _ in function.walk())
        for call in _calls_in(function):
            yield self._measure(callee := self._functions[call.callee.name])
            size += self._sizes.get(callee) or 0
        self._callers.pop()
        self._sizes.setdefault(function, size if size <= self._limit and _can_inline(function) else None)

    def _is_wanted(self, call: func.Call, callee: func.Func) -> bool:
        *inner, caller = _around(call)
        if self._sizes[callee] is None or call.no_inline:
            return False
        if (lt.FALLIBLE in caller.attributes) != (lt.FALLIBLE in callee.attributes):
            return False
        return not self._only_in_loops or any(op.name not in _CHOICES for op in inner)

    def _erase_unused(self, candidates: set[func.Func]) -> None:
        while candidates:
            named = set(names_under(self._module))
            unused = {function for function in candidates if function.sym_name.value not in named}
            for function in unused:
                Rewriter().erase(function)
            candidates = candidates - unused if unused else set()


def _can_inline(function: func.Func) -> bool:
    """Stack memory ends with the call, so it must be of a kind that can be reserved once."""
    if not function.body.blocks or function.no_inline:
        return False
    for op in function.walk():
        if isinstance(op, memref.Alloca) and (op.operands or op.parent is not function.body.entry):
            return False
        if op.name.startswith(("affine.dma", "llvm.alloca", "ub.unreachable")):
            return False
    return True


def _replace_call(call: func.Call, callee: func.Func) -> list[func.Call]:
    """Gives the calls that came along."""
    rewriter, b, copy = Rewriter(), Builder(call), callee.clone()
    *inner, caller = _around(call)
    if (inner or len(copy.body.blocks) > 1) and any(op.name.startswith("affine.") for op in copy.walk()):
        lower_dialect(copy, "affine")  # Its arguments may be no valid symbols here.
    calls, entry = _calls_in(copy), copy.body.entry
    if all(op.name in _SERIAL for op in inner):
        for op in entry.ops:
            if isinstance(op, memref.Alloca):
                rewriter.insert(op, before=caller.regions[0].entry.first)
    if len(copy.body.blocks) == 1:
        rewriter.replace(call, move_body(b, entry, call.operands).operands)
    else:
        rewriter.substitute(dict(zip(entry.arguments, call.operands, strict=True)))
        rewriter.erase_arguments(entry, entry.arguments)
        last = Block(callee.function_type.results)  # MLIR's bufferization wants one `scf.yield`.
        Builder(last, call.span).create(scf.Yield, last.arguments)
        for block in copy.body.blocks:
            if isinstance(end := block.terminator, func.Return):
                Builder(end).create(cf.Branch, end.operands, successors=[last])
                rewriter.erase(end)
        copy.body.append(last)
        body = rewriter.move_blocks(copy.body, Region())
        rewriter.replace(call, b.create(scf.ExecuteRegion, (), callee.function_type.results, regions=[body]).results)
    rewriter.erase(copy)
    return calls


def _calls_in(function: Op) -> list[func.Call]:
    """Those of functions of the same module."""
    return [
        op for op in function.walk() if isinstance(op, func.Call) and not op.callee.nested and _holder(op) is function
    ]


def _holder(call: Op) -> Op | None:
    """The function around a call, unless a module lies between."""
    *inner, outer = _around(call)
    return None if any(isinstance(op, builtin.Module) for op in inner) else outer
