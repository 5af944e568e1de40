"""The llvm ops on memory and globals."""

from __future__ import annotations

from looptree.dialects.llvm.types import (
    PointerType,
    StructType,
)
from looptree.ir import (
    Attribute,
    Blocks,
    DenseArrayAttr,
    Derived,
    Effects,
    FlagsAttr,
    IntegerAttr,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Result,
    Shared,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    i1,
    i32,
    i64,
    op,
)
from looptree.ir.constraints import (
    FIXED_INTEGER,
    FIXED_INTEGER_LIKE,
    instance_of,
)
from looptree.ir.declare import Pure, flags
from looptree.ir.verifier import Symbols

DYNAMIC = -(2**31)  # In `rawConstantIndices`: the index is an operand.
ORDERINGS = ("not_atomic", "unordered", "monotonic", "consume", "acquire", "release", "acq_rel", "seq_cst")
_UPDATES = (
    "xchg add sub _and nand _or _xor max min umax umin fadd fsub fmax fmin uinc_wrap udec_wrap usub_cond usub_sat"
)
_ZERO = IntegerAttr(0, i64)
_POINTER, _Same = instance_of("a pointer", PointerType), Shared()
_SCOPE = "(`syncscope` `(` $syncscope^ `)`)?"
flags(
    "llvm.linkage",
    "private internal available_externally linkonce weak common appending extern_weak linkonce_odr weak_odr external",
)


class Linked(Op):
    """A function or a global."""

    is_isolated = True
    sym_name = Property(StringAttr)
    linkage = OptionalProperty(FlagsAttr, flags="llvm.linkage")
    visibility = Property(IntegerAttr, name="visibility_", default=_ZERO, cases=("", "hidden", "protected"))
    unnamed_addr = Property(IntegerAttr, default=_ZERO, cases=("", "local_unnamed_addr", "unnamed_addr"))


@op(
    "llvm.mlir.global",
    syntax="""custom<Word>($linkage) ($visibility_^)? (`thread_local` $thread_local_^)? ($unnamed_addr^)?
        (`constant` $constant^)? custom<SymbolName>($sym_name) custom<GlobalValue>($value) attr-dict
        custom<GlobalType>($global_type) ($initializer^)?""",
)
class Global(Linked):
    global_type = Property(Type)
    value = OptionalProperty(Attribute)
    constant = OptionalProperty(UnitAttr)
    thread_local = OptionalProperty(UnitAttr, name="thread_local_")
    initializer = Blocks()


@op("llvm.mlir.addressof", syntax="$global_name attr-dict `:` type($result)")
class AddressOf(Pure):
    global_name = Property(SymbolRefAttr)
    result = Result(_POINTER)

    def verify_symbols(self, symbols: Symbols) -> str | None:
        return None if symbols.lookup(self, self.global_name) else f"`{self.global_name}` is not defined"


@op(
    "llvm.getelementptr",
    syntax="""custom<NoWrap>($noWrapFlags) $base custom<Steps>($rawConstantIndices) attr-dict
        `:` functional-type($base, $indices, $result) `,` $elem_type""",
)
class GetElementPtr(Pure):
    base = Operand()
    indices = Operands(FIXED_INTEGER_LIKE)
    result = Result()
    elem_type = Property(Type)
    constant_indices = Property(DenseArrayAttr, name="rawConstantIndices")
    no_wrap = Property(IntegerAttr, name="noWrapFlags", default=IntegerAttr(0, i32))

    def verify(self) -> str | None:
        fits = self.constant_indices.values.count(DYNAMIC) == len(self.indices)
        return None if fits else "needs one operand for each dynamic index"


@op(
    "llvm.alloca",
    syntax="(`inalloca` $inalloca^)? $count `x` $elem_type attr-dict `:` functional-type($count, $result)",
)
class Alloca(Op):
    effects = Effects.ALLOCATE
    count = Operand(FIXED_INTEGER)
    result = Result(_POINTER)
    elem_type = Property(Type)
    alignment = OptionalProperty(IntegerAttr)
    inalloca = OptionalProperty(UnitAttr)


class _Access(Op):
    alignment = OptionalProperty(IntegerAttr)
    is_volatile = OptionalProperty(UnitAttr, name="volatile_")
    syncscope = OptionalProperty(StringAttr)


@op(
    "llvm.load",
    syntax=f"""(`volatile` $volatile_^)? $address (`atomic` {_SCOPE} $ordering^)? (`invariant` $invariant^)?
        attr-dict `:` type($address) `->` type($result)""",
)
class Load(_Access):
    address = Operand(_POINTER)
    result = Result()
    ordering = Property(IntegerAttr, default=_ZERO, cases=ORDERINGS)
    invariant = OptionalProperty(UnitAttr)


@op(
    "llvm.store",
    syntax=f"""(`volatile` $volatile_^)? $value `,` $address (`atomic` {_SCOPE} $ordering^)?
        attr-dict `:` type($value) `,` type($address)""",
)
class Store(_Access):
    value = Operand()
    address = Operand(_POINTER)
    ordering = Property(IntegerAttr, default=_ZERO, cases=ORDERINGS)


@op(
    "llvm.atomicrmw",
    syntax=f"""(`volatile` $volatile_^)? $bin_op $address `,` $value {_SCOPE} $ordering
        attr-dict `:` type($address) `,` type($value)""",
)
class AtomicRMW(_Access):
    address = Operand(_POINTER)
    value = Operand(_Same)
    result = Result(_Same)
    bin_op = Property(IntegerAttr, cases=(*_UPDATES.split(), "fmaximum", "fminimum"))
    ordering = Property(IntegerAttr, cases=ORDERINGS)


@op(
    "llvm.cmpxchg",
    syntax=f"""(`weak` $weak^)? (`volatile` $volatile_^)? $address `,` $expected `,` $value {_SCOPE}
        $success_ordering $failure_ordering attr-dict `:` type($address) `,` type($value)""",
)
class CmpXchg(_Access):
    address = Operand(_POINTER)
    expected = Operand(_Same)
    value = Operand(_Same)
    result = Result(Derived("value", lambda type_: StructType((type_, i1))))
    success_ordering = Property(IntegerAttr, cases=ORDERINGS)
    failure_ordering = Property(IntegerAttr, cases=ORDERINGS)
    weak = OptionalProperty(UnitAttr)
