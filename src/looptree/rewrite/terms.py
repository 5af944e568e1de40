"""The notation of declarative rules, such as `addi(addi(x, A), B) -> addi(x, addi(A, B))`."""

from __future__ import annotations

import ast
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, Literal

from looptree.ir import FloatType, IndexType, Type, f32, f64, i1, i8, i16, i32, i64, index
from looptree.ir.types import bit_width, f16
from looptree.rewrite.meanings import BY_NAME, Meaning, Outcome
from looptree.rewrite.numbers import CONCRETE, Scalar, is_number_type, to_attribute

_TYPES: dict[str, Type] = {str(type_): type_ for type_ in (i1, i8, i16, i32, i64, index, f16, f32, f64)}
_NAMED_LITERALS: dict[str, int | float | str] = {"true": 1, "false": 0, "inf": math.inf, "MIN": "MIN", "MAX": "MAX"}
_WIDEST = 64  # No proof covers wider integers, so no rule applies to them.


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
    """A parsed and typed rule: `pattern -> result if condition`."""

    def __init__(self, text: str) -> None:
        self._parents: list[int] = []
        self._variables: dict[str, int] = {}
        self.sorts: dict[int, str | Type] = {}  # A signature's letter, or the one type allowed.
        before, arrow, after = text.partition("->")
        if not arrow:
            raise NotationError("it has no `->`")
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
            elif wanted != "a" and not (
                is_number_type(type_)
                and bit_width(type_) <= _WIDEST
                and isinstance(type_, FloatType) == (wanted == "f")
            ):
                return False
        return all(_is_cast(term.text, types[term.operands[0].sort], types[term.sort]) for term in self.casts)

    def _check(self, matched: list[Term], made: list[Term]) -> None:
        if self.pattern.kind != "op":
            raise NotationError("its left side is not an op")
        if any(term.kind == "op" and term.is_constant for term in matched):
            raise NotationError("its left side has an op on constants alone, which is left to folding")
        if self.condition and not self.condition.is_constant:
            raise NotationError("its condition may mention only constants, which are written in capitals")
        names = {term.text for term in matched if term.kind in ("value", "constant")}
        flag_variables = {term.flag_variable: term.text for term in matched if term.flag_variable}
        sorts = {term.sort for term in matched}
        for term in made:
            if term.kind in ("value", "constant") and term.text not in names:
                raise NotationError(f"`{term.text}` does not occur on its left side")
            if term.sort not in sorts and not isinstance(self.sorts[term.sort], Type):
                raise NotationError(f"the type of `{term.text}` is open; write it as in `i32(...)`")
            if term.flag_variable:
                source = flag_variables.get(term.flag_variable)
                if source is None or BY_NAME[source].flags != term.meaning.flags:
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
        if name in _TYPES and len(operands) == 1 and not suffixes:
            self._restrict(operands[0].sort, _TYPES[name])
            return operands[0]
        meaning = BY_NAME.get(name)
        if meaning is None:
            raise NotationError(f"`{name}` is none of the ops that have a meaning: {', '.join(sorted(BY_NAME))}")
        letters, last = meaning.signature[:-1], meaning.signature[-1]
        if len(operands) != len(letters):
            raise NotationError(f"`{name}` takes {len(letters)} operands, not {len(operands)}")
        sorts = {
            letter: self._sort(i1 if letter == "b" else letter.lower()) for letter in dict.fromkeys(meaning.signature)
        }
        for letter, operand in zip(letters, operands, strict=True):
            self._unify(sorts[letter], operand.sort)
        term = Term("op", name, sorts[last], operands)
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


def _is_cast(name: str, source: Type, target: Type) -> bool:
    indices = isinstance(source, IndexType) + isinstance(target, IndexType)
    if indices != name.startswith("index_cast"):
        return False
    if name.startswith("ext"):
        return bit_width(source) < bit_width(target)
    return not name.startswith("trunc") or bit_width(source) > bit_width(target)
