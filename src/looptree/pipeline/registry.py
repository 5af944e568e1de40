"""Passes by name, with what each declares. A pass's code is imported when it is first needed."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY
from importlib import import_module
from typing import Any

from looptree.diagnostics import error
from looptree.ir.records import record

NAME = r"[A-Za-z_][\w.-]*"


@record
class Pass:
    """A named change to IR.

    `function`, or the "module:function" that names it, is called as `function(root, **options)`. Only
    a pass that declares `reads_target` is handed the target, as `function(root, target, **options)`.
    A `destructive` pass loses structure that the loop optimizer needs; any other is canonical.
    """

    name: str
    function: str | Callable[..., object]
    summary: str = ""
    _: KW_ONLY
    destructive: bool
    reads_target: bool = False

    def load(self) -> Callable[..., object]:
        if not isinstance(self.function, str):
            return self.function
        module, _, attribute = self.function.partition(":")
        try:
            function: Callable[..., object] = getattr(import_module(module), attribute)
        except (ImportError, AttributeError) as problem:
            raise error(f"the pass `{self.name}` cannot be loaded from `{self.function}`: {problem}") from problem
        return function

    def read_options(self, written: Mapping[str, str]) -> dict[str, Any]:
        """The keyword arguments that options in text stand for. The function's parameters give their types."""
        if not written:
            return {}
        parameters = list(inspect.signature(self.load()).parameters.values())[1 + self.reads_target :]
        known = {parameter.name.replace("_", "-"): parameter for parameter in parameters}
        arguments = {}
        for key, text in written.items():
            parameter = known.get(key.replace("_", "-"))
            if parameter is None:
                offer = f"its options are {', '.join(known)}" if known else "it takes no options"
                raise error(f"the pass `{self.name}` has no option `{key}`", help=offer)
            arguments[parameter.name] = _option_value(f"the option `{key}` of `{self.name}`", parameter, text)
        return arguments


class CompilationPass(Pass):
    """One of our own passes that is handed the whole `Compilation` in place of the target."""


def _option_value(what: str, parameter: inspect.Parameter, text: str) -> object:
    declared = parameter.annotation if parameter.annotation is not parameter.empty else type(parameter.default)
    kind = declared.__name__ if isinstance(declared, type) else str(declared)
    if re.search("Sequence|Iterable|Collection|tuple|list|set", kind):
        return tuple(filter(None, text.split(",")))
    if kind.startswith("bool"):
        return read_flag(what, text)
    for number in (int, float):
        if kind.startswith(number.__name__):
            try:
                return number(text)
            except ValueError:
                raise error(f"{what} needs {'an integer' if number is int else 'a number'}, not `{text}`") from None
    return text


def read_flag(what: str, text: str) -> bool:
    if text.lower() not in ("true", "false", "1", "0"):
        raise error(f"{what} is `true` or `false`, not `{text}`")
    return text.lower() in ("true", "1")


def suggestion(name: str, known: Iterable[str], plural: str) -> str:
    from difflib import get_close_matches

    names = sorted(known)
    close = get_close_matches(name, names, n=1)
    return f"did you mean `{close[0]}`?" if close else f"the {plural} are {', '.join(names)}"


def _canonical(name: str, entry: str, summary: str) -> Pass:
    return Pass(name, f"looptree.passes.{entry}", summary, destructive=False)


def _destructive(name: str, entry: str, summary: str, *, reads_target: bool = False) -> Pass:
    return Pass(name, f"looptree.passes.{entry}", summary, destructive=True, reads_target=reads_target)


_OURS = (
    _canonical("canonicalize", "forms:canonicalize", "Bring the IR to its normal forms."),
    _canonical("normalize", "forms:canonical_stage", "Apply only the rules of `canonicalize` that remove ops."),
    _canonical("cse", "cse:cse", "Merge equal computations and repeated loads."),
    _canonical("dce", "dead_code:remove_dead_code", "Remove ops whose results nothing needs."),
    _canonical("sink-while-if", "sink_while_if:sink_while_if", "Move an `scf.if` into the body of its `scf.while`."),
    _canonical("fuse-elementwise", "fuse_elementwise:fuse_elementwise", "Fuse chains of elementwise linalg ops."),
    _canonical("expand-defined", "expand_defined:expand_defined", "Replace ops by the meanings that they declare."),
    _canonical("inline", "inline:inline", "Replace calls by the bodies of their functions."),
    _canonical("inline-in-loops", "inline:inline_in_loops", "Inline the small functions that loops call."),
    _canonical("symbol-dce", "symbol_dce:symbol_dce", "Remove the private symbols that nothing public reaches."),
    _canonical("sccp", "sccp:sccp", "Propagate constants round loops and through private functions."),
    _canonical("mem2reg", "mem2reg:mem2reg", "Keep the cells of small stack arrays in SSA values."),
    _canonical("gvn", "gvn:gvn", "Merge values that are sure to be equal."),
    _canonical("recognize-idioms", "idioms:recognize_idioms", "Name the loops that fill or copy a whole array."),
    _canonical("undo-unswitch", "undo_unswitch:undo_unswitch", "Merge the versions of an unswitched loop."),
    CompilationPass(
        "optimize-loops",
        "looptree.pipeline.nest_stage:optimize",
        "Restructure, vectorize and thread each loop nest.",
        destructive=True,
        reads_target=True,
    ),
    _destructive("share-nests", "share_nests:share_nests", "Make the equal nests of a long function one function."),
    _destructive("licm", "licm:licm", "Hoist what does not change out of each loop."),
    _destructive("unswitch", "unswitch:unswitch", "Copy a loop for each side of a condition that does not change."),
    _destructive(
        "outline-kernels", "cuda:outline_kernels", "Move each `gpu.launch` to a module of kernels.", reads_target=True
    ),
    _destructive("unroll-short-loops", "scalar.unrolling:unroll_short_loops", "Write out loops of a few iterations."),
    _destructive("prune-checks", "scalar.prune_checks:prune_checks", "Remove run-time checks that cannot fail."),
    _destructive(
        "split-long-bodies", "scalar.long_bodies:split_long_bodies", "Cut code with many checks into functions."
    ),
    _destructive("tune-scalars", "scalar.tuning:tune_scalars", "Give scalar ops a quick path for the usual case."),
    _destructive("split-complex", "split_complex:split_complex", "Turn each complex value into two floats."),
    _destructive(
        "target-idioms", "target_idioms:apply_target_idioms", "Apply the idioms of the target.", reads_target=True
    ),
    _destructive("lower-ml-program", "lower_ml_program:lower_ml_program", "Turn `ml_program` globals into memrefs."),
    _destructive("lower-vector", "lower_vector:lower_vector", "Expand `vector.contract`, `mask` and `scan`."),
    _destructive("lower-linalg", "lower_linalg:lower_linalg", "Turn linalg ops into loops."),
    _destructive("lower-affine", "lower_affine:lower_affine", "Turn affine ops into scf, memref and arith."),
    _destructive("lower-scf", "scf_to_cf:lower_scf", "Turn structured control flow into branches."),
    _destructive("lower-to-llvm", "to_llvm:lower_to_llvm", "Convert everything to the llvm dialect."),
)
_passes = {pass_.name: pass_ for pass_ in _OURS}


LOADERS: list[Callable[[], object]] = []
"""Each may register more passes, and is called before they are listed."""


def register(pass_: Pass) -> Pass:
    """Make a pass available by name."""
    if not re.fullmatch(NAME, pass_.name):
        raise ValueError(f"`{pass_.name}` cannot name a pass: use letters, digits, `-`, `_` and `.`")
    if _passes.setdefault(pass_.name, pass_) != pass_:
        raise ValueError(f"a pass named `{pass_.name}` is already registered")
    return pass_


def passes() -> Mapping[str, Pass]:
    """Every pass by name, those of installed plug-ins included."""
    for load in LOADERS:
        load()
    return dict(_passes)


def find(name: str) -> Pass | None:
    return _passes.get(name) or passes().get(name)
