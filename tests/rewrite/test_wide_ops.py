"""Ops with very many operands are read and rewritten with linear work, and keep their meaning."""

import pytest

from looptree import mlir
from looptree.ir import Op, verify
from looptree.passes.forms import canonicalize
from looptree.syntax import parse, to_text


def listed(template, n, separator=", "):
    return separator.join(template.format(i=i, next=i + 1, small=i % 7) for i in range(n))


def lines(template, n):
    return listed(template, n, "\n")


def loop(n, step, total):
    return f"""%r:{n} = scf.for %k = %zero to %n step %one
        iter_args({listed("%p{i} = %x", n)}) -> ({listed("i32", n)}) {{
      {lines(step, n)}
      scf.yield {listed("%q{i}" if step else "%p{i}", n)} : {listed("i32", n)}
    }}
    %t0 = arith.addi %x, %r#1 : i32
    {lines("%t{next} = arith.addi %t{i}, %r#{i} : i32", n)}
    return %t{total} : i32"""


BODIES = {
    "equal constants": lambda n: (
        f"""{lines("%c{i} = arith.constant {small} : i32", n)}
        %t = tensor.from_elements {listed("%c{i}", n)} : tensor<{n}xi32>
        %r = tensor.extract %t[%n] : tensor<{n}xi32>  return %r : i32"""
    ),
    "a chain that folds": lambda n: (
        f"""%c0 = arith.constant 3 : i32  {lines("%c{next} = arith.addi %c{i}, %c0 : i32", n)}
        %t = tensor.from_elements {listed("%c{i}", n)} : tensor<{n}xi32>
        %r = tensor.extract %t[%n] : tensor<{n}xi32>  return %r : i32"""
    ),
    "unused carried values": lambda n: loop(n, "%q{i} = arith.muli %p{i}, %x : i32", 1),
    "unchanged carried values": lambda n: loop(n, "", n),
    "adjacent ifs": lambda n: (
        "%r0 = arith.addi %x, %x : i32\n"
        + lines(
            "%k{i} = arith.constant {next} : i32  %r{next} = scf.if %c -> i32 {{ %a = arith.xori %r{i}, %x : i32"
            " %b = arith.muli %a, %k{i} : i32  scf.yield %b : i32 }} else {{ scf.yield %r{i} : i32 }}",
            n,
        )
        + f"\nreturn %r{n} : i32"
    ),
    "block arguments": lambda n: (
        f"""cf.br ^first
        ^second: cf.cond_br %c, ^last({listed("%v{i}", n)} : {listed("i32", n)}),
            ^last({listed("%x", n)} : {listed("i32", n)})
        ^first: {lines("%v{i} = arith.constant {small} : i32", n)}  cf.br ^second
        ^last({listed("%a{i}: i32", n)}): return %a5 : i32"""
    ),
}


def function(body):
    return f"""func.func @f(%x: i32, %n: index, %c: i1) -> i32 {{
    %zero = arith.constant 0 : index  %one = arith.constant 1 : index
    {body} }}"""


@pytest.mark.parametrize("name", BODIES)
def test_work_is_linear(name, monkeypatch):
    edit, counts = Op._set_operands, []

    def counting(op, operands):
        counts[-1] += 1 + len(op.operands)
        edit(op, operands)

    monkeypatch.setattr(Op, "_set_operands", counting)
    for n in (100, 400):
        counts.append(0)
        canonicalize(module := parse(function(BODIES[name](n))))
        verify(module)
        assert "relay" not in to_text(module)
    assert counts[1] < 5 * counts[0]


@pytest.mark.parametrize("name", BODIES)
def test_results_stay(name):
    before = parse(function(BODIES[name](70)))
    canonicalize(after := before.clone())
    plain, rewritten = (mlir.compile(module, optimize=False) for module in (before, after))
    for arguments in ((3, 5, True), (-7, 0, False), (5, 69, True)):
        assert rewritten(*arguments) == plain(*arguments)
