"""Functions of ours that have signatures, `locals=` or `error_model=`. Otherwise they mean what Python means."""

from __future__ import annotations

import ast
import inspect
from collections.abc import Sequence
from functools import partial
from types import FunctionType

import numpy as np

from looptree import types
from looptree.diagnostics import CompileError
from looptree.frontends.python.context import Context
from looptree.frontends.python.conversions import cast, number
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.emptiness import OrEmpty
from looptree.frontends.python.functions import Frame
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import INT, NONE, UINT64, Array, Items, Kind, Known, Maybe, Scalar, Symbolic

_Definition = ast.FunctionDef | ast.Lambda
_EXACT, _WIDER, _SAFE, _LOSSY, _IMPOSSIBLE = 0, 1, 100, 100**2, 100**3


class NoSignatureFits(CompileError, TypeError):
    pass


def widened(b: Emitter, x: Scalar) -> Scalar:
    """A narrow integer as a Python int, so that arithmetic on it does not wrap, as Numba's users expect."""
    return cast(b, x, INT) if x.kind.is_integer and x.kind.dtype.itemsize < 8 else x


def converted(b: Emitter, value: Symbolic, type_: types.Type | None) -> Symbolic:
    match type_, value:
        case types.Array(), OrEmpty():
            return value.array  # The signature says which.
        case types.Number(), Known(int()):
            return converted(b, number(b, value, UINT64), type_)
        case types.Number(), Scalar() if type_.dtype.kind == "c" or not value.kind.is_complex:
            kind = Kind(type_.dtype, weak=type_.name in ("bool", "int64", "float64", "complex128"))
            if type(value) is Scalar and value.kind.dtype == kind.dtype:
                return widened(b, value)
            held = widened(b, cast(b, value, kind))
            if value.kind == INT and held.kind == INT and kind != INT:  # A loop's counter stays a plain subscript.
                limits = zip(("sge", "sle"), kind.limits, strict=True)
                fits = b.all(*(b.compare(test, value.value, limit) for test, limit in limits))
                return Scalar(b.likely(fits, value.value, held.value), INT) if value.known is None else held
            return held
        case types.Tuple(), Items() if len(type_.items) == len(value.items):
            return Items(map(partial(converted, b), value.items, type_.items), value.type)
        case types.Optional(), _:
            return converted(b, value, type_.item)
        case _, Maybe():
            return Maybe(converted(b, value.value, type_), value.is_present, value.or_none)
    return value


def _cost(value: Symbolic, type_: types.Type) -> int:
    match type_, value:
        case _, Maybe():
            return _cost(value.value, type_)
        case _, OrEmpty():
            return _cost(value.array, type_)
        case types.Optional(), _:
            return _EXACT if value == NONE else _cost(value, type_.item)
        case types.Number(), Scalar():
            given, wanted = value.kind.dtype, type_.dtype
            if np.can_cast(given, wanted):
                return _EXACT if given == wanted else _WIDER if given.kind == wanted.kind else _SAFE
            return _IMPOSSIBLE if given.kind == "c" != wanted.kind else _LOSSY + (given.kind != wanted.kind)
        case types.Number(), Known(int()):
            return _EXACT if type_ == types.uint64 else _LOSSY
        case types.Array(item=types.Number() as item), Array():
            return _EXACT if (value.dtype, value.ndim) == (item.dtype, type_.ndim) else _IMPOSSIBLE
        case types.Tuple(), Items() if len(type_.items) == len(value.items):
            return sum(map(_cost, value.items, type_.items))
        case types.Array() | types.CPointer(), Array():
            return _EXACT
    is_ruled_out = type(type_) is not types.Type or (type_ == types.none and value != NONE)
    return _IMPOSSIBLE if is_ruled_out else _WIDER


def _best(b: Emitter, signatures: Sequence[types.Signature], given: dict[int, Symbolic]) -> types.Signature:
    """`given` has the arguments by their positions."""

    def cost(signature: types.Signature) -> int:
        return sum(_cost(x, signature.args[n]) if n < len(signature.args) else _IMPOSSIBLE for n, x in given.items())

    best = min(signatures, key=cost)
    if cost(best) >= _IMPOSSIBLE:
        problem = f"no signature fits the arguments: {', '.join(map(str, given.values()))}"
        remedy = f"convert them to suit {' or '.join(map(str, signatures))}, or remove the signatures"
        raise NoSignatureFits(b.error(problem, remedy).diagnostic)
    return best


class DeclaredFrame(Frame):
    def __init__(
        self,
        declarations: types.Declarations,
        context: Context,
        source: Source,
        definition: _Definition,
        outer: Frame | None = None,
    ) -> None:
        super().__init__(context, source, definition, outer)
        self._declarations = declarations

    def inner_frame(self, definition: _Definition) -> Frame:
        inner = types.Declarations(error_model=self._declarations.error_model)
        return DeclaredFrame(inner, self.context, self.source, definition, self)

    def result(self, arguments: Sequence[Symbolic]) -> Symbolic:
        if not self._declarations.signatures:
            return super().result(arguments)
        signature = _best(self.b, self._declarations.signatures, dict(enumerate(arguments)))
        value = super().result([*map(partial(converted, self.b), arguments, signature.args)])
        return converted(self.b, value, signature.return_type)

    def bind(self, name: str, value: Symbolic | None) -> None:
        type_ = self._declarations.locals.get(name)
        super().bind(name, converted(self.b, value, type_) if value and type_ else value)

    def binary(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        is_quiet = self._declarations.error_model == "numpy" and operation in (ast.Div, ast.FloorDiv, ast.Mod)
        if is_quiet and isinstance(x, Scalar) and isinstance(y, Scalar) and x.kind.weak and y.kind.weak and not y.known:
            result = super().binary(operation, x, cast(self.b, y, y.kind.strong))
            return result.typed(result.kind._replace(weak=True)) if type(result) is Scalar else result
        return super().binary(operation, x, y)


def call(
    frame: Frame,
    function: FunctionType,
    declarations: types.Declarations,
    arguments: list[Symbolic],
    keywords: dict[str, Symbolic],
) -> Symbolic:
    """With signatures alone the body is an ordinary helper's, so it need not be inlined."""
    b, parameters = frame.b, [*inspect.signature(function, follow_wrapped=False).parameters]
    if declarations != types.Declarations(declarations.signatures) or not set(keywords) <= set(parameters):
        return frame.inline(function, arguments, keywords, partial(DeclaredFrame, declarations))
    given = dict(enumerate(arguments)) | {parameters.index(key): x for key, x in keywords.items()}
    signature = _best(b, declarations.signatures, given)
    taken = {n: converted(b, x, signature.args[n]) for n, x in given.items()}
    named = {key: taken[parameters.index(key)] for key in keywords}
    result = frame._apply(Known(function), [taken[n] for n in range(len(arguments))], named)
    return converted(b, result, signature.return_type)
