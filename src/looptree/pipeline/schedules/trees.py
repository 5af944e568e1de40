"""A whole candidate as text, for a tree that no chain of registered steps makes.

The text says only which iterations of which statement run where. It cannot change a statement, and the
tree that it gives is judged like any other.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import fields

from looptree.diagnostics import error
from looptree.loops.steps.marks import MOST_LANES
from looptree.loops.steps.tile import is_under
from looptree.loops.steps.words import LARGEST_NUMBER, Line, Words, affine_text, conditions_text, quoted, unknown
from looptree.loops.tree.actions import Assign
from looptree.loops.tree.affine import Affine, Constraints, simplified
from looptree.loops.tree.expressions import Array, Expr, Load
from looptree.loops.tree.nodes import FASTER, PLAIN, Body, Forest, If, Loop, Marks, Nest, Node, Statement, statements_of
from looptree.loops.tree.printing import show_line

_MARKS = {field.name: getattr(PLAIN, field.name) for field in fields(Marks)}
_MOST_DEPTH = 60
_REMEDY = "correct the line, or tune again"


def _implied_domain(body: Body, instance: Sequence[Affine]) -> Constraints:
    values = dict(zip(body.indices, instance, strict=True))
    return simplified(constraint.substitute(values) for constraint in body.domain)


def write_tree(forest: Forest, nest: Nest) -> list[str]:
    cells = dict.fromkeys(cell.array for s in statements_of(forest) for _, cell in s.storage)
    buffers = {array: quoted(f"{array.name}{number}") for number, array in enumerate(cells, 1)}

    def statement(node: Statement) -> str:
        if node.body.number is None:
            return f"fill {buffers.get(node.action.writes[0].array)} where {conditions_text(node.domain)}"
        text = f"run {nest.bodies.index(node.body) + 1}"
        text += f" at {', '.join(map(affine_text, node.instance))}" if node.instance else ""
        implied = _implied_domain(node.body, node.instance)
        extra = tuple(constraint for constraint in node.domain if constraint not in implied)
        text += f" where {conditions_text(extra)}" if extra else ""
        for expr, cell in node.storage:
            text += f" value {node.unstored.evaluated.index(expr) + 1} from {buffers[cell.array]}"
            text += f" by {', '.join(affine_text(s) for s in cell.subscripts if isinstance(s, Affine))}"
            text += f" panel {cell.array.panel}" if cell.array.panel else ""
            text += "".join(f" remade {quoted(name)}" for name in cell.array.remade_in)
        return f"{text}  # {show_line(node)[:100]}"

    def lines(nodes: Forest, indent: str) -> Iterator[str]:
        for node in nodes:
            if isinstance(node, Statement):
                yield indent + statement(node)
            elif isinstance(node, Loop):
                words = [f"tiles {quoted(node.tile[0])} {node.tile[1]}"] if node.tile else []
                for name, default in _MARKS.items():
                    if (value := getattr(node.marks, name)) != default:
                        words.append(name if isinstance(default, bool) else f"{name} {value}")
                yield " ".join([f"{indent}for", quoted(node.index), *words])
                yield from lines(node.body, indent + "  ")
            elif isinstance(node, If):
                yield f"{indent}if {'faster' if node.is_race else conditions_text(node.conditions)}"
                yield from lines(node.body, indent + "  ")
                if node.otherwise:
                    yield f"{indent}else"
                    yield from lines(node.otherwise, indent + "  ")

    return list(lines(forest, "  "))


class _Reader:
    def __init__(self, lines: Sequence[Line], nest: Nest) -> None:
        self._lines, self._nest = list(lines[::-1]), nest
        self._buffers: dict[str, tuple[Expr, Load, Body]] = {}

    def forest(self, outer: int, indices: list[str], depth: int) -> Forest:
        """The lines that are indented further than `outer`."""
        # A buffer is filled before the statement that says what it holds, so siblings are read last to first.
        groups: list[list[Line]] = []
        indent = self._lines[-1].indent
        while self._lines and self._lines[-1].indent > outer:
            line = self._lines.pop()
            if line.indent < indent:
                raise error("this line is out of step with those above it", line.span, help="indent it as they are")
            if line.indent == indent and (line.word != "else" or not groups):
                groups.append([line])
            else:
                groups[-1].append(line)
        rest, nodes = self._lines, []
        for group in reversed(groups):
            self._lines = group[::-1]
            nodes.append(self._node(indices, depth))
            if self._lines:
                raise error("this line belongs to no `for` or `if`", self._lines[-1].span, help="check its indentation")
        self._lines = rest
        return tuple(reversed(nodes))

    def _body(self, line: Line, indices: list[str], depth: int) -> Forest:
        if not self._lines or self._lines[-1].indent <= line.indent:
            raise error(f"this `{line.word}` has no body", line.span, help="indent the lines that belong to it")
        if depth > _MOST_DEPTH:
            raise error(f"a tree is at most {_MOST_DEPTH} deep", line.span, help="flatten it")
        return self.forest(line.indent, indices, depth + 1)

    def _node(self, indices: list[str], depth: int) -> Node:
        line = self._lines.pop()
        words = Words(line, _REMEDY, [*indices, *self._nest.parameters])
        node: Node
        if line.word == "for":
            node = self._loop(words, indices, depth)
        elif line.word == "if":
            conditions = (FASTER,) if len(line.tokens) == 2 and words.accept("faster") else words.conditions()
            body = self._body(line, indices, depth)
            if self._lines and self._lines[-1].word == "else":
                Words(line := self._lines.pop(), _REMEDY).end()
                node = If(conditions, body, self._body(line, indices, depth))
            else:
                node = If(conditions, body, ())
        elif line.word == "run":
            node = self._run(words)
        elif line.word == "fill":
            node = self._fill(words, indices)
        else:
            raise error("this `else` follows no `if`", line.span, help="check its indentation")
        words.end()
        return node

    def _loop(self, words: Words, indices: list[str], depth: int) -> Loop:
        token = words.token()
        index = str(token.value)
        if index in indices or index in self._nest.parameters:
            raise error(f"`{index}` already has a meaning here", token.span, help="give the loop another name")
        tile = (words.name(), words.number(1, LARGEST_NUMBER)) if words.accept("tiles") else None
        settings = dict(_MARKS)
        for name, default in _MARKS.items():
            if words.accept(name):
                most = MOST_LANES if name in ("jam", "lanes") else 1 << 49
                settings[name] = True if isinstance(default, bool) else words.number(1, most)
        words.end()
        loop = Loop(index, self._body(words.line, [*indices, index], depth), Marks(**settings), tile)
        if tile and not is_under(tile[0], loop.body):
            raise error(f"not all of this loop's body is in a loop `{tile[0]}`", words.line.span, help="tune again")
        return loop

    def _run(self, words: Words) -> Statement:
        body = self._nest.bodies[words.number(1, len(self._nest.bodies)) - 1]
        instance = words.affines() if words.accept("at") else ()
        if len(instance) != len(body.indices):
            message = f"this statement is in {len(body.indices)} loops, and `at` gives {len(instance)} values"
            raise error(message, words.line.span, help="if the function has changed, tune again")
        domain = simplified(_implied_domain(body, instance) + (words.conditions() if words.accept("where") else ()))
        evaluated, storage = Statement(body, instance, domain, ()).unstored.evaluated, []
        while words.accept("value"):
            expr = evaluated[words.number(1, len(evaluated)) - 1]
            words.expect("from")
            name = words.name()
            words.expect("by")
            layout = words.affines()
            panel = words.number(1, MOST_LANES) if words.accept("panel") else 0
            outer: tuple[str, ...] = ()
            while words.accept("remade"):
                outer += tuple(words.variable().names)
            array = Array(
                name.rstrip("0123456789"), expr.type, private=len(layout), panel=panel, remade_in=outer, is_copy=True
            )
            cell = Load(array, layout)
            known, cell, _ = self._buffers.setdefault(name, (expr, cell, body))
            if (known, cell.subscripts, cell.array.panel) != (expr, layout, panel):
                raise error(f"`{name}` holds something else in another line", words.line.span, help="tune again")
            storage.append((expr, cell))
        return Statement(body, instance, domain, tuple(storage))

    def _fill(self, words: Words, indices: list[str]) -> Statement:
        token = words.token()
        if token.value not in self._buffers:
            raise unknown("buffer", token, list(self._buffers))
        expr, cell, reader = self._buffers[str(token.value)]
        if missing := sorted((expr.names | cell.names).difference(indices, self._nest.parameters)):
            raise error(f"`{token.value}` must be filled in a loop `{missing[0]}`", token.span, help="tune again")
        words.expect("where")
        return Statement(Body(None, (), (), Assign((), cell, expr), reader.span), (), words.conditions(), ())


def read_tree(lines: Sequence[Line], nest: Nest) -> Forest:
    return _Reader(lines, nest).forest(-1, [], 0)
