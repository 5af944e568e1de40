"""Turns the `syntax` of a declaration into steps that read and write the op. Each is compiled when first needed."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from looptree.ir import DenseArrayAttr, Op, Type, Value, i32
from looptree.ir.constraints import Derived, Shared
from looptree.ir.declare import Schema, schemas
from looptree.ir.fields import SEGMENTS, AttributeField, Field, Positional, Typed
from looptree.syntax import catalog, elements
from looptree.syntax.elements import Draft, Element, Use, directives

if TYPE_CHECKING:
    from looptree.syntax.parser import Parser

_WORD = re.compile(r"`[^`]*`|custom<\w+>\(?|\$?[\w-]+|\S")
_BUILT_IN: dict[str, Callable[..., Element]] = {"type": elements.types, "functional-type": elements.signature}
_SHORT = {"builtin.module": "module", "func.return": "return", "func.call": "call"}


class Format:
    def __init__(self, kind: type[Op], schema: Schema, syntax: str) -> None:
        catalog.load(kind.name.partition(".")[0])
        self.name, self.short_name = kind.name, _SHORT.get(kind.name)
        self._schema = schema
        steps = _Compiler(kind.name, schema, syntax).compile()
        self._readers = [step.read for step in steps]
        self.writers = [step.write for step in steps]

    def name_in(self, parent: Op | None) -> str:
        is_short = self.name == "builtin.module" or (parent is not None and parent.name == "func.func")
        return self.short_name if is_short and self.short_name else self.name

    def read(self, parser: Parser, draft: Draft) -> Op:
        for step in self._readers:
            step(parser, draft)
        parts, types, found = self._schema.parts, draft.types, draft.parts
        operands: list[Value] = []
        every_use: list[Use] = []
        resolved: dict[str, list[Value]] = {}
        for field in parts["operands"]:
            uses = found.get(field.name, ())
            if not uses and not types.get(field.name):
                resolved[field.name] = []
                continue
            if field.name in types:
                values = parser.resolve_all(uses, types[field.name], draft.start)
            else:
                values = [parser.resolve(use) for use in uses]
            resolved[field.name] = values
            operands += values
            every_use += uses
        parser.last_uses = every_use
        if self._schema.has_segments:
            draft.attributes[SEGMENTS] = DenseArrayAttr(i32, tuple(map(len, resolved.values())))
        results: list[Type] = []
        for field in parts["results"]:
            if field.name not in types:
                types[field.name] = self._inferred(parser, draft, field, resolved)
            results += types[field.name]
        regions = [region for field in parts["regions"] for region in elements.regions_of(draft, field)]
        successors = [block for field in parts["successors"] for block in found.get(field.name, ())]
        return draft.kind(operands, results, draft.attributes, regions, successors, draft.span)

    def _inferred(self, parser: Parser, draft: Draft, result: Typed, resolved: dict[str, list[Value]]) -> list[Type]:
        """The types of a result that the text does not spell."""

        def types_of(name: str) -> list[Type]:
            return draft.types.get(name) or [value.type for value in resolved.get(name, ())]

        rule = result.rule
        inferred: list[Any] = []
        if isinstance(rule, Derived):
            source = self._schema.fields[rule.source]
            is_property = isinstance(source, AttributeField)
            inferred = [
                *map(rule.function, [draft.attributes.get(source.name)] if is_property else types_of(source.name))
            ]
        elif result.count != "one":
            return []
        elif isinstance(rule, Type):
            return [rule]
        elif isinstance(rule, Shared):
            peers = [name for name, field in self._schema.fields.items() if getattr(field, "rule", None) is rule]
            peers.sort(key=lambda name: name not in draft.types)
            inferred = [type_ for name in peers for type_ in types_of(name)][:1]
        if None in inferred or (result.count == "one" and len(inferred) != 1):
            parser.fail(f"cannot infer the type of `{self.name}`'s `{result.name}`", draft.start)
        return inferred


class _Compiler:
    def __init__(self, name: str, schema: Schema, syntax: str) -> None:
        self._name, self._schema = name, schema
        self._words = _WORD.findall(syntax)[::-1]
        self._shown = {SEGMENTS} if schema.has_segments else set()  # The attributes that `attr-dict` leaves out.
        self._has_dictionary = False
        self._space = " "

    def compile(self) -> list[Element]:
        steps = []
        while self._words:
            steps += self._element()
        if not self._has_dictionary:
            steps.append(elements.dictionary(self._shown, keyword=False))
        return steps

    def _problem(self, what: str) -> TypeError:
        return TypeError(f"the syntax of `{self._name}` {what}")

    def _take(self, *allowed: str) -> str:
        if not self._words or (allowed and self._words[-1] not in allowed):
            raise self._problem(f"lacks {' or '.join(allowed) or 'an ending'}")
        word: str = self._words.pop()
        return word

    def _field(self, word: str) -> Field:
        field = self._schema.fields.get(word[1:]) or self._schema.properties.get(word[1:])
        if word[0] != "$" or field is None:
            raise self._problem(f"names `{word}`, which is not a field")
        if isinstance(field, AttributeField):
            self._shown.add(field.name)
        return field

    def _arguments(self) -> list[Any]:
        arguments: list[Any] = []
        while not arguments or self._take(",", ")") == ",":
            word = self._take()
            arguments.append(word[1:-1] if word[0] == "`" else self._field(word))
        return arguments

    def _element(self) -> list[Element]:
        word = self._take()
        if word == "(":
            return [self._group()]
        if word in ("``", "` `"):
            self._space = "" if word == "``" else "  "
            return []
        space, self._space = self._space, " "
        if word[0] == "`":
            text = word[1:-1]
            if text in ("(", "[", "<"):
                self._space = ""
            is_tight = text in "()[]<>," and space != "  "
            return [elements.literal(text, "" if is_tight else space[:1])]
        space = space[:1]
        if word in ("attr-dict", "attr-dict-with-keyword"):
            self._has_dictionary = True
            return [elements.dictionary(self._shown, keyword=word != "attr-dict")]
        build = _BUILT_IN.get(word)
        if word.startswith("custom<"):
            build = directives.get(word[7:].partition(">")[0])
            if build is None:
                raise self._problem(f"uses the unknown directive `{word.rstrip('(')}`")
        if build is not None:
            if word in _BUILT_IN:
                self._take("(")
            element = build(space, *(() if word.endswith(">") else self._arguments()))
            self._has_dictionary |= element.reads_dictionary
            return [element]
        field = self._field(word)
        if isinstance(field, Positional):
            return [elements.part(space, field)]
        assert isinstance(field, AttributeField)
        return [elements.property_(space, field)]

    def _group(self) -> Element:
        steps: list[Element] = []
        anchor = None
        while self._words[-1:] != [")"]:
            if self._words[-1:] == ["^"] and steps:
                self._take()
                anchor = steps[-1]
            else:
                steps += self._element()
        self._take(")")
        self._take("?")
        if anchor is None or anchor.is_present is None or steps[0].starts is None:
            raise self._problem("has an optional group without a `^` anchor, or without a recognizable start")
        group = elements.optional(steps, steps[0].starts, anchor.is_present)
        if steps[0].starts is elements.at_region and self._words[-1:] in ([], ["attr-dict"]):
            return elements.before_dictionary(group, self._shown)
        return group


class _Formats(dict[type[Op], Format | None]):
    def __missing__(self, kind: type[Op]) -> Format | None:
        schema = schemas[kind]
        return self.setdefault(kind, None if schema.syntax is None else Format(kind, schema, schema.syntax))


formats = _Formats()
