"""Joins the text of fast nests, and of the runtime that they call, to the user's module."""

from __future__ import annotations

import re
from importlib import resources
from typing import TYPE_CHECKING

from looptree.backend.runtime import runtime_ir
from looptree.frontends.llvm.reader import NAME, Module, Unsupported, rename
from looptree.target import host

if TYPE_CHECKING:
    from looptree.cc.nests import FastNest

_DECLARATION = re.compile(rf"^declare\b[^@\n]*(@{NAME}).*\n", re.M)
_POOL = "@looptree_parallel_for"


def _rows_ir() -> str:
    return resources.files(__package__).joinpath("rows.ll").read_text(encoding="utf-8")


def _plain(name: str) -> str:
    return name.replace('"', "")


def check_names(module: Module, text: str, *, uses_rows: bool) -> None:
    """The C library's functions must not be hidden by the program's own."""
    text += _rows_ir() * uses_rows + (runtime_ir("pool.ll", host()) if _POOL[1:] in text else "")
    for name in map(_plain, _DECLARATION.findall(text)):
        if name in module.globals or (
            name in module.functions and "available_externally" not in module.functions[name].header
        ):
            raise Unsupported(f"its fast version needs the C library's `{name[1:]}`, and this file defines its own")


def appendix(module: Module, nests: list[FastNest]) -> str:
    """The text to add at the end of the module."""
    loop = max((int(name[1:]) for name in re.findall(r"^\s*(!\d+)\s*=", module.text, re.M)), default=-1) + 1
    parts = [_dressed(nest, loop) for nest in nests]
    declared = {*module.declarations, *module.functions, _POOL}
    if any(nest.uses_rows for nest in nests) and "@looptree.rows_apart" not in declared:
        parts.append(_rows_ir())
    if any(_POOL[1:] in nest.text for nest in nests) and _POOL not in module.functions:
        pool = runtime_ir("pool.ll", nests[0].target)
        pool = rename(pool, {name: f"@looptree.{name[1:]}" for name in re.findall(rf"^(@{NAME}) =", pool, re.M)})
        # Each file brings a pool, and the linker keeps the entrance to one of them.
        parts.append(pool.replace(f"define void {_POOL}", f"define linkonce_odr hidden void {_POOL}"))

    def once(declaration: re.Match[str]) -> str:
        is_new = (name := _plain(declaration[1])) not in declared
        declared.add(name)
        return declaration[0] * is_new

    text = _DECLARATION.sub(once, "\n".join(parts))
    return (
        f'\n{text}\n!{loop} = distinct !{{!{loop}, !{loop + 1}}}\n!{loop + 1} = !{{!"llvm.loop.disable_nonforced"}}\n'
    )


def _dressed(nest: FastNest, loop: int) -> str:
    """Internal functions with the caller's target, whose loops clang neither unrolls nor vectorizes again."""
    inherited = re.findall(
        r'"(?!min-legal-vector-width)[^"]*"(?:="[^"]*")?(?=\s|$)|\buwtable\b(?:\(\w+\))?', nest.attributes
    )
    inherited = [word for word in inherited if not re.match(r'"\d*"$', word)]
    width = f'"min-legal-vector-width"="{8 * nest.target.vector_bytes}"'
    # Only `noimplicitfloat` keeps out the SLP vectorizer, which would turn jammed rows into gathers.
    attributes = " ".join(["noinline", "noimplicitfloat", *inherited, width])

    def header(found: re.Match[str]) -> str:
        # The guard has shown that the arrays are apart.
        parameters = (
            re.sub(r"\bptr %", "ptr noalias %", found[2]) if found[1].rstrip('"').endswith(".nest") else found[2]
        )
        return f"define internal {found[1]}({parameters}){found[3]} {attributes} {{"

    text = re.sub(rf"^define (?:internal )?([^@\n]*@{NAME})\((.*?)\)((?: .*)?) \{{$", header, nest.text, flags=re.M)
    return re.sub(r"^  br (?!.*!llvm\.loop).*", rf"\g<0>, !llvm.loop !{loop}", text, flags=re.M)
