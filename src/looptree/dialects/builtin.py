"""The builtin dialect."""

from __future__ import annotations

from looptree.ir import (
    Block,
    Effects,
    Op,
    Operands,
    OptionalProperty,
    Region,
    Results,
    SingleBlock,
    StringAttr,
    op,
)

RESOURCES = "<resources>"
"""The key under which a module keeps the `{-# ... #-}` sections of its file."""


@op("builtin.module", syntax="(custom<SymbolName>($sym_name)^)? attr-dict-with-keyword $body")
class Module(Op):
    is_isolated = is_symbol_table = has_graph_regions = True
    sym_name = OptionalProperty(StringAttr)
    body = SingleBlock()
    sym_visibility = OptionalProperty(StringAttr)

    @staticmethod
    def empty() -> Module:
        return Module(regions=[Region([Block()])])

    def verify(self) -> str | None:
        for name in self.attributes:
            if "." not in name and name not in ("sym_name", "sym_visibility", RESOURCES):
                return f"can only have attributes with dialect-prefixed names, but has `{name}`"
        return "must have a body without arguments" if self.body.arguments else None


@op("builtin.unrealized_conversion_cast", syntax="($inputs^ `:` type($inputs))? `to` type($outputs) attr-dict")
class UnrealizedCast(Op):
    """Stands between converted and unconverted types until a conversion ends."""

    effects = Effects.NONE
    inputs = Operands()
    outputs = Results()
