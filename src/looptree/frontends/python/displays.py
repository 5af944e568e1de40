"""Translates displays of lists, dicts and sets, and comprehensions."""

from __future__ import annotations

import ast
from abc import ABC
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from looptree.frontends.python import (
    arrays,
    comprehensions,
    emptiness,
    iteration,
    lists,
)
from looptree.frontends.python.broadcasting import as_array
from looptree.frontends.python.calls import Calls
from looptree.frontends.python.conversions import (
    integer,
)
from looptree.frontends.python.lists import List
from looptree.frontends.python.objects import is_object, recipes
from looptree.frontends.python.values import (
    INT,
    Array,
    Function,
    Items,
    Iteration,
    Scalar,
    Symbolic,
    holds_closure,
    python_int,
)
from looptree.ir import Block


class Displays(Calls, ABC):
    def table(self, node: ast.Dict | ast.Set | ast.DictComp | ast.SetComp) -> Symbolic:
        if isinstance(node, ast.DictComp | ast.SetComp):
            item = node.elt if isinstance(node, ast.SetComp) else ast.Tuple([node.key, node.value], ast.Load())
            items = ast.fix_missing_locations(ast.copy_location(ast.GeneratorExp(item, node.generators), node))
            return self.construct(set if isinstance(node, ast.SetComp) else dict, [self.generate(items)], {})
        made = self.construct(set if isinstance(node, ast.Set) else dict, [], {})
        for item in node.elts if isinstance(node, ast.Set) else ():
            self._add(made, "add", "update", item)
        for key, value in zip(node.keys, node.values, strict=True) if isinstance(node, ast.Dict) else ():
            if key is None:
                self._apply(self.attribute(made, "update"), [self.evaluate(value)], {})
            else:
                self.set_item(made, self.evaluate_or_none(key), self.evaluate_or_none(value))
        return made

    def _add(self, container: Symbolic, one: str, many: str, item: ast.expr) -> None:
        method, given = (many, item.value) if isinstance(item, ast.Starred) else (one, item)
        self._apply(self.attribute(container, method), [self.evaluate_or_none(given)], {})

    def joined(self, items: Sequence[ast.expr]) -> Symbolic:
        """A list display that spreads something."""
        b, written = self.b, []
        if b.facts.knows("real", b.site):
            made = lists.empty(b)
            for item in items:
                self._add(made, "append", "extend", item)
            return made
        for item in items:
            if not isinstance(item, ast.Starred):
                written.append(self.evaluate_or_none(item))
            elif iteration.is_spelled_out(spread := self.evaluate(item.value)):
                written += iteration.items_of(b, spread)
            else:
                b.facts.learn(("real", b.site))
        return Items(written, list)

    def _first_iterable(self, node: comprehensions.Comprehension) -> Symbolic:
        if any(isinstance(inner, ast.NamedExpr) for inner in ast.walk(node)):
            raise self.b.error("`:=` cannot be compiled in a comprehension", "write it as a loop")
        return self.iterable(self.evaluate_elements(node.generators[0].iter))

    def generate(self, node: ast.GeneratorExp) -> Symbolic:
        source = self._first_iterable(node)
        made = self.define(comprehensions.as_function(node, iter)).call([source], {})
        if (
            isinstance(made, iteration.Generator)
            and comprehensions.is_mapping(node)
            and iteration.is_spelled_out(source)
        ):
            item = self._item_function(node)
            made.items = lambda: Items([item([x], {}) for x in iteration.items_of(self.b, source)])
        return made

    def comprehend(self, node: comprehensions.Comprehension, consumer: Any) -> Symbolic:
        """What `list` makes of the items, or `np.array` can."""
        b, source = self.b, self._first_iterable(node)
        if comprehensions.is_mapping(node) and not iteration.is_lazy(source) and not is_object(source):
            item = self._item_function(node)
            if iteration.is_spelled_out(source):
                return Items([self._at(n, item, x) for n, x in enumerate(iteration.items_of(b, source))], list)
            if not (self.shared_cells or b.facts.knows("resizes", b.site)):
                is_array = consumer is np.array and not isinstance(source, Iteration | List)
                each = partial(self._in_loop, item)
                return (self._rows(source, each) if is_array else None) or iteration.as_list(b, source, each)
        return self.define(comprehensions.as_function(node, list)).call([source], {})

    def _item_function(self, node: comprehensions.Comprehension) -> Callable[..., Symbolic]:
        """Each call has a variable of its own, where in Python all items share one."""
        call, is_lent = self.define(comprehensions.item_function(node)).call, comprehensions.lends_its_variable(node)

        def item(given: list[Symbolic], named: dict[str, Symbolic]) -> Symbolic:
            if holds_closure(made := call(given, named)) and is_lent:
                remedy = "to give each its own, pass it as a default: `lambda x, k=k: ...`"
                raise self.b.error("in Python these items would all see the last value of the loop's variable", remedy)
            return made

        return item

    def _in_loop(self, item: Callable[..., Symbolic], x: Symbolic) -> Symbolic:
        self.b.loop_depth += 1
        try:
            return item([x], {})
        finally:
            self.b.loop_depth -= 1

    def _at(self, position: int, item: Callable[..., Symbolic], x: Symbolic) -> Symbolic:
        with self.b.within(position):
            return item([x], {})

    def _rows(self, source: Symbolic, item: Callable[[Symbolic], Symbolic]) -> Symbolic | None:
        """The array of the items, if they are its rows or plain numbers. No list is made."""
        b, sequence = self.b, iteration.sequence(self.b, source)

        def row_at(given: list[Symbolic], _: object) -> Symbolic:
            return item(sequence.item(integer(b, given[0], "a position")))

        with b.on_trial():
            sample = as_array(b, first := item(sequence.item(Block([INT.type]).arguments[0])))
        if not sample.ndim and not isinstance(first, Scalar):
            return None
        empty = arrays.allocate(b, [0] * (sample.ndim + 1), sample.dtype)
        arguments = [python_int(b, sequence.count), Function("row", row_at), empty]
        rearranging = recipes().rearranging
        made = self.inline(rearranging.stacked if sample.ndim else rearranging.filled, arguments, {})
        assert isinstance(made, Array)
        return made if isinstance(sequence.count, int) and sequence.count > 0 else emptiness.of_items(b, made)
