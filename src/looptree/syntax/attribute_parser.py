"""Reads types, attributes, locations and their aliases."""

from __future__ import annotations

import re
import typing
from collections.abc import Callable
from typing import Any, NamedTuple

from looptree.ir import attributes, floats, types
from looptree.ir.affine_maps import AffineMap
from looptree.ir.attributes import FlagsAttr, IntegerAttr, OpaqueAttr, StringAttr, UnitAttr
from looptree.ir.declare import attribute_registry, flag_registry
from looptree.ir.types import Attribute, Type
from looptree.syntax import affine_parser, catalog, numbers
from looptree.syntax.limits import MAX_ALIAS_GROWTH, MAX_ATTRIBUTE_DEPTH
from looptree.syntax.locations import LocationAttr
from looptree.syntax.scanner import SKIP, STRING, Scanner

_SCALARS: dict[str, Type] = {
    "index": types.index,
    "none": types.NoneType(),
    **{f"i{width}": types.IntegerType(width) for width in (1, 8, 16, 32, 64)},
    **{name: types.FloatType(name, layout.width) for name, layout in floats.LAYOUTS.items()},
}
_COMPOUND = ("memref", "tensor", "vector", "complex", "tuple")
_ELEMENTS = ("dense", "sparse", "dense_resource")
_INTEGER_TYPE = re.compile(r"([su]?)i([0-9]{1,8})").fullmatch
_DIMENSION = re.compile(rf"{SKIP}(?:([0-9]{{1,18}}|\?|\*)|\[\s*([0-9]{{1,18}})\s*\])\s*x").match
_PLAIN_TYPE = re.compile(r"\w++<[\w ?*,]*+(?:<[][\w ?,:-]*+>)?>").match
_ALIAS_USE = re.compile(rf"{STRING}|[#!][\w$.-]++(?!<)")
# MLIR resolves aliases inside the attributes and types of these dialects, and leaves the rest as written.
_RESOLVING = (
    *("acc", "amdgpu", "amx", "arm_sme", "async", "bufferization", "complex", "dlti", "emitc", "gpu", "irdl", "linalg"),
    *("llvm", "ml_program", "mpi", "nvgpu", "nvvm", "omp", "pdl", "ptr", "quant", "rocdl", "shape", "shard", "smt"),
    *("sparse_tensor", "spirv", "tosa", "transform", "vector", "wasmssa", "xegpu", "xevm"),
)
UNREGISTERED_HELP = "pass --allow-unregistered-dialect to keep it as it is"

type_readers: dict[str, Callable[[AttributeParser], Type | None]] = {}
"""Hand-written readers for what follows a dialect type's name. None leaves the type opaque."""


class _Alias(NamedTuple):
    value: Attribute
    depth: int
    length: int


class AttributeParser(Scanner):
    def __init__(self, text: str, filename: str, allow_unregistered: bool) -> None:
        super().__init__(text, filename)
        self.allow_unregistered = allow_unregistered
        self.aliases: dict[str, _Alias] = {}
        self._plain_types: dict[str, Type] = {}  # By their text, so that each is read once.
        self.depth = 0
        self._deepest = self._growth = 0

    def descend(self, levels: int = 1) -> None:
        """Enter a nested attribute or type. The caller lowers `depth` again."""
        if not self.depth:
            self._growth = 0
        self.depth += levels
        if self.depth > self._deepest:
            self._deepest = self.depth
            if self.depth > MAX_ATTRIBUTE_DEPTH:
                self.fail(f"attributes and types may be nested at most {MAX_ATTRIBUTE_DEPTH} deep")

    def alias_definition(self) -> None:
        start, name = self.start, self.advance()
        if name in self.aliases:
            self.fail(f"redefinition of alias `{name}`", start)
        if "." in name:
            self.fail("names with a `.` are reserved for dialects, and cannot be aliases", start)
        self.expect("=")
        self._deepest = self._growth = 0
        value = self.type() if name[0] == "!" else self.attribute()
        self.aliases[name] = _Alias(value, self._deepest, self.previous_end - start + self._growth)

    def _aliased(self, name: str, start: int) -> Attribute:
        alias = self.aliases.get(name)
        if alias is None:
            self.fail(f"undefined alias `{name}`", start, help=f"define it first, as `{name} = ...`")
        self.descend(alias.depth)
        self.depth -= alias.depth
        self._growth += alias.length
        if self._growth > MAX_ALIAS_GROWTH + len(self.text):
            self.fail(f"aliases may add at most {MAX_ALIAS_GROWTH} characters to one attribute", start)
        return alias.value

    # Types

    @property
    def at_type(self) -> bool:
        token = self.token
        return token in _SCALARS or token in _COMPOUND or token[:1] in ("!", "(") or bool(_INTEGER_TYPE(token))

    def type(self) -> Type:
        scalar = _SCALARS.get(self.token)
        if scalar is not None:
            self.advance()
            return scalar
        token = self.token
        plain = _PLAIN_TYPE(self.text, self.start) if token in _COMPOUND else None
        if plain and (known := self._plain_types.get(plain[0])):
            self.jump(plain.end())
            return known
        self.descend()
        result: Attribute
        if token in _COMPOUND:
            result = self._compound_type()
            if plain and plain.end() == self.previous_end:
                self._plain_types[plain[0]] = result
        elif token == "(":
            result = self.function_type()
        elif len(token) > 1 and token[0] == "!":
            result = self._dialect_item()
        elif (match := _INTEGER_TYPE(token)) and int(match[2]) < 1 << 24:
            self.advance()
            result = types.IntegerType(int(match[2]), match[1])
        else:
            self.expected("a type")
        self.depth -= 1
        assert isinstance(result, Type)
        return result

    def function_type(self) -> types.FunctionType:
        inputs = self.enclosed("(", self.type)
        self.expect("->")
        return types.FunctionType(tuple(inputs), tuple(self.result_types()))

    def result_types(self) -> list[Type]:
        """One type, or any number in parentheses."""
        return self.enclosed("(", self.type) if self.token == "(" else [self.type()]

    def _compound_type(self) -> Type:
        start, kind = self.start, self.advance()
        if kind == "tuple":
            return types.TupleType(tuple(self.enclosed("<", self.type)))
        if self.token != "<":
            self.expected("`<`")
        sizes: list[str] = []
        scalable: list[int] = []
        position = self.end
        while kind != "complex" and (match := _DIMENSION(self.text, position)):
            if match[2]:
                scalable.append(len(sizes))
            sizes.append(match[1] or match[2])
            position = match.end()
        self.jump(position)
        element_start, element = self.start, self.type()
        extras = self.separated(self.attribute) if kind in ("memref", "tensor") and self.accept(",") else []
        self.expect(">")
        if not _may_hold(kind, element):
            self.fail(f"invalid element type for a {kind}: {element}", element_start)
        if kind == "complex":
            return types.ComplexType(element)
        if kind == "vector":
            if not all(size.isdigit() and int(size) for size in sizes):
                self.fail("the sizes of a vector must be positive constants", start)
            return types.VectorType(tuple(map(int, sizes)), element, tuple(scalable))
        if scalable or ("*" in sizes and len(sizes) > 1):
            self.fail(f"the sizes of a {kind} are numbers or `?`, or a single `*`", start)
        shape = None if sizes == ["*"] else tuple(None if size == "?" else int(size) for size in sizes)
        if kind == "memref":
            return self._memref_type(shape, element, extras, start)
        if len(extras) > (shape is not None):
            self.fail("only a ranked tensor has an encoding, and only one", start)
        return types.UnrankedTensorType(element) if shape is None else types.TensorType(shape, element, *extras)

    def _memref_type(
        self, shape: tuple[int | None, ...] | None, element: Type, extras: list[Attribute], start: int
    ) -> Type:
        layout = None
        if extras and (len(extras) > 1 or isinstance(extras[0], AffineMap | types.StridedLayout)):
            layout = extras.pop(0)
        elif extras and type(extras[0]) in attribute_registry.values():
            layout = extras.pop(0) if getattr(extras[0], "is_layout", False) else None
        if len(extras) > 1 or any(isinstance(extra, AffineMap | types.StridedLayout) for extra in extras):
            self.fail("a memref has at most a layout and then a memory space", start)
        space = extras[0] if extras and not (isinstance(extras[0], IntegerAttr) and extras[0].value == 0) else None
        if shape is None:
            if layout:
                self.fail("an unranked memref cannot have a layout", start)
            return types.UnrankedMemRefType(element, space)
        rank = len(layout.strides) if isinstance(layout, types.StridedLayout) else getattr(layout, "dims", len(shape))
        if rank != len(shape):
            self.fail(f"the layout has {rank} dimensions, but the memref has {len(shape)}", start)
        is_identity = isinstance(layout, AffineMap) and layout is AffineMap.identity(rank)
        return types.MemRefType(shape, element, None if is_identity else layout, space)

    # Attributes

    def attribute(self) -> Attribute:
        self.descend()
        result = self._attribute()
        self.depth -= 1
        return result

    def _attribute(self) -> Attribute:
        token = self.token
        if self.at_number or token == "-":
            number = numbers.literal(self)
            default = types.f64 if isinstance(number.magnitude, float) else types.i64
            return numbers.typed(self, number, self._trailing_type() or default)
        if self.at_string:
            return StringAttr(self.string(), self._trailing_type())
        if token[:1] == "@":
            return self.symbol_reference()
        if len(token) > 1 and token[0] == "#":
            return self._dialect_item()
        if token == "[":
            return attributes.ArrayAttr(tuple(self.enclosed("[", self.attribute)))
        if token == "{":
            return attributes.DictionaryAttr.of(self.dictionary())
        if token in ("affine_map", "affine_set"):
            self.advance()
            self.expect("<")
            function = affine_parser.map_or_set(self, is_map=token == "affine_map")
            self.expect(">")
            return function
        if token in _ELEMENTS:
            return self.elements()
        if token == "loc":
            return self.location()
        if self.at_type:
            return self.type()
        start = self.start
        match self.advance():
            case "true" | "false":
                return IntegerAttr(int(token == "true"), types.i1)
            case "unit":
                return UnitAttr()
            case "array":
                return numbers.dense_array(self)
            case "strided":
                return self._strided_layout()
            case "distinct":
                self.expect("[")
                identity = self.integer()
                self.expect("]")
                return OpaqueAttr(f"distinct[{identity}]<{', '.join(map(str, self.enclosed('<', self.attribute)))}>")
        self.jump(start)
        self.expected("an attribute value")

    def elements(self, implied: Type | None = None) -> Attribute:
        """Read `dense<...>` or one of its kin. Its type follows, unless the context implies it."""

        def type_() -> Type:
            if implied is None:
                self.expect(":")
            return implied or self.type()

        if self.token[:1] == "#":
            return self.attribute()
        keyword = self.one_of(*_ELEMENTS)
        if keyword == "dense":
            return numbers.dense_elements(self, type_)
        if keyword == "sparse":
            return OpaqueAttr(keyword + self.balanced(), type_())
        self.expect("<")
        name = self.string() if self.at_string else self.keyword()
        self.expect(">")
        return attributes.DenseResourceAttr(name, type_())

    def _trailing_type(self) -> Type | None:
        return self.type() if self.accept(":") else None

    def symbol_reference(self) -> attributes.SymbolRefAttr:
        names = [self.symbol()]
        while self.text.startswith("::", self.start):
            self.jump(self.start + 2)
            names.append(self.symbol())
        return attributes.SymbolRefAttr(names[0], tuple(names[1:]))

    def dictionary(self, into: dict[str, Attribute] | None = None) -> dict[str, Attribute]:
        """Read `{name = value, ...}`."""
        entries = {} if into is None else into

        def entry() -> None:
            start = self.start
            name = self.string() if self.at_string else self.keyword()
            if name in entries or not name:
                self.fail(f"duplicate key `{name}` in this dictionary" if name else "a key cannot be empty", start)
            entries[name] = self.attribute() if self.accept("=") else UnitAttr()

        self.enclosed("{", entry)
        return entries

    def _strided_layout(self) -> types.StridedLayout:
        def size() -> int | None:
            return None if self.accept("?") else self.integer()

        self.expect("<")
        strides = self.enclosed("[", size)
        offset: int | None = 0
        if self.accept(","):
            self.expect("offset")
            self.expect(":")
            offset = size()
        self.expect(">")
        return types.StridedLayout(tuple(strides), offset)

    def flags(self, kind: str) -> FlagsAttr:
        """Read `<word, ...>`. A kind without `none` is an enumeration, and takes one word."""
        start, known = self.start, flag_registry[kind]
        words = self.enclosed("<", lambda: self.one_of(*known))
        if "none" not in known and len(words) != 1:
            self.fail(f"`#{kind}` takes exactly one word", start)
        return FlagsAttr(kind, tuple(word for word in known if word in words and word != "none"))

    def _dialect_item(self) -> Attribute:
        """An alias, or a dialect's own type or attribute."""
        start, name = self.start, self.advance()
        has_body = self.token == "<" and self.start == self.previous_end
        if "." not in name and not has_body:
            return self._aliased(name, start)
        dialect = name[1:].partition(".")[0]
        is_known = catalog.load(dialect)
        if name in attribute_registry:
            return self._declared(attribute_registry[name])
        if name[0] == "#" and name[1:] in flag_registry:
            return self.flags(name[1:])
        body_start = self.start
        if name in type_readers:
            if type_ := type_readers[name](self):
                return type_
            self.jump(body_start)
        if not is_known and not self.allow_unregistered:
            self.fail(f"`{name}` belongs to an unregistered dialect", start, help=UNREGISTERED_HELP)
        body = self.balanced() if has_body else ""
        if dialect in _RESOLVING:
            body = _ALIAS_USE.sub(
                lambda use: str(self._aliased(use[0], start)) if use[0] in self.aliases else use[0], body
            )
        return types.OpaqueType(name + body) if name[0] == "!" else OpaqueAttr(name + body, self._trailing_type())

    def _declared(self, kind: typing.Type[Attribute]) -> Attribute:  # noqa: UP006
        if not kind._field_names:
            return kind()
        annotations = typing.get_type_hints(kind)
        values = []
        for position, name in enumerate(kind._field_names):
            self.expect("," if position else "<")
            values.append(self._parameter(annotations[name]))
        self.expect(">")
        return kind(*values)

    def _parameter(self, annotation: Any) -> object:
        if typing.get_origin(annotation) is tuple:
            return tuple(self.enclosed("(", lambda: self._parameter(typing.get_args(annotation)[0])))
        if annotation in (int, str):
            return self.integer() if annotation is int else self.string()
        start, value = self.start, self.attribute()
        if not isinstance(value, annotation):
            self.fail(f"expected {getattr(annotation, '__name__', annotation)}, found `{value}`", start)
        return value

    # Locations

    def location(self) -> LocationAttr:
        self.expect("loc")
        self.expect("(")
        text = self._location_text()
        self.expect(")")
        return LocationAttr(text)

    def _location_text(self) -> str:
        self.descend()
        start = self.start
        if self.token[:1] == "#":
            aliased = self._aliased(self.advance(), start)
            if not isinstance(aliased, LocationAttr):
                self.fail(f"expected a location, found `{aliased}`", start)
            text = aliased.text
        elif self.at_string:
            text = attributes.quoted(self.string())
            if self.accept("("):
                text += f"({self._location_text()})"
                self.expect(")")
            elif self.token == ":":
                text += self._line_and_column()
                if self.accept("to"):
                    text += f" to {'' if self.token == ':' else self.integer()}{self._line_and_column()}"
        elif (text := self.one_of("unknown", "callsite", "fused")) == "callsite":
            self.expect("(")
            callee = self._location_text()
            self.expect("at")
            text += f"({callee} at {self._location_text()})"
            self.expect(")")
        elif text == "fused":
            if self.accept("<"):
                text += f"<{self.attribute()}>"
                self.expect(">")
            text += f"[{', '.join(self.enclosed('[', self._location_text))}]"
        self.depth -= 1
        return text

    def _line_and_column(self) -> str:
        return "".join(f":{self.integer()}" for _ in range(2) if self.accept(":"))


def _may_hold(container: str, element: Type) -> bool:
    if container == "complex":
        return isinstance(element, types.IntegerType | types.FloatType)
    if isinstance(element, types.FunctionType | types.TupleType | types.NoneType):
        return False
    if container == "vector":
        return types.element_of(element) is element and not isinstance(element, types.ComplexType)
    return not isinstance(element, types.TensorType | types.UnrankedTensorType)
