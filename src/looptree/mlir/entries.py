"""Finds the function of a module that Python calls, and fits the module around it."""

from __future__ import annotations

from looptree.diagnostics import error
from looptree.dialects import arith, builtin, func, llvm, lt
from looptree.ir import (
    Builder,
    Effects,
    FunctionType,
    MemRefType,
    Op,
    StringAttr,
    SymbolRefAttr,
    Type,
    UnitAttr,
    Value,
    i64,
)
from looptree.mlir.arguments import carriers, i128
from looptree.passes.symbol_dce import symbol_dce
from looptree.pipeline.registry import suggestion

Defined = func.Func | llvm.Func
CALLER = "looptree.caller"


def functions_of(module: builtin.Module) -> dict[str, Defined]:
    return {op.sym_name.value: op for op in module.body.ops if isinstance(op, Defined) and op.body.blocks}


def type_of(function: Defined) -> FunctionType:
    if isinstance(function, func.Func):
        return function.function_type
    result = function.function_type.result
    return FunctionType(function.function_type.inputs, () if result is llvm.void else (result,))


def entry_of(module: builtin.Module, name: str | None) -> Defined:
    functions = functions_of(module)
    if not functions:
        raise error("the module defines no function", help="write a `func.func` with a body")
    if name is None:
        public = [n for n, op in functions.items() if op.attributes.get("sym_visibility") is not StringAttr("private")]
        name = public[0] if len(public) == 1 else "main"
    name = name.removeprefix("@")
    if name not in functions:
        raise error(
            f"the module defines no function `{name}`", help=suggestion(name, functions, "entries to choose from")
        )
    return functions[name]


def keep_only_what_is_needed(module: builtin.Module, entry: Defined) -> None:
    """Other functions would cost time, and might hold ops that cannot be compiled."""
    for op in module.body.ops:
        if isinstance(op, func.Func):
            op.attributes["sym_visibility"] = StringAttr("public" if op is entry else "private")
    symbol_dce(module)


def can_track_calls(module: builtin.Module) -> bool:
    """Whether every function may take a call record, through which errors come back and memory is freed.

    Code that we do not lower knows nothing of the record, nor of the memory that it lists.
    """
    for op in module.walk():
        if isinstance(op, func.Func) and not op.body.blocks:
            if any(str(type_).startswith(("memref", "tensor")) for type_ in op.function_type.results):
                return False
        elif op.name == "func.constant" or (isinstance(op, llvm.Func) and op.body.blocks):
            return False
    return True


def set_apart_from_c(module: builtin.Module) -> None:
    """Rename the module's own functions, so that `math.exp` still calls the C library beside an `@exp`."""
    own = {op.sym_name.value: op for op in module.body.ops if isinstance(op, func.Func) and op.body.blocks}
    for op in module.walk():
        for key, value in op.attributes.items():
            if isinstance(value, SymbolRefAttr) and value.name in own:
                op.attributes[key] = SymbolRefAttr(f"mlir.{value.name}", value.nested)
    for name, op in own.items():
        op.attributes["sym_name"] = StringAttr(f"mlir.{name}")


def define_caller(module: builtin.Module, function: Defined) -> FunctionType:
    """The function that Python calls. It is public and takes a call record, whatever `function` does."""
    b, type_, name = Builder(module.body, function.span), type_of(function), function.sym_name.value
    inputs, results = ([part for each in side for part in carriers(each)] for side in (type_.inputs, type_.results))
    caller = func.define(b, CALLER, inputs, results)
    caller.attributes[lt.FALLIBLE] = UnitAttr()
    b.place = caller.body.entry
    parts = iter(caller.body.entry.arguments)
    arguments = [_joined(b, [next(parts) for _ in carriers(each)], each) for each in type_.inputs]
    call: Op
    if isinstance(function, func.Func):
        function.attributes["sym_visibility"] = StringAttr("private")
        call = b.create(func.Call, arguments, type_.results, {"callee": SymbolRefAttr(name)})
    else:
        call = llvm.call(b, name, arguments, function.function_type.result)
    b.create(func.Return, [part for result in call.results for part in _split(b, result)])
    return caller.function_type


def _joined(b: Builder, parts: list[Value], type_: Type) -> Value:
    if type_ is i128:
        low, high = (b.value(arith.ExtUI, (part,), i128) for part in parts)
        return b.value(arith.OrI, (low, b.value(arith.ShLI, (high, arith.constant(b, 64, i128)))))
    return parts[0] if parts[0].type is type_ else b.value(arith.TruncF, parts, type_)


def _split(b: Builder, value: Value) -> list[Value]:
    if value.type is i128:
        high = b.value(arith.ShRUI, (value, arith.constant(b, 64, i128)))
        return [b.value(arith.TruncI, (part,), i64) for part in (value, high)]
    (carrier,) = carriers(value.type)
    return [value if carrier is value.type else b.value(arith.ExtF, (value,), carrier)]


def may_be_written(argument: Value) -> bool:
    views = [argument] if isinstance(argument.type, MemRefType) else []
    for view in views:
        for user in view.users:
            if user.name == "memref.copy" and user.operands[1] is not view:
                continue
            if user.effects not in (Effects.NONE, Effects.READ):
                return True
            if user.is_terminator and not isinstance(user, func.Return):
                return True
            views += [result for result in user.results if result not in views and "memref" in str(result.type)]
    return False


def depth_of(root: Op) -> int:
    depths = {root: 0}
    for op in root.walk():
        depths.update(
            {inner: depths[op] + 1 for region in op.regions for block in region.blocks for inner in block.ops}
        )
    return max(depths.values())
