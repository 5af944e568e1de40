"""The builtin, `math` and `cmath` functions that compiled code may call."""

from __future__ import annotations

import ast
import cmath
import math as python_math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any

import numpy as np

from looptree.diagnostics import CompileError
from looptree.dialects import arith, math, scf
from looptree.frontends.python import (
    arrays,
    builtin_sum,
    complexes,
    domains,
    iteration,
    lists,
    numpy_library,
    operators,
    reductions,
    reflection,
    ufuncs,
)
from looptree.frontends.python.broadcasting import elementwise, operands_of
from looptree.frontends.python.constructors import range_length
from looptree.frontends.python.conversions import (
    TOO_LARGE,
    cast,
    constant_int,
    double,
    integer,
    is_finite,
    is_huge,
    number,
    to_integer,
    truth,
)
from looptree.frontends.python.elementwise import around
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.identity import is_immutable
from looptree.frontends.python.lists import List
from looptree.frontends.python.structured import Records
from looptree.frontends.python.values import (
    BOOL,
    COMPLEX,
    FLOAT,
    INT,
    NATURAL,
    NONE,
    Array,
    Items,
    Iteration,
    Keywords,
    Known,
    Maybe,
    Range,
    Scalar,
    Slice,
    Symbolic,
    Unreachable,
    literal,
    python_int,
)
from looptree.ir import Op, Value, i1


def is_true(b: Emitter, value: Symbolic | None) -> Value:
    match value:
        case Known(other) if not is_immutable(other):
            raise b.error(f"{value} may change after this is compiled", "test it outside, and pass the result in")
        case None | Known():
            return b.constant(bool(value and value.object), i1)
        case Items():
            return b.constant(bool(value.items), i1)
        case Keywords():
            return b.constant(bool(value.entries), i1)
        case List():
            return b.test("ne", lists.length(b, value), 0)
        case Maybe():
            return b.all(value.is_present, is_true(b, value.value))
        case Array() if value.ndim:
            text = "the truth value of an array of {0} elements is ambiguous; use .any() or .all()"
            count = b.product(value.shape)
            first = b.checked(b.test("eq", count, 1), 0, ValueError, text, [count])
            return truth(b, value.current().at(b, [first] * value.ndim))
    return truth(b, number(b, value))


def _unary(kind: type[Op], b: Emitter, x: Symbolic, /) -> Scalar:
    return Scalar(domains.checked(b, kind, double(b, x)), FLOAT)


def _binary(kind: type[Op], b: Emitter, x: Symbolic, y: Symbolic, /) -> Scalar:
    return Scalar(b.op(kind, double(b, x), double(b, y)), FLOAT)


def _log(b: Emitter, x: Symbolic, base: Symbolic | None = None, /) -> Scalar:
    logarithm = partial(_unary, math.Log, b)
    return logarithm(x) if base is None else operators.binary(b, ast.Div, logarithm(x), logarithm(base))


def _pow(b: Emitter, x: Symbolic, y: Symbolic, /) -> Scalar:
    base, exponent = double(b, x), double(b, y)
    result = b.op(math.PowF, base, exponent)
    fine = b.any(b.negation(b.all(is_finite(b, base), is_finite(b, exponent))), is_finite(b, result))
    too_large = b.all(b.compare("ord", result, result), b.compare("une", base, 0))
    result = b.require(b.any(fine, too_large), result, *domains.DOMAIN_ERROR)
    return Scalar(b.require(b.any(fine, b.negation(too_large)), result, *domains.RANGE_ERROR), FLOAT)


def _hypot(b: Emitter, first: Symbolic, /, *rest: Symbolic) -> Scalar:
    parts = [double(b, x) for x in (first, *rest)]
    return Scalar(complexes.hypot(b, *parts) if len(parts) == 2 else complexes.length(b, parts), FLOAT)


def _fmod(b: Emitter, x: Symbolic, y: Symbolic, /) -> Scalar:
    operands = double(b, x), double(b, y)
    result = b.op(arith.RemF, *operands)
    explained = b.any(b.compare("ord", result, result), b.compare("uno", *operands))
    return Scalar(b.require(explained, result, *domains.DOMAIN_ERROR), FLOAT)


def _classify(predicate: str, b: Emitter, x: Symbolic, /) -> Scalar:
    return Scalar(b.compare(predicate, b.op(math.AbsF, double(b, x)), python_math.inf), BOOL)


def _rounded(rounding: type[Op] | None, b: Emitter, x: Symbolic, /) -> Symbolic:
    is_numpys_int = type(x) is Scalar and x.kind.is_integer and not x.kind.weak
    if is_numpys_int and rounding in (math.Floor, math.Ceil) and not hasattr(np.int64, "__floor__"):
        x = _float(b, x)  # As Python does, for want of a method.
    if isinstance(x, Scalar) and x.kind.dtype == NATURAL.dtype and (x.kind.weak or rounding is None):
        return x.typed(NATURAL)
    return x if is_huge(x) else to_integer(b, number(b, x), rounding)


def _round(b: Emitter, x: Symbolic, ndigits: Symbolic | None = None) -> Symbolic:
    if ndigits is None:
        return _rounded(math.RoundEven, b, x)
    x, digits = number(b, x), constant_int(b, ndigits, "the number of digits")
    if not x.kind.weak:
        return around(b, x, ndigits)
    if not 0 <= digits <= 22 or x.kind.is_complex:
        raise b.error("`round` takes 0 to 22 digits", "scale the number yourself")
    if not x.kind.is_float:
        return operators.positive(b, x)
    # Python rounds the exact decimal value, so a product that only looks like a tie is settled by its error.
    scale = float(10**digits)
    scaled = b.op(arith.MulF, x.value, scale)
    lost = b.op(math.Fma, x.value, scale, b.op(arith.NegF, scaled))
    nearest = b.op(math.RoundEven, scaled)
    is_false_tie = b.all(
        b.compare("oeq", b.op(math.AbsF, b.op(arith.SubF, scaled, nearest)), 0.5), b.compare("one", lost, 0)
    )
    nearest = b.select(
        is_false_tie, b.op(arith.AddF, scaled, b.op(math.CopySign, b.constant(0.5, lost.type), lost)), nearest
    )
    result = b.op(math.CopySign, b.op(arith.DivF, nearest, scale), x.value)
    return Scalar(b.select(b.compare("olt", b.op(math.AbsF, scaled), 2.0**53), result, x.value), FLOAT)


def _float(b: Emitter, x: Symbolic, /) -> Scalar:
    if isinstance(x, Known) and isinstance(x.object, str):
        try:
            return literal(b, float(x.object), FLOAT)
        except ValueError as problem:
            raise b.error(str(problem), "check the spelling") from None
    return Scalar(double(b, x), FLOAT)


def _complex(b: Emitter, real: Symbolic, imag: Symbolic | None = None) -> Scalar:
    if imag is None:
        return cast(b, number(b, real, FLOAT), COMPLEX)
    if any(number(b, part, FLOAT).kind.is_complex for part in (real, imag)):
        raise b.error("the parts of a complex number must be real", "write `x + 1j * y`")
    return Scalar(double(b, real), COMPLEX, double(b, imag))


def _vector(b: Emitter, value: Symbolic) -> Array:
    if not isinstance(value, Array) or value.ndim != 1:
        raise b.error(f"expected a tuple or a 1-dimensional array, not {value}", "use NumPy's function of this name")
    return value.current()


def _extreme(largest: bool, b: Emitter, first: Symbolic, /, *rest: Symbolic) -> Scalar:
    pick = partial(operators.extreme, b, largest=largest)
    if rest or (isinstance(first, Items) and first.items):
        items = (first, *rest) if rest or not isinstance(first, Items) else first.items
        # An int beyond 64 bits on the losing side cannot be the result.
        rivals = [x for x in items if not (isinstance(x, Known) and is_huge(x) and (x.object > 0) != largest)]
        is_whole = rivals and all(isinstance(x, Scalar) and x.kind.is_signed for x in rivals)
        return reduce(pick, [number(b, x or NONE) for x in (rivals if is_whole else items)])
    vector = _vector(b, arrays.in_memory(first) if isinstance(first, Array) else first)
    start = b.checked(b.test("sgt", vector.shape[0], 0), 0, ValueError, "the sequence is empty")
    bounds = 1, vector.shape[0], 1
    return arrays.carry(b, bounds, [vector.at(b, [start])], lambda k, best: [pick(best[0], vector.at(b, [k]))], "k")[0]


def _quantify(every: bool, b: Emitter, items: Symbolic, /) -> Scalar:
    if isinstance(items, Items):
        return Scalar((b.all if every else b.any)(*(is_true(b, item) for item in items.items)), BOOL)
    return number(b, reductions.quantify(every, b, _vector(b, items))).typed(BOOL)


def _length(b: Emitter, x: Symbolic, /) -> Scalar:
    if isinstance(x, Items):
        return python_int(b, len(x.items))
    if isinstance(x, Keywords) or (isinstance(x, Known) and type(x.object) is str):
        return python_int(b, len(x.entries if isinstance(x, Keywords) else x.object))
    if isinstance(x, List):
        return python_int(b, lists.length(b, x))
    if isinstance(x, Range):
        return python_int(b, b.greatest(range_length(b, x.start, x.stop, x.step), 0))
    if not isinstance(x, Array | Records) or not x.ndim:
        raise b.error(f"{x} has no length", "`len` takes an array or a tuple")
    b.sizes.add(x.shape[0])
    return python_int(b, x.shape[0])


def _tuple(type_: type, b: Emitter, items: Symbolic | None = None, /) -> Symbolic:
    items = iteration.spelled_out(b, items or Items(()))
    if not isinstance(items, Items) and type_ is list:
        return iteration.as_list(b, items)
    if not isinstance(items, Items):
        raise b.error(f"cannot make a {type_.__name__} from {items}", "use an array")
    return Items(items.items, type_)


def _operate(operation: operators.Operation, b: Emitter, x: Symbolic, y: Symbolic, /) -> Symbolic:
    return ufuncs.operate(b, operation, operands_of(b, (x, y)))


def _divmod(b: Emitter, x: Symbolic, y: Symbolic, /) -> Items:
    return Items([_operate(ast.FloorDiv, b, x, y), _operate(ast.Mod, b, x, y)])


def _gcd(b: Emitter, x: Symbolic, y: Symbolic, /) -> Scalar:
    def step(pair: Sequence[Value]) -> list[Value]:
        return [pair[1], b.op(arith.RemUI, *pair)]

    start = [b.op(math.AbsI, b.integer(integer(b, z, "an argument of `gcd`"))) for z in (x, y)]
    result = scf.while_(b, start, lambda pair: (b.compare("ne", pair[1], 0), pair), step).results[0]
    return Scalar(b.require(b.compare("sge", result, 0), result, OverflowError, TOO_LARGE), INT)


def _cmath(function: Callable[[Emitter, Scalar], Scalar], b: Emitter, z: Symbolic, /) -> Scalar:
    x = _complex(b, z)
    if function is complexes.log:
        x = Scalar(b.require(truth(b, x), x.value, *domains.DOMAIN_ERROR), x.kind, x.imag)
    return complexes.in_range(b, x, function(b, x))


def demand(holds: object, problem: str, remedy: str) -> None:
    """In a recipe: refuse to compile unless the types show that this holds."""


def insist(holds: object, problem_and_remedy: str) -> None:
    """In a recipe: as `demand`, for what only the values can show."""


def present(value: Any) -> Any:
    """In a recipe: the value, which is not None by now."""


def is_iterator(value: Any) -> bool:
    """In a recipe."""
    return False


def _present(b: Emitter, value: Symbolic | None) -> Symbolic:
    if value is None:
        raise Unreachable
    return value


def _demand(b: Emitter, holds: Symbolic, problem: Known, remedy: Known) -> Symbolic:
    if not arith.constant_of(is_true(b, holds)):
        raise b.error(problem.object, remedy.object)
    return NONE


def _insist(b: Emitter, holds: Symbolic, text: Known) -> Symbolic:
    condition = is_true(b, holds)
    b.require(condition, condition, CompileError, text.object)
    return NONE


FUNCTIONS: dict[Any, Callable[..., Symbolic]] = {
    demand: _demand,
    insist: _insist,
    present: _present,
    is_iterator: lambda b, x: literal(b, isinstance(x, Iteration), BOOL),
    **numpy_library.FUNCTIONS,
    **iteration.FUNCTIONS,
    abs: lambda b, x, /: elementwise(b, partial(operators.absolute, b), operands_of(b, [x])),
    all: partial(_quantify, True),
    any: partial(_quantify, False),
    bool: lambda b, x, /: Scalar(is_true(b, x), BOOL),
    complex: _complex,
    divmod: _divmod,
    float: _float,
    int: partial(_rounded, None),
    isinstance: reflection.is_instance,
    len: _length,
    list: partial(_tuple, list),
    max: partial(_extreme, True),
    min: partial(_extreme, False),
    pow: partial(_operate, ast.Pow),
    round: _round,
    slice: lambda b, x, /, *rest: Slice(*(z or NONE for z in ((x, *rest, None)[:3] if rest else (None, x, None)))),
    **builtin_sum.FUNCTIONS,
    tuple: partial(_tuple, tuple),
    cmath.phase: partial(_cmath, complexes.angle),
    **{
        getattr(cmath, name): partial(_cmath, getattr(complexes, name)) for name in ("exp", "log", "sqrt", "sin", "cos")
    },
    python_math.atan2: partial(_binary, math.Atan2),
    python_math.ceil: partial(_rounded, math.Ceil),
    python_math.copysign: partial(_binary, math.CopySign),
    python_math.degrees: lambda b, x, /: Scalar(b.op(arith.MulF, double(b, x), 180 / python_math.pi), FLOAT),
    python_math.fabs: partial(_unary, math.AbsF),
    python_math.floor: partial(_rounded, math.Floor),
    python_math.fmod: _fmod,
    python_math.gcd: _gcd,
    python_math.hypot: _hypot,
    python_math.isfinite: partial(_classify, "olt"),
    python_math.isinf: partial(_classify, "oeq"),
    python_math.isnan: partial(_classify, "uno"),
    python_math.pow: _pow,
    python_math.radians: lambda b, x, /: Scalar(b.op(arith.MulF, double(b, x), python_math.pi / 180), FLOAT),
    python_math.trunc: partial(_rounded, None),
}
for _kind in domains.UNARY:
    FUNCTIONS[getattr(python_math, _kind.name.removeprefix("math."))] = partial(_unary, _kind)
FUNCTIONS[python_math.log] = _log
