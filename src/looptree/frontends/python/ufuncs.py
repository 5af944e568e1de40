"""NumPy's elementwise functions."""

from __future__ import annotations

import ast
import math as python_math
import operator
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError
from looptree.dialects import arith, math, scf
from looptree.frontends.python import complexes, operators, samples, times, ufunc_loops
from looptree.frontends.python.arrays import in_memory
from looptree.frontends.python.broadcasting import as_view, assign, elementwise, operands_of
from looptree.frontends.python.conversions import (
    cast,
    convert,
    is_finite,
    is_infinite,
    is_nan,
    is_negative,
    storable,
    stored_dtype_of,
    truth,
    unpacked,
)
from looptree.frontends.python.either import Either
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.operators import Operation
from looptree.frontends.python.values import (
    BOOL,
    FLOAT,
    FLOAT32,
    INT,
    INT8,
    NONE,
    Array,
    DType,
    Items,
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


def operate(b: Emitter, operation: Operation, operands: _Operands, *, is_operator: bool = True) -> Scalar | Array:
    """A binary operator, on numbers or arrays."""
    x, y = operands
    if isinstance(x, Scalar) and isinstance(y, Scalar):
        return operators.binary(b, operation, x, y)
    if x.kind.is_time or y.kind.is_time or ((x.kind.is_half or y.kind.is_half) and operation is not ast.Pow):
        return elementwise(b, partial(operators.binary, b, operation), operands)
    kind = promote(x.kind, y.kind)
    if kind.is_half:
        power = operate(b, operation, [_widened(b, z, kind) for z in operands], is_operator=is_operator)
        return elementwise(b, partial(cast, b, kind=kind), [power])
    if issubclass(operation, ast.operator) and operation is not ast.Div and kind.is_integer:
        # A Python int that does not fit raises once, even for an empty array.
        operands = [convert(b, z, kind) if isinstance(z, Scalar) and z.kind == INT else z for z in operands]
    kernel: _Kernel = partial(operators.binary, b, operation)
    if operation is ast.Mult and kind.is_complex:
        return elementwise(b, lambda p, q: complexes.multiply_elements(b, cast(b, p, kind), cast(b, q, kind)), operands)
    if operation is ast.Pow and isinstance(x, Array) and isinstance(y, Scalar):
        return _power_of_array(b, x, y, is_operator)
    return elementwise(b, partial(_approximate, b, kernel) if operation is ast.Pow else kernel, operands)


def _widened(b: Emitter, x: Scalar | Array, half: Kind) -> Scalar | Array:
    if isinstance(x, Scalar) and x.known in _SHORT_CUTS:
        return literal(b, x.known, FLOAT32)
    return elementwise(b, lambda z: unpacked(b, cast(b, z, half)), [x])


def _approximate(b: Emitter, kernel: _Kernel, *operands: Scalar) -> Scalar:
    with b.approximating():
        return kernel(*operands)


_SHORT_CUTS = (-1, 0, 0.5, 1, 2)


def _power_of_array(b: Emitter, x: Array, y: Scalar, is_operator: bool) -> Scalar | Array:
    """NumPy takes short cuts for a few exponents, and in some of its releases they change the dtype."""
    kind, function = promote(x.kind, y.kind), operator.pow if is_operator else np.power
    kind = INT8 if kind.is_bool else kind.strong
    for exponent in _SHORT_CUTS if not y.kind.is_complex and not isinstance(y, Either) else ():
        if (y.kind.is_float or (exponent % 1 == 0 and y.kind.holds(int(exponent)))) and (
            exponent >= 0 or kind.is_inexact
        ):
            special = literal(b, exponent, y.kind)
            dtype = samples.answer(b, function, x, special).dtype
            if y.known == exponent:
                kind, y = Kind(dtype), cast(b, y, Kind(dtype)) if dtype != kind.dtype else y
                break
            if y.known is None and dtype != kind.dtype:
                text = f"NumPy makes this power {dtype} only for some exponents; convert the array with `.astype`"
                differs = operators.compare(b, ast.NotEq, y, special).value
                y = Scalar(b.require(differs, y.value, CompileError, text), y.kind)
    takes_roots = False
    if kind.is_inexact and not y.kind.is_complex and y.kind.is_inexact:
        probe = samples.quietly(
            function, np.array([-np.inf, 4], kind.dtype), samples.sample(b, literal(b, 0.5, y.kind))
        )
        takes_roots = bool(np.isnan(probe[0])) if kind.is_float else is_operator and y.kind.weak

    def power(p: Scalar) -> Scalar:
        p = cast(b, p, kind)
        if y.known == 0.5 and takes_roots:
            return _KERNELS[np.sqrt](b, p)
        if y.known == -1 and (kind.is_float or (kind.is_complex and is_operator and y.kind == INT)):
            return _reciprocal(b, p)
        if y.known == 2 and (y.kind == INT or not kind.is_inexact):
            return _square(b, p)
        usual = operators.binary(b, ast.Pow, p, y)
        if y.known is not None or not takes_roots or kind.is_complex:
            return usual
        return choice(b, operators.compare(b, ast.Eq, y, literal(b, 0.5, FLOAT)).value, _KERNELS[np.sqrt](b, p), usual)

    return elementwise(b, partial(_approximate, b, power), [x])


def _real(kind: type[Op], for_complex: _Kernel | None, b: Emitter, x: Scalar, *others: Scalar) -> Scalar:
    if x.kind.is_complex and for_complex:
        return for_complex(b, x)
    return Scalar(b.op(kind, x.value, *(y.value for y in others)), x.kind)


def _rounded(kind: type[Op], b: Emitter, x: Scalar) -> Scalar:
    return Scalar.take((b.op(kind, part) for part in x.parts), x.kind) if x.kind.is_inexact else x


def _square(b: Emitter, x: Scalar) -> Scalar:
    return complexes.multiply_elements(b, x, x) if x.kind.is_complex else operators.binary(b, ast.Mult, x, x)


def _reciprocal(b: Emitter, x: Scalar) -> Scalar:
    if x.kind.is_complex:
        real, imag = x.parts
        is_wide = b.compare("ole", b.op(math.AbsF, imag), b.op(math.AbsF, real))
        large, small = b.select(is_wide, real, imag), b.select(is_wide, imag, real)
        ratio, one = b.op(arith.DivF, small, large), b.constant(1, real.type)
        denominator = b.op(arith.AddF, large, b.op(arith.MulF, small, ratio))
        tops = b.select(is_wide, one, ratio), b.op(arith.NegF, b.select(is_wide, ratio, one))
        return Scalar.take((b.op(arith.DivF, top, denominator) for top in tops), x.kind)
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


def _skipping_nan(ufunc: Any, b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    """Which zero NumPy picks depends on its build, and in a long array on the place. This is its pick for numbers."""
    if x.kind.is_float and not np.signbit(ufunc(x.kind.dtype.type(0), x.kind.dtype.type(-0.0))):
        x, y = y, x
    return extremum(ufunc is np.fmax, b, x, y, skips_nan=True)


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


def _heaviside(b: Emitter, x: Scalar, at_zero: Scalar) -> Scalar:
    step = cast(b, Scalar(b.compare("ogt", x.value, 0), _BOOL), x.kind)
    return choice(b, is_nan(b, x), x, choice(b, truth(b, x), step, at_zero))


def _gcd(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    def step(pair: Sequence[Value]) -> list[Value]:
        return [pair[1], b.op(arith.RemUI, *pair)]

    start = [operators.absolute(b, z).value for z in (x, y)]
    return Scalar(scf.while_(b, start, lambda pair: (b.compare("ne", pair[1], 0), pair), step).results[0], x.kind)


def _lcm(b: Emitter, x: Scalar, y: Scalar) -> Scalar:
    first, second = (operators.absolute(b, z).value for z in (x, y))
    return Scalar(b.op(arith.MulI, b.op(arith.DivUI, first, b.op(arith.MaxUI, _gcd(b, x, y).value, 1)), second), x.kind)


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
    np.fmax: partial(_skipping_nan, np.fmax),
    np.fmin: partial(_skipping_nan, np.fmin),
    np.fmod: _fmod,
    np.float_power: lambda b, x, y: operators.binary(b, ast.Pow, x, y),
    np.hypot: lambda b, x, y: Scalar(complexes.hypot(b, x.value, y.value), x.kind),
    np.logaddexp: _log_add_exp,
    np.heaviside: _heaviside,
    np.gcd: _gcd,
    np.lcm: _lcm,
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
_ONLY_REAL: set[Any] = {np.maximum, np.minimum, np.fmax, np.fmin, np.sign}  # For the rest, NumPy's loop is called.
for _op in (
    *(math.Sqrt, math.Cbrt, math.Exp, math.Exp2, math.ExpM1, math.Log, math.Log2, math.Log10, math.Log1p),
    *(math.Sin, math.Cos, math.Tan, math.Asin, math.Acos, math.Atan, math.Atan2, math.CopySign),
    *(math.Sinh, math.Cosh, math.Tanh, math.Asinh, math.Acosh, math.Atanh),
):
    _name = _op.name.removeprefix("math.")
    _KERNELS[getattr(np, _name)] = partial(_real, _op, getattr(complexes, _name, None))
    if not hasattr(complexes, _name):
        _ONLY_REAL.add(getattr(np, _name))


def _kinds(b: Emitter, ufunc: Any, operands: _Operands, dtype: DType | None) -> tuple[list[Kind], list[Kind]]:
    """The types that NumPy converts the operands to, and those of the results."""
    kinds = [x.kind for x in operands]
    given = [type(k.dtype.type(0).item()) if k.weak and not k.is_bool else k.dtype for k in kinds]
    signature = (*[None] * ufunc.nin, *[dtype] * ufunc.nout)
    try:
        resolved = samples.quietly(ufunc.resolve_dtypes, (*given, *[None] * ufunc.nout), signature=signature)
    except (TypeError, OverflowError):
        problem = f"`{ufunc.__name__}` does not apply to {' and '.join(map(str, kinds))}"
        raise b.error(problem if dtype is None else f"{problem} with the dtype {dtype}", "convert it") from None
    found = [Kind(storable(b, dtype)) for dtype in resolved]
    return found[: ufunc.nin], found[ufunc.nin :]


def _element(b: Emitter, ufunc: Any, kinds: Sequence[Kind], results: Sequence[Kind], n: int, *given: Scalar) -> Scalar:
    """Result `n` for one element of each operand."""
    if any(kind.is_time for kind in kinds):
        return times.apply(b, ufunc, *given)
    numbers = [*map(partial(cast, b), given, kinds)]
    if ufunc not in _KERNELS or (kinds[0].is_complex and ufunc in _ONLY_REAL):
        return ufunc_loops.call(b, ufunc, numbers, results)[n]
    result = _approximate(b, partial(_KERNELS[ufunc], b), *(unpacked(b, x) for x in numbers))
    return cast(b, result, results[n]) if results[n].is_half else result


def call(
    ufunc: Any,
    b: Emitter,
    /,
    *values: Symbolic,
    out: Symbolic | None = None,
    where: Symbolic | None = None,
    dtype: Symbolic | None = None,
) -> Symbolic:
    if len(values) == ufunc.nin + 1 and out is None:
        values, out = values[:-1], values[-1]
    if len(values) != ufunc.nin or (ufunc.nout > 1 and (out or where)):
        raise b.error(f"`{ufunc.__name__}` takes {ufunc.nin} operands", "check the arguments")
    operands = operands_of(b, [NONE if x is None else x for x in values])
    if all(x.kind.weak for x in operands):
        operands = [x.typed(x.kind.strong) if isinstance(x, Scalar) else x for x in operands]
    operation, wanted = OPERATIONS.get(ufunc), None if dtype is None else stored_dtype_of(b, dtype)
    if operation and (wanted is None or (issubclass(operation, ast.cmpop) and wanted == _BOOL.dtype)):
        return into(b, out, operate(b, operation, operands, is_operator=False), where)
    kinds, results = _kinds(b, ufunc, operands, wanted)
    operands = [convert(b, x, k) if isinstance(x, Scalar) else x for x, k in zip(operands, kinds, strict=True)]
    if operation:
        operands = [elementwise(b, partial(cast, b, kind=k), [x]) for x, k in zip(operands, kinds, strict=True)]
        return into(b, out, operate(b, operation, operands, is_operator=False), where)
    if ufunc.nout > 1:
        operands = [in_memory(x) if isinstance(x, Array) else x for x in operands]
    made = [elementwise(b, partial(_element, b, ufunc, kinds, results, n), operands) for n in range(ufunc.nout)]
    return into(b, out, made[0], where) if ufunc.nout == 1 else Items(made)


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {ufunc: partial(call, ufunc) for ufunc in (*_KERNELS, *OPERATIONS)}


def into(b: Emitter, out: Symbolic | None, result: Scalar | Array, where: Symbolic | None = None) -> Symbolic:
    """The result of a function with an `out` argument, or of an in-place operator."""
    if isinstance(out, Items) and len(out.items) == 1 and out.type is tuple:
        (out,) = out.items
    if out is None and where is not None:
        raise b.error("`where=` without `out=` leaves elements undefined", "pass `out=`, or use `np.where`")
    if out is None:
        return result
    if not isinstance(out, Array):
        raise b.error(f"`out` must be an array, not {out}", "assign the result instead")
    check_fits(b, result, out)
    view = in_memory(out)
    result = cast(b, result, view.kind) if isinstance(result, Scalar) else result
    assign(b, view, result, None if where is None else _mask(b, where, view))
    return view


def check_fits(b: Emitter, result: Symbolic, out: Array) -> None:
    assert isinstance(result, Scalar | Array)
    if not np.can_cast(result.kind.dtype, out.dtype, "same_kind"):
        raise b.error(
            f"cannot store a result of {result.kind.dtype} in place in an array of {out.dtype}",
            "make the array of the wider type, or convert the result with `.astype`",
        )
    if isinstance(result, Array) and result.ndim > out.ndim:
        raise b.error(f"{result} does not fit in {out}", "drop the extra axes")


def _mask(b: Emitter, where: Symbolic, view: Array) -> Array:
    mask = where if isinstance(where, Array) else as_view(b, where)
    if not mask.kind.is_bool or mask.ndim > view.ndim:
        raise b.error(f"`where=` takes booleans that broadcast to `out`, not {mask}", "compare it with a number")
    return mask
