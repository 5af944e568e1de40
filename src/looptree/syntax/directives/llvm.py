"""The types and directives of the llvm dialect."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from looptree.dialects import llvm
from looptree.dialects.llvm import intrinsics
from looptree.dialects.llvm.types import member_type
from looptree.ir import (
    ArrayAttr,
    DenseArrayAttr,
    FlagsAttr,
    FunctionType,
    IntegerAttr,
    Op,
    StringAttr,
    Type,
    VectorType,
    i8,
    i32,
    i64,
)
from looptree.ir.declare import flag_registry
from looptree.ir.fields import AttributeField, Field
from looptree.ir.types import OpaqueType, element_of
from looptree.syntax.attribute_parser import AttributeParser, type_readers
from looptree.syntax.directives.func import read_signature, write_signature
from looptree.syntax.elements import Draft, Element, NoCustomForm, Use, directive
from looptree.syntax.parser import Parser
from looptree.syntax.printer import Printer

_NO_WRAP = {"inbounds": 3, "nusw": 2, "nuw": 4}
_NO_BUNDLES = DenseArrayAttr(i32, ())


def _inner(p: AttributeParser) -> Type:
    """Within an llvm type, another one may go without its prefix."""
    if p.at_type or not p.at_keyword:
        return p.type()
    p.descend()
    name = f"!llvm.{p.advance()}"
    start = p.start
    type_ = type_readers[name](p) if name in type_readers else None
    if type_ is None:
        p.jump(start)
        type_ = OpaqueType(name + (p.balanced() if p.token == "<" else ""))
    p.depth -= 1
    return type_


def _pointer(p: AttributeParser) -> Type:
    return llvm.PointerType(*p.enclosed("<", p.integer)[:1]) if p.token == "<" else llvm.ptr


def _struct(p: AttributeParser) -> Type | None:
    p.expect("<")
    name = p.string() if p.at_string else None
    if name is not None and (not p.accept(",") or p.token == "opaque"):
        return None
    is_packed = p.accept("packed")
    fields = p.enclosed("(", lambda: _inner(p))
    p.expect(">")
    return llvm.StructType(tuple(fields), is_packed, name)


def _array(p: AttributeParser) -> Type:
    p.expect("<")
    length = p.integer()
    if p.token[:1] != "x":
        p.expected("`x`")
    p.jump(p.start + 1)
    element = _inner(p)
    p.expect(">")
    return llvm.ArrayType(length, element)


def _function(p: AttributeParser) -> Type:
    p.expect("<")
    result = _inner(p)
    inputs = p.enclosed("(", lambda: None if p.accept("...") else _inner(p))
    p.expect(">")
    return llvm.FunctionType(result, tuple(type_ for type_ in inputs if type_), None in inputs)


type_readers.update({"!llvm.ptr": _pointer, "!llvm.struct": _struct, "!llvm.array": _array, "!llvm.func": _function})
type_readers["!llvm.void"] = lambda _: llvm.void


@directive("Word")
def _word(space: str, field: AttributeField[FlagsAttr]) -> Element:
    """An enumeration as a bare word, which is left out at its default. A linkage is external unless it is given."""
    usual = field.default or FlagsAttr(field.flags, ("external",))

    def read(p: Parser, draft: Draft) -> None:
        is_given = p.token in flag_registry[field.flags] and p.token != "none"
        draft.attributes[field.name] = FlagsAttr(field.flags, (p.advance(),)) if is_given else usual

    def write(out: Printer, op: Op) -> None:
        value = op.attributes.get(field.name, usual)
        assert isinstance(value, FlagsAttr)
        if value is not usual:
            out.write(space + value.flags[0])

    return Element(read, write)


@directive("QuotedCase")
def _quoted_case(space: str, field: AttributeField[IntegerAttr]) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[field.name] = IntegerAttr(field.cases.index(p.one_of(*field.cases)), i64)

    return Element(read, lambda out, op: out.write(f'{space}"{field.cases[op.attributes[field.name].value]}"'))


@directive("Overflow")
def _overflow(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.accept("overflow"):
            words = p.enclosed("<", lambda: p.one_of("none", "nsw", "nuw"))
            draft.attributes[field.name] = IntegerAttr(("nsw" in words) + 2 * ("nuw" in words), i32)

    def write(out: Printer, op: Any) -> None:
        if bits := op.overflow.value:
            out.write(f"{space}overflow<{('nsw', 'nuw', 'nsw, nuw')[bits - 1]}>")

    return Element(read, write)


@directive("NoWrap")
def _no_wrap(space: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        bits = 0
        while p.at_keyword if not bits else p.accept("|"):
            bits |= _NO_WRAP[p.one_of(*_NO_WRAP)]
        draft.attributes[field.name] = IntegerAttr(bits, i32)

    def write(out: Printer, op: llvm.GetElementPtr) -> None:
        if bits := op.no_wrap.value:
            out.write(space + {2: "nusw", 3: "inbounds", 4: "nuw", 6: "nusw|nuw", 7: "inbounds|nuw"}[bits])

    return Element(read, write)


@directive("Steps")
def _steps(_: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        steps = p.enclosed("[", lambda: p.use() if p.at_value else p.integer())
        draft.parts["indices"] = [step for step in steps if not isinstance(step, int)]
        constants = tuple(step if isinstance(step, int) else llvm.DYNAMIC for step in steps)
        draft.attributes[field.name] = DenseArrayAttr(i32, constants)

    def write(out: Printer, op: llvm.GetElementPtr) -> None:
        names = [out.names[value] for value in reversed(op.indices)]
        steps = [names.pop() if step == llvm.DYNAMIC else str(step) for step in op.constant_indices.values]
        out.write(f"[{', '.join(steps)}]")

    return Element(read, write)


def _inferred(infer: Callable[[Any], Type | None]) -> Element:
    """Stands for no text: it only works out the result's type from what has been read."""

    def read(p: Parser, draft: Draft) -> None:
        type_ = infer(draft)
        if type_ is None:
            p.fail("this position is not within the operand's type", draft.start)
        draft.types["result"] = [type_]

    return Element(read, lambda out, op: None)


@directive("Member")
def _member(_: str) -> Element:
    return _inferred(lambda draft: member_type(draft.types["aggregate"][0], draft.attributes["position"].values))


@directive("Shuffled")
def _shuffled(_: str) -> Element:
    def infer(draft: Any) -> Type:
        source = draft.types["first"][0]
        return VectorType((len(draft.attributes["mask"].values),), element_of(source), getattr(source, "scalable", ()))

    return _inferred(infer)


@directive("GlobalValue")
def _global_value(_: str, field: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        p.expect("(")
        if p.token != ")":
            draft.attributes[field.name] = p.attribute()
        p.expect(")")

    return Element(read, lambda out, op: out.write(f"({op.value or ''})"))


@directive("GlobalType")
def _global_type(_: str, field: Field) -> Element:
    """`: type`, which a string implies."""

    def read(p: Parser, draft: Draft) -> None:
        value = draft.attributes.get("value")
        if p.token != ":" and isinstance(value, StringAttr):
            draft.attributes[field.name] = llvm.ArrayType(len(value.value.encode(errors="surrogateescape")), i8)
        else:
            p.expect(":")
            draft.attributes[field.name] = p.type()

    return Element(read, lambda out, op: out.write(f" : {op.global_type}"))


@directive("LLVMSignature")
def _signature(*_: object) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        signature, varies = read_signature(p, draft, may_vary=True)
        if len(signature.results) > 1:
            p.fail("an llvm function has at most one result", draft.start)
        result = signature.results[0] if signature.results else llvm.void
        draft.attributes["function_type"] = llvm.FunctionType(result, signature.inputs, varies)

    def write(out: Printer, op: llvm.Func) -> None:
        type_ = op.function_type
        write_signature(out, op, FunctionType(type_.inputs, type_.results), varies=type_.varies)

    return Element(read, write)


@directive("NoBundles")
def _no_bundles(_: str, field: Field) -> Element:
    def write(_: Printer, op: Op) -> None:
        if op.attributes[field.name] is not _NO_BUNDLES:
            raise NoCustomForm

    return Element(lambda _, draft: draft.attributes.update({field.name: _NO_BUNDLES}), write)


@directive("Bundles")
def _bundles(space: str, sizes: Field, tags: Field) -> Element:
    """`["tag"(%a, %b : types), ...]`"""

    def read(p: Parser, draft: Draft) -> None:
        def bundle() -> tuple[StringAttr, list[Use]]:
            tag = StringAttr(p.string())
            p.expect("(")
            if uses := p.uses():
                p.expect(":")
                p.resolve_all(uses, p.separated(p.type), draft.start)
            p.expect(")")
            return tag, uses

        bundles = p.enclosed("[", bundle) if p.token == "[" else []
        draft.parts["bundled"] = [use for _, uses in bundles for use in uses]
        draft.attributes[sizes.name] = DenseArrayAttr(i32, tuple(len(uses) for _, uses in bundles))
        if bundles:
            draft.attributes[tags.name] = ArrayAttr(tuple(tag for tag, _ in bundles))

    def write(out: Printer, op: intrinsics.Assume) -> None:
        texts, rest = [], op.bundled
        names = op.op_bundle_tags.elements if op.op_bundle_tags else ()
        for tag, size in zip(names, op.op_bundle_sizes.values, strict=True):
            texts.append(f"{tag}({out.values(rest[:size])} : {out.types(rest[:size])})" if size else f"{tag}()")
            rest = rest[size:]
        if texts:
            out.write(f"{space}[{', '.join(texts)}]")

    return Element(read, write)


@directive("Callee")
def _callee(space: str, callee: Field, bundle_sizes: Field) -> Element:
    """`@name(...)` or `%pointer(...)`"""

    def read(p: Parser, draft: Draft) -> None:
        pointer = [p.use()] if p.at_value else []
        if not pointer:
            draft.attributes[callee.name] = p.symbol_reference()
        draft.parts["arguments"] = pointer + p.enclosed("(", p.use)
        draft.attributes[bundle_sizes.name] = _NO_BUNDLES

    def write(out: Printer, op: llvm.Call) -> None:
        if op.op_bundle_sizes is not _NO_BUNDLES:
            raise NoCustomForm
        target, arguments = (op.symbol, op.arguments) if op.symbol else (out.names[op.operands[0]], op.arguments[1:])
        out.write(f"{space}{target}({out.values(arguments)})")

    return Element(read, write)


@directive("CallType")
def _call_type(space: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        pointer = []
        if "callee" not in draft.attributes:
            pointer.append(p.type())
            p.expect(",")
        type_ = p.function_type()
        draft.types.update(arguments=[*pointer, *type_.inputs], outputs=list(type_.results))

    def write(out: Printer, op: llvm.Call) -> None:
        pointer, arguments = ("", op.arguments) if op.symbol else (f"{op.operands[0].type}, ", op.arguments[1:])
        out.write(f"{space}{pointer}({out.types(arguments)}) -> {out.result_types(op.results)}")

    return Element(read, write)
