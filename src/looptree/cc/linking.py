"""Joins the text of fast nests, and of the runtime that they call, to the user's module."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from looptree.backend import runtime
from looptree.cc.splicing import ERRNO, site_of
from looptree.frontends.llvm.reader import NAME, Module, Unsupported
from looptree.frontends.llvm.words import CODE_ATTRIBUTES, attributes_in, keyword_of
from looptree.target import host

if TYPE_CHECKING:
    from looptree.cc.nests import FastNest

_DECLARATION = re.compile(rf"^declare\b[^@\n]*(@{NAME}).*\n", re.M)
# These are about one function's entry, or its promises.
_OWN_STRINGS = re.compile(r'"(min-legal-vector-width|alloc-family|interrupt|dontcall|aarch64_pstate|_ZGV)')
_DEFINED = re.compile(rf"^(?:define\b[^@\n]*)?(@{NAME})(?:\(| = )", re.M)


def _plain(name: str) -> str:
    return name.replace('"', "")


def check_names(module: Module, text: str) -> None:
    """The C library's functions must not be hidden by the program's own."""
    text += runtime.ir_needed_by(text, module.settings.get("triple") or host().triple)
    for name in map(_plain, _DECLARATION.findall(text)):
        if name.startswith("@looptree_"):
            continue
        if name in module.globals or (
            name in module.functions and "available_externally" not in module.functions[name].header
        ):
            raise Unsupported(f"its fast version needs the C library's `{name[1:]}`, and this file defines its own")


def appendix(module: Module, nests: list[FastNest]) -> str:
    """The text to add at the end of the module."""
    loop = max((int(name[1:]) for name in re.findall(r"^\s*(!\d+)\s*=", module.text, re.M)), default=-1) + 1
    parts = [_dressed(nest, loop) + site_of(nest.splice, nest.report.span) for nest in nests]
    called = "\n".join(nest.text for nest in nests) + "\n".join(line for nest in nests for line in nest.splice.lines)
    parts.append(_runtime(called, module, nests[0]))
    if any(ERRNO in line for nest in nests for line in nest.splice.lines):
        parts.append(f"declare ptr {ERRNO}() nounwind willreturn memory(none)\n")
    declared = {*module.declarations, *module.functions, *_DEFINED.findall("\n".join(parts))}

    def once(declaration: re.Match[str]) -> str:
        is_new = (name := _plain(declaration[1])) not in declared
        declared.add(name)
        return declaration[0] * is_new

    text = _DECLARATION.sub(once, "\n".join(parts))
    return (
        f'\n{text}\n!{loop} = distinct !{{!{loop}, !{loop + 1}}}\n!{loop + 1} = !{{!"llvm.loop.disable_nonforced"}}\n'
    )


def _runtime(called: str, module: Module, nest: FastNest) -> str:
    """Each file brings the parts that it needs, and the linker keeps the entrances to one copy."""
    present = [
        part for part, names in runtime.exports(nest.target.triple).items() if f"@{names[0]}" in module.functions
    ]
    text = runtime.ir_needed_by(called, nest.target.triple, present)
    text = re.sub(r"^define (?!internal|private)", "define linkonce_odr hidden ", text, flags=re.M)
    text = re.sub(r"^(@looptree_\w+ = )(?!external)", r"\1linkonce_odr hidden ", text, flags=re.M)
    handle = "" if "@__dso_handle" in module.globals else "@__dso_handle = external hidden global i8"
    text = re.sub(r"^@__dso_handle = .*", handle, text, flags=re.M)
    # Any function may call the runtime, so it takes the program's hardening and not one function's processor.
    attributes = " ".join(word for word in _inherited(nest.attributes) if not word.startswith(('"target-', '"tune-')))
    return re.sub(r"^(define .*) \{$", lambda header: f"{header[1]} {attributes} {{", text, flags=re.M)


def _inherited(attributes: str) -> list[str]:
    """The attributes of a function that hold for code that is moved out of it."""
    words = attributes_in(re.sub(r'\b(section|partition|gc) "[^"]*"', "", attributes))
    kept = [word for word in words if keyword_of(word) in CODE_ATTRIBUTES]
    return [*kept, *(word for word in words if word[0] == '"' and not _OWN_STRINGS.match(word))]


def _dressed(nest: FastNest, loop: int) -> str:
    """Internal functions with the caller's target, whose loops clang neither unrolls nor vectorizes again."""
    width = f'"min-legal-vector-width"="{8 * nest.target.vector_bytes}"'
    # Only `noimplicitfloat` keeps out the SLP vectorizer, which would turn jammed rows into gathers.
    attributes = " ".join(["noinline", "noimplicitfloat", *_inherited(nest.attributes), width])
    # Code that was put in a section of its own must stay there.
    attributes += "".join(re.findall(r' section "[^"]*"', f" {nest.attributes}"))

    def header(found: re.Match[str]) -> str:
        # The guard has shown that the arrays are apart.
        parameters = (
            re.sub(r"\bptr %", "ptr noalias %", found[2]) if found[1].rstrip('"').endswith(".nest") else found[2]
        )
        return f"define internal {found[1]}({parameters}){found[3]} {attributes} {{"

    text = re.sub(rf"^define (?:internal )?([^@\n]*@{NAME})\((.*?)\)((?: .*)?) \{{$", header, nest.text, flags=re.M)
    return re.sub(r"^  br (?!.*!llvm\.loop).*", rf"\g<0>, !llvm.loop !{loop}", text, flags=re.M)
