"""Compiles one maths function over arrays, and draws arguments for it."""

import ctypes

import numpy as np

from looptree import pipeline
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.loader import Library
from looptree.backend.machine_code import object_code
from looptree.syntax import parse
from looptree.target import host

DTYPES = {"f64": np.float64, "f32": np.float32}
BINARY = ("pow", "atan2")


def module_for(name, element, lanes, *, fast=False, exponent=None):
    """`out = name(x, y)` in vectors of so many lanes. `sincos` gives `sin(x)` in `out` and `cos(x)` in `y`."""
    type_ = f"vector<{lanes}x{element}>" if lanes > 1 else element
    flags, aligned = "fastmath<afn>" if fast else "", "{alignment = 4}"
    second = f"llvm.load %y_at {aligned} : !llvm.ptr -> {type_}"
    if exponent is not None:
        second = f"arith.constant {f'dense<{exponent}>' if lanes > 1 else exponent} : {type_}"
    call = f"%z = math.{name.replace('pow', 'powf')} {'%x, %y' if name in BINARY else '%x'} {flags} : {type_}"
    if name == "sincos":
        call = f"""%cos = math.cos %x {flags} : {type_}
            %z = math.sin %x {flags} : {type_}
            llvm.store %cos, %y_at {aligned} : {type_}, !llvm.ptr"""
    return parse(f"""
    func.func @apply(%n: i64, %xs: !llvm.ptr, %ys: !llvm.ptr, %out: !llvm.ptr) {{
      %zero = arith.constant 0 : i64
      %lanes = arith.constant {lanes} : i64
      scf.for %i = %zero to %n step %lanes : i64 {{
        %x_at = llvm.getelementptr %xs[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {element}
        %y_at = llvm.getelementptr %ys[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {element}
        %z_at = llvm.getelementptr %out[%i] : (!llvm.ptr, i64) -> !llvm.ptr, {element}
        %x = llvm.load %x_at {aligned} : !llvm.ptr -> {type_}
        %y = {second}
        {call}
        llvm.store %z, %z_at {aligned} : {type_}, !llvm.ptr
      }}
      return
    }}""")


def llvm_ir(module, target=None, *, kernels=True):
    passes = "target-idioms,dce,lower-to-llvm" if kernels else "lower-to-llvm"
    pipeline.parse(passes).run(module, pipeline.Options(target or host()))
    return to_llvm_ir(module)


def loaded(text, lanes=1):
    library = Library(object_code(text, host()), ["apply"])
    entry = ctypes.CFUNCTYPE(None, ctypes.c_int64, *[ctypes.c_void_p] * 3, use_errno=True)(library.address("apply"))

    def apply(x, y, out=None, keep_loaded=library):
        assert len(x) % lanes == 0
        out = np.empty_like(x) if out is None else out
        entry(len(x), x.ctypes.data, y.ctypes.data, out.ctypes.data)
        return out

    return apply


def kernel(name, element, lanes, *, target=None, **manner):
    return loaded(llvm_ir(module_for(name, element, lanes, **manner), target), lanes)


def library(name, element, exponent=None):
    """A plain loop over the C library's function."""
    return loaded(llvm_ir(module_for(name, element, 1, exponent=exponent), kernels=False))


def _sizes(random, count, least, most):
    """Of either sign, with exponents spread evenly."""
    return 2 ** random.uniform(least, most, count) * random.choice([-1.0, 1.0], count)


def _edges(dtype):
    info = np.finfo(dtype)
    sizes = [0.0, 0.5, 1, 1.5, 2, 3, 8, 10, 27, 1000, np.pi / 2, np.pi, 2.0**52 + 1, 2.0**53, np.inf, np.nan]
    sizes += [info.tiny, info.smallest_subnormal, info.max, info.eps, 1 - info.epsneg, 1 + info.eps]
    sizes += [np.log(info.max), -np.log(info.tiny), -np.log(info.smallest_subnormal), info.maxexp]
    return np.array([*sizes, *(-x for x in sizes)], dtype)


def arguments(name, element, count, seed):
    """`x` and `y`: everyday sizes, those around where a method changes, any bits at all, and all pairs of edges."""
    random, dtype, share = np.random.default_rng(seed), DTYPES[element], count // 8
    info = np.finfo(dtype)
    with np.errstate(all="ignore"):
        near = np.pi / 2 * random.integers(-99, 99, share) if name in ("sin", "cos", "tan", "sincos") else 1
        x = [
            random.uniform(-1, 1, 2 * share),
            random.uniform(-10, 10, share),
            random.uniform(-1.1, 1.1, share) * np.log(info.max),
            _sizes(random, share, -6, 6),
            _sizes(random, share, -60, 40),
            (near + _sizes(random, share // 2, -info.nmant, -1).repeat(2)[:share] * random.uniform(0.5, 1, share)),
            random.integers(0, 256, (count - 7 * share) * info.bits // 8, np.uint8).view(dtype),
        ]
        x = np.concatenate(x).astype(dtype)
        if name.startswith(("log", "pow", "acosh")):
            x = np.where(random.random(count) < 0.9, abs(x), x)
        y = random.permutation(x)
        if name == "pow":
            any_result = random.uniform(-1.1, 1.1, count) * np.log(info.max) / np.log(abs(x))
            options = [y, any_result, random.uniform(-4, 4, count), random.integers(-9, 9, count)]
            y = np.choose(random.integers(0, 4, count), options).astype(dtype)
        edges = _edges(dtype)
    x[: len(edges) ** 2], y[: len(edges) ** 2] = edges.repeat(len(edges)), np.tile(edges, len(edges))
    return x, y


def differing(got, expected):
    """The positions at which the bits differ, but for those of NaN."""
    unsigned = f"u{got.itemsize}"
    found = np.flatnonzero(got.view(unsigned) != expected.view(unsigned))
    return found[~(np.isnan(got[found]) & np.isnan(expected[found]))]


def ulp_errors(name, got, x, y):
    """Against NumPy's function in a wider type. Infinite if a sign, an infinity or a NaN is wrong."""
    wide = np.longdouble if got.dtype == np.float64 else np.float64
    with np.errstate(all="ignore"):
        truth = getattr(np, name)(*(z.astype(wide) for z in (x, y)[: 1 + (name in BINARY)]))
        nearest = truth.astype(got.dtype)
        info = np.finfo(got.dtype)
        unit = np.maximum(np.ldexp(wide(1), np.frexp(truth)[1] - 1 - info.nmant), info.smallest_subnormal)
        errors = np.nan_to_num(abs(got - truth) / unit, nan=np.inf)
    errors[np.signbit(got) != np.signbit(nearest)] = np.inf
    errors[(np.isinf(nearest) & (got == nearest)) | (np.isnan(got) & np.isnan(nearest))] = 0
    return errors
