"""`looptree cc`: clang, with the loop nests of its LLVM IR optimized on the way."""

from __future__ import annotations

import os
from collections.abc import Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from looptree.pipeline import NestReport

__all__ = ["explain_file", "optimize_llvm"]


def optimize_llvm(text: str, path: str = "<input>", *, threads: int = 1) -> str:
    """LLVM IR with a guarded fast version of each nest that gains. `path` names the text in errors."""
    from looptree.cc.validation import optimize_given

    return optimize_given(text, path, threads)[0]


def explain_file(path: str | os.PathLike[str], flags: Sequence[str] = (), *, threads: int = 1) -> list[NestReport]:
    """What becomes of each nest in a `.ll` file, or in a C file that is compiled with `flags`."""
    from looptree.cc.driver import llvm_of
    from looptree.cc.modules import Settings, optimize_module
    from looptree.cc.validation import optimize_given, read_text

    name = os.fspath(path)
    if name.endswith(".ll"):
        outcomes = optimize_given(read_text(name), name, threads)[1]
    else:
        outcomes = optimize_module(llvm_of(name, flags), name, Settings(threads))[1]
    return [outcome.as_report() for outcome in outcomes]
