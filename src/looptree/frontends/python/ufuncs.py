"""NumPy's elementwise functions."""

from __future__ import annotations

import ast
import math as python_math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from looptree.dialects import arith, math
from looptree.frontends.python import complexes, operators
from looptree.frontends.python.arrays import in_memory
from looptree.frontends.python.broadcasting import assign, elementwise, operands_of
from looptree.frontends.python.conversions import (
    cast,
    constant,
    convert,
    dtype_of,
    is_finite,
    is_infinite,
    is_nan,
    is_negative,
    supported,
    truth,
)
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.values import (
    BOOL,
    FLOAT,
    INT,
    INT8,
    NONE,
    Array,
    Kind,
    Scalar,
    Symbolic,
    choice,
    literal,
    promote,
)
from looptree.ir import Op, Value

_Kernel = Callable[..., Scalar]
_Operands = Sequence[Scalar | Array]
_BOOL = BOOL.strong

OPERATIONS: dict[Any, Operation] = {
    np.add: ast.Add,
    np.subtract: ast.Sub,
    np.multiply: ast.Mult,
    np.divide: ast.Div,
    np.floor_divide: ast.FloorDiv,
    np.remainder: ast.Mod,
    np.power: ast.Pow,
    np.left_shift: ast.LShift,
    np.right_shift: ast.RShift,
    np.bitwise_and: ast.BitAnd,
    np.bitwise_or: ast.BitOr,
    np.bitwise_xor: ast.BitXor,
    np.equal: ast.Eq,
    np.not_equal: ast.NotEq,
    np.less: ast.Lt,
    np.less_equal: ast.LtE,
    np.greater: ast.Gt,
    np.greater_equal: ast.GtE,
}


def operate(b: Emitter, operation: Operation, operands: _Operands) -> Scalar | Array:
    """A binary operator, on numbers or arrays."""
    x, y = operands
    if isinstance(x, Scalar) and isinstance(y, Scalar):
        return operators.binary(b, operation, x, y)
    kind = promote(x.kind, y.kind)
    if issubclass(operation, ast.operator) and operation is not ast.Div and kind.is_integer:
        # A Python int that does not fit raises once, even for an empty array.
        operands = [convert(b, z, kind) if isinstance(z, Scalar) and z.kind == INT else z for z in operands]
    kernel: _Kernel = partial(operators.binary, b, operation)
    if operation is ast.Mult and kind.is_complex:
        return elementwise(b, lambda p, q: complexes.multiply_elements(b, cast(b, p, kind), cast(b, q, kind)), operands)
    if operation is ast.Pow and isinstance(y, Scalar) and y.known is not None:
        if y.known == 0.5 and kind.is_inexact:
            return elementwise(b, lambda p: _KERNELS[np.sqrt](b, cast(b, p, kind)), [x])
        if y.known == -1 and kind.is_float:
            return elementwise(b, lambda p: _reciprocal(b, cast(b, p, kind)), [x])
        if y.known == 2 and y.kind == INT:
            return elementwise(b, lambda p: _square(b, cast(b, p, INT8) if p.kind.is_bool else p), [x])
    return elementwise(b, kernel, operands)


def _real(kind: type[Op], for_complex: _Kernel | None, b: Emitter, x: Scalar, *others: Scalar) -> Scalar:
    if not x.kind.is_complex:
        return Scalar(b.op(kind, x.value, *(y.value for y in others)), x.kind)
    if for_complex is None:
        raise b.error("this function is not supported for complex numbers", "write it with `exp`, `log` and `sqrt`")
    return for_complex(b, x)


def _rounded(kind: type[Op], b: Emitter, x: Scalar) -> Scalar:
    return Scalar.take((b.op(kind, part) for part in x.parts), x.kind) if x.kind.is_inexact else x


def _square(b: Emitter, x: Scalar) -> Scalar:
    return complexes.multiply_elements(b, x, x) if x.kind.is_complex else operators.binary(b, ast.Mult, x, x)


def _reciprocal(b: Emitter, x: Scalar) -> Scalar:
    return cast(b, operators.binary(b, ast.Div, literal(b, 1, x.kind), x), x.kind)


def _sign(b: Emitter, x: Scalar) -> Scalar:
    result = choice(b, is_nan(b, x), x, literal(b, 0, x.kind))
    for operation, sign in ((ast.Gt, 1), (ast.Lt, -1)):
        beyond = operators.compare(b, operation, x, literal(b, 0, x.kind)).value
        result = choice(b, beyond, literal(b, sign, x.kind), result)
    return result


def extremum(largest: bool, b: Emitter, x: Scalar, y: Scalar, *, skips_nan: bool = False) -> Scalar:
    """Of two numbers of one type. As in NumPy, NaN wins, and the second wins a tie."""
    if not x.kind.is_inexact:
        if x.kind.is_bool:
            return operators.binary(b, ast.BitOr if largest else ast.BitAnd, x, y)
        return operators.extreme(b, x, y, largest=largest)
    beyond = operators.compare(b, ast.Gt if largest else ast.Lt, x, y).value
    return choice(b, b.any(beyond, is_nan(b, y if skips_nan else x)), x, y)


def _fmod(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    if x.kind.is_float:
        return Scalar(b.op(arith.RemF, x.value, y.value), x.kind)
    floored = operators.binary(b, ast.Mod, x, y)
    if not x.kind.is_signed:
        return floored
    crossed = b.all(truth(b, floored), b.compare("slt", b.op(arith.XOrI, x.value, y.value), 0))
    return choice(b, crossed, operators.binary(b, ast.Sub, floored, y), floored)


def _log_add_exp(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    gap = b.op(arith.NegF, b.op(math.AbsF, b.op(arith.SubF, x.value, y.value)))
    gap = b.select(b.compare("oeq", x.value, y.value), b.constant(0, gap.type), gap)
    return Scalar(b.op(arith.AddF, extremum(True, b, x, y).value, b.op(math.Log1p, b.op(math.Exp, gap))), x.kind)


def _scaled(top: float, bottom: float, b: Emitter, x: Scalar) -> Scalar:
    number = x.kind.dtype.type
    return Scalar(b.op(arith.MulF, x.value, float(number(top) / number(bottom))), x.kind)


def _classified(test: Callable[[Emitter, Value], Value], every: bool, b: Emitter, x: Scalar) -> Scalar:
    tests = [test(b, part) for part in x.parts] if x.kind.is_inexact else []
    return Scalar(b.all(*tests) if every else b.any(*tests), _BOOL)


def _logical(kind: type[Op], b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    return Scalar(b.op(kind, truth(b, x), truth(b, y)), _BOOL)


_KERNELS: dict[Any, _Kernel] = {
    np.negative: operators.negative,
    np.positive: operators.positive,
    np.absolute: operators.absolute,
    np.fabs: operators.absolute,
    np.invert: operators.invert,
    np.conjugate: complexes.conjugate,
    np.square: _square,
    np.reciprocal: _reciprocal,
    np.sign: _sign,
    np.maximum: partial(extremum, True),
    np.minimum: partial(extremum, False),
    np.fmax: partial(extremum, True, skips_nan=True),
    np.fmin: partial(extremum, False, skips_nan=True),
    np.fmod: _fmod,
    np.float_power: lambda b, x, y: operators.binary(b, ast.Pow, x, y),
    np.hypot: lambda b, x, y: Scalar(complexes.hypot(b, x.value, y.value), x.kind),
    np.logaddexp: _log_add_exp,
    np.floor: partial(_rounded, math.Floor),
    np.ceil: partial(_rounded, math.Ceil),
    np.trunc: partial(_rounded, math.Trunc),
    np.rint: partial(_rounded, math.RoundEven),
    np.deg2rad: partial(_scaled, python_math.pi, 180),
    np.radians: partial(_scaled, python_math.pi, 180),
    np.rad2deg: partial(_scaled, 180, python_math.pi),
    np.degrees: partial(_scaled, 180, python_math.pi),
    np.isnan: lambda b, x: Scalar(is_nan(b, x), _BOOL),
    np.isinf: partial(_classified, is_infinite, False),
    np.isfinite: partial(_classified, is_finite, True),
    np.signbit: partial(_classified, is_negative, False),
    np.logical_and: partial(_logical, arith.AndI),
    np.logical_or: partial(_logical, arith.OrI),
    np.logical_xor: partial(_logical, arith.XOrI),
    np.logical_not: lambda b, x: Scalar(b.negation(truth(b, x)), _BOOL),
}
for _op in (
    *(math.Sqrt, math.Cbrt, math.Exp, math.Exp2, math.ExpM1, math.Log, math.Log2, math.Log10, math.Log1p),
    *(math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan, math.Atan2, math.CopySign),
    *(math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh),
):
    _name = _op.name.removeprefix("math.")
    _KERNELS[getattr(np, _name)] = partial(_real, _op, getattr(complexes, _name, None))


def _input_kinds(b: Emitter, ufunc: Any, operands: _Operands) -> list[Kind]:
    """The types that NumPy converts the operands to."""
    kinds = [x.kind for x in operands]
    given = [type(k.dtype.type(0).item()) if k.weak and not k.is_bool else k.dtype for k in kinds]
    try:
        return [Kind(supported(b, dtype)) for dtype in ufunc.resolve_dtypes((*given, None))][:-1]
    except TypeError:
        raise b.error(f"`{ufunc.__name__}` does not apply to {' and '.join(map(str, kinds))}", "convert it") from None


def call(
    ufunc: Any, b: Emitter, /, *values: Symbolic, out: Symbolic | None = None, dtype: Symbolic | None = None
) -> Symbolic:
    if len(values) == ufunc.nin + 1 and out is None:
        values, out = values[:-1], values[-1]
    if len(values) != ufunc.nin:
        raise b.error(f"`{ufunc.__name__}` takes {ufunc.nin} operands", "check the arguments")
    operands = operands_of(b, [NONE if x is None else x for x in values])
    if all(x.kind.weak for x in operands):
        operands = [x.typed(x.kind.strong) if isinstance(x, Scalar) else x for x in operands]
    if dtype is not None:
        kind = Kind(dtype_of(b, dtype))
        operands = [elementwise(b, lambda z: convert(b, z, kind), [x]) for x in operands]
    if ufunc in OPERATIONS:
        result = operate(b, OPERATIONS[ufunc], operands)
    else:
        kinds = _input_kinds(b, ufunc, operands)
        operands = [convert(b, x, k) if isinstance(x, Scalar) else x for x, k in zip(operands, kinds, strict=True)]
        result = elementwise(b, lambda *xs: _KERNELS[ufunc](b, *map(partial(cast, b), xs, kinds)), operands)
    return into(b, out, result)


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {ufunc: partial(call, ufunc) for ufunc in (*_KERNELS, *OPERATIONS)}


def into(b: Emitter, out: Symbolic | None, result: Scalar | Array) -> Symbolic:
    """The result of a function with an `out` argument, or of an in-place operator."""
    if out is None:
        return result
    if not isinstance(out, Array):
        raise b.error(f"`out` must be an array, not {out}", "assign the result instead")
    if not np.can_cast(result.kind.dtype, out.dtype, "same_kind"):
        raise b.error(
            f"cannot store a result of {result.kind.dtype} in place in an array of {out.dtype}",
            "make the array of the wider type, or convert the result with `.astype`",
        )
    if isinstance(result, Array) and result.ndim > out.ndim:
        raise b.error(f"{result} does not fit in {out}", "drop the extra axes")
    view = in_memory(out)
    assign(b, view, cast(b, result, view.kind) if isinstance(result, Scalar) else result)
    return view


def select(b: Emitter, condition: Symbolic, x: Symbolic, y: Symbolic) -> Scalar | Array:
    operands = operands_of(b, (condition, x, y))
    kind = promote(operands[1].kind, operands[2].kind).strong
    return elementwise(b, lambda c, p, q: choice(b, truth(b, c), cast(b, p, kind), cast(b, q, kind)), operands)


def clip(
    b: Emitter,
    a: Symbolic,
    a_min: Symbolic | None = None,
    a_max: Symbolic | None = None,
    out: Symbolic | None = None,
    *,
    min: Symbolic | None = None,
    max: Symbolic | None = None,
) -> Symbolic:
    limits = [(limit, largest) for limit, largest in ((a_min or min, True), (a_max or max, False)) if limit is not None]
    operands = operands_of(b, [a, *(limit for limit, _ in limits)])
    kind = promote(operands[0].kind.strong, *(x.kind for x in operands[1:]))

    def clipped(x: Scalar, *bounds: Scalar) -> Scalar:
        x = cast(b, x, kind)
        for bound, (_, largest) in zip(bounds, limits, strict=True):
            if bound.kind == INT and kind.is_integer:  # A limit beyond the type's range limits nothing.
                edge = kind.limits[not largest]
                bound = (
                    operators.extreme(b, bound, literal(b, edge, INT), largest=largest) if INT.holds(edge) else bound
                )
            pair = (convert(b, bound, kind), x)
            x = extremum(largest, b, *(pair if len(bounds) == 2 else pair[::-1]))
        return x

    return into(b, out, elementwise(b, clipped, operands))


def around(b: Emitter, a: Symbolic, decimals: Symbolic | None = None, out: Symbolic | None = None) -> Symbolic:
    digits = constant(b, decimals, "the number of decimals") or 0

    def rounded(x: Scalar) -> Scalar:
        x = x.typed(x.kind.strong)
        if not digits or (digits > 0 and not x.kind.is_inexact):
            return _rounded(math.RoundEven, b, x)
        there, back = (arith.MulF, arith.DivF)[:: 1 if digits > 0 else -1]
        wide, scale = x if x.kind.is_inexact else cast(b, x, FLOAT), float(f"1e{abs(digits)}")
        parts = (b.op(back, b.op(math.RoundEven, b.op(there, part, scale)), scale) for part in wide.parts)
        return cast(b, Scalar.take(parts, wide.kind), x.kind)

    return into(b, out, elementwise(b, rounded, operands_of(b, [a])))


def angle(b: Emitter, z: Symbolic) -> Symbolic:
    operands = operands_of(b, [z])
    kind = promote(operands[0].kind.strong, Kind(np.dtype(np.complex64)))
    return elementwise(b, lambda x: complexes.angle(b, cast(b, x, kind)), operands)


def isclose(
    b: Emitter, x: Symbolic, y: Symbolic, /, rtol: Symbolic | None = None, atol: Symbolic | None = None
) -> Scalar | Array:
    def close(p: Scalar, q: Scalar, relative: Scalar, absolute: Scalar) -> Scalar:
        q = q if q.kind.is_inexact else cast(b, q, Kind(FLOAT.dtype, q.kind.weak))
        limit = operators.binary(
            b, ast.Add, absolute, operators.binary(b, ast.Mult, relative, operators.absolute(b, q))
        )
        near = operators.compare(b, ast.LtE, operators.absolute(b, operators.binary(b, ast.Sub, p, q)), limit).value
        finite = _classified(is_finite, True, b, q).value
        return Scalar(b.any(b.all(near, finite), operators.compare(b, ast.Eq, p, q).value), _BOOL)

    tolerances = rtol or literal(b, 1e-5, FLOAT), atol or literal(b, 1e-8, FLOAT)
    return elementwise(b, close, operands_of(b, (x, y, *tolerances)))
