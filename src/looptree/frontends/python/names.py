"""How a function's text uses its names."""

from __future__ import annotations

import ast
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property

import numpy as np

from looptree.frontends.python import liveness
from looptree.frontends.python.liveness import Names

_LIST_METHODS = ("append", "extend", "insert", "pop", "remove", "reverse", "sort")
_CLOSURES = (ast.FunctionDef, ast.Lambda, ast.GeneratorExp)
_CONSUMERS = ("all", "any", "dict", "list", "max", "min", "next", "set", "sorted", "sum", "tuple")
_INNER = (ast.FunctionDef, ast.Lambda, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


class Usage:
    def __init__(self, parameters: Sequence[str], body: Sequence[ast.stmt]) -> None:
        self._nodes = nodes = [node for statement in body for node in ast.walk(statement)]
        inside = {id(x): x for node in nodes if isinstance(node, _INNER) for x in ast.walk(node)}
        declared = [node for node in nodes if isinstance(node, ast.Global | ast.Nonlocal)]
        self.locals = frozenset(parameters).union(*map(liveness.assigned, body)) - {
            name for node in declared if id(node) not in inside for name in node.names
        }
        self.yields = any(isinstance(x, ast.Yield | ast.YieldFrom) and id(x) not in inside for x in nodes)
        self.reads = Counter(node.id for node in nodes if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load))

        # What inner functions read is live everywhere.
        used_at_once = {_consumed_by(node) for node in nodes}
        definitions = (node for node in nodes if isinstance(node, _CLOSURES) and node not in used_at_once)
        self.captured: Names = frozenset().union(*map(liveness.read, definitions))

        # The new lists that are plainly changed later. Others are found out, at the cost of a pass.
        changed = {name for node in nodes if (name := _changed_by(node))}
        given = (pair for node in nodes for pair in _bindings(node))
        self.growing = {value for name, value in given if name in changed and not isinstance(value, ast.Name)}
        self.growing.update(node for node in nodes if isinstance(node, ast.List) and not node.elts)
        self.growing.update(stored for node in nodes if (stored := _stored_by(node)))

        sugar = ast.Match, ast.With, ast.Import, ast.ImportFrom, ast.Delete
        self.has_sugar = any(isinstance(node, sugar) for node in nodes)
        self.assigns_in_expressions = any(isinstance(node, ast.NamedExpr) for node in nodes)
        rebound = {name for node in declared if isinstance(node, ast.Nonlocal) for name in node.names}
        self.cells = sorted(self.locals & rebound)

    @cached_property
    def _readers(self) -> dict[str, list[ast.stmt]]:
        found: dict[str, list[ast.stmt]] = {}
        for node in self._nodes:
            if isinstance(node, ast.Assign | ast.AugAssign | ast.Return):
                for name in liveness.read(node):
                    found.setdefault(name, []).append(node)
        return found

    @cached_property
    def first_sizes(self) -> set[object]:
        """The places of each `x.shape` that is followed by `[0]`."""
        subscripts = (node for node in self._nodes if isinstance(node, ast.Subscript))
        return {place_of(x.value) for x in subscripts if isinstance(x.slice, ast.Constant) and x.slice.value == 0}

    def is_read_in_one_formula(self, name: str) -> bool:
        """Whether one elementwise expression holds every read. A wrong guess costs only time."""
        readers = self._readers.get(name, [])
        nodes = list(ast.walk(readers[0])) if len(readers) == 1 else []
        called = (getattr(node.func, "attr", "") for node in nodes if isinstance(node, ast.Call))
        count = sum(isinstance(node, ast.Name) and node.id == name for node in nodes)
        return count == self.reads[name] and all(x == "where" or isinstance(vars(np).get(x), np.ufunc) for x in called)


def _changed_by(node: ast.AST) -> str | None:
    """The variable that this changes in place, if it holds a list."""
    match node:
        case ast.Call(ast.Attribute(ast.Name(name), method)) if method in _LIST_METHODS:
            return name
        case ast.Subscript(ast.Name(name), _, ast.Store()) | ast.AugAssign(ast.Name(name)):
            return name
    return None


def _stored_by(node: ast.AST) -> ast.List | None:
    """The new list that this puts in an object or in another list."""
    match node:
        case ast.Assign([ast.Attribute()], ast.List() as items):
            return items
        case ast.Call(ast.Attribute(ast.Name(), "append"), [ast.List() as items]):
            return items
    return None


def _consumed_by(node: ast.AST) -> ast.expr | None:
    """The generator that this runs over before the statement ends."""
    match node:
        case ast.Call(ast.Name(name), [ast.GeneratorExp() as items, *_]) if name in _CONSUMERS:
            return items
        case ast.For(_, ast.GeneratorExp() as items):
            return items
    return None


def _bindings(node: ast.AST) -> Iterator[tuple[str, ast.expr]]:
    match node:
        case ast.Assign([ast.Name(name)], value) | ast.AnnAssign(ast.Name(name), _, ast.expr() as value):
            yield name, value
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            yield from ((x.id, value) for x, value in zip(targets, values, strict=False) if isinstance(x, ast.Name))


def reduced_next(statement: ast.stmt, following: ast.stmt | None) -> str | None:
    """The variable, if one statement computes it and the next is `x &= mask` or `x %= modulus`."""
    match following:
        case ast.AugAssign(ast.Name(name), ast.BitAnd() | ast.Mod(), ast.Name() | ast.Constant() as limit):
            pass
        case ast.Assign(
            [ast.Name(name)], ast.BinOp(ast.Name(same), ast.BitAnd() | ast.Mod(), ast.Name() | ast.Constant() as limit)
        ) if same == name:
            pass
        case _:
            return None
    match statement:
        case ast.Assign([ast.Name(target)], ast.BinOp()) | ast.AugAssign(ast.Name(target)):
            return name if target == name and name not in liveness.read(limit) else None
    return None


def place_of(node: ast.expr | ast.stmt) -> tuple[object, ...]:
    """The same for the copies that are made of a node."""
    return node.lineno, node.col_offset, node.end_lineno, node.end_col_offset, type(node)
