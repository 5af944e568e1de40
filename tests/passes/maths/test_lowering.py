"""Which calls become kernels, and how many."""

import math
import re

import numpy as np
import pytest

import looptree
from looptree import syntax, target
from tests.maths_support import llvm_ir


def kernels_called(body):
    """In a loop that the optimizer has not seen. The body makes `%next` from `%last`, `%x` and `%fixed`."""
    module = syntax.parse(f"""
    func.func @f(%xs: memref<?xf64>, %n: index, %fixed: f64) -> f64 {{
      %zero = arith.constant 0 : index
      %one = arith.constant 1 : index
      %total = scf.for %i = %zero to %n step %one iter_args(%last = %fixed) -> f64 {{
        %x = memref.load %xs[%i] : memref<?xf64>
        {body}
        scf.yield %next : f64
      }}
      return %total : f64
    }}""")
    before, _, inside = llvm_ir(module, target.named("avx2")).partition("\n}")[0].partition("phi ")
    return [re.findall(r'call .*@"f\.maths\.([a-z.]+)\.f64', part) for part in (before, inside)]


def test_equal_calls_are_merged():
    body = "%a = math.sin %x : f64  %b = math.sin %x : f64  %next = arith.addf %a, %b : f64"
    assert kernels_called(body) == [[], ["sin"]]


def test_a_call_that_does_not_change_leaves_its_loop():
    body = "%a = arith.negf %fixed : f64  %b = math.tanh %a fastmath<afn> : f64  %next = arith.addf %b, %x : f64"
    assert kernels_called(body) == [["tanh"], []]


def test_so_does_one_under_a_test():
    body = """%is_less = arith.cmpf olt, %x, %last : f64
    %next = scf.if %is_less -> f64 {
      %a = arith.negf %fixed : f64  %b = math.tanh %a fastmath<afn> : f64  %c = arith.addf %b, %x : f64
      scf.yield %c : f64
    } else { scf.yield %x : f64 }"""
    assert kernels_called(body) == [["tanh"], []]


@pytest.mark.parametrize(("flags", "expected"), [("", ["sin.cos"]), ("fastmath<afn>", ["sin", "cos"])])
def test_a_sine_and_a_cosine_join_if_they_are_of_one_kind(flags, expected):
    body = f"%a = math.sin %x : f64  %b = math.cos %x {flags} : f64  %next = arith.addf %a, %b : f64"
    assert kernels_called(body) == [[], expected]


def powers(x, out):
    for i in range(len(x)):
        out[i] = x[i] ** 3 + math.pow(abs(x[i]), -1.5)
    return x**5


@pytest.mark.skipif(not target.host().has_fma, reason="the kernels need FMA")
@pytest.mark.parametrize("fastmath", [False, True])
def test_constant_powers_need_no_logarithm(fastmath):
    x, out = np.random.default_rng(0).uniform(-3, 3, (2, 1000))
    compiled = looptree.jit(powers, fastmath=fastmath, cache=False)
    assert list(compiled(x, out)) == [v**5 for v in x.tolist()]
    assert list(out) == [v**3 + abs(v) ** -1.5 for v in x.tolist()]
    assert "log.table" not in compiled.explain().llvm_ir()
