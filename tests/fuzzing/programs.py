"""Random Python kernels: free-form nests, and the pieces that `idioms` builds on."""

_ELEMENTS = {"float64": 9, "float32": 2, "int64": 5, "int32": 2, "int16": 1, "int8": 0.5, "uint8": 1, "uint32": 0.5}
_FEATURES = {"if": 0.4, "scalar": 0.45, "odd": 0.3, "dynamic": 0.25, "scratch": 0.25, "ints": 0.2, "ranges": 0.35}
_FEATURES |= {"flat": 0.15, "pairs": 0.15, "helpers": 0.15, "slices": 0.15, "exits": 0.1, "maths": 0.25}
# Each takes any finite arguments without raising. Those of `math` must give the C library's bits.
_CALLS = [f"math.{name}({{0}})" for name in ("sin", "sin", "cos", "tan", "atan", "tanh", "erf", "cbrt", "asinh")]
_CALLS += [f"math.{name}(-abs({{0}}))" for name in ("exp", "exp", "exp", "exp2", "expm1")]
_CALLS += [f"math.{name}(abs({{0}}) + 0.25)" for name in ("log", "log", "log2", "log10", "log1p")]
_CALLS += [f"math.{name}(1 / (abs({{0}}) + 1))" for name in ("asin", "acos")]
_CALLS += ["math.atan2({0}, {1})", "(math.sin({0}) - math.cos({0}))", "math.pow(abs({0}) + 0.25, math.sin({1}))"]
_CALLS += [f"(abs({{0}}) + abs(x[1]) + 0.25) ** {power}" for power in ("3", "-6", "1.5", "-0.5", "0.3")]
_CALLS += ["np.exp(-abs({0} * x[1]))", "np.tanh({0} * x[1])", "np.log(abs({0} * x[1]))", "np.sin({0} * x[1])"]


class Writer:
    """Every scalar has the arrays' element type on every path, so that no promotion differs from CPython's."""

    def __init__(self, rng, element=None):
        self.rng, self.lines, self.count = rng, [], 0
        self.element = element or rng.choices(list(_ELEMENTS), list(_ELEMENTS.values()))[0]
        self.is_float, self.is_double = self.element.startswith("float"), self.element == "float64"
        self.factor, self.middle = ("0.25", "0.5") if self.is_float else ("3", "9")
        self.length = rng.choice([3, 3, 5, 5, 7, 7, 10, 16])
        # Each program dwells on a few features, so that its nests stay within the optimizer's reach.
        self.features = {feature for feature, chance in _FEATURES.items() if rng.random() < chance}
        self.pitch = rng.choice(["m", "n", "(m + 2)", "(n + m)"])
        self.matrices = rng.choice(["A", "AB", "ABC", "ABF" if self.is_double else "ABC"])

    def pick(self, *options):
        return self.rng.choice(options)

    def has(self, feature, chance):
        return feature in self.features and self.rng.random() < chance

    def name(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def subscript(self, indices):
        rng = self.rng
        if not indices or rng.random() < 0.06:
            return str(rng.randrange(2))
        i, j = rng.choice(indices), rng.choice(indices)
        if self.has("odd", 0.15):
            periodic = [f"({i} + 1) % (n + 1)", f"min({i} + 2, n - 1)", f"max({i} - 1, 0)"]
            return self.pick(f"{i} - 1", *periodic, f"K[{i}]", "-1", f"{i} // 2", "m", f"-1 - {i}")
        return self.pick(*[i] * 12, f"{i} + 1", f"{i} + 1", f"{i} + 2", f"{i} + {j}", f"2 * {i}", f"n + m - {i}")

    def cell(self, indices, scratch=(), target=False):
        rng = self.rng
        if scratch and rng.random() < 0.4:
            return f"{rng.choice(scratch)}[{self.subscript(indices)}]"
        if len(indices) > 1 and self.has("flat", 0.6):
            row, column = (self.subscript([index]) for index in rng.sample(indices, 2))
            return f"V[({row}) * {self.pitch} + {column}{self.pick('', '', '', ' + m', ' - 1')}]"
        if self.has("pairs", 0.6):
            if self.is_double and self.count % 2:
                return f"Z[{self.subscript(indices[-1:])}]" + ("" if target else self.pick(".real", ".imag"))
            if indices and "flat" not in self.features:
                return f"V[{2 + self.length % 3} * {indices[-1]} + {rng.randrange(3)}]"
        if rng.random() < 0.3:
            return f"{rng.choice('xy')}[{self.subscript(indices)}]"
        first, second = rng.sample(indices, 2) if len(indices) > 1 else (None, None)
        parts = ", ".join(self.subscript([index] if index else indices) for index in (first, second))
        name = "A" if target and rng.random() < 0.6 else rng.choice(self.matrices)
        return f"{name}[{parts}]" if target or name != "F" else f"np.float64(F[{parts}])"

    def call(self, first, second):
        """Of a maths function. The product has the elements' type, which a result of `math` has not."""
        return f"{self.rng.choice(_CALLS).format(first, second)} * x[0]"

    def value(self, scope, depth=2):
        rng, (indices, scalars, scratch) = self.rng, scope
        if depth == 0 or rng.random() < 0.25:
            if scalars and rng.random() < 0.35:
                return rng.choice(scalars)
            cell = self.cell(indices, scratch)
            return f"({cell} + {rng.choice(indices)})" if indices and rng.random() < 0.07 else cell
        a, b = self.value(scope, depth - 1), self.value(scope, depth - 1)
        if self.is_float and self.has("maths", 0.35):
            return f"({self.call(a, b)})"
        if self.has("helpers", 0.3):
            return self.pick(f"blend({a}, {b})", f"row_sum(B, {self.subscript(indices)}, {self.pick('3', 'm')})")
        if self.has("if", 0.12):
            return self.pick(f"max({a}, {b})", f"min({a}, {b})", f"({a} if {self.condition(scope)} else {b})")
        if rng.random() < 0.08:
            floats = f"np.sqrt(abs({a}))", f"({a} / ({b}))", f"np.floor({a})"
            return rng.choice(floats if self.is_float else [f"({a} // ({b}))", f"({a} % 7)", f"({a} >> 1)"])
        return self.pick(f"({a} + {b})", f"({a} - {b})", f"{a} * {b}", f"{a} * {self.factor}")

    def range_test(self, indices):
        i, j = self.rng.choice(indices[-2:] or ["n"]), self.pick(*indices[:-1], "3", "m - 2", "m", "n - 1")
        return f"{i} {self.pick('<', '<', '>=', '>', '==', '!=')} {j}"

    def condition(self, scope):
        i, data = self.rng.choice(scope[0] or ["n"]), f"{self.value(scope, 0)} > {self.middle}"
        tests = self.range_test(scope[0]), self.range_test(scope[0])
        mixed = f"{tests[0]} and {data}", f"{tests[0]} or {data}", f"{data} and {tests[0]}", " and ".join(tests)
        return self.pick(data, data, data, *tests, *mixed, f"{i} % 2 == 0", "m > n")

    def bounds(self, indices):
        size = self.pick("n", "m")
        options = [size] * 7 + [
            f"1, {size}",
            f"{size} - 1, -1, -1",
            f"0, {size}, {self.pick(2, 2, 3, 8)}",
            self.pick("1", "3", "4", "12"),
        ]
        if indices:
            outer = self.rng.choice(indices)
            options += [outer, f"{outer} + 1, {size}", f"{outer}, min({outer} + 5, {size})", f"{outer}, {outer} + 3"]
            options += [f"K[{outer}]", f"K[{outer}], K[{outer} + 1]"] * 3 * ("dynamic" in self.features)
        return self.rng.choice(options)

    def assignment(self, scope):
        indices, scalars, scratch = scope
        is_scalar = scalars and self.rng.random() < 0.45
        target = self.rng.choice(scalars) if is_scalar else self.cell(indices, scratch, True)
        if self.rng.random() < 0.08 and target[0] != "Z":
            return f"{target} = {self.pick('max', 'min')}({target}, abs({self.value(scope, 1)}))"
        operator = self.pick("=", "=", "+=", "+=", "+=", "-=", "*=" if self.is_float else "^=")
        return f"{target} {operator} {self.value(scope, self.pick(0, 1, 2, 2))}"

    def row(self, indices, size):
        start = self.pick(0, 0, 1, 2)
        part = self.pick(*[f"{start}:{size} + {start}"] * 4, f"{size}:0:-1", f"0:2 * {size}:2")
        matrix, line = self.rng.choice("AB"), self.subscript(indices)
        return self.pick(f"{self.rng.choice('xy')}[{part}]", f"{matrix}[{line}, {part}]", f"{matrix}[{part}, {line}]")

    def slice_assignment(self, scope):
        size = self.pick("n", "m", *scope[0][-1:])
        a, b, c = (self.row(scope[0], size) for _ in range(3))
        scalar = self.value(scope, 0)
        value = self.pick(b, f"{b} + {c}", f"{b} * {scalar}", f"np.where({b} > {c}, {b}, {scalar})", scalar)
        if value == b and a[0] == b[0] and _stride(a) != _stride(b):
            value = f"+{b}"  # NumPy would overwrite cells before reading them; see docs/python.md.
        return f"{a} {self.pick('=', '+=')} {value}"

    def block(self, indent, scope, budget):
        rng, (indices, scalars, scratch) = self.rng, scope
        scalars, scratch, inherited = list(scalars), list(scratch), len(scalars)
        scope = indices, scalars, scratch

        def line(*texts):
            self.lines += ["    " * indent + text for text in texts]

        for _ in range(self.pick(1, 1, 2, 2, 3)):
            if len(self.lines) > self.length and self.lines[-1][-1] != ":":
                break
            if self.has("scalar", 0.4):
                line(f"{(name := self.name('s'))} = {self.value(scope, 1)}")
                scalars.append(name)
            if self.has("scratch", 0.25) and len(indices) < 2:
                name = self.pick("y", self.name("t"))
                line(*[f"{name} = np.{self.pick('empty', 'zeros')}_like(x)"] * (name != "y"), "for q in range(len(x)):")
                line(f"    {name}[q] = {self.pick('x[q]', f'B[{self.subscript(indices)}, q]')} * {self.factor}")
                scratch.append(name)
            if len(indices) < 3 and budget and rng.random() < (1, 0.7, 0.35)[len(indices)]:
                line(f"for {(index := self.name('i'))} in range({self.bounds(indices)}):")
                self.block(indent + 1, ([*indices, index], scalars, scratch), budget - 1)
            elif self.has("if", 0.12):
                target, tests = self.cell(indices, scratch, True), [self.condition(scope) for _ in range(2)]
                for head in (f"if {tests[0]}:", *[f"elif {tests[1]}:"] * rng.randrange(2), "else:"):
                    line(head, f"    {target} = {self.value(scope, 1)}")
            elif budget and ((is_range := self.has("ranges", 0.4)) or self.has("if", 0.35)):
                line(f"if {self.range_test(indices) if is_range else self.condition(scope)}:")
                self.block(indent + 1, scope, budget - 1)
                if rng.random() < 0.5:
                    line("else:")
                    self.block(indent + 1, scope, 0)
            elif self.has("dynamic", 0.2):
                counter = self.name("c")
                line(f"{counter} = 0", f"while {counter} < 4 and {self.value(scope, 0)} > {self.factor} * {counter}:")
                line(f"    {counter} += 1")
                self.block(indent + 1, ([*indices, counter][-3:], scalars, scratch), 0)
            elif indices and self.has("exits", 0.4):
                line(f"if {self.condition(scope)}:", f"    {self.pick('continue', 'continue', 'break')}")
            elif len(indices) < 3 and self.has("slices", 0.6):
                line(self.slice_assignment(scope))
            elif self.has("ints", 0.5):
                target = f"I[{self.subscript(indices[:-1])}, {self.subscript(indices[:1])}]"
                other = f"I[{self.subscript(indices)}, {self.pick('-1', self.subscript(indices))}]"
                forms = (
                    f"+= {other} * 3",
                    f"= max({target}, {other} // 3)",
                    f"^= {other}",
                    f"+= {self.condition(scope)}",
                )
                line(f"{target} {rng.choice(forms)}")
            elif len(scalars) > 1 and rng.random() < 0.15:
                a, b = rng.sample(scalars, 2)
                line(f"{a}, {b} = {b}, {self.value(scope, 1)}")
            else:
                line(self.assignment(scope))
        for name in scalars[-1:] if len(scalars) > inherited else ():
            line(f"{self.cell(indices, target=True)} = {name}")
        return scalars


def _stride(row):
    """Whether it is a column, and whether it takes every other element."""
    return ", " in row.rpartition(":")[2], ":2 * " in row


def free_form(writer):
    scalars = writer.block(0, ([], [], []), 4)
    return [*writer.lines, *[f"return {name}" for name in scalars[-1:]]]
