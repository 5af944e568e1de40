"""Prints ops, blocks and regions, and names the values."""

from __future__ import annotations

import re
from collections.abc import Collection, Iterable, Sequence

from looptree.dialects.builtin import RESOURCES
from looptree.ir import Attribute, Block, FunctionType, Op, Region, Value
from looptree.ir.attributes import dictionary_text, quoted
from looptree.ir.declare import PROPERTIES, schemas
from looptree.syntax.elements import NoCustomForm
from looptree.syntax.formats import formats
from looptree.syntax.locations import LocatedSpan, ReadArgument, location_of

_IS_NAME = re.compile(r"[A-Za-z_][\w$.-]*", re.ASCII).fullmatch
_HIDDEN = (PROPERTIES, RESOURCES)


class _Texts(dict[Attribute, str]):
    def __missing__(self, attribute: Attribute) -> str:
        text = self[attribute] = str(attribute)
        return text


class _Names(dict[Value, str]):
    """Gives a value its name at its first mention: its hint, made unique, or a number."""

    def __init__(self) -> None:
        self.results = self.arguments = 0
        self.taken: dict[str, int] = {}

    def __missing__(self, value: Value) -> str:
        owner = value.owner
        if isinstance(owner, Op) and len(owner.results) > 1 and not all(result.hint for result in owner.results):
            group = self._fresh(owner.results[0].hint, False)
            self.update({result: f"{group}#{number}" for number, result in enumerate(owner.results)})
            return self[value]
        name = self[value] = self._fresh(value.hint, isinstance(owner, Block))
        return name

    def _fresh(self, hint: str | None, is_argument: bool) -> str:
        if hint is None or not _IS_NAME(hint):
            if not is_argument:
                self.results += 1
                return f"%{self.results - 1}"
            while f"arg{self.arguments}" in self.taken:
                self.arguments += 1
            hint = f"arg{self.arguments}"
        name, taken = hint, self.taken
        while name in taken:
            taken[hint] += 1
            name = f"{hint}_{taken[hint]}"
        taken[name] = 0
        return f"%{name}"


class Printer:
    """Prints one op and its contents. Hand-written directives call its public methods."""

    def __init__(self, generic: bool, locations: bool) -> None:
        self._generic, self._locations = generic, locations
        self._pieces: list[str] = []
        self.write = self._pieces.append
        self.names = _Names()
        self.texts = _Texts()
        self.newline = "\n"  # A line break with the current indentation.
        self._labels: dict[Block, str] = {}
        self._located: set[Value] = set()  # The block arguments whose location has been printed.

    def file(self, root: Op) -> str:
        self.op(root)
        resources = root.attributes.get(RESOURCES)
        self.write(f"\n\n{resources}" if resources else "\n")
        return "".join(self._pieces)

    def values(self, values: Iterable[Value]) -> str:
        return ", ".join(map(self.names.__getitem__, values))

    def types(self, values: Iterable[Value]) -> str:
        texts = self.texts
        return ", ".join([texts[value.type] for value in values])

    def result_types(self, values: Sequence[Value]) -> str:
        """One type, or any number in parentheses."""
        is_bare = len(values) == 1 and not isinstance(values[0].type, FunctionType)
        return self.texts[values[0].type] if is_bare else f"({self.types(values)})"

    def argument(self, value: Value) -> str:
        return f"{self.names[value]}: {self.texts[value.type]}{self.argument_location(value)}"

    def argument_location(self, value: Value) -> str:
        """` loc(...)` if locations are printed, and otherwise nothing."""
        if not self._locations or not isinstance(value, ReadArgument):
            return ""
        self._located.add(value)
        return f" {location_of(value.span)}"

    def label(self, block: Block) -> str:
        return self._labels.setdefault(block, f"^outside{len(self._labels)}")

    def dictionary(self, op: Op, without: Collection[str], prefix: str = " ") -> None:
        """Write the op's attributes, except those in `without` and those at their default."""
        defaults = schemas[type(op)].defaults
        entries = [
            (name, value)
            for name, value in op.attributes.items()
            if name not in without and name not in _HIDDEN and defaults.get(name) is not value
        ]
        if entries:
            self.write(prefix + dictionary_text(sorted(entries)))

    def op(self, op: Op) -> None:
        results = op.results
        if results:
            name = self.names[results[0]]
            if len(results) > 1:
                name = f"{name[:-2]}:{len(results)}" if name.endswith("#0") else self.values(results)
            self.write(f"{name} = ")
        if op.regions and schemas[type(op)].is_isolated:
            names = self.names
            outer = names.results, names.arguments, names.taken
            names.taken = dict(names.taken)
            self._after_results(op)
            names.results, names.arguments, names.taken = outer
        else:
            self._after_results(op)
        if self._locations:
            self.write(f" {location_of(op.span)}")

    def _after_results(self, op: Op) -> None:
        format_ = None if self._generic else formats[type(op)]
        if format_ is not None:
            mark, newline = len(self._pieces), self.newline
            try:
                self.write(format_.name if format_.short_name is None else format_.name_in(op.parent_op))
                for step in format_.writers:
                    step(self, op)
                if len(self._pieces) == mark + 1 and not op.is_terminator and schemas[type(op)].parts["operands"]:
                    raise NoCustomForm  # After a bare name, the next op's result would be read as an operand.
                return
            except (NoCustomForm, LookupError, AssertionError, ValueError):
                # The generic form also shows ops that are malformed, which is when one most wants to see them.
                del self._pieces[mark:]
                self.newline = newline
        self._generic_op(op)

    def _generic_op(self, op: Op) -> None:
        schema, write = schemas[type(op)], self.write
        write(f"{quoted(op.name)}({self.values(op.operands)})")
        if op.successors:
            write(f"[{', '.join(map(self.label, op.successors))}]")
        if PROPERTIES in op.attributes:
            write(f" <{op.attributes[PROPERTIES]}>")
        elif properties := schema.defaults | {k: v for k, v in op.attributes.items() if k in schema.properties}:
            write(f" <{dictionary_text(sorted(properties.items()))}>")
        for position, region in enumerate(op.regions):
            write(", " if position else " (")
            self.region(region, prefix="", label_empty_entry=True)
        if op.regions:
            write(")")
        if op.attributes:
            self.dictionary(op, schema.properties)
        write(f" : ({self.types(op.operands)}) -> {self.result_types(op.results)}")

    def region(
        self,
        region: Region,
        *,
        arguments: bool = True,
        terminator: type[Op] | None = None,
        prefix: str = " ",
        label_empty_entry: bool = False,
    ) -> None:
        """Write `{...}`, without the entry's `arguments` if the op showed them, and without a bare `terminator`."""
        if not arguments:
            self.leave_out(value for value in region.entry.arguments if value not in self._located)
        write, outer = self.write, self.newline
        write(prefix + "{")
        self.newline = inner = outer + "  "
        blocks = region.blocks
        self._labels.update({block: f"^bb{number}" for number, block in enumerate(blocks)})
        for number, block in enumerate(blocks):
            if number or (arguments and block.arguments) or (label_empty_entry and block.first is None):
                listed = f"({', '.join(map(self.argument, block.arguments))})" if block.arguments else ""
                write(f"{outer}^bb{number}{listed}:")
            op, last = block.first, block.last
            hidden = last if last is not None and type(last) is terminator and self._is_bare(last) else None
            while op is not None and op is not hidden:
                write(inner)
                self.op(op)
                op = op.next
        self.newline = outer
        write(outer + "}")

    def leave_out(self, parts: Iterable[Op | Value]) -> None:
        """Give up the custom form if a part that it does not show has a location to print."""
        if self._locations and any(isinstance(getattr(part, "span", None), LocatedSpan) for part in parts):
            raise NoCustomForm

    def _is_bare(self, terminator: Op) -> bool:
        is_located = self._locations and isinstance(terminator.span, LocatedSpan)
        return not (terminator.operands or terminator.attributes or terminator.regions or is_located)
