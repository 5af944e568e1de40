"""Shows a tree as Python-like text, for people."""

from __future__ import annotations

from collections.abc import Iterator

from looptree.dialects import arith, lt
from looptree.ir import IntegerAttr, Op
from looptree.loops.tree.actions import Action, Assign, Opaque
from looptree.loops.tree.affine import Affine, Constraints
from looptree.loops.tree.expressions import Apply, Const, Expr, Index, Load, Outer
from looptree.loops.tree.nodes import Forest, If, Local, Loop, Statement

_INFIX: dict[type[Op], str] = {
    arith.AddF: "+",
    arith.AddI: "+",
    arith.SubF: "-",
    arith.SubI: "-",
    arith.MulF: "*",
    arith.MulI: "*",
    arith.DivF: "/",
    arith.FloorDivSI: "//",
    arith.AndI: "&",
    arith.OrI: "|",
    arith.XOrI: "^",
}
_RELATIONS = {"eq": "==", "ne": "!=", "lt": "<", "le": "<=", "gt": ">", "ge": ">="}
_DEPTH_SHOWN = 12


def show(forest: Forest) -> str:
    return "\n".join(_lines(forest, ""))


def _lines(forest: Forest, indent: str) -> Iterator[str]:
    for node in forest:
        match node:
            case Statement():
                yield indent + _action(node.action)
            case Loop():
                yield f"{indent}for {node.index} in {_range(node)}:{_comment(node)}"
                yield from _lines(node.body, indent + "    ")
            case If():
                test = (
                    "faster:  # as timed on earlier strips" if node.is_race else f"{show_constraints(node.conditions)}:"
                )
                yield f"{indent}if {test}"
                yield from _lines(node.body, indent + "    ")
                if node.otherwise:
                    yield f"{indent}else:"
                    yield from _lines(node.otherwise, indent + "    ")
            case Local():
                for box in (box for box in node.boxes if not box.is_register):
                    shape = ", ".join(_extreme("max", list(map(str, extent))) for extent in box.extents)
                    remark = f"  # the latest {box.fold} rows" if box.fold else ""
                    yield f"{indent}{box.array.name} = empty({shape}){remark}"
                yield from _lines(node.body, indent)


def _comment(loop: Loop) -> str:
    marks = loop.marks
    notes = ["parallel"] * bool(marks.grain)
    notes += [f"tiles of {loop.tile[1]}"] if loop.tile else []
    notes += [f"unrolled and jammed by {marks.jam}"] * (marks.jam > 1)
    notes += [f"screened by {marks.screens}"] * bool(marks.screens)
    notes += [f"vectors of {marks.lanes}"] * (marks.lanes > 1)
    notes += [f"{show_expr(cell)} in registers" for cell in loop.promoted]
    return f"  # {', '.join(notes)}" if notes else ""


def _extreme(function: str, options: list[str]) -> str:
    return options[0] if len(options) == 1 else f"{function}({', '.join(options)})"


def _range(loop: Loop) -> str:
    if loop.bounds is None:
        return "..."

    def limit(constraint: Affine) -> str:
        factor, rest = constraint.coefficient(loop.index), constraint.without(loop.index)
        numerator = -rest + (factor - 1) if factor > 0 else rest - factor
        return str(numerator) if abs(factor) == 1 else f"({numerator}) // {abs(factor)}"

    start = _extreme("min", [_extreme("max", list(map(limit, option))) for option in loop.bounds.lower])
    stop = _extreme("max", [_extreme("min", list(map(limit, option))) for option in loop.bounds.upper])
    return f"range({stop})" if start == "0" else f"range({start}, {stop})"


def show_constraints(constraints: Constraints) -> str:
    texts = []
    for position, c in enumerate(constraints):
        if -c not in constraints[:position]:
            left = Affine(tuple(term for term in c.terms if term[1] > 0))
            texts.append(f"{left} {'==' if -c in constraints else '>='} {left - c}")
    return " and ".join(texts) or "True"


def _action(action: Action) -> str:
    test = f"if {' and '.join(map(show_expr, action.predicates))}: " if action.predicates else ""
    if isinstance(action, Assign):
        return f"{test}{show_expr(action.target)} = {show_expr(action.value)}"
    assert isinstance(action, Opaque)
    targets = ", ".join(map(show_expr, action.writes))
    return f"{test}{targets}{' = ' * bool(targets)}{action.op.name}(...)"


def show_expr(expr: Expr | Affine | None, depth: int = 0) -> str:
    if depth > _DEPTH_SHOWN:
        return "..."
    match expr:
        case None:
            return ":"
        case Const(attribute):
            return repr(attribute.value)
        case Outer(value):
            return value.hint or "value"
        case Index(affine):
            return f"({affine})" if depth and len(affine.terms) + bool(affine.constant) > 1 else str(affine)
        case Load(array, subscripts):
            inside = ", ".join(show_expr(s, depth + 1) for s in subscripts)
            return f"{array.name}[{inside}]" if subscripts else array.name
        case Apply():
            return _application(expr, depth)
    return str(expr)


def _application(expr: Apply, depth: int) -> str:
    if expr.kind in (lt.Require, lt.Subscript, arith.IndexCast):
        return show_expr(expr.arguments[expr.kind is lt.Require], depth)
    arguments = [show_expr(argument, depth + 1) for argument in expr.arguments]
    symbol = _INFIX.get(expr.kind)
    if isinstance(predicate := dict(expr.attributes).get("predicate"), IntegerAttr):
        name = (arith.INT_PREDICATES if expr.kind is arith.CmpI else arith.FLOAT_PREDICATES)[predicate.value]
        symbol = _RELATIONS.get(name[-2:])
    if symbol is None:
        return f"{expr.kind.name.partition('.')[2]}({', '.join(arguments)})"
    text = f" {symbol} ".join(arguments)
    return f"({text})" if depth else text
