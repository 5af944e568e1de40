"""The global variables of exported models."""

from __future__ import annotations

from looptree.ir import (
    Attribute,
    Effects,
    Op,
    Operand,
    OptionalProperty,
    Property,
    Result,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    op,
)
from looptree.ir.signatures import mismatch
from looptree.ir.verifier import Symbols


@op(
    "ml_program.global",
    syntax="""custom<Visibility>($sym_visibility) (`mutable` $is_mutable^)? custom<SymbolName>($sym_name)
        (`(` $value^ `)`)? `:` $type attr-dict""",
)
class Global(Op):
    sym_name = Property(StringAttr)
    sym_visibility = OptionalProperty(StringAttr)
    is_mutable = OptionalProperty(UnitAttr)
    value = OptionalProperty(Attribute)
    type = Property(Type)

    def verify(self) -> str | None:
        return None if self.is_mutable or self.value else "needs a value, unless it is mutable"


class Access(Op):
    """Its effects are left unknown, as it has no operand that names the memory."""

    symbol = Property(SymbolRefAttr, name="global")

    def verify_symbols(self, symbols: Symbols) -> str | None:
        found = symbols.lookup(self, self.symbol)
        if not isinstance(found, Global):
            return f"`{self.symbol}` does not reference a valid global"
        if isinstance(self, GlobalLoadConst if found.is_mutable else GlobalStore):
            return f"cannot be used on `{self.symbol}`, which is {'mutable' if found.is_mutable else 'immutable'}"
        return mismatch("values", self.operands + self.results, [found.type])


@op("ml_program.global_load", syntax="$symbol `:` type($result) attr-dict")
class GlobalLoad(Access):
    result = Result()


@op("ml_program.global_load_const", syntax="$symbol `:` type($result) attr-dict")
class GlobalLoadConst(Access):
    effects = Effects.NONE
    result = Result()


@op("ml_program.global_store", syntax="$symbol `=` $value `:` type($value) attr-dict")
class GlobalStore(Access):
    value = Operand()
