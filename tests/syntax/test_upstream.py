"""What we print of our own ops is plain MLIR, and computes what those ops do."""

import importlib
import itertools
import re
from collections import Counter
from pathlib import Path

import pytest

import looptree
from looptree import pipeline
from looptree.dialects import gpu, lt
from looptree.ir.declare import registry
from looptree.syntax import parse, to_text
from looptree.syntax.upstream import SPELLINGS
from tests.fuzzing.differential import CHECKS
from tests.mlir_oracle import mlir_opt, printed_by_mlir, printed_by_us, stages_of


def test_every_op_of_ours_has_an_upstream_spelling():
    root = Path(looptree.__file__).parent
    for path in root.rglob("*.py"):
        if '@op("looptree.' in path.read_text(encoding="utf-8"):
            importlib.import_module(".".join(path.relative_to(root.parent).with_suffix("").parts))
    ours = {kind for name, kind in registry.items() if name.startswith("looptree.")}
    for_our_driver = {gpu.StartKernel, gpu.StopIfFailed, gpu.HostAccess}  # Only on the way to machine code.
    assert ours - for_our_driver - {lt.Parallel, lt.Done} == set(SPELLINGS)


def main(body):
    constants = "".join(f"%c{n} = arith.constant {n} : index\n" for n in range(9))
    return f"func.func @main() {{\n{constants}{body}\nreturn\n}}"


def fits():
    pairs = list(itertools.product((-128, -12, -1, 0, 11, 127), repeat=2))
    V = f"vector<{len(pairs)}xi8>"
    lines = [f"%{name} = arith.constant dense<{[pair[n] for pair in pairs]}> : {V}" for n, name in enumerate("xy")]
    for name in ("sum", "difference", "product"):
        lines.append(f'%{name} = "looptree.{name}_fits"(%x, %y) : ({V}, {V}) -> {V.replace("i8", "i1")}')
        lines.append(f"vector.print %{name} : {V.replace('i8', 'i1')}")
    return "\n".join(lines)


VIEW = "memref<?x?xi32, strided<[?, ?], offset: ?>>"
BUFFER = """%buffer = memref.alloc() : memref<64xi32>
  %c64 = arith.constant 64 : index
  scf.for %i = %c0 to %c64 step %c1 {
    %n = arith.index_cast %i : index to i32
    memref.store %n, %buffer[%i] : memref<64xi32>
  }
"""


def view(name, *numbers):
    lines = [f"%{name}{n} = arith.constant {number} : index" for n, number in enumerate(numbers)]
    lists = f"offset: [%{name}0], sizes: [%{name}1, %{name}2], strides: [%{name}3, %{name}4]"
    return "\n".join([*lines, f"%{name} = memref.reinterpret_cast %buffer to {lists} : memref<64xi32> to {VIEW}\n"])


def guards():
    layouts = {"a": (0, 2, 4, 4, 1), "b": (8, 3, 2, 1, 3), "d": (20, 2, 3, -10, -1), "e": (7, 2, 3, 2, 1)}
    lines = [BUFFER, *(view(name, *numbers) for name, numbers in layouts.items())]
    for x, y in itertools.combinations(layouts, 2):
        lines.append(f'%{x}{y} = "looptree.disjoint"(%{x}, %{y}) : ({VIEW}, {VIEW}) -> i1 vector.print %{x}{y} : i1')
    lines += [f'%{x}{x} = "looptree.injective"(%{x}) : ({VIEW}) -> i1 vector.print %{x}{x} : i1' for x in layouts]
    return "\n".join(lines)


SHOW = "%all = vector.load %buffer[%c0] : memref<64xi32>, vector<64xi32> vector.print %all : vector<64xi32>"
PROGRAMS = {
    "fits": fits(),
    "guards": guards(),
    "checks": """%true = arith.constant true
      %back = arith.constant -2 : index
      %i = "looptree.subscript"(%back, %c5) {message = "IndexError:no"} : (index, index) -> index
      %j = "looptree.require"(%true, %i) {message = "ValueError:no"} : (i1, index) -> index
      vector.print %j : index""",
    "cells": f"""{BUFFER}{view("v", 40, 4, 3, -9, 2)}
      %rows = arith.constant dense<[3, 0, 900, 1]> : vector<4xindex>
      %mask = arith.constant dense<[true, true, false, true]> : vector<4xi1>
      %got = "looptree.gather"(%v, %mask, %rows, %c2) : ({VIEW}, vector<4xi1>, vector<4xindex>, index) -> vector<4xi32>
      "looptree.scatter"(%got, %v, %mask, %rows, %c1)
        : (vector<4xi32>, {VIEW}, vector<4xi1>, vector<4xindex>, index) -> ()
      {SHOW}""",
    "threads": f"""{BUFFER}"looptree.parallel"(%c7, %c3) ({{
      ^bb0(%begin: index, %end: index):
        scf.for %i = %begin to %end step %c1 {{
          %old = memref.load %buffer[%i] : memref<64xi32>
          %new = arith.addi %old, %old : i32
          memref.store %new, %buffer[%i] : memref<64xi32>
        }}
        "looptree.done"() : () -> ()
      }}) : (index, index) -> ()
      {SHOW}""",
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_spelling_computes_what_the_op_does(name):
    module = parse(text := main(PROGRAMS[name]))
    printed, expected = to_text(module), printed_by_us(text, optimize=False)
    assert '"looptree.' in to_text(module, exact=True) and '"looptree.' not in printed
    assert printed_by_mlir(printed, "--convert-vector-to-scf") == printed_by_us(printed) == expected
    pipeline.parse("lower-to-llvm").run(module)
    assert printed_by_mlir(to_text(module)) == expected


A = "memref<?x?xf32>"
PRODUCT = f"""
func.func @product(%A: {A}, %B: {A}, %C: {A}) {{
  linalg.matmul ins(%A, %B : {A}, {A}) outs(%C : {A})
  return
}}
""" + main(f"""%n = arith.constant 200 : index
  %A = memref.alloc(%n, %n) : {A}
  %C = memref.alloc(%n, %n) : {A}
  affine.for %i = 0 to 200 {{ affine.for %j = 0 to 200 {{
    %k = affine.apply affine_map<(i, j) -> (i * 3 - j)>(%i, %j)
    %w = arith.index_cast %k : index to i32
    %x = arith.sitofp %w : i32 to f32
    affine.store %x, %A[%i, %j] : {A}
    affine.store %x, %C[%j, %i] : {A}
  }} }}
  func.call @product(%A, %A, %C) {{no_inline}} : ({A}, {A}, {A}) -> ()
  %last = arith.constant 199 : index
  %row = vector.load %C[%last, %c7] : {A}, vector<8xf32>
  vector.print %row : vector<8xf32>""")


def test_mlir_runs_what_each_stage_prints_with_threads():
    texts, expected = stages_of(PRODUCT, threads=2), printed_by_mlir(PRODUCT, "--convert-vector-to-scf")
    assert "scf.parallel" in texts["nest"] and "pthread_create" in texts["lower"]
    assert "omp.parallel" in mlir_opt(texts["nest"], "--convert-scf-to-openmp")
    assert not re.search(r"@looptree_\w+", texts["lower"])
    for stage, text in texts.items():
        assert printed_by_mlir(text, "--convert-vector-to-scf") == expected, stage


def test_a_race_needs_nothing_of_our_runtime():
    CHECKS["mlir"](1083, tally := Counter())  # It is raced, and printed after the last stage.
    assert tally["took race"]
