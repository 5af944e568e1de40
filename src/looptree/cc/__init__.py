"""`looptree cc`: clang, with the loop nests of its LLVM IR optimized on the way."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

from looptree.diagnostics import CompileError

if TYPE_CHECKING:
    from looptree.pipeline import NestReport

__all__ = ["explain_file", "optimize_llvm"]


def optimize_llvm(text: str, path: str = "<input>", *, threads: int = 1) -> str:
    """LLVM IR with a guarded fast version of each nest that gains. `path` names the text in errors."""
    from looptree.cc.modules import Settings, optimize_module
    from looptree.cc.validation import validated

    text = validated(text, path)
    optimized = optimize_module(text, path, Settings(threads))[0]
    try:
        return text if optimized is text else validated(optimized, path)
    except CompileError:  # Text that is laid out quite unlike clang's may have been misread.
        return text


def explain_file(path: str | os.PathLike[str], flags: Sequence[str] = (), *, threads: int = 1) -> list[NestReport]:
    """What becomes of each nest in a `.ll` file, or in a C file that is compiled with `flags`."""
    from looptree.cc.driver import llvm_of
    from looptree.cc.modules import Settings, optimize_module
    from looptree.cc.validation import read_text, validated

    name = os.fspath(path)
    text = validated(read_text(name), name) if name.endswith(".ll") else llvm_of(name, flags)
    return [outcome.as_report() for outcome in optimize_module(text, name, Settings(threads))[1]]
