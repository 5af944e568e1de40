"""Rewrites a comprehension as an inner function with loops. Its one parameter is the first iterable."""

from __future__ import annotations

import ast
from typing import Any

from looptree.frontends.python import liveness

Comprehension = ast.ListComp | ast.GeneratorExp

_TEMPLATES: dict[Any, tuple[str, str, str]] = {  # What comes before the loops, inside them, and after them.
    list: ("so_far = []", "so_far.append(item)", "return so_far"),
    iter: ("pass", "yield item", "pass"),
}
ONE_ITEM = "generated_item"  # Names a function that does one step of a generator.
GIVEN = "_comprehended_"  # A parameter needs a name that Python allows.


class _Filling(ast.NodeTransformer):
    def __init__(self, node: Comprehension) -> None:
        self._node = node

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Name):
            if node.id == "item":
                return self._node.elt
            node.id = f".{node.id}"
        return ast.copy_location(self.generic_visit(node), self._node)


def as_function(node: Comprehension, consumer: Any) -> ast.FunctionDef:
    """A function that gives what the builtin `consumer` would make of the items."""
    before, inside, after = (_Filling(node).visit(ast.parse(text).body[0]) for text in _TEMPLATES[consumer])
    if isinstance(node.elt, ast.Starred):
        spread = ast.ListComp(ast.Name(".each", ast.Load()), [*node.generators])
        spread.generators.append(ast.comprehension(ast.Name(".each", ast.Store()), node.elt.value, [], 0))
        return as_function(ast.fix_missing_locations(ast.copy_location(spread, node)), consumer)
    for position, clause in reversed(list(enumerate(node.generators))):
        for test in reversed(clause.ifs):
            inside = ast.If(test, [inside], [])
        inside = ast.For(clause.target, clause.iter if position else ast.Name(GIVEN, ast.Load()), [inside], [])
    return _function(node, [before, inside, after])


def is_mapping(node: Comprehension) -> bool:
    """Whether it has one `for` and no `if`, and so one item for each."""
    return len(node.generators) == 1 and not node.generators[0].ifs and not isinstance(node.elt, ast.Starred)


def lends_its_variable(node: Comprehension) -> bool:
    """Whether a lambda or a generator in its item reads the loop's variable when it runs, not when it is made."""
    names = liveness.assigned(node.generators[0].target)
    for inner in ast.walk(node.elt):
        if isinstance(inner, ast.Lambda):
            own = {x.arg for x in ast.walk(inner.args) if isinstance(x, ast.arg)}
            if names & liveness.read(inner.body) - own:
                return True
        elif isinstance(inner, ast.GeneratorExp):
            first, *others = inner.generators
            if any(names & liveness.read(x) for x in (inner.elt, *first.ifs, *others)):
                return True
    return False


def item_function(node: Comprehension) -> ast.FunctionDef:
    """For one `for` and no `if`: a function from an item of the iterable to an item of the result."""
    body = [ast.Assign([node.generators[0].target], ast.Name(GIVEN, ast.Load())), ast.Return(node.elt)]
    function = _function(node, body)
    function.name = ONE_ITEM if isinstance(node, ast.GeneratorExp) else function.name
    return function


def _function(node: Comprehension, body: list[ast.stmt]) -> ast.FunctionDef:
    function = ast.parse("def comprehension(_): pass").body[0]
    assert isinstance(function, ast.FunctionDef)
    function.args.args[0].arg, function.body = GIVEN, body
    return ast.fix_missing_locations(ast.copy_location(function, node))
