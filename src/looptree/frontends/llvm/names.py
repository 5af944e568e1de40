"""What the source calls a value, as far as its IR tells."""

from __future__ import annotations

import re
from collections.abc import Iterable

from looptree.frontends.llvm.terms import Term, subterms


def source_name(value: Term) -> str | None:
    while value.arguments:
        value = value.arguments[0]
    return identifier(value.detail if value.opcode in ("slot", "input") else "")


def identifier(name: str) -> str | None:
    found = re.match(r'[%@]"?([A-Za-z_]\w*)', name)
    return found[1] if found else None


def memory_behind(values: Iterable[Term]) -> str:
    """Ends a refusal by naming what the values are read from."""
    loads = (part for value in values for part in subterms(value, lambda x: x.opcode != "load"))
    names = sorted({name for part in loads if part.opcode == "load" and (name := source_name(part))})
    return f" (it reads {', '.join(f'`{name}`' for name in names)} from memory)" if names else ""
