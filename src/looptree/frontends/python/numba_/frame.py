"""Translates the body of one of Numba's functions. Whatever is not known to mean the same raises `CompileError`."""

from __future__ import annotations

import ast
from collections.abc import Callable, Hashable, Sequence
from types import ModuleType
from typing import Any, NamedTuple

import numba
import numpy as np

from looptree.dialects import arith, math
from looptree.frontends.python import operators
from looptree.frontends.python.bindings import Entry, Field
from looptree.frontends.python.context import Context
from looptree.frontends.python.conversions import cast
from looptree.frontends.python.functions import Frame
from looptree.frontends.python.numba_ import library, scalars
from looptree.frontends.python.numba_.frozen import Frozen
from looptree.frontends.python.numba_.typing import (
    FLOAT64,
    converted,
    kind_of,
    not_modelled,
    type_of,
    typing_context,
    unboxed,
)
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.source import Source
from looptree.frontends.python.values import (
    DTYPES,
    Array,
    Function,
    Items,
    Kind,
    Known,
    Maybe,
    Scalar,
    Symbolic,
    literal,
)
from looptree.ir import Value

_Definition = ast.FunctionDef | ast.Lambda
_NOT_MODELLED = (ast.Try, ast.With, ast.Dict, ast.DictComp, ast.Set, ast.SetComp, ast.GeneratorExp, ast.Yield)
_LONGEST_PRODUCT = 0x10000  # Beyond this exponent Numba calls `pow`.
_NUMBER_TYPES = {dtype.type: Kind(dtype) for dtype in DTYPES}


class Settings(NamedTuple):
    dispatcher: Any
    error_model: str
    locals: dict[str, Any]
    has_signatures: bool
    call: Callable[[Frame, Known, list[Symbolic], dict[str, Symbolic], str], Symbolic]  # For another helper.


class NumbaFrame(Frame):
    exact_ints, is_always_inlined = False, True

    def __init__(
        self, settings: Settings, context: Context, source: Source, definition: _Definition, outer: Frame | None = None
    ) -> None:
        super().__init__(context, source, definition, outer)
        self._settings = settings
        self._frozen: Frozen | None = getattr(outer, "_frozen", None)
        nodes = [node for statement in self.body for node in ast.walk(statement)]
        if unknown := next((node for node in nodes if isinstance(node, _NOT_MODELLED)), None):
            raise not_modelled(self.b, f"`{ast.unparse(unknown)}`")
        is_parallel = settings.dispatcher.targetoptions.get("parallel")
        loops = [x for x in nodes if is_parallel and isinstance(x, ast.For) and "prange" in ast.unparse(x.iter)]
        self._parallel_lines = [range(loop.lineno + 1, (loop.end_lineno or 0) + 1) for loop in loops]

    def inner_frame(self, definition: _Definition) -> Frame:
        settings = self._settings._replace(locals={}, has_signatures=False)
        return NumbaFrame(settings, self.context, self.source, definition, self)

    def result(self, arguments: Sequence[Symbolic]) -> Symbolic:
        b, dispatcher = self.b, self._settings.dispatcher
        arguments = [unboxed(b, x) for x in arguments]
        given = tuple(map(type_of, arguments))
        if not self._settings.has_signatures:
            self._frozen = self._frozen or Frozen(dispatcher, given)
            return unboxed(b, super().result(arguments))
        declared = dispatcher.nopython_signatures
        found = None if None in given else typing_context().resolve_overload(dispatcher, declared, given, {})
        if found is None:
            raise not_modelled(b, "this signature")
        self._frozen = Frozen(dispatcher, found.args)
        value = super().result([converted(b, x, type_) for x, type_ in zip(arguments, found.args, strict=True)])
        return value if self.has_raised else converted(b, unboxed(b, value), found.return_type)

    @property
    def _error_model(self) -> str:
        line = self.b.span.line if self.b.span else 0
        return "numpy" if any(line in lines for lines in self._parallel_lines) else self._settings.error_model

    # Names

    def look_up(self, place: Entry | Field) -> object:
        assert self._frozen is not None
        code = self.source.function.__code__
        cells = zip(code.co_freevars, self.source.function.__closure__ or (), strict=True)
        return self._frozen.look_up(self.b, place, next((name for name, x in cells if x is place.owner), place.name))

    def bind(self, name: str, value: Symbolic | None) -> None:
        if value is not None:
            value = unboxed(self.b, value)
            if name in self._settings.locals:
                value = converted(self.b, value, self._settings.locals[name])
        super().bind(name, value)

    def evaluate_or_none(self, node: ast.expr) -> Symbolic:
        if isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not) and not _is_number(node):
            return self._unary(node)
        return unboxed(self.b, super().evaluate_or_none(node))

    def present(self, value: Symbolic) -> Symbolic:
        return unboxed(self.b, super().present(value))

    def condition(self, node: ast.expr) -> Value:
        """The types on a branch that is never taken still count, unless Numba too removes the branch."""
        holds = super().condition(node)
        is_visible = arith.constant_of(holds) is None or self._is_pruned(node)
        return holds if is_visible else self.b.compare("ne", holds, 0)

    def _is_pruned(self, node: ast.expr) -> bool:
        match node:
            case ast.Name(name):
                return name.startswith(".") or self._place(name) is None
            case ast.Compare(ast.Attribute(_, "ndim")) | ast.Compare(_, _, [ast.Constant(None)]):
                return True
        return isinstance(node, ast.Constant | ast.BoolOp | ast.UnaryOp)  # The last two have had their parts judged.

    # Operators

    def _unary(self, node: ast.UnaryOp) -> Symbolic:
        x, operation = self.evaluate(node.operand), type(node.op)
        if isinstance(x, Scalar):
            return scalars.unary(self.b, operation, x)
        if not isinstance(x, Array) or not library.is_same_operator(operation, [x]):
            raise not_modelled(self.b, f"`{ast.unparse(node)}`")
        return self.unary(operation, x)

    def binary(self, operation: Operation, x: Symbolic, y: Symbolic) -> Symbolic:
        x, y = unboxed(self.b, x), unboxed(self.b, y)
        if isinstance(x, Scalar) and isinstance(y, Scalar) and operation is not ast.MatMult:
            if operation is ast.Pow:
                return self._power(*scalars.power_operands(self.b, x, y))
            return scalars.binary(self.b, operation, x, y, raises=self._error_model == "python")
        if (isinstance(x, Array) or isinstance(y, Array)) and not library.is_same_operator(operation, [x, y]):
            raise not_modelled(self.b, f"this operator on {x} and {y}")
        return super().binary(operation, x, y)

    def _power(self, x: Scalar, y: Scalar) -> Scalar:
        b, one = self.b, literal(self.b, 1, x.kind)
        if y.kind.is_float:
            return Scalar(b.op(math.PowF, x.value, y.value), x.kind)
        if y.known is not None and 0 <= y.known <= _LONGEST_PRODUCT:
            return scalars.constant_power(b, x, y.known)
        if x.kind.is_integer and (x.known or 0) < 2:
            raise not_modelled(b, "this power of an integer")
        product = self.inline(scalars.whole_power, [x, y, one], {})  # type: ignore[arg-type]
        assert isinstance(product, Scalar)

        def inverse() -> Symbolic:
            return literal(b, 0, x.kind) if x.kind.is_integer else scalars.binary(b, ast.Div, one, product, raises=True)

        def by_products() -> Symbolic:
            return self.choose(operators.compare(b, ast.Lt, y, literal(b, 0, y.kind)).value, inverse, lambda: product)

        def by_pow() -> Symbolic:
            return cast(b, Scalar(b.op(math.PowF, *(cast(b, z, FLOAT64).value for z in (x, y))), FLOAT64), x.kind)

        is_long = b.compare("ugt", b.op(math.AbsI, y.value), _LONGEST_PRODUCT)
        result = self.choose(is_long, by_pow, by_products)
        assert isinstance(result, Scalar)
        return result

    def _set_item(self, node: ast.expr, owner: Symbolic, key: Symbolic, value: Symbolic) -> None:
        like = owner if isinstance(owner, Array) else self.item(owner, key)
        if isinstance(like, Array | Scalar) and isinstance(value, Scalar):
            value = cast(self.b, value, like.kind)
        super()._set_item(node, owner, key, value)

    def _updated(self, old: Symbolic, node: ast.AugAssign) -> Symbolic:
        new = super()._updated(old, node)
        if isinstance(node.target, ast.Subscript) and isinstance(old, Scalar) and isinstance(new, Scalar):
            return cast(self.b, new, old.kind)
        return new

    # Attributes and calls

    def attribute(self, owner: Symbolic, name: str) -> Symbolic:
        if isinstance(owner, Array) and name in library.METHODS:
            method = Known(library.METHODS[name])
            return Function(name, lambda given, named: self._apply(method, [owner, *given], named))
        if isinstance(owner, Array | Scalar) and not library.is_same_attribute(owner, name):
            raise not_modelled(self.b, f"`.{name}`")
        if isinstance(owner, Known) and isinstance(owner.object, np.iinfo):
            limit = super().attribute(owner, name)
            number = limit.known if isinstance(limit, Scalar) else getattr(limit, "object", None)
            return literal(self.b, number, Kind(owner.object.dtype)) if name in ("min", "max") else limit
        if isinstance(owner, Known) and not isinstance(owner.object, ModuleType | np.dtype | np.finfo):
            raise not_modelled(self.b, f"`.{name}` of {owner}")
        return super().attribute(owner, name)

    def _apply(self, callee: Symbolic, arguments: list[Symbolic], keywords: dict[str, Symbolic]) -> Symbolic:
        if not isinstance(callee, Known) or not isinstance(callee.object, Hashable):
            return super()._apply(callee, arguments, keywords)
        b, target = self.b, callee.object
        if isinstance(target, numba.core.dispatcher.Dispatcher | numba.core.extending._Intrinsic):
            return self._settings.call(self, callee, arguments, keywords, self._error_model)
        numbers = [
            x for x in (self.present(x) if isinstance(x, Maybe) else x for x in arguments) if isinstance(x, Scalar)
        ]
        if len(numbers) == len(arguments) and not keywords and (result := self._of_numbers(target, numbers)):
            return result
        is_constructor = target in (numba.prange, np.iinfo) or (isinstance(target, type) and issubclass(target, tuple))
        if not is_constructor and not library.is_same_function(target, [*arguments, *keywords.values()]):
            raise not_modelled(b, callee)
        if library.divides_by_size(target):
            arguments = [self._not_empty(x) for x in arguments]
        return super()._apply(callee, arguments, keywords)

    def _of_numbers(self, target: Any, numbers: list[Scalar]) -> Symbolic | None:
        if function := scalars.FUNCTIONS.get((target, len(numbers))):
            return function(self.b, *numbers)
        if len(numbers) == 1 and (kind := _NUMBER_TYPES.get(target) or kind_of(target)):
            return cast(self.b, numbers[0], kind)
        if target is divmod and len(numbers) == 2:
            return Items([self.binary(operation, *numbers) for operation in (ast.FloorDiv, ast.Mod)])
        return self.binary(ast.Pow, *numbers) if target is pow and len(numbers) == 2 else None

    def _not_empty(self, value: Symbolic) -> Symbolic:
        if isinstance(value, Array) and self._error_model == "python":
            has_items = self.b.test("ne", self.b.product(value.shape), 0)
            self.b.require(has_items, has_items, ZeroDivisionError, "division by zero")
        return value


def _is_number(node: ast.UnaryOp) -> bool:
    """Python has folded it before Numba sees it."""
    return isinstance(node.operand, ast.Constant)
