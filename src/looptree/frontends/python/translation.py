"""Translates a whole function for one signature."""

from __future__ import annotations

import warnings
from collections.abc import Mapping, Sequence
from contextlib import AbstractContextManager, nullcontext
from functools import partial
from typing import Any, NamedTuple

from looptree.dialects import builtin, func, lt
from looptree.frontends.python import decorated, merging
from looptree.frontends.python.bindings import Binding, Field
from looptree.frontends.python.context import Context, Import
from looptree.frontends.python.declared import DeclaredFrame
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.forms import Form, flatten, form_of
from looptree.frontends.python.functions import Frame, parameters_of
from looptree.frontends.python.generators import among, holding
from looptree.frontends.python.loop_names import name_hidden_loops
from looptree.frontends.python.ownership import free_arrays
from looptree.frontends.python.signature import Parameter, SameAs, Signature, flat_arguments
from looptree.frontends.python.source import Source
from looptree.frontends.python.speculation import IN_PLACE, Speculation, Unusual
from looptree.frontends.python.values import Symbolic
from looptree.ir import Builder, FunctionType, UnitAttr
from looptree.ir.records import record
from looptree.types import Declarations


class _Call(NamedTuple):
    arguments: Sequence[Any]


@record
class Translation:
    module: builtin.Module
    function: func.Func
    signature: Signature
    outside_arrays: Sequence[tuple[Any, Parameter]]  # Globals and defaults, which follow the arguments.
    returned: Form
    bindings: tuple[Binding, ...]
    exceptions: Mapping[str, type[BaseException]]  # By the names that messages use, for those that are not builtin.
    imports: Mapping[str, Import]
    draws: bool  # Whether it draws random numbers.

    def arguments(self, args: Sequence[Any]) -> list[Any]:
        """The IR function's arguments: plain numbers, and arrays whose items have the memref's size."""
        pairs = (*zip(args, self.signature, strict=True), *self.outside_arrays)
        return [part for value, parameter in pairs for part in flat_arguments(value, parameter)]

    def drawing(self, args: Sequence[Any]) -> AbstractContextManager[None]:
        """What a call must run in."""
        return (
            holding(among([*args, *(outside.owner for outside in self.imports.values())]))
            if self.draws
            else nullcontext()
        )

    def result(self, flat: Sequence[Any], args: Sequence[Any] = ()) -> Any:
        """What the call returns. With `args`, a returned argument is always the very object."""
        return self.returned.to_python(iter(flat), _Call(args))


def translate(
    source: Source,
    signature: Signature,
    *,
    fastmath: bool,
    failed: frozenset[int] | None = frozenset(),
    declarations: Declarations | None = None,
    for_schedule_1: bool = False,
) -> Translation:
    """The code may raise `Unusual`, though not with the numbers in `failed`, and never if that is None.

    `for_schedule_1` gives the statements and loop names that a schedule of version 1 was saved for.
    """
    definition, module = source.definition, builtin.Module.empty()
    span = source.span(definition)
    function = func.define(Builder(module.body, span), "kernel", [])
    function.attributes[lt.FALLIBLE] = UnitAttr()
    entry = function.body.entry
    b = Emitter(entry, span, fastmath)
    b.stages_copies = for_schedule_1
    context = Context(b, entry, decorated.call)
    speculation = Speculation(entry, failed or frozenset())
    if failed is not None:
        b.settle, b.presume = partial(speculation.outcome, b), partial(speculation.presumed, b)
        context.exceptions[Unusual.__name__] = Unusual
    context.watch(Field(source.function, "__code__"))
    frame = (partial(DeclaredFrame, declarations) if declarations else Frame)(context, source, definition)
    if frame.usage.yields:
        raise b.error(
            "a generator can run only inside compiled code", "call it from a compiled function, or return a list"
        )
    arguments: list[Symbolic] = []
    for name, parameter in zip(parameters_of(definition), signature, strict=True):
        b.span = source.span(name)
        arguments.append(
            arguments[parameter.position] if isinstance(parameter, SameAs) else context.parameter(parameter, name.arg)
        )
    b.span = span
    try:
        value = merging.value_or_dead(partial(frame.result, arguments))
        returned = form_of(value)
        if not returned.has_object:
            raise b.error(f"{value} cannot be returned", "return numbers, arrays and tuples of them")
        results = flatten(b, value, returned)
        for check in b.last_checks:
            check()
    except RecursionError:
        raise b.error("this code is nested too deeply", "split the expression into several statements") from None
    if speculation.checks_in_place and b.writes_outside:
        failed = frozenset([IN_PLACE, *(failed or ())])
        return translate(
            source,
            signature,
            fastmath=fastmath,
            failed=failed,
            declarations=declarations,
            for_schedule_1=for_schedule_1,
        )
    b.create(func.Return, results)
    function.attributes["function_type"] = FunctionType(
        *(tuple(v.type for v in vs) for vs in (entry.arguments, results))
    )
    free_arrays(function)
    name_hidden_loops(module, yields_to_user=not for_schedule_1)
    for warning in context.warnings.values():
        place = warning.span or span
        warnings.warn_explicit(f"{warning.message}; {warning.help}", UserWarning, place.file, place.line)
    bindings = tuple(context.bindings.values())
    return Translation(
        module,
        function,
        signature,
        context.outside_arrays,
        returned,
        bindings,
        context.exceptions,
        context.imports,
        b.draws,
    )
