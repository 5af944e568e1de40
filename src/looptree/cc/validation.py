"""Checks LLVM IR that a user hands over. What clang has just written needs no checking."""

from __future__ import annotations

import re

import llvmlite.binding as llvm

from looptree.diagnostics import Span, error

_DEEPEST = 2000
_REMEDY = "make the file with `clang -O2 -Xclang -disable-llvm-passes -S -emit-llvm`"


def read_text(path: str) -> str:
    try:
        with open(path, encoding="utf-8", errors="surrogateescape") as file:
            return file.read()
    except OSError as problem:
        raise error(f"cannot read {path}: {problem.strerror}", help="check the file's name") from None


def validated(text: str, path: str) -> str:
    """The text with plain line ends, once LLVM has parsed and verified it."""
    text = text.removeprefix("\ufeff").replace("\r\n", "\n")
    if "\0" in text:
        place = Span(path, text.count("\n", 0, text.index("\0")) + 1)
        raise error("this is not the text of LLVM IR: it has a NUL byte", place, help=_REMEDY)
    _check_depth(text, path)
    # Otherwise LLVM verifies a module with debug information as it parses, and aborts on a fault.
    llvm.set_option("looptree", "-disable-auto-upgrade-debug-info")
    try:
        llvm.parse_assembly(text.encode(errors="replace").decode(), llvm.create_context()).verify()
    except (RuntimeError, UnicodeDecodeError) as problem:
        message = str(problem)
        if found := re.search(r"<string>:(\d+):(\d+): error: (.*)", message):
            raise error(found[3], Span(path, int(found[1]), int(found[2])), help=_REMEDY) from None
        reason, *quoted = message.strip().split("\n")
        raise error(f"invalid LLVM IR: {reason}", _place_of(quoted, text, path), help=_REMEDY) from None
    # The reader compares names as text, so each gets its one plain spelling.
    return re.sub(r'([%@])"([-A-Za-z$._][-\w$.]*)"|"[^"]*"|;.*', lambda m: m[1] + m[2] if m[1] else m[0], text)


def _check_depth(text: str, path: str) -> None:
    """LLVM's parser recurses, and would overflow the stack."""
    depth = 0
    for found in re.finditer(r'"[^"]*"|;.*|[][{}()<>]', text):
        depth += (found[0] in "[{(<") - (found[0] in "]})>")
        if depth > _DEEPEST:
            place = Span(
                path, text.count("\n", 0, found.start()) + 1, found.start() - text.rfind("\n", 0, found.start())
            )
            raise error(f"brackets are nested more than {_DEEPEST} deep", place, help="give the inner types names")


def _place_of(quoted: list[str], text: str, path: str) -> Span:
    """The verifier gives no places, but prints the instructions concerned."""
    for line in quoted:
        words = re.split(r", (?:!|align)| #\d", line.strip())[0]
        for wanted in (words, words.rpartition(" ")[2]):
            if len(wanted) > 1 and (offset := text.find(wanted)) >= 0:
                return Span(path, text.count("\n", 0, offset) + 1, offset - text.rfind("\n", 0, offset))
    return Span(path, 1)
