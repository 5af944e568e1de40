"""Splits LLVM IR into functions, blocks and instructions. What nobody asks for stays text."""

from __future__ import annotations

import os
import re
from bisect import bisect
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING

from looptree.diagnostics import Span

if TYPE_CHECKING:
    from looptree.frontends.llvm.instructions import Decoded, Layout

NAME = r'(?:[-\w$.]+|"[^"]*")'
_TOKEN = re.compile(rf'[%@!#]{NAME}|c?"[^"]*"|[-+\w$.]+|;.*|/\*.*?\*/|\S')
_LABEL = re.compile(rf"\s*({NAME}):\s*(?:;.*)?$")
_DEFINITION = re.compile(rf"^[ \t]*define\b[^@\n]*(@{NAME})\(.*\{{[ \t]*(?:;.*)?\n(?s:.*?)^[ \t]*\}}", re.M)
_PLACES = re.compile(rf"^({NAME}):|label %({NAME})", re.M)
_CONTINUATIONS = ("to", "catch", "cleanup", "filter")


class Unsupported(Exception):
    """Why a nest stays as it is. The message completes "left to clang: ..."."""


class Unprofitable(Unsupported):
    """The nest is understood, and clang does as well with it."""


def tokenize(line: str) -> list[str]:
    tokens = _TOKEN.findall(line)
    has_comment = ";" in line or "/*" in line
    return [token for token in tokens if not token.startswith((";", "/*"))] if has_comment else tokens


def rename(line: str, names: dict[str, str]) -> str:
    return _TOKEN.sub(lambda match: names.get(match[0], match[0]), line)


@dataclass(eq=False)
class Instruction:
    """`tokens` follow the opcode, and `lines` are positions in the function's text."""

    result: str | None
    opcode: str
    tokens: list[str]
    lines: range
    decoded: Decoded | None = None  # Once it has been asked for.

    @property
    def targets(self) -> list[str]:
        return [name for word, name in zip(self.tokens, self.tokens[1:], strict=False) if word == "label"]

    def attachment(self, kind: str) -> str | None:
        return self.tokens[self.tokens.index(kind) + 1] if kind in self.tokens else None


@dataclass(eq=False)
class Block:
    name: str
    instructions: list[Instruction] = field(default_factory=list)

    @property
    def terminator(self) -> Instruction:
        return self.instructions[-1]

    @property
    def phis(self) -> list[Instruction]:
        return [instruction for instruction in self.instructions if instruction.opcode == "phi"]


@dataclass(eq=False)
class Function:
    module: Module
    name: str
    text: str
    start: int  # Its offset in the module's text.

    @cached_property
    def has_loops(self) -> bool:
        seen = set()
        for label, target in _PLACES.findall(self.text):
            if target and target in seen:
                return True
            seen.add(label)
        return False

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    @cached_property
    def header(self) -> list[str]:
        return tokenize(self.lines[0])

    @cached_property
    def parameters(self) -> list[list[str]]:
        """The tokens of each parameter, whose name is the last."""
        return split_list(self.header, self.header.index(self.name) + 1)[0]

    @cached_property
    def attributes(self) -> str:
        return self.module.attributes(self.header[split_list(self.header, self.header.index(self.name) + 1)[1] :])

    @cached_property
    def blocks(self) -> dict[str, Block]:
        block = Block(f"%{sum(tokens[-1][1:].isdecimal() for tokens in self.parameters)}")
        blocks: dict[str, Block] = {}
        unclosed = 0
        for number, line in enumerate(self.lines[1:-1], 1):
            if label := _LABEL.match(line):
                block = Block(f"%{label[1]}")
                continue
            tokens = tokenize(line)
            if not tokens or tokens[0].startswith("#dbg_"):
                continue
            if unclosed or tokens[0] in _CONTINUATIONS:
                block.terminator.tokens += tokens
                block.terminator.lines = range(block.terminator.lines.start, number + 1)
            else:
                result, rest = (tokens[0], tokens[2:]) if tokens[1:2] == ["="] else (None, tokens)
                opcode, *rest = rest[rest[0] in ("tail", "notail", "musttail") :]
                block.instructions.append(Instruction(result, opcode, rest, range(number, number + 1)))
                blocks[block.name] = block
            unclosed += tokens.count("[") - tokens.count("]")
        return blocks

    def span(self, instruction: Instruction) -> Span:
        """The place in the C source if the IR records it, and otherwise the place in the IR."""
        module = self.module
        loop = re.search(r", (!\d+)", module.metadata.get(instruction.attachment("!llvm.loop") or "", ""))
        for reference in (loop and loop[1], instruction.attachment("!dbg")):
            if reference and (span := module.location(reference)):
                return span
        line = self.lines[instruction.lines.start]
        number = module.line_at(self.start) + instruction.lines.start
        return Span(module.path, number, len(line) - len(line.lstrip()) + 1)


def split_list(tokens: list[str], opening: int) -> tuple[list[list[str]], int]:
    """The comma-separated items in the bracket at `opening`, and the position after it."""
    items: list[list[str]] = [[]]
    depth = 0
    for position in range(opening + 1, len(tokens)):
        token = tokens[position]
        depth += (token in "([{<") - (token in ")]}>")
        if depth < 0:
            return [item for item in items if item], position + 1
        if token == "," and not depth:
            items.append([])
        else:
            items[-1].append(token)
    raise Unsupported("a bracket in its IR is not closed")


class Module:
    def __init__(self, text: str, path: str) -> None:
        self.text, self.path = text, path
        self.functions = {m[1]: Function(self, m[1], m[0], m.start()) for m in _DEFINITION.finditer(text)}
        self.layouts: dict[str, Layout] = {}  # Of the types that have been asked for.
        self._files: dict[str, str | None] = {}
        self.location = cache(self._location)

    def _table(self, pattern: str) -> dict[str, str]:
        return dict(re.findall(pattern, self.text, re.M))

    @cached_property
    def metadata(self) -> dict[str, str]:
        return self._table(r"^(!\d+) = (.*)")

    @cached_property
    def structs(self) -> dict[str, str]:
        return self._table(rf"^(%{NAME}) = type (.*)")

    @cached_property
    def globals(self) -> dict[str, str]:
        return self._table(rf"^(@{NAME}) = (.{{0,200}})")

    @cached_property
    def declarations(self) -> dict[str, str]:
        return self._table(rf"^[ \t]*declare\b[^@\n]*(@{NAME})(.*)")

    @cached_property
    def settings(self) -> dict[str, str]:
        return self._table(r'^target (\w+) = "(.*)"')

    @cached_property
    def has_semantic_interposition(self) -> bool:
        """Without it, clang too takes a shared library's functions to be the ones that it sees."""
        return '!"SemanticInterposition", i32 1' in self.text

    @cached_property
    def _groups(self) -> dict[str, str]:
        return self._table(r"^attributes (#\d+) = \{(.*)\}")

    @cached_property
    def _line_ends(self) -> list[int]:
        return [found.end() for found in re.finditer("\n", self.text)]

    def line_at(self, offset: int) -> int:
        return bisect(self._line_ends, offset) + 1

    def attributes(self, tokens: list[str]) -> str:
        return " ".join(self._groups.get(token, token) for token in tokens)

    def _location(self, reference: str) -> Span | None:
        node = self.metadata.get(reference, "")
        place = re.search(r"DILocation\(line: ([1-9]\d*)(?:, column: (\d+))?, scope: (!\d+)", node)
        file = place and re.search(r"file: (!\d+)", self.metadata.get(place[3], ""))
        if not place or not file:
            return None
        if file[1] not in self._files:
            self._files[file[1]] = _path_in(self.metadata.get(file[1], ""))
        caller = re.search(r"inlinedAt: (!\d+)", node)
        if caller and "/include/c++/" in (self._files[file[1]] or ""):  # A loop of the standard library's.
            return self.location(caller[1])
        return Span(path, int(place[1]), int(place[2] or 1)) if (path := self._files[file[1]]) else None


def _path_in(node: str) -> str | None:
    if (name := re.search(r'filename: "([^"]*)", directory: "([^"]*)"', node)) is None:
        return None
    path, directory = map(_unescaped, name.groups())
    return path if os.path.exists(path) else os.path.join(directory, path)


def _unescaped(text: str) -> str:
    return os.fsdecode(re.sub(rb"\\([0-9A-F]{2})", lambda match: bytes.fromhex(match[1].decode()), os.fsencode(text)))
