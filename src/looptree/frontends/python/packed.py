"""float16, `datetime64` and `timedelta64`. They travel as integers: the bits of the first, the ticks of the others."""

from __future__ import annotations

from functools import cache

import numpy as np

from looptree.dialects import arith, lt, math
from looptree.frontends.python.emitter import Emitter
from looptree.frontends.python.values import DType
from looptree.ir import IntegerType, Value, f32, f64, i1, i32, i64

NAT = -(2**63)
_I16 = IntegerType(16)
_INFINITY, _NAN, _SIGN, _LEAST_NORMAL = 0x7C00, 0x7E00, 0x8000, 0x0400
_FRACTION_BITS, _BIAS = 10, 15
_ATTOSECONDS = {unit: 1000**power for power, unit in enumerate(("as", "fs", "ps", "ns", "us", "ms", "s"))}
_ATTOSECONDS |= {unit: count * 10**18 for unit, count in (("m", 60), ("h", 3600), ("D", 86400), ("W", 7 * 86400))}
_MONTHS = {"M": 1, "Y": 12}


def from_half(b: Emitter, bits: Value) -> Value:
    """The float32 of the same value."""
    word = arith.resize(b, bits, i32, signed=False)
    size = b.op(arith.AndI, word, _SIGN - 1)
    rebias = b.select(b.compare("sge", size, _INFINITY), b.constant((255 - 31) << 23, i32), (127 - _BIAS) << 23)
    normal = b.op(arith.AddI, b.op(arith.ShLI, size, 23 - _FRACTION_BITS), rebias)
    tiny = b.value(arith.Bitcast, (b.op(arith.MulF, b.value(arith.SIToFP, (size,), f32), 2.0**-24),), i32)
    sign = b.op(arith.ShLI, b.op(arith.AndI, word, _SIGN), 16)
    magnitude = b.select(b.compare("slt", size, _LEAST_NORMAL), tiny, normal)
    return b.value(arith.Bitcast, (b.op(arith.OrI, magnitude, sign),), f32)


def to_half(b: Emitter, value: Value) -> Value:
    """The bits of the nearest float16, rounded once."""
    word, fraction_bits, bias = (i64, 52, 1023) if value.type is f64 else (i32, 23, 127)
    size, dropped = b.op(math.AbsF, value), fraction_bits - _FRACTION_BITS

    def bits_of(x: Value) -> Value:
        return b.value(arith.Bitcast, (x,), word)

    # The last place of this number is the least float16, so adding it does the rounding.
    anchor = b.constant(2.0 ** (fraction_bits - 24), value.type)
    tiny = b.op(arith.SubI, bits_of(b.op(arith.AddF, size, anchor)), bits_of(anchor))
    is_odd = b.op(arith.AndI, b.op(arith.ShRUI, bits_of(size), dropped), 1)
    offset = ((_BIAS - bias) << fraction_bits) + (1 << dropped - 1) - 1
    normal = b.op(arith.ShRUI, b.op(arith.AddI, b.op(arith.AddI, bits_of(size), offset), is_odd), dropped)
    finite = b.select(b.compare("olt", size, 2.0**-14), tiny, normal)
    special = b.select(b.compare("uno", size, size), b.constant(_NAN, word), _INFINITY)
    magnitude = b.select(b.compare("olt", size, 2.0**16), finite, special)
    sign = b.op(arith.AndI, b.op(arith.ShRUI, bits_of(value), word.width - 16), _SIGN)
    return arith.resize(b, b.op(arith.OrI, magnitude, sign), _I16)


def is_nat(b: Emitter, ticks: Value) -> Value:
    return b.compare("eq", ticks, NAT)


def nat_if(b: Emitter, condition: Value, ticks: Value) -> Value:
    return b.select(condition, b.constant(NAT), ticks)


@cache
def _raises_on_overflow() -> bool:
    """Older releases of NumPy wrap."""
    try:
        np.array([2**62], "m8[s]") * 4
    except OverflowError:
        return True
    return False


_FITS: dict[type[arith.Binary], type[lt.Fits]] = {
    arith.AddI: lt.SumFits,
    arith.SubI: lt.DifferenceFits,
    arith.MulI: lt.ProductFits,
}


def combined(b: Emitter, kind: type[arith.Wrapping], x: Value, y: Value, is_missing: Value) -> Value:
    """The sum, the difference or the product of ticks, or NaT."""
    result = b.op(kind, x, y)
    if _raises_on_overflow():
        fits = b.all(b.value(_FITS[kind], (x, y), i1), b.negation(is_nat(b, result)))
        result = b.require(b.any(is_missing, fits), result, OverflowError, "this time does not fit in 64 bits")
    return nat_if(b, is_missing, result)


def rescaled(b: Emitter, ticks: Value, old: DType, new: DType, *, is_checked: bool) -> Value:
    """The ticks in another unit, rounded down."""
    source, target = (np.datetime_data(dtype)[0] for dtype in (old, new))
    if source in (target, "generic"):
        return ticks
    lengths = _MONTHS if source in _MONTHS else _ATTOSECONDS
    if target not in lengths or max(lengths[source], lengths[target]) // min(lengths[source], lengths[target]) > 2**62:
        raise b.error(f"{old} cannot be converted to {new} here", "convert it with `.astype` before the call")
    is_missing = is_nat(b, ticks)
    if lengths[source] < lengths[target]:
        return nat_if(b, is_missing, b.op(arith.FloorDivSI, ticks, lengths[target] // lengths[source]))
    factor = b.constant(lengths[source] // lengths[target])
    if is_checked:
        return combined(b, arith.MulI, ticks, factor, is_missing)
    return nat_if(b, is_missing, b.op(arith.MulI, ticks, factor))
