"""The normal forms that looptree ships, and `canonicalize`, which is their composition."""

from __future__ import annotations

import re
import sys
from collections.abc import Sequence

from looptree.diagnostics import error
from looptree.ir import Op, Region
from looptree.passes.forms.comparisons import COMPARISONS
from looptree.passes.forms.constants import CONSTANTS, scattered
from looptree.passes.forms.dead_code import DEAD_CODE
from looptree.passes.forms.floats import FLOATS
from looptree.passes.forms.indices import INDICES, map_nodes, misplaced
from looptree.passes.forms.integers import INTEGERS
from looptree.passes.forms.jumps import CONTROL_FLOW
from looptree.passes.forms.memory import MEMORY
from looptree.passes.forms.tensors import TENSORS
from looptree.rewrite import NormalForm, Statistics, blocks, carried, edges, effectful, expressions, normalize

__all__ = ["FORMS", "canonicalize", "register_form"]

FORMS = {
    form.name: form
    for form in (DEAD_CODE, CONSTANTS, INTEGERS, COMPARISONS, FLOATS, INDICES, CONTROL_FLOW, MEMORY, TENSORS)
}
"""The forms of `canonicalize`, in the order in which their rules are tried on an op."""

MEASURE = (blocks, edges, carried, effectful, expressions, map_nodes, misplaced, scattered)
"""Every rule of every shipped form lowers this, so their composition ends."""

_registered: dict[str, NormalForm] = {}


def register_form(form: NormalForm) -> NormalForm:
    """Let `canonicalize` find a form by name. It runs only where it is chosen."""
    if form.name in (*FORMS, "all") or _registered.setdefault(form.name, form) is not form:
        raise error(f"a form named `{form.name}` exists already", help="choose another name")
    return form


def find_forms(names: Sequence[str | NormalForm]) -> list[NormalForm]:
    known = FORMS | _registered
    found: list[NormalForm] = []
    for name in _split(names) if isinstance(names, str) else names:
        if isinstance(name, NormalForm):
            found.append(name)
        elif name == "all":
            found += FORMS.values()
        elif name in known:
            found.append(known[name])
        else:
            raise error(f"there is no normal form `{name}`", help=f"the forms are {', '.join(known)}")
    return found


def _split(names: str) -> list[str]:
    return re.findall(r"[^\s,]+", names)


def canonicalize(
    root: Op | Region,
    *,
    forms: Sequence[str | NormalForm] = ("all",),
    disable: Sequence[str] = (),
    late: bool = False,
    check: bool = False,
    statistics: bool = False,
) -> None:
    """Bring what `root` holds to the chosen normal forms. `statistics` prints a table to standard error."""
    counts = Statistics() if statistics else None
    names = _split(disable) if isinstance(disable, str) else disable
    normalize(root, find_forms(forms or ("all",)), disable=names, late=late, check=check, statistics=counts)
    if counts is not None:
        print(counts, file=sys.stderr)


def canonical_stage(root: Op) -> None:
    """Before the loop optimizer: only rules that remove ops, so subscripts and nests keep their shape."""
    normalize(root, FORMS.values(), late=True)
