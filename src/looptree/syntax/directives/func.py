"""Directives for functions."""

from __future__ import annotations

from looptree.ir import (
    ArrayAttr,
    DictionaryAttr,
    FunctionType,
    Op,
    Type,
)
from looptree.syntax.elements import Draft, Element, NoCustomForm, directive
from looptree.syntax.parser import Argument, Parser
from looptree.syntax.printer import Printer

_PLAIN = DictionaryAttr(())
_ENTRY = "<entry arguments>"  # Where a signature leaves its named arguments for the body.


def read_signature(p: Parser, draft: Draft, *, may_vary: bool = False) -> tuple[FunctionType, bool]:
    """Read `(%a: type {attributes}, ...) -> (type {attributes}, ...)`. Also says whether it ended in `...`."""
    arguments = draft.parts[_ENTRY] = []
    varies = False

    def annotated() -> tuple[Type, DictionaryAttr]:
        return p.type(), DictionaryAttr.of(p.dictionary()) if p.token == "{" else _PLAIN

    def parameter() -> list[tuple[Type, DictionaryAttr]]:
        nonlocal varies
        if varies:
            p.expected("`)`")
        if varies := may_vary and p.accept("..."):
            return []
        name = p.new_name() if p.at_value else None
        if name:
            p.expect(":")
        type_, annotations = annotated()
        p.trailing_location(name[1] if name else p.start)
        if name:
            arguments.append(Argument(name, type_))
        return [(type_, annotations)]

    start = p.start
    inputs = [pair for pairs in p.enclosed("(", parameter) for pair in pairs]
    if len(arguments) not in (0, len(inputs)):
        p.fail("either all arguments have names or none has", start)
    results = []
    if p.accept("->"):
        results = p.enclosed("(", annotated) if p.token == "(" else [(p.type(), _PLAIN)]
    for name, pairs in (("arg_attrs", inputs), ("res_attrs", results)):
        if any(annotations.entries for _, annotations in pairs):
            draft.attributes[name] = ArrayAttr(tuple(annotations for _, annotations in pairs))
    return FunctionType(tuple(type_ for type_, _ in inputs), tuple(type_ for type_, _ in results)), varies


def write_signature(out: Printer, op: Op, signature: FunctionType, *, varies: bool = False) -> None:
    def annotated(texts: list[str], name: str) -> list[str]:
        listed = op.attributes.get(name)
        if not isinstance(listed, ArrayAttr):
            return texts
        if all(entry is _PLAIN for entry in listed.elements):
            raise NoCustomForm
        return [f"{text} {entry}".removesuffix(" {}") for text, entry in zip(texts, listed.elements, strict=True)]

    body = op.regions[0]
    if body.blocks:
        arguments = body.entry.arguments
        typed = annotated([f"{out.names[value]}: {out.texts[value.type]}" for value in arguments], "arg_attrs")
        inputs = [text + out.argument_location(value) for text, value in zip(typed, arguments, strict=True)]
    else:
        inputs = annotated([*map(str, signature.inputs)], "arg_attrs")
    out.write(f"({', '.join(inputs + ['...'] * varies)})")
    results = annotated([*map(str, signature.results)], "res_attrs")
    if results:
        is_bare = len(results) == 1 and "res_attrs" not in op.attributes and results[0][0] != "("
        out.write(f" -> {results[0]}" if is_bare else f" -> ({', '.join(results)})")


@directive("Signature")
def _signature(*_: object) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes["function_type"] = read_signature(p, draft)[0]

    return Element(read, lambda out, op: write_signature(out, op, op.function_type))


@directive("FunctionBody")
def _function_body(_: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        if p.token == "{":
            start = p.start
            draft.parts["body"] = [p.region(draft.parts[_ENTRY])]
            if not draft.parts["body"][0].blocks:
                p.fail("a function's body cannot be empty", start, help="end it with `return`")

    def write(out: Printer, op: Op) -> None:
        if op.regions[0].blocks:
            out.region(op.regions[0], arguments=False)

    return Element(read, write)


@directive("CalleeType")
def _callee_type(space: str) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        type_ = p.function_type()
        draft.types.update(callee=[type_], arguments=list(type_.inputs), outputs=list(type_.results))

    return Element(read, lambda out, op: out.write(f"{space}{op.callee.type}"))
