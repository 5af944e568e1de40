"""Directives of the affine dialect."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from looptree.dialects import affine, arith
from looptree.ir import (
    ArrayAttr,
    Attribute,
    DenseElementsAttr,
    IntegerAttr,
    Op,
    TensorType,
    Value,
    i32,
    i64,
    index,
)
from looptree.ir.affine_maps import AffineConstant, AffineDim, AffineExpr, AffineMap, AffineSymbol, IntegerSet
from looptree.ir.attributes import quoted
from looptree.ir.fields import AttributeField, Field, Typed
from looptree.syntax import affine_parser
from looptree.syntax.directives.common import arrow_text, carried_text, read_arrow, read_carried
from looptree.syntax.directives.scf import read_counters
from looptree.syntax.elements import Draft, Element, NoCustomForm, Use, directive
from looptree.syntax.parser import Argument, Parser
from looptree.syntax.printer import Printer

_SYMBOL = AffineMap(0, 1, (AffineSymbol(0),))


class _InlineMap:
    """Reads expressions of SSA values, as in `%i + symbol(%n)`, numbering the values as they first appear."""

    def __init__(self, p: Parser) -> None:
        self._parser = p
        self._known: dict[str, AffineExpr] = {}
        self._dims: list[Use] = []
        self._symbols: list[Use] = []
        self.expression = affine_parser.ExpressionReader(p, self._variable).expression

    def _variable(self) -> AffineExpr:
        p = self._parser
        is_symbol = p.accept("symbol")
        if is_symbol:
            p.expect("(")
        p.merged_at = p.start
        use = p.use()
        if is_symbol:
            p.expect(")")
        if use[0] not in self._known:
            uses = self._symbols if is_symbol else self._dims
            self._known[use[0]] = AffineSymbol(len(uses)) if is_symbol else AffineDim(len(uses))
            uses.append(use)
        return self._known[use[0]]

    def finish(self, results: Sequence[AffineExpr]) -> tuple[AffineMap, list[Use]]:
        return AffineMap(len(self._dims), len(self._symbols), tuple(results)), self._dims + self._symbols


def _read_subscripts(p: Parser) -> tuple[AffineMap, list[Use]]:
    inline = _InlineMap(p)
    return inline.finish(p.enclosed("[", inline.expression))


@lru_cache(maxsize=4096)
def _templates(map_: AffineMap) -> list[str]:
    """The results, with `{n}` for operand n. Reading them must number the operands as the map does."""
    leaves = dict.fromkeys(leaf for result in map_.results for leaf in result.leaves())
    dims = [leaf.position for leaf in leaves if isinstance(leaf, AffineDim)]
    symbols = [leaf.position for leaf in leaves if isinstance(leaf, AffineSymbol)]
    if dims != list(range(map_.dims)) or symbols != list(range(map_.symbols)):
        raise NoCustomForm

    def name(leaf: Any) -> str:
        return f"{{{leaf.position}}}" if isinstance(leaf, AffineDim) else f"symbol({{{map_.dims + leaf.position}}})"

    return [result.text(name) for result in map_.results]


def _inline_texts(out: Printer, map_: Attribute, operands: Sequence[Value]) -> list[str]:
    if not isinstance(map_, AffineMap) or not len(set(operands)) == len(operands) == map_.inputs:
        raise NoCustomForm
    names = [out.names[operand] for operand in operands]
    return [template.format(*names) for template in _templates(map_)]


@directive("Subscripts")
def _subscripts(_: str, map_: Field, operands: Typed) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[map_.name], draft.parts[operands.name] = _read_subscripts(p)

    def write(out: Printer, op: Op) -> None:
        out.write(f"[{', '.join(_inline_texts(out, op.attributes[map_.name], operands.of(op)))}]")

    return Element(read, write)


def _read_applied(p: Parser, kind: type[Attribute]) -> tuple[AffineMap | IntegerSet, list[Use]]:
    start, function = p.start, p.attribute()
    if not isinstance(function, kind):
        p.fail(f"expected an {'affine map' if kind is AffineMap else 'integer set'}", start)
    assert isinstance(function, AffineMap | IntegerSet)
    start, dims = p.start, p.enclosed("(", p.use)
    symbols = p.enclosed("[", p.use) if p.token == "[" else []
    if (len(dims), len(symbols)) != (function.dims, function.symbols):
        p.fail(f"expected {function.dims} dimensions and {function.symbols} symbols as operands", start)
    return function, dims + symbols


def _applied_text(out: Printer, function: Attribute, operands: Sequence[Value]) -> str:
    assert isinstance(function, AffineMap | IntegerSet)
    dims, symbols = operands[: function.dims], operands[function.dims :]
    return f"{out.texts[function]}({out.values(dims)})" + (f"[{out.values(symbols)}]" if symbols else "")


@directive("Applied")
def _applied(space: str, function: AttributeField[Any], operands: Typed) -> Element:
    """`#map(%dimension)[%symbol]`"""

    def read(p: Parser, draft: Draft) -> None:
        draft.attributes[function.name], draft.parts[operands.name] = _read_applied(p, function.kind)

    def write(out: Printer, op: Op) -> None:
        out.write(space + _applied_text(out, op.attributes[function.name], operands.of(op)))

    return Element(read, write)


def _read_bound(p: Parser, keyword: str) -> tuple[Attribute, list[Use]]:
    start, has_keyword = p.start, p.accept(keyword)
    if p.at_value:
        return _SYMBOL, [p.use()]
    if p.at_number or p.token == "-":
        value = p.integer()
        if p.accept(":"):
            p.type()
        return AffineMap.constant(value), []
    map_, uses = _read_applied(p, AffineMap)
    if isinstance(map_, AffineMap) and len(map_.results) > 1 and not has_keyword:
        p.fail(f"a bound with several results needs `{keyword}` before it", start)
    return map_, uses


def _bound_text(out: Printer, keyword: str, map_: AffineMap, operands: Sequence[Value]) -> str:
    if map_ is _SYMBOL:
        return out.names[operands[0]]
    if len(map_.results) > 1:
        return f"{keyword} {_applied_text(out, map_, operands)}"
    is_constant = not map_.inputs and isinstance(map_.results[0], AffineConstant)
    return str(map_.results[0]) if is_constant else _applied_text(out, map_, operands)


@directive("AffineFor")
def _for(space: str, lower: Field, upper: Field, step: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        counter = Argument(p.new_name(), index)
        p.expect("=")
        draft.attributes[lower.name], draft.parts["lower_operands"] = _read_bound(p, "max")
        p.expect("to")
        draft.attributes[upper.name], draft.parts["upper_operands"] = _read_bound(p, "min")
        draft.attributes[step.name] = IntegerAttr(p.integer() if p.accept("step") else 1, index)
        draft.parts["body"] = [p.region([counter, *read_carried(p, draft, "iter_args")], affine.Yield)]

    def write(out: Printer, op: affine.For) -> None:
        out.write(f"{space}{out.names[op.counter]}{out.argument_location(op.counter)}")
        out.write(f" = {_bound_text(out, 'max', op.lower_map, op.lower_operands)}")
        out.write(f" to {_bound_text(out, 'min', op.upper_map, op.upper_operands)}")
        if op.step.value != 1:
            out.write(f" step {op.step.value}")
        out.write(carried_text(out, "iter_args", op.carried, op.inits))
        out.region(op.regions[0], arguments=False, terminator=affine.Yield)

    return Element(read, write)


def _read_bounds(p: Parser, draft: Draft, side: str, keyword: str) -> list[Use]:
    inline = _InlineMap(p)
    groups = p.enclosed("(", lambda: p.enclosed("(", inline.expression) if p.accept(keyword) else [inline.expression()])
    draft.attributes[f"{side}BoundsMap"], uses = inline.finish([bound for group in groups for bound in group])
    sizes = tuple(IntegerAttr(len(group), i32) for group in groups)
    draft.attributes[f"{side}BoundsGroups"] = DenseElementsAttr(sizes, TensorType((len(groups),), i32))
    return uses


def _bounds_text(
    out: Printer, keyword: str, whole: AffineMap, parts: list[AffineMap], operands: Sequence[Value]
) -> str:
    texts = iter(_inline_texts(out, whole, operands))
    groups = [[next(texts) for _ in part.results] for part in parts]
    return ", ".join(group[0] if len(group) == 1 else f"{keyword}({', '.join(group)})" for group in groups)


@directive("AffineParallel")
def _parallel(space: str, *_: Field) -> Element:
    def read(p: Parser, draft: Draft) -> None:
        counters = read_counters(p)
        p.expect("=")
        draft.parts["inputs"] = _read_bounds(p, draft, "lower", "max")
        p.expect("to")
        draft.parts["inputs"] += _read_bounds(p, draft, "upper", "min")
        steps = p.enclosed("(", p.integer) if p.accept("step") else [1] * len(counters)
        kinds = p.enclosed("(", lambda: p.one_of(*arith.ATOMIC_KINDS)) if p.accept("reduce") else []
        draft.attributes["steps"] = ArrayAttr(tuple(IntegerAttr(step, i64) for step in steps))
        draft.attributes["reductions"] = ArrayAttr(tuple(IntegerAttr(arith.ATOMIC_KINDS.index(k), i64) for k in kinds))
        draft.types["outputs"] = read_arrow(p)
        draft.parts["body"] = [p.region(counters, affine.Yield)]

    def write(out: Printer, op: affine.Parallel) -> None:
        if not isinstance(op.lower_groups.type, TensorType) or not isinstance(op.upper_groups.type, TensorType):
            raise NoCustomForm
        lower = _bounds_text(out, "max", op.lower_map, op.lower_maps, op.lower_operands)
        upper = _bounds_text(out, "min", op.upper_map, op.upper_maps, op.upper_operands)
        out.write(f"{space}({out.values(op.body.arguments)}) = ({lower}) to ({upper})")
        if set(op.step_values) - {1}:
            out.write(f" step ({', '.join(map(str, op.step_values))})")
        if op.results:
            out.write(f" reduce ({', '.join(map(quoted, op.reduction_kinds))}){arrow_text(out, op.results)}")
        out.region(op.regions[0], arguments=False, terminator=affine.Yield)

    return Element(read, write)


@directive("AffineDma")
def _dma(space: str, *map_names: str) -> Element:
    """A subscripted memref for each map, then plain operands, then the memrefs' types."""

    def read(p: Parser, draft: Draft) -> None:
        arguments = draft.parts["arguments"] = []
        buffers = []
        for name in map_names:
            buffers.append(p.use())
            draft.attributes[name], uses = _read_subscripts(p)
            arguments += (buffers[-1], *uses)
            p.expect(",")
        arguments += p.separated(p.use)
        p.expect(":")
        p.resolve_all(buffers, p.separated(p.type), draft.start)

    def write(out: Printer, op: Op) -> None:
        if set(op.attributes) != set(map_names):
            raise NoCustomForm
        texts, buffers, rest = [], [], op.operands
        for name in map_names:
            map_ = op.attributes[name]
            assert isinstance(map_, AffineMap)
            buffers.append(rest[0])
            texts.append(f"{out.names[rest[0]]}[{', '.join(_inline_texts(out, map_, rest[1 : 1 + map_.inputs]))}]")
            rest = rest[1 + map_.inputs :]
        out.write(f"{space}{', '.join(texts)}, {out.values(rest)} : {out.types(buffers)}")

    return Element(read, write, reads_dictionary=True)
