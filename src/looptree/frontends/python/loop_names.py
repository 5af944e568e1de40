"""Names the loops that array operations stand for, so that a name in a schedule means the user's own loop first."""

from __future__ import annotations

from looptree.ir import Op

_MARK = "$"  # No variable's name has it.


def hidden(name: str | None) -> str:
    return (name or "i") + _MARK


def name_hidden_loops(root: Op, *, yields_to_user: bool) -> None:
    """A name that the user's code also has gets an underscore."""
    blocks = [block for op in root.walk() for region in op.regions for block in region.blocks]
    named = [value for block in blocks for value in block.arguments if value.hint]
    taken = {value.hint for value in named} if yields_to_user else set()
    for value in named:
        if value.hint and value.hint.endswith(_MARK):
            name = value.hint.removesuffix(_MARK)
            while name in taken:
                name += "_"
            value.hint = name
