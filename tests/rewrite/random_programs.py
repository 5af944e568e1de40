"""Seeded MLIR functions that are full of things to simplify and have no undefined behaviour."""

import random

from looptree.ir import FloatType, f64, i1, i32
from looptree.passes.forms import FORMS
from looptree.rewrite.rules import Declarative

BUFFER = "memref<4xi32>"
SIGNATURE = f"(i32, i32, f64, {BUFFER}, {BUFFER}) -> i32"
_INTEGERS = (0, 0, 1, 1, -1, 2, 3, 7, -5, 255, 2**31 - 1, -(2**31))
_FLOATS = ("0.0", "-0.0", "1.0", "-1.0", "2.5", "0.1", "0x7FF0000000000000", "0xFFF0000000000000")
_TYPES = {"i": "i32", "a": "i32", "f": "f64"}


def _is_total(term):
    if term.kind != "op":
        return True
    meaning = term.meaning
    is_exact = meaning.op_name.startswith(("arith.", "math.")) and "numf" not in meaning.name
    return is_exact and not (term.flags or meaning.is_cast or meaning.undefined or "" in meaning.poison)


PATTERNS = [
    rule.equation
    for form in FORMS.values()
    for rule in form.rules
    if isinstance(rule, Declarative) and all(map(_is_total, rule.equation.pattern.walk()))
]


class Writer:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines, self.count = [], 0
        self.scope = [("%a", "i32"), ("%b", "i32"), ("%x", "f64"), ("%m", BUFFER), ("%n", BUFFER)]

    def name(self):
        self.count += 1
        return f"%v{self.count}"

    def emit(self, text, type_):
        name = self.name()
        self.lines.append(f"{name} = {text}")
        self.scope.append((name, type_))
        return name

    def constant(self, type_, value=None):
        if value is None:
            value = self.random.choice({"f64": _FLOATS, "i1": (0, 1), "i32": _INTEGERS}[type_])
        return self.emit(f"arith.constant {value} : {type_}", type_ if type_ != "index" else "bound")

    def pick(self, type_):
        known = [name for name, other in self.scope if other == type_]
        if type_ == "i1" and (not known or self.random.random() < 0.3):
            test = self.random.choice(("eq", "ne", "slt", "uge", "sgt"))
            return self.emit(f"arith.cmpi {test}, {self.pick('i32')}, {self.pick('i32')} : i32", "i1")
        if type_ != BUFFER and self.random.random() < 0.2:
            return self.constant(type_)
        return self.random.choice(known[-4:] if self.random.random() < 0.7 else known)

    def subscript(self):
        if self.random.random() < 0.6:
            return self.constant("index", self.random.randrange(2))
        masked = self.emit(f"arith.andi {self.pick('i32')}, {self.constant('i32', 3)} : i32", "i32")
        return self.emit(f"arith.index_cast {masked} : i32 to index", "bound")

    def term(self, term, sorts, bound):
        def type_of(term):
            return _TYPES.get(sorts[term.sort], str(sorts[term.sort]))

        type_ = type_of(term)
        if term.kind == "literal":
            attribute = term.attribute({"f64": f64, "i1": i1, "i32": i32}[type_])
            return self.constant(
                type_, f"0x{attribute.bits:016X}" if isinstance(attribute.type, FloatType) else attribute.value
            )
        if term.kind != "op":
            if term.text not in bound:
                bound[term.text] = self.pick(type_) if term.kind == "value" else self.constant(type_)
            return bound[term.text]
        operands = ", ".join([self.term(operand, sorts, bound) for operand in term.operands])
        predicate = "" if term.meaning.predicate is None else term.text.removeprefix("f") + ", "
        return self.emit(f"{term.meaning.op_name} {predicate}{operands} : {type_of(term.operands[-1])}", type_)

    def pattern(self, depth):
        equation = self.random.choice(PATTERNS)
        self.observe(self.term(equation.pattern, equation.sorts, {}), self.scope[-1][1])

    def observe(self, value, type_):
        if type_ == "f64":
            is_nan = self.emit(f"arith.cmpf uno, {value}, {value} : f64", "i1")
            plain = self.emit(f"arith.select {is_nan}, {self.constant('f64', '7.0')}, {value} : f64", "f64")
            bits = self.emit(f"arith.bitcast {plain} : f64 to i64", "i64")
            high = self.emit(f"arith.shrui {bits}, {self.constant('i64', 32)} : i64", "i64")
            value = self.emit(f"arith.trunci {high} : i64 to i32", "i32")
        elif type_ == "i1":
            value = self.emit(f"arith.{self.random.choice(('extui', 'extsi'))} {value} : i1 to i32", "i32")
        if self.random.random() < 0.5:
            self.lines.append(f"func.call @note({value}) : (i32) -> ()")

    def arithmetic(self, depth):
        op = self.random.choice(
            ("divsi", "remsi", "divui", "remui", "floordivsi", "ceildivsi", "shli", "shrsi", "shrui")
        )
        self.emit(f"arith.{op} {self.pick('i32')}, {self.constant('i32', self.random.choice((1, 2, 7)))} : i32", "i32")

    def casts(self, depth):
        value, type_ = self.pick("i32"), "i32"
        for other in (*self.random.sample(("i8", "i16", "i64", "index"), 2), "i32"):
            widens = "index" not in (type_, other) and int(other[1:]) > int(type_[1:])
            op = (
                "index_cast"
                if "index" in (type_, other)
                else self.random.choice(("extsi", "extui"))
                if widens
                else "trunci"
            )
            value, type_ = self.emit(f"arith.{op} {value} : {type_} to {other}", other), other

    def affine(self, depth):
        inputs = [self.subscript() for _ in range(2)]
        for _ in range(3):
            k = self.random.choice((1, 2, 3, 4))
            shapes = [f"d0 * 4 + s0 - {k}", f"(d0 * 4 + s0 * 2 - 4) floordiv {k}", f"(d0 - s0 * 6 + 3) mod {k}", "d0"]
            shapes += ["s0 + 1", f"(d0 * 2 - 7) ceildiv {k}", "d0 - d0 + 2", "d0 + 2"]
            first, second = self.random.sample(shapes, 2)
            op = self.random.choice(("apply", "apply", "min", "max"))
            results = first if op == "apply" else f"{first}, {second}"
            applied = f"affine_map<(d0)[s0] -> ({results})>({inputs[-1]})[{self.random.choice(inputs)}]"
            inputs.append(self.emit(f"affine.{op} {applied}", "bound"))
        self.observe(self.emit(f"arith.index_cast {inputs[-1]} : index to i32", "i32"), "i32")

    def load(self, depth):
        self.emit(f"memref.load {self.pick(BUFFER)}[{self.subscript()}] : {BUFFER}", "i32")

    def store(self, depth):
        self.lines.append(f"memref.store {self.pick('i32')}, {self.pick(BUFFER)}[{self.subscript()}] : {BUFFER}")

    def buffer(self, depth):
        if self.random.random() < 0.4:
            self.emit(f"arith.select {self.pick('i1')}, {self.pick(BUFFER)}, {self.pick(BUFFER)} : {BUFFER}", BUFFER)
            return
        name = self.emit(f"memref.alloca() : {BUFFER}", BUFFER)
        for position in range(4):
            self.lines.append(f"memref.store {self.pick('i32')}, {name}[{self.constant('index', position)}] : {BUFFER}")

    def body(self, depth, arguments=(), most=4):
        """Writes a few statements, and gives the length that the scope had before them."""
        mark = len(self.scope)
        self.scope += [(name, "i32") for name in arguments]
        self.statements(self.random.randrange(most), depth + 1)
        return mark

    def close(self, mark, values):
        self.lines.append(f"scf.yield {_typed(values)}")
        del self.scope[mark:]

    def results(self, count):
        names = [self.name() for _ in range(count)]
        return names, f"{', '.join(names)} = " if names else "", f" -> ({', '.join(['i32'] * count)})" if names else ""

    def branch(self, depth, condition=None):
        condition = condition or self.pick("i1")
        names, start, types = self.results(self.random.randrange(3))
        self.lines.append(f"{start}scf.if {condition}{types} {{")
        for side in range(2 if names else self.random.randrange(1, 3)):
            self.lines += ["} else {"] * side
            mark = self.body(depth)
            self.close(mark, [self.pick("i32") for _ in names])
        self.lines.append("}")
        self.scope += [(name, "i32") for name in names]
        if self.random.random() < 0.3:
            self.branch(depth, condition)
        return names

    def loop(self, depth):
        lower, upper, step = (
            self.subscript(),
            self.constant("index", self.random.randrange(4)),
            self.constant("index", self.random.randrange(1, 3)),
        )
        names, start, types = self.results(self.random.randrange(3))
        carried, counter = [self.name() for _ in names], self.name()
        inits = ", ".join([f"{name} = {self.pick('i32')}" for name in carried])
        self.lines.append(
            f"{start}scf.for {counter} = {lower} to {upper} step {step} {f'iter_args({inits})' * bool(names)}{types} {{"
        )
        mark = len(self.scope)
        self.emit(f"arith.index_cast {counter} : index to i32", "i32")
        self.body(depth, carried)
        self.close(mark, [name if self.random.random() < 0.3 else self.pick("i32") for name in carried])
        self.lines.append("}")
        self.scope += [(name, "i32") for name in names]

    def while_loop(self, depth):
        names, start, types = self.results(4)
        counter, value, *received = (self.name() for _ in range(6))
        inits = f"{counter} = {self.constant('i32', 0)}, {value} = {self.pick('i32')}"
        self.lines.append(f"{start}scf.while ({inits}) : (i32, i32){types} {{")
        mark = self.body(depth, [counter, value], most=3)
        limit = self.constant("i32", self.random.randrange(4))
        goes_on = self.emit(f"arith.cmpi ult, {counter}, {limit} : i32", "i1")
        if self.random.random() < 0.1:
            goes_on = self.constant("i1", 0)
        chosen = self.branch(depth + 1, goes_on)
        self.statements(self.random.randrange(2), 9)
        forwarded = [
            self.random.choice(chosen) if chosen and self.random.random() < 0.6 else self.pick("i32") for _ in range(3)
        ]
        self.lines.append(f"scf.condition({goes_on}) {_typed([counter, *forwarded])}")
        del self.scope[mark:]
        self.lines.append(f"}} do {{\n^bb0({', '.join(f'{name}: i32' for name in received)}):")
        self.body(depth, received)
        following = self.emit(f"arith.addi {received[0]}, {self.constant('i32', 1)} : i32", "i32")
        self.close(mark, [following, self.pick("i32")])
        self.lines.append("}")
        self.scope += [(name, "i32") for name in names]

    def statements(self, count, depth):
        kinds = [self.pattern] * 5 + [self.load, self.store] * 3 + [self.arithmetic, self.casts, self.buffer]
        kinds += [self.branch, self.branch, self.loop, self.while_loop] * (depth < 2) + [self.affine] * (depth < 0)
        for _ in range(count):
            self.random.choice(kinds)(depth)

    def blocks(self):
        """Forward branches among a few blocks, some of them empty or unreachable, in a counted loop."""
        count, mark = self.random.randrange(2, 6), len(self.scope)
        zero = self.constant("i32", 0)
        self.lines += [f"cf.br ^b0({_typed([zero, self.pick('i32')])})"]
        for number in range(count + 1):
            del self.scope[mark:]
            self.lines.append(f"^b{number}(%t{number}: i32, %p{number}: i32):")
            self.scope.append((f"%p{number}", "i32"))
            if number == count:
                break
            self.statements(self.random.choice((0, 0, 2)), 1)
            turns = "%t0" if self.random.random() < 0.5 else f"%t{number}"
            targets = [
                f"^b{self.random.randint(number + 1, count)}({_typed([turns, self.pick('i32')])})" for _ in range(2)
            ]
            is_conditional = self.random.random() < 0.6
            self.lines.append(
                f"cf.cond_br {self.pick('i1')}, {', '.join(targets)}" if is_conditional else f"cf.br {targets[0]}"
            )
        turns = self.emit(f"arith.addi %t{count}, {self.constant('i32', 1)} : i32", "i32")
        again = self.emit(f"arith.cmpi ult, {turns}, {self.constant('i32', 2)} : i32", "i1")
        self.lines += [f"cf.cond_br {again}, ^b0({_typed([turns, self.pick('i32')])}), ^end", "^end:"]


def _typed(values):
    return f"{', '.join(values)} : {', '.join(['i32'] * len(values))}" if values else ""


def function(seed):
    writer = Writer(seed)
    writer.statements(3, -1)
    writer.statements(8, 0)
    if seed % 2:
        writer.blocks()
    total = writer.pick("i32")
    for _ in range(4):
        total = writer.emit(f"arith.muli {total}, {writer.constant('i32', 31)} : i32", "sum")
        total = writer.emit(f"arith.addi {total}, {writer.pick('i32')} : i32", "sum")
    head = f"func.func @f{seed}(%a: i32, %b: i32, %x: f64, %m: {BUFFER}, %n: {BUFFER}) -> i32 {{"
    return "\n".join([head, *writer.lines, f"return {total} : i32", "}"])


def functions(seeds):
    return "func.func private @note(i32)\n" + "\n".join(map(function, seeds))


def caller(seeds):
    """A `main` that prints all that each function does, with separate buffers and with one buffer twice."""
    lines = ["func.func @main() {", f"%m = memref.alloca() : {BUFFER}", f"%n = memref.alloca() : {BUFFER}"]
    inputs = (
        (0, 0, "-0.0", "%n"),
        (3, -7, "0x7FF8000000000000", "%m"),
        (-(2**31), 1, "2.5", "%n"),
        (5, 5, "0.0", "%m"),
    )
    for position in range(4):
        lines += [
            f"%i{position} = arith.constant {position} : index",
            f"%k{position} = arith.constant {position + 9} : i32",
        ]
        lines += [f"memref.store %k{position}, {name}[%i{position}] : {BUFFER}" for name in ("%m", "%n")]
    for case, (a, b, x, _) in enumerate(inputs):
        lines += [f"%a{case} = arith.constant {a} : i32", f"%b{case} = arith.constant {b} : i32"]
        lines += [f"%x{case} = arith.constant {x} : f64"]
    for seed in seeds:
        for case, (*_, second) in enumerate(inputs):
            lines.append(
                f"%r{seed}_{case} = func.call @f{seed}(%a{case}, %b{case}, %x{case}, %m, {second}) : {SIGNATURE}"
            )
            lines.append(f"func.call @show(%r{seed}_{case}, %m, %n) : (i32, {BUFFER}, {BUFFER}) -> ()")
    return "\n".join([*lines, "return", "}", _PRINTERS])


_PRINTERS = f"""
func.func @note(%value: i32) {{
  vector.print %value : i32
  return
}}
func.func @show(%result: i32, %m: {BUFFER}, %n: {BUFFER}) {{
  vector.print %result : i32
  affine.for %i = 0 to 4 {{
    %p = affine.load %m[%i] : {BUFFER}
    %q = affine.load %n[%i] : {BUFFER}
    vector.print %p : i32
    vector.print %q : i32
  }}
  return
}}
"""
