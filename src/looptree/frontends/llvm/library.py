"""The intrinsics and C library functions that a nest may call."""

from __future__ import annotations

import re

from looptree.frontends.llvm.expansions import EXPANDED, TO_INTEGER
from looptree.frontends.llvm.instructions import callee_of, leading_type
from looptree.frontends.llvm.reader import Function, Instruction, Module, Unsupported
from looptree.frontends.llvm.terms import Evaluate, Statement, walk

EXACT = {
    *("fmuladd", "fma", "sqrt", "fabs", "floor", "ceil", "trunc", "round", "roundeven", "powi", "copysign"),
    *("minnum", "maxnum", "smin", "smax", "umin", "umax", "abs", "expect", "ctpop", "ctlz", "cttz"),
}
ROUNDED = {
    *("exp", "exp2", "expm1", "log", "log2", "log10", "log1p", "pow", "cbrt", "erf", "erfc"),
    *("sin", "cos", "tan", "asin", "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh", "atanh"),
}


def is_rounded(callee: str) -> bool:
    name = callee.removeprefix("@").removeprefix("llvm.").partition(".")[0]
    return name in ROUNDED or name.removesuffix("f") in ROUNDED


def evaluates_libm(statements: list[Statement]) -> bool:
    """Whether they call a function for which there is no instruction."""
    opcodes = (statement.value.opcode for statement in walk(statements) if isinstance(statement, Evaluate))
    return any(opcode.removeprefix("libm.") in ROUNDED for opcode in opcodes)


def known_function(caller: Function, call: Instruction) -> str | None:
    """The opcode of the term for a call. Those that are costly or may fail start with `libm.`."""
    name, module = callee_of(call)[1:], caller.module
    if name.startswith("llvm."):
        stem = name.split(".")[1]
        if stem in ROUNDED or stem == "sqrt":
            return f"libm.{stem}"
        return {"trunc": "ftrunc"}.get(stem, stem) if stem in EXACT or stem in EXPANDED else None
    attributes = module.attributes(call.tokens) + caller.attributes
    if re.search(rf'\bnobuiltin\b|"no-builtin(s|-{re.escape(name)})"', attributes):
        return None
    if (
        name.removesuffix("f") in TO_INTEGER
        and leading_type(call) == "i64"
        and "linux" in module.settings.get("triple", "")
    ):
        return name.removesuffix("f")  # They set no errno there.
    stem = name.removesuffix("f") if leading_type(call) == "float" else name
    if stem not in ROUNDED and stem != "sqrt":
        return None
    if leading_type(call) != ("double" if stem == name else "float"):
        return None
    return f"libm.{stem}"


def sets_errno(module: Module, call: Instruction) -> bool:
    if callee_of(call).startswith("@llvm.") or "memory(none)" in module.attributes(call.tokens):
        return False
    if not re.search(r"linux(-gnu|$)|^$", module.settings.get("triple", "")):
        raise Unsupported("it calls a function that may set errno; -fno-math-errno lifts that")
    return True
