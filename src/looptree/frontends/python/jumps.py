"""Rewrites `break`, `continue`, `return` and a loop's `else` as flags and plain branches.

The flags have names that no variable can have. One that nothing reads later costs nothing, so a loop that
only continues is still a counted loop.
"""

from __future__ import annotations

import ast
from collections.abc import Callable, Sequence
from copy import copy
from typing import TypeVar

RESULT, CONSUMER, _RETURNED = ".result", ".consumer", ".returned"
_Node = TypeVar("_Node", bound=ast.AST)


class Halt(ast.stmt):
    """The function has returned on this path, so its variables no longer matter."""


class CountedLoop(ast.For):
    """A `for` without `else`, which goes on only while `test` holds, if it has one."""

    _fields = (*ast.For._fields, "test")
    __init__: Callable[..., None]
    test: ast.expr | None


def lower(body: Sequence[ast.stmt], end: ast.AST) -> list[ast.stmt]:
    """A body without jumps, which leaves what it returns in `RESULT`."""
    return [_set(_RETURNED, False, end), *_block([*body, _at(ast.Return(None), end)], 0)]


def yielding(statements: Sequence[ast.stmt], may_stop: bool) -> list[ast.stmt]:
    """A generator's body, which calls `CONSUMER` with each item, and returns if that says to stop."""

    def rewritten(node: ast.stmt) -> ast.stmt:
        match node:
            case ast.Expr(ast.Yield(item)):
                call = _at(ast.Call(_flag(CONSUMER, node), [item or _at(ast.Constant(None), node)], []), node)
                return _at(ast.If(call, [_at(ast.Return(None), node)], []) if may_stop else ast.Expr(call), node)
            case ast.Expr(ast.YieldFrom(items)):
                inner = rewritten(_at(ast.Expr(ast.Yield(_flag(".item", node))), node))
                return _at(ast.For(_at(ast.Name(".item", ast.Store()), node), items, [inner], []), node)
            case ast.If() | ast.For() | ast.While():
                node = copy(node)
                node.body, node.orelse = yielding(node.body, may_stop), yielding(node.orelse, may_stop)
            case ast.Try():
                node = copy(node)
                node.handlers = [*map(copy, node.handlers)]
                for holder, part in _parts(node):
                    setattr(holder, part, yielding(getattr(holder, part), may_stop))
        return node

    return [*map(rewritten, statements)]


def has_yield(statements: Sequence[ast.stmt]) -> bool:
    """For statements that `yielding` has rewritten."""
    return any(isinstance(x, ast.Name) and x.id == CONSUMER for node in statements for x in ast.walk(node))


def _parts(node: ast.AST) -> list[tuple[ast.AST, str]]:
    """Where a branch, a loop or a `try` keeps its lists of statements."""
    if isinstance(node, ast.Try):
        return [(node, "body"), (node, "orelse"), (node, "finalbody"), *((each, "body") for each in node.handlers)]
    return [(node, "body"), (node, "orelse")] if isinstance(node, ast.If | ast.For | ast.While) else []


def with_test_in_body(loop: ast.While) -> list[ast.stmt]:
    """For a loop without jumps whose test assigns variables."""
    flag = f".go{loop.lineno}"
    test = _set(flag, _at(ast.UnaryOp(ast.Not(), _at(ast.UnaryOp(ast.Not(), loop.test), loop)), loop), loop)
    return [test, _at(ast.While(_flag(flag, loop), [*loop.body, test], []), loop)]


def _at(node: _Node, model: ast.AST) -> _Node:
    return ast.copy_location(node, model)


def _set(name: str, value: bool | ast.expr | None, model: ast.AST) -> ast.stmt:
    expression = value if isinstance(value, ast.expr) else _at(ast.Constant(value), model)
    return _at(ast.Assign([_at(ast.Name(name, ast.Store()), model)], expression), model)


def _flag(name: str, model: ast.AST) -> ast.expr:
    return _at(ast.Name(name, ast.Load()), model)


def _jumps(statements: Sequence[ast.stmt]) -> set[type]:
    """The kinds of jump that may leave these statements."""
    found: set[type] = set()
    for node in statements:
        if isinstance(node, ast.If | ast.Try):
            found.update(*(_jumps(getattr(holder, part)) for holder, part in _parts(node)))
        elif isinstance(node, ast.For | ast.While):
            found |= _jumps(node.body) & {ast.Return} | _jumps(node.orelse)
        elif isinstance(node, ast.Break | ast.Continue | ast.Return):
            found.add(type(node))
    return found


def _may_finish(node: ast.stmt) -> bool:
    match node:
        case ast.If(_, body, orelse):
            return all(map(_may_finish, body)) or all(map(_may_finish, orelse))
        case ast.Try(body, handlers, orelse, final):
            ways = [[*body, *orelse], *(each.body for each in handlers)]
            return any(all(map(_may_finish, [*way, *final])) for way in ways)
        case ast.While(ast.Constant(value), body) if value:
            return ast.Break in _jumps(body)
        case ast.For() | ast.While():
            return ast.Break in _jumps(node.body) or all(map(_may_finish, node.orelse))
    return not isinstance(node, ast.Break | ast.Continue | ast.Return | ast.Raise)


def _block(statements: Sequence[ast.stmt], depth: int) -> list[ast.stmt]:
    lowered: list[ast.stmt] = []
    for position, node in enumerate(statements):
        rest, jumps = statements[position + 1 :], _jumps([node])
        if isinstance(node, ast.If) and jumps:
            goes_on = [all(map(_may_finish, side)) for side in (node.body, node.orelse)]
            if not all(goes_on):
                sides = (
                    [*side, *rest] if on else side for side, on in zip((node.body, node.orelse), goes_on, strict=True)
                )
                body, orelse = (_block(side, depth) for side in sides)
                return [*lowered, _at(ast.If(node.test, body, orelse), node)]
        lowered += _statement(node, depth)
        if not _may_finish(node):
            break
        if jumps and rest:
            skipped: list[ast.stmt] = [_at(Halt(), node)] if jumps == {ast.Return} else []
            guard = _flag(f".skip{depth}" if depth else _RETURNED, node)
            return [*lowered, _at(ast.If(guard, skipped, _block(rest, depth)), node)]
    return lowered


def _statement(node: ast.stmt, depth: int) -> list[ast.stmt]:
    match node:
        case ast.Continue():
            return [_set(f".skip{depth}", True, node)]
        case ast.Break():
            return [_set(f".skip{depth}", True, node), _set(f".stop{depth}", True, node)]
        case ast.Return(value):
            flags = [_RETURNED, *(f".{name}{level}" for level in range(1, depth + 1) for name in ("skip", "stop"))]
            return [_set(RESULT, value, node), *(_set(flag, True, node) for flag in flags), _at(Halt(), node)]
        case ast.If(test, body, orelse):
            return [_at(ast.If(test, _block(body, depth), _block(orelse, depth)), node)]
        case ast.For() | ast.While():
            return _loop(node, depth + 1)
        case ast.Try() if not _jumps(node.finalbody):
            return [_try(node, depth)]
    return [node]


def _try(node: ast.Try, depth: int) -> ast.stmt:
    body, orelse = _block(node.body, depth), _block(node.orelse, depth)
    if orelse and _jumps(node.body):
        orelse = [_at(ast.If(_flag(f".skip{depth}" if depth else _RETURNED, node), [], orelse), node)]
    handlers = [_at(ast.ExceptHandler(x.type, x.name, _block(x.body, depth)), x) for x in node.handlers]
    guarded: ast.stmt = _at(ast.Try(body, handlers, orelse, []), node)
    if not node.finalbody:
        return guarded
    body, final = _without_halts([guarded] if handlers else body), _block(node.finalbody, depth)
    on_failure = _at(ast.ExceptHandler(None, None, [*final, _at(ast.Raise(), node)]), node)
    return _at(ast.Try(body, [on_failure], final, []), node)


def _without_halts(lowered: list[ast.stmt]) -> list[ast.stmt]:
    """A `finally` reads variables after a `return`."""
    for node in lowered:
        for holder, part in _parts(node):
            setattr(holder, part, _without_halts(getattr(holder, part)))
    return [node for node in lowered if not isinstance(node, Halt)]


def _loop(node: ast.For | ast.While, depth: int) -> list[ast.stmt]:
    jumps, stop = _jumps(node.body), f".stop{depth}"
    body = [*[_set(f".skip{depth}", False, node)] * bool(jumps), *_block(node.body, depth)]
    orelse = _block(node.orelse, depth - 1)
    running = _at(ast.UnaryOp(ast.Not(), _flag(stop, node)), node) if jumps - {ast.Continue} else None
    loop: ast.stmt
    if isinstance(node, ast.For):
        loop = _at(CountedLoop(node.target, node.iter, body, [], None, running), node)
    else:
        test = _at(ast.BoolOp(ast.And(), [running, node.test]), node) if running else node.test
        loop = _at(ast.While(test, body, []), node)
    if running is None:
        return [loop, *orelse]
    if orelse:
        skipped: list[ast.stmt] = [] if ast.Break in jumps else [_at(Halt(), node)]
        orelse = [_at(ast.If(running, orelse, skipped), node)]
    return [_set(stop, False, node), loop, *orelse]
