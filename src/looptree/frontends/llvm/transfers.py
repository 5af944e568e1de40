"""`memcpy`, `memmove` and `memset` as loops. Their element type is that of the other accesses to the same memory."""

from __future__ import annotations

from dataclasses import dataclass

from looptree.frontends.llvm import terms
from looptree.frontends.llvm.forms import Forms
from looptree.frontends.llvm.instructions import SIZES
from looptree.frontends.llvm.reader import Unsupported
from looptree.frontends.llvm.terms import Evaluate, Repeat, Statement, Store, Term, Variable, integer, term

NAMES = ("memcpy", "memmove", "memset")


@dataclass(frozen=True)
class Transfer:
    """`loop` stays empty until the whole region is known. Without a `source`, it clears its target."""

    name: str
    loop: Repeat
    target: Term
    source: Term | None
    size: Term


def spell_out(transfers: list[Transfer], statements: list[Statement]) -> list[Store]:
    """Gives the stores that are right only if their value comes from another array."""
    forms, types = Forms(statements, ()), dict[Term, set[str]]()
    for address, type_ in terms.accesses(statements):
        types.setdefault(forms.root(address), set()).add(type_)
    members = {root.arguments[0] for root in types if root.opcode == "field"}
    moves = []
    for transfer in transfers:
        roots = [forms.root(end) for end in (transfer.target, transfer.source) if end]
        found = {type_ for root in roots for type_ in types.get(root, ())}
        if len(found) != 1 or found & {"ptr", "i1"} or members.intersection(roots):
            raise Unsupported(f"it calls `{transfer.name}` on something other than an array that it computes with")
        store = _fill(transfer, found.pop())
        moves += [store] * (transfer.name == "memmove")
    return moves


def _fill(transfer: Transfer, type_: str) -> Store:
    loop, size = transfer.loop, SIZES[type_]
    position = Variable(f"%{transfer.name}", loop, integer(0), integer(0))
    position.following = term("add", "i64", position.carried, integer(1), detail=("nsw",))
    loop.variables = [position]
    loop.condition = terms.compare("ne", term("mul", "i64", position.carried, integer(size)), transfer.size)

    def element(start: Term) -> Term:
        return term("offset", "ptr", start, position.carried, detail=size)

    value = terms.zero(type_)
    if transfer.source:
        value = term("load", type_, element(transfer.source), place=object())
        loop.body.append(Evaluate(value, loop.span))
    loop.body.append(store := Store(element(transfer.target), value, loop.span))
    return store
