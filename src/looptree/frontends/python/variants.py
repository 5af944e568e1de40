"""Dispatches on the class of an object that may have several."""

from __future__ import annotations

from abc import ABC
from collections.abc import Callable
from functools import partial

from looptree.frontends.python import merging
from looptree.frontends.python.expressions import Expressions
from looptree.frontends.python.heap.schemas import Instance, Variant
from looptree.frontends.python.values import (
    DEAD,
    Symbolic,
    Unreachable,
)


class Variants(Expressions, ABC):
    def each_class(self, owner: Variant, function: Callable[[Instance], Symbolic | None], what: str) -> Symbolic:
        """`function` of the object. For the classes that lack `what` it needs, that raises, unless they all do."""
        b, doubts, served = self.b, len(self.context.doubts), []

        def one(position: int) -> Symbolic:
            before, option = len(self.context.doubts), owner.option(b, position)
            with b.within(position):
                result = merging.value_or_dead(lambda: function(option) or self._lacking(option, what))
            if result is DEAD and len(self.context.doubts) > before:
                kind = TypeError if what.startswith("__") else AttributeError
                b.require(b.any(), b.any(), kind, f"'{option.schema.type.__name__}' object has no attribute '{what}'")
            else:
                served.append(self.context.doubts[before:])
            return merging.alive(result)

        def among(position: int) -> Symbolic:
            if position == len(owner.schemas) - 1:
                return one(position)
            return self.choose(
                b.compare("eq", owner.tag, position), partial(one, position), partial(among, position + 1)
            )

        try:
            return among(0)
        finally:
            if served:
                self.context.doubts[doubts:] = [doubt for some in served for doubt in some]

    def _lacking(self, owner: Instance, name: str) -> Symbolic:
        self.context.doubts.append(self.b.error(f"{owner} has no `{name}`", "define it"))
        raise Unreachable

    def _for_each_pair(self, function: Callable[..., Symbolic], x: Symbolic, y: Symbolic) -> Symbolic | None:
        """None unless one may have several classes."""
        if isinstance(x, Variant):
            return self.each_class(x, lambda option: function(option, y), "__operator__")
        return self.each_class(y, partial(function, x), "__operator__") if isinstance(y, Variant) else None
