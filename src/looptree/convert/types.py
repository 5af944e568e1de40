"""What each type becomes, and how values pass between converted and unconverted code."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

from looptree.ir import Builder, FunctionType, Op, Type, Value

TypeRule = Callable[[Type], Type | Sequence[Type] | None]
Materialization = Callable[[Builder, Sequence[Value], Sequence[Type]], Value | Sequence[Value] | None]
"""Builds values of the wanted types from the given ones, or gives `None` if it cannot."""


class TypeConverter:
    """Maps a type to any number of types. The first rule not to give `None` decides; without one, a type stays.

    `materialize_source` rebuilds an original value for an op that was not converted. `materialize_target`
    takes apart an original value, whose definition was not converted, for an op that was.
    """

    def __init__(
        self,
        *rules: TypeRule,
        materialize_source: Materialization | None = None,
        materialize_target: Materialization | None = None,
    ) -> None:
        self._rules = rules
        self._known: dict[Type, tuple[Type, ...]] = {}
        self.materialize_source = materialize_source
        self.materialize_target = materialize_target

    def __call__(self, type_: Type) -> tuple[Type, ...]:
        types = self._known.get(type_)
        if types is None:
            types = self._known[type_] = self._apply_rules(type_)
        return types

    def _apply_rules(self, type_: Type) -> tuple[Type, ...]:
        for rule in self._rules:
            if (converted := rule(type_)) is not None:
                return (converted,) if isinstance(converted, Type) else tuple(converted)
        return (self.signature(type_),) if isinstance(type_, FunctionType) else (type_,)

    def flat(self, types: Iterable[Type]) -> tuple[Type, ...]:
        return tuple([part for type_ in types for part in self(type_)])

    def signature(self, type_: FunctionType) -> FunctionType:
        return FunctionType(self.flat(type_.inputs), self.flat(type_.results))

    def is_legal(self, op: Op) -> bool:
        """Whether conversion would change none of the op's operands, results, block arguments and signature."""
        arguments = [value for region in op.regions for block in region.blocks for value in block.arguments]
        signature = op.attributes.get("function_type")
        if isinstance(signature, FunctionType) and self.signature(signature) is not signature:
            return False
        return all(self(value.type) == (value.type,) for value in (*op.operands, *op.results, *arguments))
