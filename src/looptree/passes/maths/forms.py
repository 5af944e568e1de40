"""Which kernel, if any, computes a call, and at what cost."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from looptree.dialects import arith, math
from looptree.ir import Attribute, Op, Type, f32, f64
from looptree.ir.types import element_of
from looptree.passes.maths import exponentials, glibc, logarithms, trigonometry
from looptree.passes.maths.costs import COSTS, SHORT_POWER, Costs, is_short_power
from looptree.passes.maths.pairs import Estimate
from looptree.target import Target

Kernel = Callable[..., Estimate]
_UNSHARED = 0.4  # The part of a kernel's cost, such as reading tables, that wider vectors do not divide.
_LEAST_OF_VECTOR = 1.25  # What a vector costs beside a scalar, however few lanes it has.
_LEAST_GAIN = 1.2  # For which an exact kernel is worth compiling.
_LANE_CYCLES = 3  # To take a lane out of a vector and put a result back.

KERNELS: dict[type[Op], Kernel] = {
    math.Exp: exponentials.exp,
    math.Exp2: exponentials.exp2,
    math.ExpM1: exponentials.expm1,
    math.Sinh: exponentials.sinh,
    math.Cosh: exponentials.cosh,
    math.Tanh: exponentials.tanh,
    math.Log: logarithms.log,
    math.Log2: logarithms.log2,
    math.Log10: logarithms.log10,
    math.Log1p: logarithms.log1p,
    math.Asinh: logarithms.asinh,
    math.Acosh: logarithms.acosh,
    math.Atanh: logarithms.atanh,
    math.Cbrt: logarithms.cbrt,
    math.PowF: logarithms.power,
    math.Sin: trigonometry.sin,
    math.Cos: trigonometry.cos,
    math.Tan: trigonometry.tan,
    math.Asin: trigonometry.asin,
    math.Acos: trigonometry.acos,
    math.Atan: trigonometry.atan,
    math.Atan2: trigonometry.atan2,
}
_SINGLE_KERNELS: dict[type[Op], Kernel] = {math.Exp: exponentials.single_exp, math.Log: logarithms.single_log}


def name_of(kind: type[Op]) -> str:
    """As in the C library."""
    return "pow" if kind is math.PowF else kind.name.removeprefix("math.")


class Call(NamedTuple):
    """What decides how a function is computed."""

    kind: type[Op]
    element: Type
    may_approximate: bool = False
    exponent: float | None = None  # The last argument, if that is a constant.

    @staticmethod
    def of(kind: type[Op], type_: Type, attributes: Mapping[str, Attribute], exponent: float | None = None) -> Call:
        return Call(kind, element_of(type_), arith.has_flag(attributes.get("fastmath"), "afn"), exponent)


class Form(NamedTuple):
    """An exact form gives the C library's bits. The others are within one unit in the last place of the truth."""

    kind: type[Op]
    element: Type
    is_exact: bool
    exponent: float | None = None  # Of a power that is made of products.

    @property
    def working_type(self) -> Type:
        return f32 if self.element is f32 and not self.is_exact and self.kind in _SINGLE_KERNELS else f64

    @property
    def kernel(self) -> Kernel:
        if self.exponent is not None:
            return partial(logarithms.short_power, self.exponent)
        return (_SINGLE_KERNELS if self.working_type is f32 else KERNELS)[self.kind]

    @property
    def margin(self) -> glibc.Margin:
        return glibc.MARGINS[name_of(self.kind), self.element]

    @property
    def costs(self) -> Costs:
        return COSTS[name_of(self.kind) if self.exponent is None else SHORT_POWER, self.element]

    def cycles(self, lanes: int, target: Target) -> float:
        scalar, per_lane = self.costs.exact if self.is_exact else self.costs.fast
        if lanes == 1:
            return scalar
        per_lane *= _UNSHARED + (1 - _UNSHARED) * 32 / target.vector_bytes
        return max(per_lane * lanes, _LEAST_OF_VECTOR * scalar)


def form_of(call: Call, lanes: int, target: Target) -> Form | None:
    """None leaves the call to the C library, lane by lane."""
    kind, element, may_approximate, exponent = call
    if kind not in KERNELS or element not in (f32, f64) or not (target.has_fma or target.gpu):
        return None
    if target.gpu:  # It has no C library to agree with, and its host must agree with it.
        return Form(kind, element, is_exact=False)
    may_have_glibc = target.triple.endswith("linux-gnu") and (target.name != "host" or glibc.is_on_this_machine())
    has_exact = may_have_glibc and (name_of(kind), element) in glibc.MARGINS
    # Whether a result is approximate depends neither on the lanes nor on the exponent, which differ between plans.
    fast = Form(kind, element, is_exact=False)
    if may_approximate and not (has_exact and fast.cycles(1, target) > fast.costs.library):
        return fast
    is_short = kind is math.PowF and is_short_power(exponent)
    exact = Form(kind, element, True, exponent if is_short else None)
    return exact if has_exact and exact.cycles(lanes, target) * _LEAST_GAIN < lanes * exact.costs.library else None


def cycles_of(call: Call, lanes: int, target: Target, active: float = 1) -> float:
    """What the call adds to each step of a loop. The library is called only for the `active` share of the lanes."""
    if form := form_of(call, lanes, target):
        return form.cycles(lanes, target)
    costs = COSTS.get((name_of(call.kind), call.element))
    return active * lanes * ((costs.library if costs else target.call_cycles) + (_LANE_CYCLES if lanes > 1 else 0))
