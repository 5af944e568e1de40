"""Compiles small Python functions without the loop optimizer, and writes random ones full of checks."""

import re

import numpy as np

from benchmarks.timing import copied, function_from
from looptree import pipeline
from looptree._jit.compilation import prepare
from looptree.backend.entry import CompiledFunction, entry_ir
from looptree.backend.llvm_text import to_llvm_ir
from looptree.backend.machine_code import object_code
from looptree.dialects import llvm
from looptree.ir import verify

LEAST, GREATEST = -(2**63), 2**63 - 1
EDGES = (LEAST, LEAST + 1, -(2**62) - 1, -7, -2, -1, 0, 1, 2, 3, 7, 2**32, 2**62 + 1, GREATEST - 1, GREATEST)


def after_target_stage(source, arguments):
    translation, options = prepare(function_from(source), arguments, False, 1)
    pipeline.standard().only("canonical", "target").run(translation.module, options)
    verify(translation.module)
    return translation, options


def ops_left(source, arguments, *kinds):
    return [type(op) for op in after_target_stage(source, arguments)[0].module.walk() if isinstance(op, kinds)]


def compiled(source, arguments):
    translation, options = after_target_stage(source, arguments)
    signature, name = translation.function.function_type, translation.function.sym_name
    pipeline.standard().only("lower").run(translation.module, options)
    verify(translation.module)
    kernel = next(op for op in translation.module.body.ops if isinstance(op, llvm.Func) and op.sym_name is name)
    code = CompiledFunction(object_code(to_llvm_ir(translation.module) + entry_ir(kernel), options.target), signature)
    return lambda *given: translation.result(code(translation.arguments(given)), given)


def outcome(function, arguments):
    """The type of the exception, or the result and the arguments afterwards, as text that tells -0.0 from 0.0."""
    arguments = copied(arguments)
    try:
        with np.errstate(all="ignore"):
            result = function(*arguments)
    except (ArithmeticError, IndexError, ValueError, AssertionError) as problem:
        return type(problem)
    return repr([np.asarray(part).tolist() for part in (result, *arguments)])


def with_64_bit_ints(source):
    """The function in CPython, but raising where a line assigns an int that does not fit."""
    checked = re.sub(r"^( +)([a-z]) [-+]?= .*$", r"\g<0>\n\1fit(\2)", source, flags=re.MULTILINE)
    fit = "def fit(x):\n    if type(x) is int and not -(2**63) <= x < 2**63:\n        raise OverflowError\n"
    return function_from(fit + checked)


def assert_as_cpython(source, calls):
    """Gives the kinds of outcome that were seen."""
    ours, narrow, seen = compiled(source, calls[0]), with_64_bit_ints(source), set()
    for arguments in calls:
        actual, expected = outcome(ours, arguments), outcome(narrow, arguments)
        if actual != expected and expected is OverflowError:  # An exact result is as good.
            expected = outcome(function_from(source), arguments)
        assert actual == expected, f"{source}\n{arguments}"
        seen.add(expected if isinstance(expected, type) else "value")
    return seen


class RandomProgram:
    """`kernel(a, b, m, n)`, with one operator to a line. Every loop ends within a few iterations."""

    def __init__(self, rng):
        self.rng, self.lines = rng, ["def kernel(a, b, m, n):", "    p = len(a)", "    q = len(b)", "    t = 0"]
        self.lines += [f"    {name} = {rng.choice(['0', '0', '1', 'm', 'n', 'p'])}" for name in "xyz"]
        self.block(1, list("xyzxyzmnpq"), [])
        self.source = "\n".join([*self.lines, "    return x, y, z, t\n"])

    def atom(self, names):
        return self.rng.choice([*names, *names, "0", "1", "1", "1", "2", "3", "-1", str(GREATEST)])

    def condition(self, names):
        rng = self.rng
        x, y = rng.choice(names), self.atom(names)
        simple = f"{x} {rng.choice(['<', '<', '<=', '>', '>=', '==', '!='])} {y}"
        if rng.random() < 0.6:
            return rng.choice([simple, simple, f"0 <= {x} < {rng.choice('pq')}"])
        return rng.choice(["{} and {}", "{} or {}", "not ({} and {})"]).format(simple, self.condition(names))

    def assignment(self, names):
        rng = self.rng
        target, x, y = rng.choice("xyz"), rng.choice(names), self.atom(names)
        operator = rng.choice(["+", "+", "+", "-", "-", "*", "//", "%", "%", "&", "|", "^"])
        others = [f"min({x}, {y})", f"max({x}, {y})", f"abs({x})", f"{x} >> 1", f"{x} << 1", f"{x} // 2", x]
        others += [f"int(a[{x}])", f"len(b[{x} : {y}])", f"{x} if {self.condition(names)} else {y}"]
        step = f"{target} {rng.choice('++-')} 1"
        return f"{target} = {rng.choice([f'{x} {operator} {y}', f'{x} {operator} {y}', step, rng.choice(others)])}"

    def block(self, depth, names, jumps):
        rng, indent = self.rng, "    " * depth
        for _ in range(rng.randint(1, 3) + 2 * (depth == 1)):
            kind = rng.choice(
                ["set"] * 4 + ["read"] * 2 + ["write", "leave"] + ["if", "for", "while"] * 2 * (depth < 4)
            )
            array, counter = rng.choice("ab"), "ijk"[depth % 3]
            if kind == "set":
                self.lines.append(indent + self.assignment(names))
            elif kind == "read":
                self.lines.append(f"{indent}t += int({array}[{rng.choice(names)}])")
            elif kind == "write":
                self.lines.append(f"{indent}{array}[{rng.choice(names)}] = {rng.randint(-2, 4)}")
            elif kind == "leave":
                self.lines.append(f"{indent}if {self.condition(names)}: {rng.choice([*jumps * 3, 'raise ValueError'])}")
            elif kind == "if":
                for head in [f"if {self.condition(names)}:", "else:"][: rng.randint(1, 2)]:
                    self.lines.append(indent + head)
                    self.block(depth + 1, names, jumps)
            elif kind == "for":
                low, high = rng.choice(["0", "0", "1", f"max({rng.choice(names)}, -3)"]), rng.choice(names)
                bounds = rng.choice([f"{low}, min({high}, 6)", f"{low}, p", f"{low}, q, 2", "p - 1, -1, -1", "-1, 2"])
                self.lines.append(f"{indent}for {counter} in range({bounds}):")
                self.block(depth + 1, [*names, *[counter] * 4], ["break", "continue"])
            else:
                self.lines += [f"{indent}fuel{depth} = 5", f"{indent}while fuel{depth} and ({self.condition(names)}):"]
                self.lines.append(f"{indent}    fuel{depth} -= 1")
                self.block(depth + 1, names, ["break", "continue"])


def random_calls(rng, count):
    def integer():
        return rng.choice(EDGES) if rng.random() < 0.3 else rng.randint(-2, 5)

    def array():
        return np.array([rng.randint(-3, 5) for _ in range(rng.choice([0, 1, 3, 6, 6, 8]))], np.int64)

    return [(array(), array(), integer(), integer()) for _ in range(count)]
