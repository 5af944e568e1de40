"""Random Python kernels, and arguments for them that sit against unreadable pages."""

import ctypes
import mmap

import numpy as np

HEADER = "import math\nimport numpy as np\n\n\ndef kernel(n, m, A, B, F, I, x, y, K, V, Z):\n"
SIDE = 48


class Writer:
    def __init__(self, rng):
        self.rng, self.lines, self.count = rng, [], 0
        self.length = rng.choice([3, 3, 5, 5, 7, 7, 10, 16])
        # Each program dwells on a few features, so that its nests stay within the optimizer's reach.
        self.features = {f for f in ("if", "scalar", "odd", "dynamic", "scratch", "ints") if rng.random() < 0.4}
        self.features |= {f for f in ("flat", "pairs") if rng.random() < 0.15}
        self.pitch = rng.choice(["m", "n", "(m + 2)", "(n + m)"])
        self.matrices, self.vectors = rng.choice([["A"], ["A", "B"], ["A", "B", "F"]]), ["x", "y"]

    def has(self, feature, chance):
        return feature in self.features and self.rng.random() < chance

    def name(self, stem):
        self.count += 1
        return f"{stem}{self.count}"

    def subscript(self, indices):
        rng = self.rng
        if not indices or rng.random() < 0.06:
            return str(rng.randrange(3))
        i, j = rng.choice(indices), rng.choice(indices)
        if self.has("odd", 0.15):
            return rng.choice(
                [f"{i} - 1", f"({i} + 1) % n", f"min({i} + 2, n - 1)", f"max({i} - 1, 0)", f"K[{i}]", "-1", f"{i} // 2"]
            )
        return rng.choice([i] * 9 + [f"{i} + 1", f"{i} + 1", f"{i} + 2", f"{i} + {j}", f"2 * {i}", f"24 - {i}"])

    def cell(self, indices, scratch=(), target=False):
        rng = self.rng
        if scratch and rng.random() < 0.4:
            return f"{rng.choice(scratch)}[{self.subscript(indices)}]"
        if len(indices) > 1 and self.has("flat", 0.6):
            row, column = (self.subscript([index]) for index in rng.sample(indices, 2))
            return f"V[({row}) * {self.pitch} + {column}{rng.choice(['', '', '', ' + m', ' - 1'])}]"
        if self.has("pairs", 0.6):
            return f"Z[{self.subscript(indices[-1:])}]" + ("" if target else rng.choice([".real", ".imag"]))
        if rng.random() < 0.3:
            return f"{rng.choice(self.vectors)}[{self.subscript(indices)}]"
        first, second = rng.sample(indices, 2) if len(indices) > 1 else (None, None)
        parts = [self.subscript([index] if index else indices) for index in (first, second)]
        name = rng.choice(self.matrices[:1] if target and rng.random() < 0.6 else self.matrices)
        return f"{name}[{', '.join(parts)}]" if target or name != "F" else f"float(F[{', '.join(parts)}])"

    def value(self, scope, depth=2):
        rng, (indices, scalars, scratch) = self.rng, scope
        if depth == 0 or rng.random() < 0.25:
            if scalars and rng.random() < 0.35:
                return rng.choice(scalars)
            return rng.choice(indices) + " * 0.5" if indices and rng.random() < 0.07 else self.cell(indices, scratch)
        a, b = self.value(scope, depth - 1), self.value(scope, depth - 1)
        if self.has("if", 0.12):
            return rng.choice([f"max({a}, {b})", f"({a} if {self.condition(scope)} else {b})", f"math.sqrt(abs({a}))"])
        return rng.choice([f"({a} + {b})", f"({a} - {b})", f"{a} * {b}", f"{a} * 0.25"])

    def condition(self, scope):
        rng, indices = self.rng, scope[0] or ["n"]
        i, j = rng.choice(indices), rng.choice([*indices, "3", "m - 2"])
        data = f"{self.value(scope, 0)} > 0.5"
        return rng.choice(
            [
                data,
                data,
                f"{i} < {j}",
                f"{i} != {j}",
                f"{i} == {j}",
                f"{i} % 2 == 0",
                f"{i} > 0 and {data}",
                f"{i} < 2 or {data}",
            ]
        )

    def bounds(self, indices):
        rng, size = self.rng, self.rng.choice(["n", "m"])
        options = [size] * 6 + [f"1, {size}", f"{size} - 1, -1, -1", f"0, {size}, 2", "3"]
        if indices:
            outer = rng.choice(indices)
            options += [outer, f"{outer} + 1, {size}", f"{outer}, min({outer} + 5, {size})"]
            options += [f"K[{outer}]", f"K[{outer}], K[{outer} + 1]"] * 2 * ("dynamic" in self.features)
        return rng.choice(options)

    def block(self, indent, scope, budget):
        rng, (indices, scalars, scratch) = self.rng, scope
        scalars, scratch, inherited = list(scalars), list(scratch), len(scalars)

        def line(text):
            self.lines.append("    " * indent + text)

        for _ in range(rng.choice([1, 1, 2, 2, 3])):
            if len(self.lines) > self.length and self.lines[-1][-1] != ":":
                break
            scope = indices, scalars, scratch
            if self.has("scalar", 0.4):
                line(f"{(name := self.name('s'))} = {self.value(scope, 1)}")
                scalars.append(name)
            if self.has("scratch", 0.25) and len(indices) < 2:
                name = rng.choice(["y", self.name("t")])
                line(f"{name} = np.empty({SIDE})" if name != "y" else "pass")
                line(f"for q in range({SIDE}):")
                filling = self.value((["q"], scalars, []), 0) if rng.random() < 0.2 else "x[q] * 0.5"
                line(f"    {name}[q] = {filling}")
                scratch.append(name)
            if len(indices) < 3 and budget and rng.random() < (1, 0.75, 0.4)[len(indices)]:
                line(f"for {(index := self.name('i'))} in range({self.bounds(indices)}):")
                self.block(indent + 1, ([*indices, index], scalars, scratch), budget - 1)
            elif self.has("if", 0.15):
                target = self.cell(indices, scratch, True)
                for head in (
                    f"if {self.condition(scope)}:",
                    *[f"elif {self.condition(scope)}:"] * rng.randrange(2),
                    "else:",
                ):
                    line(head)
                    line(f"    {target} = {self.value(scope, 1)}")
            elif budget and self.has("if", 0.35):
                line(f"if {self.condition(scope)}:")
                self.block(indent + 1, scope, budget - 1)
                if rng.random() < 0.4:
                    line("else:")
                    self.block(indent + 1, scope, 0)
            elif self.has("dynamic", 0.2):
                line(f"{(counter := self.name('c'))} = 0")
                line(f"while {counter} < 4 and {self.value(scope, 0)} > 0.2 * {counter}:")
                line(f"    {counter} += 1")
                self.block(indent + 1, scope, 0)
            elif self.has("ints", 0.5):
                target = f"I[{self.subscript(indices[:-1])}, {self.subscript(indices[:1])}]"
                other = (
                    f"I[{self.subscript(indices)}, 47]"
                    if rng.random() < 0.6
                    else f"I[{self.subscript(indices)}, {self.subscript(indices)}]"
                )
                line(
                    rng.choice(
                        [f"{target} += {other} * 3", f"{target} = max({target}, {other} // 3)", f"{target} ^= {other}"]
                    )
                )
            elif len(scalars) > 1 and rng.random() < 0.15:
                a, b = rng.sample(scalars, 2)
                line(f"{a}, {b} = {b}, {self.value(scope, 1)}")
            else:
                target = rng.choice(scalars) if scalars and rng.random() < 0.45 else self.cell(indices, scratch, True)
                line(f"{target} {rng.choice(['=', '+=', '+='])} {self.value(scope)}")
        for name in scalars[-1:] if len(scalars) > inherited else ():
            line(f"{self.cell(indices, target=True)} = {name}")
        return scalars


def _kernel_like(writer):
    """A product, a recurrence, a time loop or an extreme: shapes that the search packs, skews, tiles or screens."""
    rng = writer.rng

    def near(name):
        return f"{name}[i + {rng.randrange(3)}, j + {rng.randrange(3)}]"

    def loops(*names):
        return [f"for {name} in range({writer.bounds(list(names[:n]))}):" for n, name in enumerate(names)]

    kind = rng.randrange(4)
    if kind == 3:
        start = ["best, at = x[0], 0"]
        item = rng.choice(["A[i, j]", "abs(A[i, 2 * j] - y[j])", "F[j, i] + 1.0", "B[i, j] - A[i, at]"])
        update = [f"if {item} {rng.choice(['<', '>', '<='])} best:", f"    best, at = float({item}), j"]
        update += rng.choice([[], ["    A[i, j + 1] += 0.125"], [f"y[i] = max(y[i], {item})"]])
        outer, inner = loops("i", "j")
        body = [*start, inner, *("    " + line for line in update), "B[i, 0] = best + at"]
        writer.lines += [f"    {outer}", *(f"        {line}" for line in body)]
        return
    if kind == 0:
        x, y = (f"{rng.choice('ABBF')}[{', '.join(rng.sample([free, 'k'], 2))}]" for free in "ij")
        lines = [*loops(*rng.sample("ijk", 3)), f"A[i, j] {rng.choice('+-')}= 0.125 * {x} * {y}"]
    elif kind == 1:
        name = rng.choice("AFI")
        terms = [near(name) for _ in range(rng.randrange(2, 5))]
        value = f"max({', '.join(terms)}) - K[j]" if name == "I" else f"0.25 * ({' + '.join(terms)} + x[j] * y[i])"
        lines = [*loops("i", "j"), f"{near(name)} = {value}"]
    else:
        sweeps = [[*loops("i", "j"), f"{near(a)} = 0.5 * ({near(b)} + {near(b)})"] for a, b in ("AB", "BA")]
        writer.lines.append("    for t in range(m):")
        writer.lines += ["    " * (2 + n) + line for sweep in sweeps for n, line in enumerate(sweep)]
        return
    writer.lines += ["    " * (1 + n) + line for n, line in enumerate(lines)]


def random_program(rng):
    writer = Writer(rng)
    if rng.random() < 0.25:
        _kernel_like(writer)
        return HEADER + "\n".join(writer.lines) + "\n    return 0\n"
    scalars = writer.block(1, ([], [], []), 4)
    return HEADER + "\n".join(writer.lines) + f"\n    return {f'float({scalars[-1]})' if scalars else 0}\n"


def fenced(values, at_end):
    """A copy whose first or last byte borders a page that faults when touched."""
    page = mmap.PAGESIZE
    size = -(-values.nbytes // page) * page
    memory = mmap.mmap(-1, size + 2 * page)
    start = ctypes.addressof(ctypes.c_char.from_buffer(memory))
    for fence in (start, start + page + size):
        assert ctypes.CDLL(None).mprotect(ctypes.c_void_p(fence), ctypes.c_size_t(page), 0) == 0
    copy = np.ndarray(values.shape, values.dtype, memory, page + (size - values.nbytes) * at_end)
    copy[...] = values
    return copy


def random_arguments(seed, variant):
    """Variants of one seed have the same types and layouts, and so share their machine code."""
    layout, data = np.random.default_rng(seed), np.random.default_rng([seed, variant])
    n, m = data.integers(*((17, 23), (9, 14), (0, 4), (5, 23), (5, 23))[variant], 2).tolist()
    side = max(n, m) + 3 if variant == 3 else SIDE

    def array(shape, dtype=np.float64):
        scale = 1 if np.dtype(dtype).kind == "f" else 20
        return fenced((scale * data.random(shape)).astype(dtype), data.integers(2))

    A, B, x, y = array((side, side)), array((side, side)), array(SIDE), array(SIDE)
    view = layout.integers(10)
    B = (B.T, B[::-1], B[:, ::-1], A)[view] if view < 4 else B
    if variant == 4:
        y = A[1] if data.integers(2) else x[:]
    return (
        n,
        m,
        A,
        B,
        array((side, side), np.float32),
        array((SIDE, SIDE), np.int32),
        x,
        y,
        array(SIDE, np.int64),
        array(side * side),
        array(2 * SIDE).view(complex),
    )
