"""Which variables may be read later. Only those are carried through loops and branches."""

from __future__ import annotations

import ast
from collections.abc import Sequence
from weakref import WeakKeyDictionary

from looptree.frontends.python.jumps import CountedLoop

Names = frozenset[str]
_known: WeakKeyDictionary[ast.AST, tuple[Names, Names]] = WeakKeyDictionary()


def _names(node: ast.AST) -> tuple[Names, Names]:
    """The names that are read, and those that are assigned."""
    if node not in _known:
        read: set[str] = set()
        written: set[str] = set()
        pending = [node]
        while pending:
            inner = pending.pop()
            if isinstance(inner, ast.Name):
                (read if isinstance(inner.ctx, ast.Load) else written).add(inner.id)
            elif isinstance(inner, ast.ExceptHandler) and inner.name:
                written.add(inner.name)
                pending += ast.iter_child_nodes(inner)
            elif isinstance(inner, ast.comprehension):
                pending += [inner.iter, *inner.ifs]
            elif isinstance(inner, ast.stmt) and inner is not node:
                read |= _names(inner)[0]
                written |= _names(inner)[1]
            else:
                pending += ast.iter_child_nodes(inner)
        if isinstance(node, ast.AugAssign | ast.Delete):
            read |= written
        _known[node] = frozenset(read), frozenset([node.name] if isinstance(node, ast.FunctionDef) else written)
    return _known[node]


def read(node: ast.AST | None) -> Names:
    return _names(node)[0] if node else frozenset()


def assigned(node: ast.AST) -> Names:
    return _names(node)[1]


def unbound(node: ast.AST) -> Names:
    """The names that it may leave without a value, by `del` or at the end of a handler."""
    nodes = list(ast.walk(node))
    deleted = (x.id for x in nodes if isinstance(x, ast.Name) and isinstance(x.ctx, ast.Del))
    return frozenset([*deleted, *(x.name for x in nodes if isinstance(x, ast.ExceptHandler) and x.name)])


def live_before(statements: Sequence[ast.stmt], live: Names) -> Names:
    for statement in reversed(statements):
        match statement:
            case CountedLoop():
                live = live_at_head(statement, live) | read(statement.iter)
            case ast.While():
                live = live_at_head(statement, live)
            case ast.If(test, body, orelse):
                live = live_before(body, live) | live_before(orelse, live) | read(test)
            case ast.Try(body, handlers, orelse):
                handled = (live_before(each.body, live) | read(each.type) for each in handlers)
                live = live_before([*body, *orelse], live).union(*handled)
            case ast.Assign(targets):
                live = live.difference(*map(assigned, targets)) | read(statement)
            case _:
                live = live | read(statement)
    return live


def live_at_head(loop: CountedLoop | ast.While, live_after: Names) -> Names:
    """What is live between two iterations."""
    inside = live_before(loop.body, frozenset())
    if isinstance(loop, CountedLoop):
        inside = inside - assigned(loop.target) | read(loop.target)
    return inside | read(loop.test) | live_after
