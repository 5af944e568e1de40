"""The verifier takes the operands of affine ops for valid where MLIR does."""

import itertools
import re
import subprocess

from support import tool

from looptree.diagnostics import CompileError
from looptree.syntax import parse

VALUES = [
    "arith.constant 3 : index",
    "arith.addi %n, %n : index",
    "arith.addi %i, %n : index",
    "arith.addi %j, %n : index",
    "affine.apply affine_map<(d) -> (d + 1)>(%n)",
    "affine.apply affine_map<(d) -> (d + 1)>(%i)",
    "affine.apply affine_map<(d) -> (d + 1)>(%j)",
    "affine.apply affine_map<(d) -> (d + 1)>(%carried)",
    "affine.min affine_map<(d) -> (d, 9)>(%n)",
    "affine.min affine_map<(d) -> (d, 9)>(%i)",
    "affine.linearize_index [%i, %n] by (4) : index",
    "memref.load %m[%n] : memref<?xindex>",
    "memref.dim %m, %zero : memref<?xindex>",
    "memref.dim %fixed, %zero : memref<?xindex>",
    "memref.dim %varying, %zero : memref<?xindex>",
]
USES = [
    "affine.load %m[{}] : memref<?xindex>",
    "affine.store %n, %m[symbol({})] : memref<?xindex>",
    "affine.for %k = 0 to {} {{}}",
    "affine.for %k = affine_map<(d) -> (d)>({}) to 9 {{}}",
    "affine.if affine_set<(d) : (d >= 0)>({}) {{}}",
    "affine.parallel (%k) = (0) to (symbol({})) {{}}",
    "affine.apply affine_map<()[s] -> (s)>()[{}]",
    "affine.min affine_map<()[s] -> (s)>()[{}]",
]


def program(definition, use):
    return f"""func.func @f(%n: index, %m: memref<?xindex>) {{ %zero = arith.constant 0 : index \
    affine.for %i = 0 to %n iter_args(%carried = %n) -> index {{ scf.for %j = %n to %n step %n {{ \
    %fixed = memref.alloc(%n) : memref<?xindex>  %varying = memref.alloc(%i) : memref<?xindex> \
    %v = {definition}  {use} }} affine.yield %n : index }} return }}"""


def is_valid(text):
    try:
        return bool(parse(text))
    except CompileError as problem:
        assert "cannot use operand" in str(problem)
        return False


def test_we_refuse_what_mlir_refuses():
    cases = [(value, use.format("%v")) for value, use in itertools.product(VALUES, USES)]
    cases += [(VALUES[0], use.format(name)) for name in ("%n", "%i", "%j", "%carried") for use in USES]
    text = "\n// -----\n".join(program(*case) for case in cases)
    done = subprocess.run([tool("mlir-opt-22"), "--split-input-file"], input=text, capture_output=True, text=True)
    theirs = ["func.func" in piece for piece in re.split("// -----", done.stdout)]
    assert 0 < sum(theirs) < len(cases)
    assert [case for case, valid in zip(cases, theirs, strict=True) if is_valid(program(*case)) != valid] == []


def test_an_unknown_op_may_be_pure_or_a_scope():
    assert is_valid(program('"demo.id"(%n) : (index) -> index', "affine.for %k = 0 to %v {}"))
    assert is_valid(program(VALUES[0], '"demo.launch"() ({ affine.for %k = 0 to %j {} }) : () -> ()'))


def test_a_long_chain_needs_no_recursion():
    chain = "".join(f"%v{k + 1} = arith.addi %v{k}, %v{k} : index\n" for k in range(25_000))
    assert is_valid(program(VALUES[0], f"%v0 = {VALUES[1]}  {chain}  affine.for %k = 0 to %v25000 {{}}"))
