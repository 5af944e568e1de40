"""Reads ops, blocks and regions, and binds names to values."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from looptree.diagnostics import Span
from looptree.dialects.builtin import RESOURCES, Module
from looptree.ir import Attribute, Block, DictionaryAttr, FunctionType, Op, Region, Rewriter, Type, Value
from looptree.ir.attributes import Blob, ResourcesAttr
from looptree.ir.declare import PROPERTIES, Unregistered, registry, schemas, unregistered
from looptree.ir.types import OpaqueType
from looptree.syntax import catalog
from looptree.syntax.attribute_parser import UNREGISTERED_HELP, AttributeParser
from looptree.syntax.elements import Draft, Use
from looptree.syntax.formats import formats
from looptree.syntax.limits import MAX_REGION_DEPTH
from looptree.syntax.locations import LocatedSpan, ReadArgument
from looptree.syntax.repeats import Repeats
from looptree.syntax.resources import read_resources

_UNKNOWN = OpaqueType("<not yet defined>")
_SHORT_NAMES = {"module": "builtin", "unrealized_conversion_cast": "builtin"}
_RENAMED = {"tensor.pack": "linalg.pack", "tensor.unpack": "linalg.unpack"}  # Exported models still have these.


class Argument(NamedTuple):
    """A block argument that an op's own syntax introduces."""

    use: Use
    type: Type


class _Labels:
    """The blocks of one region, by name."""

    def __init__(self) -> None:
        self.blocks: dict[str, Block] = {}
        self.undefined: dict[str, int] = {}


class Parser(AttributeParser):
    """Reads one file. Hand-written directives call its public methods."""

    def __init__(self, text: str, filename: str, allow_unregistered: bool) -> None:
        super().__init__(text, filename, allow_unregistered)
        self.values: dict[str, Value] = {}
        self._forward: dict[str, tuple[Value, int]] = {}  # Stand-ins for values used before their definition.
        self._defined: list[str] = []  # The names that end with the current region.
        self._labels = _Labels()
        self._holders: list[type[Op]] = []  # The ops being read, outermost first.
        self._settled: dict[Value, Value] = {}  # What the stand-ins have turned out to be.
        # Where the location of an op, or of the name at an offset, stands. They are read last, as aliases may follow.
        self._located: dict[Op | int, int] = {}
        self._arguments: dict[int, ReadArgument] = {}  # By the offset of their name.
        self._repeats = Repeats(self)
        self.last_uses: Sequence[Use] = ()  # The operands of the op that was read last.
        self.merged_at = -1  # The last place where naming a value twice would have made one operand.

    def module(self) -> Module:
        """The whole input: a module, or ops to wrap in one."""
        module = Module.empty()
        module.span = self.span(0)
        resources: list[str | Blob] = []
        while self.token:
            if self.token[0] in "#!":
                self.alias_definition()
            elif self.token == "{-#":
                resources += read_resources(self)
            else:
                module.body._link(self._op(), None)
                self._repeats.read(module.body)
        self._check_labels()
        self._check_forward_uses()
        Rewriter().substitute(self._settled)
        for key, start in self._located.items():
            self.jump(start)
            location, owner = self.location(), self._arguments.get(key) if isinstance(key, int) else key
            if owner is not None and owner.span is not None:
                owner.span = span = LocatedSpan(*owner.span)
                span.location = location
        only = module.body.first
        if isinstance(only, Module) and only.next is None:
            module.body._unlink(only)
            module = only
        if resources:
            module.attributes[RESOURCES] = ResourcesAttr(tuple(resources))
        return module

    # Values

    @property
    def at_value(self) -> bool:
        return self.token[:1] == "%"

    def use(self) -> Use:
        """The name of a value, and where it stands."""
        start = self.start
        if len(self.token) < 2 or self.token[0] != "%":
            self.expected("an SSA value such as `%0`")
        return self.advance(), start

    def uses(self) -> list[Use]:
        """Any number of values, with commas between them."""
        uses = [self.use()] if self.at_value else []
        while uses and self.token == ",":
            comma = self.start
            self.advance()
            if not self.at_value:
                self.jump(comma)
                break
            uses.append(self.use())
        return uses

    def resolve(self, use: Use, type_: Type | None = None) -> Value:
        """The value that a name stands for, which must be of `type_` if that is given."""
        name, start = use
        value = self.values.get(name)
        if value is None:
            name = name.removesuffix("#0")
            value = self.values.get(name)
        if value is None:
            if name not in self._forward:
                self._forward[name] = Block([_UNKNOWN]).arguments[0], start
            value = self._forward[name][0]
            if value.type is _UNKNOWN:
                value.type = type_ or _UNKNOWN
        if type_ is not None and value.type is not type_:
            self.fail(f"use of value `{name}` expects type {type_}, but it has type {value.type}", start)
        return value

    def resolve_all(self, uses: Sequence[Use], types: Sequence[Type], start: int) -> list[Value]:
        if len(uses) != len(types):
            self.fail(f"there are {len(uses)} operands, but {len(types)} types for them", uses[0][1] if uses else start)
        if len(uses) == 1:
            return [self.resolve(uses[0], types[0])]
        return [self.resolve(use, type_) for use, type_ in zip(uses, types, strict=True)]

    def define(self, name: str, start: int, value: Value) -> None:
        if name in self.values:
            self.fail(f"redefinition of SSA value `{name}`", start)
        self.values[name] = value
        self._defined.append(name)
        if name[1] > "9" and "#" not in name:
            value.hint = name[1:]
        if name in self._forward:
            stand_in, used_at = self._forward.pop(name)
            if stand_in.type not in (_UNKNOWN, value.type):
                self.fail(f"use of value `{name}` expects type {stand_in.type}, but it has type {value.type}", used_at)
            self._settled[stand_in] = value

    def _check_forward_uses(self) -> None:
        for name, (_, start) in self._forward.items():
            self.fail(f"use of undeclared SSA value `{name}`", start)

    def new_name(self) -> Use:
        """The name in a definition. A location may follow it, as one follows the counter of a loop."""
        if "#" in self.token:
            self.expected("a name without `#`")
        name = self.use()
        self.trailing_location(name[1])
        return name

    def argument(self) -> Argument:
        """Read `%name: type`."""
        use = self.new_name()
        self.expect(":")
        argument = Argument(use, self.type())
        self.trailing_location(use[1])
        return argument

    def trailing_location(self, owner: Op | int) -> None:
        """Read the location, if there is one, of an op or of the argument whose name is at an offset."""
        if self.token == "loc":
            self._located[owner] = self.start
            self.advance()
            if self.token != "(":
                self.expected("`(`")
            self.balanced()

    # Ops

    def _op(self) -> Op:
        line_start = self.start
        names = self._result_names() if self.token[:1] == "%" else None
        start = self.start
        span = self.span(start, self.end - start)
        if self.at_string:
            op = self._generic_op(span)
        else:
            kind = registry.get(self.token) or self._custom_kind()
            format_ = formats[kind]
            if format_ is None:
                self.fail(f"`{kind.name}` has no custom form", help=f'write it as "{kind.name}"(...) : (...) -> ...')
            self.advance()
            self._holders.append(kind)
            op = format_.read(self, Draft(kind, start, span))
            self._holders.pop()
        if op.attributes:
            for name, default in schemas[type(op)].defaults.items():
                if op.attributes.get(name) is default:
                    del op.attributes[name]
        if self.token == "loc":
            self.trailing_location(op)
        elif not (op.regions or op.successors):
            self._repeats.remember(op, line_start, self.last_uses, merges_operands=self.merged_at > start)
        if names:
            self._bind(names, op)
        return op

    def _result_names(self) -> list[tuple[Use, int]]:
        names = self.separated(lambda: (self.new_name(), self.integer() if self.accept(":") else 1))
        self.expect("=")
        return names

    def _bind(self, names: list[tuple[Use, int]], op: Op) -> None:
        if len(names) == names[0][1] == len(op.results) == 1:
            self.define(*names[0][0], op.results[0])
            return
        count = sum([size for _, size in names])
        if count != len(op.results) or min([size for _, size in names]) < 1:
            self.fail(f"`{op.name}` defines {len(op.results)} results, but {count} are named", names[0][0][1])
        results = iter(op.results)
        for (name, start), size in names:
            for number in range(size):
                self.define(f"{name}#{number}" if number else name, start, next(results))

    def op_kind(self) -> type[Op]:
        """Read the bare name of a declared op."""
        kind = self._custom_kind()
        self.advance()
        return kind

    def _custom_kind(self) -> type[Op]:
        if not self.at_keyword:
            self.expected("an operation")
        name = _RENAMED.get(self.token, self.token)
        if "." not in name:
            name = f"{_SHORT_NAMES.get(name, 'func')}.{name}"
        catalog.load(name.partition(".")[0])
        if name not in registry:
            self.fail(f"custom op `{self.token}` is unknown", help=_suggestion(name))
        return registry[name]

    def _generic_kind(self) -> type[Op]:
        start, name = self.start, self.string()
        if name not in registry:
            dialect = name.partition(".")[0]
            is_known = catalog.load(dialect)
            if name not in registry:
                if not name or "\0" in name or dialect in catalog.COMPLETE:
                    self.fail(f"unknown operation `{name}`", start, help=_suggestion(name))
                if not is_known and not self.allow_unregistered:
                    self.fail(f"`{name}` belongs to an unregistered dialect", start, help=UNREGISTERED_HELP)
                return unregistered(name)
        return registry[name]

    def _generic_op(self, span: Span) -> Op:
        start, kind = self.start, self._generic_kind()
        uses = self.enclosed("(", self.use)
        successors = self.enclosed("[", self.successor) if self.token == "[" else []
        attributes: dict[str, Attribute] = {}
        if self.accept("<"):
            properties_start, properties = self.start, self.attribute()
            if issubclass(kind, Unregistered):
                attributes[PROPERTIES] = properties
            elif isinstance(properties, DictionaryAttr):
                attributes.update(properties.entries)
            else:
                self.fail("expected a dictionary of properties", properties_start)
            self.expect(">")
        self._holders.append(kind)
        regions = self.enclosed("(", self.region) if self.token == "(" else []
        self._holders.pop()
        if self.token == "{":
            attributes.update(self.dictionary())
        self.expect(":")
        type_start, signature = self.start, self.type()
        if not isinstance(signature, FunctionType):
            self.fail("expected a function type", type_start)
        self.last_uses = uses
        return kind(
            self.resolve_all(uses, signature.inputs, start), signature.results, attributes, regions, successors, span
        )

    # Blocks and regions

    def successor(self) -> Block:
        if len(self.token) < 2 or self.token[0] != "^":
            self.expected("a block name such as `^bb1`")
        labels = self._labels
        start, name = self.start, self.advance()
        if name not in labels.blocks:
            labels.blocks[name] = Block()
            labels.undefined[name] = start
        return labels.blocks[name]

    def _check_labels(self) -> None:
        for name, start in self._labels.undefined.items():
            self.fail(f"reference to an undefined block `{name}`", start)

    def region(self, arguments: Sequence[Argument] = (), terminator: type[Op] | None = None) -> Region:
        """Read `{...}`. The entry block gets `arguments`, and a bare `terminator` if it lacks one."""
        if len(self._holders) > MAX_REGION_DEPTH:
            self.fail(f"regions may be nested at most {MAX_REGION_DEPTH} deep")
        opening = self.start
        self.expect("{")
        outer = self.values, self._forward, self._defined, self._labels
        is_isolated = schemas[self._holders[-1]].is_isolated
        if is_isolated:
            self.values, self._forward = {}, {}
        self._defined, self._labels = [], _Labels()
        region = Region()
        if arguments and self.token[:1] == "^":
            self.fail("the entry block cannot have a label, because the op names its arguments")
        if arguments or self.token[:1] not in "^}" or (terminator and self.token == "}"):
            self._block_body(region.append(Block()), arguments)
        while self.token[:1] == "^":
            self._labelled_block(region)
        if not self.token:
            self.fail(f"expected `}}` to close the region that opens at {self.span(opening)}")
        if terminator:
            block = region.blocks[-1]
            if block.last is None or not block.last.is_terminator:
                fields = schemas[terminator].parts["regions"]
                regions = [Region([Block()]) for field in fields if field.count == "one"] if fields else ()
                block._link(terminator(regions=regions, span=self.span(self.start)), None)
        self.advance()
        self._check_labels()
        if is_isolated:
            self._check_forward_uses()
        else:
            for name in self._defined:
                del self.values[name]
        self.values, self._forward, self._defined, self._labels = outer
        return region

    def _labelled_block(self, region: Region) -> None:
        start, name = self.start, self.token
        block = self.successor()
        if self._labels.undefined.pop(name, None) is None:
            self.fail(f"redefinition of block `{name}`", start)
        arguments = self.enclosed("(", self.argument) if self.token == "(" else []
        self.expect(":")
        self._block_body(region.append(block), arguments)

    def _block_body(self, block: Block, arguments: Sequence[Argument]) -> None:
        values = [ReadArgument(type_, block) for _, type_ in arguments]
        block.arguments = tuple(values)
        for ((name, start), _), value in zip(arguments, values, strict=True):
            value.span, self._arguments[start] = self.span(start, len(name)), value
            self.define(name, start, value)
        self._repeats.read(block)
        while self.token[:1] not in "^}":
            block._link(self._op(), None)
            self._repeats.read(block)


def _suggestion(name: str) -> str:
    import difflib  # Only errors pay for it.

    close = difflib.get_close_matches(name, list(registry), 1, 0.8)
    if close and name.partition(".")[0] in catalog.COMPLETE:
        return f"did you mean `{close[0]}`?"
    remedy = "an op that is not declared needs the generic form, which `mlir-opt --mlir-print-op-generic` prints"
    return f"{remedy}; or did you mean `{close[0]}`?" if close else remedy
