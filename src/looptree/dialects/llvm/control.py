"""The llvm ops for functions, calls and branches."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.dialects import cf, func
from looptree.dialects.llvm.memory import Linked
from looptree.dialects.llvm.types import (
    FunctionType,
)
from looptree.dialects.llvm.values import fastmath_property
from looptree.ir import (
    ArrayAttr,
    Blocks,
    DenseArrayAttr,
    Effects,
    FlagsAttr,
    Op,
    Operands,
    OptionalOperand,
    OptionalProperty,
    Property,
    Results,
    StringAttr,
    SymbolRefAttr,
    op,
)
from looptree.ir.declare import flags
from looptree.ir.signatures import mismatch
from looptree.ir.verifier import Symbols

PURE = "looptree.pure"  # On a declaration: the result depends on the arguments alone.
flags("llvm.cconv", "ccc fastcc coldcc tailcc swiftcc preserve_mostcc preserve_allcc x86_vectorcallcc win64cc")
_C_CONVENTION = FlagsAttr("llvm.cconv", ("ccc",))
_NO_TAIL_CALL = flags("llvm.tailcallkind", "none tail musttail notail")


@op(
    "llvm.func",
    syntax="""custom<Word>($linkage) ($visibility_^)? ($unnamed_addr^)? custom<Word>($CConv)
        custom<SymbolName>($sym_name) custom<LLVMSignature>($function_type, $arg_attrs, $res_attrs)
        attr-dict-with-keyword custom<FunctionBody>""",
)
class Func(Linked):
    """A function, or a declaration if the region is empty."""

    function_type = Property(FunctionType)
    convention = Property(FlagsAttr, name="CConv", default=_C_CONVENTION, flags="llvm.cconv")
    arg_attrs = OptionalProperty(ArrayAttr)
    res_attrs = OptionalProperty(ArrayAttr)
    body = Blocks()

    def verify(self) -> str | None:
        signature = self.function_type
        if problem := func.annotation_problem(self, len(signature.inputs), len(signature.results)):
            return problem
        return (
            mismatch("entry block arguments", self.body.entry.arguments, signature.inputs) if self.body.blocks else None
        )


@op("llvm.return", syntax="attr-dict ($value^ `:` type($value))?")
class Return(Op):
    effects = Effects.NONE
    is_terminator = True
    value = OptionalOperand()

    def verify(self) -> str | None:
        function = self.parent_op
        return (
            mismatch("operands", self.operands, function.function_type.results) if isinstance(function, Func) else None
        )


class _Calling(Op):
    arguments = Operands()
    bundled = Operands()
    outputs = Results()
    op_bundle_sizes = Property(DenseArrayAttr)
    fastmath = fastmath_property()


@op(
    "llvm.call",
    syntax="""custom<Word>($CConv) custom<Word>($TailCallKind) custom<Callee>($callee, $op_bundle_sizes)
        (`vararg` `(` $var_callee_type^ `)`)? attr-dict `:` custom<CallType>""",
)
class Call(_Calling):
    """Without a `callee`, it calls its first operand."""

    symbol = OptionalProperty(SymbolRefAttr, name="callee")
    var_callee_type = OptionalProperty(FunctionType)
    convention = Property(FlagsAttr, name="CConv", default=_C_CONVENTION, flags="llvm.cconv")
    tail = Property(FlagsAttr, name="TailCallKind", default=_NO_TAIL_CALL, flags="llvm.tailcallkind")

    @property
    def callee(self) -> SymbolRefAttr:
        if self.symbol is None:
            raise error("`llvm.call` through a pointer is not supported here", self.span)
        return self.symbol

    def verify_symbols(self, symbols: Symbols) -> str | None:
        if self.symbol is None:
            return None if self.arguments else "needs a callee"
        function = symbols.lookup(self, self.symbol)
        if not isinstance(function, Func):
            return f"`{self.symbol}` does not reference a valid llvm function"
        signature = function.function_type
        fixed = self.arguments[: len(signature.inputs)] if signature.varies else self.arguments
        return mismatch("operands", fixed, signature.inputs) or mismatch("results", self.results, signature.results)


@op(
    "llvm.call_intrinsic",
    syntax="""$intrin `(` $arguments `)` custom<NoBundles>($op_bundle_sizes) attr-dict
        `:` functional-type($arguments, $outputs)""",
)
class CallIntrinsic(_Calling):
    """`intrin` leaves out the type suffixes, which LLVM derives from the call."""

    intrin = Property(StringAttr)


@op("llvm.br")
class Branch(cf.PlainJump): ...


@op("llvm.cond_br")
class CondBranch(cf.ConditionalJump): ...


@op("llvm.switch", syntax="$flag `:` type($flag) `,` custom<Cases>($case_values, $case_operand_segments) attr-dict")
class Switch(cf.MultiwayJump): ...


@op("llvm.unreachable", syntax="attr-dict")
class Unreachable(Op):
    is_terminator = True
