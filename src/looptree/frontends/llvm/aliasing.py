"""What the language's rules say of overlap: `restrict`, the types of C and C++, and the arguments of Fortran."""

from __future__ import annotations

import re

from looptree.frontends.llvm.flow import Flow
from looptree.frontends.llvm.reader import Instruction, Module
from looptree.frontends.llvm.terms import Term

Kind = tuple[str, ...]
"""The type that LLVM's type-based alias analysis gives an access, and its ancestors. Empty if it may be any."""

_DEEPEST = 16


def kind_of(access: Instruction, module: Module, within: str | None) -> Kind:
    """`within` names the function, unless it is being inlined. Fortran's rule holds only for one call."""
    tag = re.fullmatch(
        r"!\{!\d+, (!\d+), i64 \d+(, i64 [01])?\}", module.metadata.get(access.attachment("!tbaa") or "", "")
    )
    path = [tag[1]] if tag else []
    while 0 < len(path) < _DEEPEST:
        node = re.fullmatch(r'!\{!"[^"]*"(?:, (!\d+), i64 0)?\}', module.metadata.get(path[-1], ""))
        if node is None:
            break
        if node[1] is None:
            root = module.metadata[path[-1]]
            return tuple(path) if "Flang" not in root or (within and f' root {within[1:]}"' in root) else ()
        path.append(node[1])
    return ()


def are_unrelated(x: Kind, y: Kind) -> bool:
    return bool(x and y) and x[-1] == y[-1] and x[0] not in y and y[0] not in x


def are_restricted(x: Term, y: Term, flow: Flow) -> bool:
    """Whether they are two parameters, of which one promises that nothing else reaches what is written through it."""
    parameters = {words[-1]: words for words in flow.function.parameters}
    names = {
        flow.only_store(p.detail) if p.opcode == "slot" else p.detail if p.opcode == "input" else None for p in (x, y)
    }
    found = [parameters[name] for name in names if name in parameters]
    return len(found) == 2 and any("noalias" in words for words in found)
