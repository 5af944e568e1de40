"""Functions and calls."""

from __future__ import annotations

from collections.abc import Sequence

from looptree.ir import (
    ArrayAttr,
    Block,
    Blocks,
    Builder,
    DictionaryAttr,
    Effects,
    FunctionType,
    Op,
    Operand,
    Operands,
    OptionalProperty,
    Property,
    Region,
    Result,
    Results,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    Value,
    op,
)
from looptree.ir.constraints import (
    instance_of,
)
from looptree.ir.signatures import mismatch
from looptree.ir.verifier import Symbols

VISIBILITIES = ("public", "private", "nested")


@op(
    "func.func",
    syntax="""custom<Visibility>($sym_visibility) custom<SymbolName>($sym_name)
        custom<Signature>($function_type, $arg_attrs, $res_attrs) attr-dict-with-keyword custom<FunctionBody>""",
)
class Func(Op):
    """A function, or a declaration if its body is empty."""

    is_isolated = True
    sym_name = Property(StringAttr)
    function_type = Property(FunctionType)
    sym_visibility = OptionalProperty(StringAttr)
    arg_attrs = OptionalProperty(ArrayAttr)
    res_attrs = OptionalProperty(ArrayAttr)
    no_inline = OptionalProperty(UnitAttr)
    body = Blocks()

    def verify(self) -> str | None:
        signature = self.function_type
        visibility = self.sym_visibility.value if self.sym_visibility else "public"
        if visibility not in VISIBILITIES:
            return f"visibility must be one of {', '.join(VISIBILITIES)}"
        if problem := annotation_problem(self, len(signature.inputs), len(signature.results)):
            return problem
        if not self.body.blocks:
            return "is a declaration, so it cannot have public visibility" if visibility == "public" else None
        return mismatch("entry block arguments", self.body.entry.arguments, signature.inputs)


def annotation_problem(function: Op, inputs: int, results: int) -> str | None:
    for name, count in (("arg_attrs", inputs), ("res_attrs", results)):
        listed = function.attributes.get(name)
        if isinstance(listed, ArrayAttr) and [type(entry) for entry in listed.elements] != [DictionaryAttr] * count:
            return f"`{name}` must hold {count} dictionaries"
    return None


@op("func.return", syntax="attr-dict ($values^ `:` type($values))?")
class Return(Op):
    effects = Effects.NONE
    is_terminator = True
    parent_names = ("func.func",)
    values = Operands()

    def verify(self) -> str | None:
        function = self.parent_op
        if not isinstance(function, Func):
            return None
        return mismatch(f"operands in `@{function.sym_name.value}`", self.operands, function.function_type.results)


@op("func.call", syntax="$callee `(` $arguments `)` attr-dict `:` functional-type($arguments, $outputs)")
class Call(Op):
    callee = Property(SymbolRefAttr)
    arguments = Operands()
    outputs = Results()
    arg_attrs = OptionalProperty(ArrayAttr)
    res_attrs = OptionalProperty(ArrayAttr)
    no_inline = OptionalProperty(UnitAttr)

    def verify_symbols(self, symbols: Symbols) -> str | None:
        callee = symbols.lookup(self, self.callee)
        if not isinstance(callee, Func):
            return f"`{self.callee}` does not reference a valid function"
        return _call_problem(self.arguments, self.results, callee.function_type)


@op("func.call_indirect", syntax="$callee `(` $arguments `)` attr-dict `:` custom<CalleeType>")
class CallIndirect(Op):
    callee = Operand(instance_of("a function", FunctionType))
    arguments = Operands()
    outputs = Results()
    arg_attrs = OptionalProperty(ArrayAttr)
    res_attrs = OptionalProperty(ArrayAttr)

    def verify(self) -> str | None:
        assert isinstance(self.callee.type, FunctionType)
        return _call_problem(self.arguments, self.results, self.callee.type)


@op("func.constant", syntax="attr-dict $value `:` type($result)")
class Constant(Op):
    effects = Effects.NONE
    value = Property(SymbolRefAttr)
    result = Result()

    def verify_symbols(self, symbols: Symbols) -> str | None:
        function = symbols.lookup(self, self.value)
        if not isinstance(function, Func):
            return f"`{self.value}` does not reference a valid function"
        return mismatch("results", self.results, [function.function_type])


def _call_problem(arguments: Sequence[Value], results: Sequence[Value], callee: FunctionType) -> str | None:
    return mismatch("operands", arguments, callee.inputs) or mismatch("results", results, callee.results)


def define(b: Builder, name: str, inputs: Sequence[Type], results: Sequence[Type] = ()) -> Func:
    """A function with an empty entry block."""
    attributes = {"sym_name": StringAttr(name), "function_type": FunctionType(tuple(inputs), tuple(results))}
    return b.create(Func, attributes=attributes, regions=[Region([Block(inputs)])])
