"""Reads a line at a glance when an earlier one differed from it only in the names of its values.

Most lines of a large file are such repeats. Anything doubtful is left to the parser, which also reports all errors.
"""

from __future__ import annotations

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from looptree.diagnostics import Span
from looptree.ir import Attribute, Block, Op, Type
from looptree.syntax.elements import Use
from looptree.syntax.scanner import SKIP, VALUE

if TYPE_CHECKING:
    from looptree.syntax.parser import Parser

_SPLIT = re.compile(f"({VALUE})", re.ASCII).split
# What follows must begin something new, so that it cannot be an optional part of the op on this line.
_NEXT = re.compile(rf'{SKIP}(?=%[\w$.-]++ =|[a-z]++\.|\}}|return\b|"[^"\n]*+"\(|\^\w++[(:])', re.ASCII).match
_MAX_LINE = 1000
_MAX_SHAPES = 4096


class _Shape(NamedTuple):
    kind: type[Op]
    operands: list[tuple[int, Type]]  # Where each stands among the line's pieces, and its type.
    result_types: list[Type]
    attributes: dict[str, Attribute]
    name_width: int
    needs_distinct_operands: bool


class Repeats:
    """It remembers ops that fill one line and have at most one result."""

    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._shapes: dict[tuple[str, ...], _Shape] = {}

    def remember(self, op: Op, start: int, uses: Sequence[Use], *, merges_operands: bool) -> None:
        """Note the op that the parser has just read, from the offset `start`."""
        parser = self._parser
        end = parser.text.find("\n", start, start + _MAX_LINE)
        if not parser.previous_end <= end < parser.start or len(op.results) > 1 or op.span is None:
            return
        pieces = _SPLIT(parser.text[start:end])
        named = 0 if pieces[0] else 1
        if len(pieces) // 2 != named + len(uses) or named != len(op.results) or (named and pieces[2][:3] != " = "):
            return
        if named and pieces[2][3:4].isspace():
            return
        offsets = sorted([offset for _, offset in uses])
        operands = [
            (2 * (named + offsets.index(offset)) + 1, value.type)
            for (_, offset), value in zip(uses, op.operands, strict=True)
        ]
        if len(self._shapes) == _MAX_SHAPES:
            self._shapes.clear()
        results = [result.type for result in op.results]
        shape = _Shape(type(op), operands, results, dict(op.attributes), op.span.width, merges_operands)
        self._shapes[tuple(pieces[::2])] = shape

    def read(self, block: Block) -> None:
        """Append ops to `block` for as long as the lines are repeats."""
        parser, shapes = self._parser, self._shapes
        text, values, span_at = parser.text, parser.values, parser.span
        start = parser.start
        while (end := text.find("\n", start, start + _MAX_LINE)) >= 0:
            if text[end - 1] == "{" or text[start] == "}":
                break
            pieces = _SPLIT(text[start:end])
            shape = shapes.get(tuple(pieces[::2]))
            if shape is None or (following := _NEXT(text, end)) is None:
                break
            kind, places, result_types, attributes, name_width, needs_distinct_operands = shape
            operands = []
            for place, type_ in places:
                value = values.get(pieces[place])
                if value is None or value.type is not type_:
                    break
                operands.append(value)
            if len(operands) != len(places) or (needs_distinct_operands and len(set(operands)) != len(places)):
                break
            if result_types:
                name = pieces[1]
                if "#" in name:
                    break
                span: Span = span_at(start + len(name) + 3, name_width)
                op = kind(operands, result_types, attributes, (), (), span)
                parser.define(name, start, op.results[0])
            else:
                op = kind(operands, (), attributes, (), (), span_at(start, name_width))
            block._link(op, None)
            start = following.end()
        if start != parser.start:
            parser.jump(start)
