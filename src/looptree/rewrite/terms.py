"""The notation of declarative rules, such as `addi(addi(x, A), B) -> addi(x, addi(A, B))`."""

from __future__ import annotations

import ast
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, Literal

from looptree.diagnostics import error
from looptree.ir import DefinedOp, FloatType, IntegerAttr, Op, Type, f16, f32, f64, i1, i8, i16, i32, i64, index
from looptree.ir.declare import registry, schemas
from looptree.ir.types import bit_width, is_integer
from looptree.rewrite.meanings import BY_NAME, BY_OP, Meaning, Outcome
from looptree.rewrite.numbers import CONCRETE, Scalar, to_attribute

_TYPES: dict[str, Type] = {str(type_): type_ for type_ in (i1, i8, i16, i32, i64, index, f16, f32, f64)}
_NAMED_LITERALS: dict[str, int | float | str] = {"true": 1, "false": 0, "inf": math.inf, "MIN": "MIN", "MAX": "MAX"}
_DEFINED = "_defined"  # Stands for an op in its own definition, as its name may be no Python.


class NotationError(ValueError):
    """The text of a rule makes no sense."""


class Term:
    """An op applied to terms, a variable for any `value` or any `constant`, or a `literal`.

    `text` names the op or the variable. Terms of one `sort` have one type.
    """

    __slots__ = (
        "_attributes",
        "flag_variable",
        "flags",
        "is_constant",
        "kind",
        "meaning",
        "number",
        "operands",
        "sort",
        "text",
    )
    meaning: Meaning
    number: int | float | str

    def __init__(
        self, kind: Literal["op", "value", "constant", "literal"], text: str, sort: int, operands: Sequence[Term] = ()
    ) -> None:
        self.kind, self.text, self.sort, self.operands = kind, text, sort, tuple(operands)
        self._attributes: dict[Type, Scalar] = {}
        self.flags: tuple[str, ...] = ()
        self.flag_variable: str | None = None
        self.is_constant: bool = kind != "value" and all(operand.is_constant for operand in operands)

    def walk(self) -> Iterator[Term]:
        yield self
        for operand in self.operands:
            yield from operand.walk()

    def built(self) -> Iterator[Term]:
        """What stands in the program once this is a rule's result: constant subterms are computed at once."""
        yield self
        for operand in () if self.is_constant else self.operands:
            yield from operand.built()

    def literal(self, m: Any, type_: Type) -> Any:
        if isinstance(type_, FloatType):
            return m.real(float(self.number), type_)
        width = bit_width(type_)
        if isinstance(self.number, str):
            return m.integer((1 << (width - 1)) - (self.number == "MAX"), width)
        return m.integer(int(self.number), width)

    def attribute(self, type_: Type) -> Scalar:
        if type_ not in self._attributes:
            self._attributes[type_] = to_attribute(self.literal(CONCRETE, type_), type_)
        return self._attributes[type_]

    def evaluate(
        self, m: Any, variables: Mapping[str, Outcome], types: Mapping[int, Type], flags: Mapping[str, Sequence[str]]
    ) -> Outcome:
        if self.kind == "literal":
            return Outcome(self.literal(m, types[self.sort]))
        if self.kind != "op":
            return variables[self.text]
        operands = [operand.evaluate(m, variables, types, flags) for operand in self.operands]
        return self.meaning.evaluate(
            m, operands, types[self.sort], (*self.flags, *flags.get(self.flag_variable or "", ()))
        )


class Equation:
    """A parsed and typed rule: `pattern -> result if condition except types`.

    `own` is the meaning of the pattern's op, if this is the equation that defines it.
    """

    def __init__(self, text: str, own: Meaning | None = None) -> None:
        self._own = own
        self._parents: list[int] = []
        self._variables: dict[str, int] = {}
        self.sorts: dict[int, str | Type] = {}  # A signature's letter, or the one type allowed.
        before, arrow, after = text.partition("->")
        if not arrow:
            raise NotationError("it has no `->`")
        after, _, excepted = after.partition(" except ")
        self.excluded = {_named_type(name) for name in excepted.replace(",", " ").split()}
        result, _, condition = after.partition(" if ")
        self.pattern, self.result = self._read(before), self._read(result)
        self.condition = self._read(condition) if condition else None
        self._unify(self.pattern.sort, self.result.sort)
        made = list(self.result.walk())
        if self.condition:
            self._restrict(self.condition.sort, i1)
            made += self.condition.walk()
        self.matched = matched = list(self.pattern.walk())
        for term in matched + made:
            term.sort = self._find(term.sort)
        self.casts = [term for term in matched + made if term.kind == "op" and term.meaning.is_cast]
        self._check(matched, made)

    def allows(self, types: Mapping[int, Type]) -> bool:
        """Whether the rule is well typed when its sorts have these scalar types."""
        for sort, wanted in self.sorts.items():
            type_ = types[sort]
            if isinstance(wanted, Type):
                if type_ is not wanted:
                    return False
            elif wanted != "a":
                is_suited = isinstance(type_, FloatType) if wanted == "f" else is_integer(type_) and bit_width(type_)
                if not is_suited or type_ in self.excluded or (type_ is index and i64 in self.excluded):
                    return False
        return all(term.meaning.converts([types[t.sort] for t in (*term.operands, term)]) for term in self.casts)

    def _check(self, matched: list[Term], made: list[Term]) -> None:
        if self.pattern.kind != "op":
            raise NotationError("its left side is not an op")
        if any(term.kind == "op" and term.is_constant for term in matched):
            raise NotationError("its left side has an op on constants alone, which is left to folding")
        if self.condition and not self.condition.is_constant:
            raise NotationError("its condition may mention only constants, which are written in capitals")
        names = {term.text for term in matched if term.kind in ("value", "constant")}
        flag_variables = {term.flag_variable: term.meaning for term in matched if term.flag_variable}
        sorts = {term.sort for term in matched}
        for term in made:
            if term.kind in ("value", "constant") and term.text not in names:
                raise NotationError(f"`{term.text}` does not occur on its left side")
            if term.sort not in sorts and not isinstance(self.sorts[term.sort], Type):
                raise NotationError(f"the type of `{term.text}` is open; write it as in `i32(...)`")
            if term.flag_variable:
                source = flag_variables.get(term.flag_variable)
                if source is None or source.flags != term.meaning.flags:
                    raise NotationError(f"no op like `{term.text}` binds `{term.flag_variable}` on its left side")
        if sum(bool(term.flag_variable) for term in matched) > len({term.flag_variable for term in matched} - {None}):
            raise NotationError("its left side binds one variable for flags twice")
        if any(term.flag_variable and term.is_constant for term in made):
            raise NotationError("an op on constants alone cannot take a variable for flags")

    def _read(self, text: str) -> Term:
        try:
            return self._term(ast.parse(text.strip(), mode="eval").body)
        except SyntaxError as problem:
            raise NotationError(f"`{text.strip()}` is not a term: {problem.msg}") from None

    def _term(self, node: ast.expr) -> Term:
        if isinstance(node, ast.Call) and not node.keywords:
            return self._call(node.func, [self._term(argument) for argument in node.args])
        if isinstance(node, ast.BoolOp):
            term, *others = map(self._term, node.values)
            for other in others:
                term = self._call(ast.Name("andi" if isinstance(node.op, ast.And) else "ori"), [term, other])
            return term
        if isinstance(node, ast.Name) and node.id not in _NAMED_LITERALS:
            if node.id not in self._variables:
                self._variables[node.id] = self._sort("a")
            return Term("constant" if node.id[0].isupper() else "value", node.id, self._variables[node.id])
        return self._literal(node)

    def _literal(self, node: ast.expr) -> Term:
        sign = 1
        if isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.USub):
            sign, node = -1, node.operand
        name = node.id if isinstance(node, ast.Name) else ""
        number = node.value if isinstance(node, ast.Constant) else _NAMED_LITERALS.get(name)
        if isinstance(number, int | float) and not isinstance(number, bool):
            number = sign * number
        elif not (isinstance(number, str) and name and sign > 0):
            raise NotationError(f"`{ast.unparse(node)}` is not a term; write ops as calls, as in `addi(x, 1)`")
        kind = i1 if name in ("true", "false") else "f" if isinstance(number, float) else "i"
        term = Term("literal", str(number), self._sort(kind))
        term.number = number
        return term

    def _call(self, function: ast.expr, operands: list[Term]) -> Term:
        suffixes = []
        while isinstance(function, ast.Attribute):
            suffixes.append(function.attr)
            function = function.value
        name = function.id if isinstance(function, ast.Name) else ast.unparse(function)
        if suffixes and f"{name}.{suffixes[-1]}" in registry:
            name += f".{suffixes.pop()}"
        if name in _TYPES and len(operands) == 1 and not suffixes:
            self._restrict(operands[0].sort, _TYPES[name])
            return operands[0]
        meaning = self._own if self._own and name == _DEFINED else _meaning_named(name)
        *inputs, (last, _) = signature = meaning.sorts
        if len(operands) != len(inputs):
            raise NotationError(f"`{name}` takes {len(inputs)} operands, not {len(operands)}")
        sorts = {key: self._sort(kind) for key, kind in dict(signature).items()}
        for (key, _), operand in zip(inputs, operands, strict=True):
            self._unify(sorts[key], operand.sort)
        term = Term("op", meaning.name, sorts[last], operands)
        term.meaning = meaning
        for suffix in suffixes:
            if suffix[0].isupper():
                term.flag_variable = suffix
            elif suffix in meaning.flags:
                term.flags += (suffix,)
            else:
                raise NotationError(f"`{name}` has no flag `{suffix}`")
        if term.flags and term.flag_variable:
            raise NotationError(f"`{name}` has both flags and a variable for them")
        return term

    def _sort(self, kind: str | Type) -> int:
        sort = len(self._parents)
        self._parents.append(sort)
        self.sorts[sort] = kind
        return sort

    def _find(self, sort: int) -> int:
        while self._parents[sort] != sort:
            sort = self._parents[sort]
        return sort

    def _unify(self, first: int, second: int) -> None:
        first, second = self._find(first), self._find(second)
        if first != second:
            self._restrict(first, self.sorts.pop(second))
            self._parents[second] = first

    def _restrict(self, sort: int, kind: str | Type) -> None:
        sort = self._find(sort)
        known = self.sorts[sort]
        if known in ("a", kind, _letter(kind)):
            self.sorts[sort] = kind
        elif kind not in ("a", _letter(known)):
            first, second = ({"i": "an integer", "f": "a float"}.get(str(x), x) for x in (known, kind))
            raise NotationError(f"one value would have to be {first} and {second}")


def _letter(kind: str | Type) -> str:
    return kind if isinstance(kind, str) else "f" if isinstance(kind, FloatType) else "i"


def _named_type(name: str) -> Type:
    if name not in _TYPES:
        raise NotationError(f"`{name}` is none of the types {', '.join(_TYPES)}")
    return _TYPES[name]


class Definition(Meaning):
    """The meaning of a `DefinedOp`. Its `equation` rewrites the op to what it stands for."""

    __slots__ = ("_sorts", "equation")

    def __init__(self, kind: type[DefinedOp]) -> None:
        parts = schemas[kind].parts
        fields = [*parts["operands"], *parts["results"]]
        if len(parts["results"]) != 1 or not parts["operands"] or any(field.count != "one" for field in fields):
            raise NotationError("the op must have a fixed number of operands, and one result")
        super().__init__(kind.name, "a" * len(fields), NotImplemented)
        self.name = kind.name
        self._sorts = [(field, field.rule if field.rule in _TYPES.values() else "a") for field in fields]
        names = ", ".join(field.name for field in parts["operands"])
        self.equation = equation = Equation(f"{_DEFINED}({names}) -> {getattr(kind, 'meaning', '')}", self)
        if equation.condition or equation.excluded:
            raise NotationError("it must be one term")
        self._sorts = [
            (term.sort, equation.sorts[term.sort]) for term in (*equation.pattern.operands, equation.pattern)
        ]

    def _register(self) -> None:
        """It is found through its op's class."""

    @property
    def sorts(self) -> list[tuple[object, str | Type]]:
        return self._sorts

    @property
    def is_cast(self) -> bool:
        return hasattr(self, "equation") and bool(self.equation.casts)

    def typing(self, types: Sequence[Type]) -> dict[int, Type]:
        """The types in the equation, from those of the operands and the result."""
        pattern, sorts = self.equation.pattern, self.equation.sorts
        fixed = {sort: kind for sort, kind in sorts.items() if isinstance(kind, Type)}
        return fixed | {term.sort: type_ for term, type_ in zip((*pattern.operands, pattern), types, strict=True)}

    def converts(self, types: Sequence[Type]) -> bool:
        typing, pattern = self.typing(types), self.equation.pattern
        agrees = [typing[term.sort] for term in (*pattern.operands, pattern)] == list(types)
        return agrees and self.equation.allows(typing)

    def evaluate(self, m: Any, operands: Sequence[Outcome], type_: Type, flags: Collection[str] = ()) -> Outcome:
        variables = {term.text: x for term, x in zip(self.equation.pattern.operands, operands, strict=True)}
        types = self.typing([*(m.type_of(operand.value) for operand in operands), type_])
        outcome = self.equation.result.evaluate(m, variables, types, {})
        return outcome._replace(undefined=m.either(outcome.undefined, *(operand.undefined for operand in operands)))


_definitions: dict[type[DefinedOp], Definition | None] = {}  # None while it is being read.


def definition_of(kind: type[DefinedOp]) -> Definition:
    if kind not in _definitions:
        _definitions[kind] = None
        try:
            _definitions[kind] = Definition(kind)
        except NotationError as problem:
            example = 'write a term over the names of its operands, such as `meaning = "addi(muli(a, b), c)"`'
            raise error(f"the meaning of `{kind.name}` cannot be read: {problem}", help=example) from None
        finally:
            if _definitions[kind] is None:
                del _definitions[kind]
    definition = _definitions[kind]
    if definition is None:
        raise NotationError(f"`{kind.name}` would be defined by itself")
    return definition


def meaning_of(op: Op) -> Meaning | None:
    attributes = op.attributes
    if "roundingmode" in attributes:
        return None
    if isinstance(op, DefinedOp):
        return definition_of(type(op))
    predicate = attributes.get("predicate")
    return BY_OP.get((op.name, predicate.value if isinstance(predicate, IntegerAttr) else None))


def _meaning_named(name: str) -> Meaning:
    """A built-in op goes by its short name or its full one, and a `DefinedOp` by its full one."""
    kind = registry.get(name)
    if kind is not None and issubclass(kind, DefinedOp):
        return definition_of(kind)
    meaning = BY_NAME.get(name) or BY_OP.get((name, None))
    if meaning is None:
        raise NotationError(
            f"`{name}` is none of the ops that have a meaning: {', '.join(sorted(BY_NAME))},"
            " and each `DefinedOp` under its full name"
        )
    return meaning
