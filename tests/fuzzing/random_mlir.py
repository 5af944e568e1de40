"""Random loop nests in affine, scf and linalg, with a `@main` that prints a hash of each array."""

import itertools
import random

_SIDE = 96  # Every subscript stays below it.
_ARRAYS = {"%A": 2, "%B": 2, "%C": 2, "%x": 1, "%y": 1}


class _Writer:
    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.type = self.rng.choice(["f64", "f64", "f32", "i32", "i64", "i16", "i8"])
        self.extent = self.rng.choice(["?", _SIDE])
        self.lines = []
        self.names = (f"%v{n}" for n in itertools.count())
        self.is_affine = True

    def memref(self, array):
        return f"memref<{f'{self.extent}x' * _ARRAYS[array]}{self.type}>"

    def define(self, text):
        self.lines.append(f"{(name := next(self.names))} = {text}")
        return name

    def combine(self, a, b, kinds=None):
        floats, integers = ["addf", "addf", "mulf", "subf", "maximumf"], ["addi", "addi", "muli", "xori", "minsi"]
        integers += ["subi", "maxui", "andi"]
        kind = self.rng.choice((floats if self.type[0] == "f" else integers)[:kinds])
        return self.define(f"arith.{kind} {a}, {b} : {self.type}")

    def subscript(self, counter, counters):
        other = self.rng.choice(counters)
        forms = [f"{counter} + {self.rng.randint(1, 3)}", f"{counter} + {other}", f"{counter} * 2", f"40 - {counter}"]
        forms += [f"({counter} - 5) floordiv 2 + 3", f"({counter} - 7) mod 3", f"({counter} - 3) ceildiv 4 + 1", "2"]
        return self.rng.choices([counter, *forms], [30, 8, 2, 1, 1, 0.3, 0.3, 0.3, 1])[0]

    def cell(self, counters):
        array = self.rng.choice(list(_ARRAYS))
        chosen = self.rng.sample(counters * (1 + (len(counters) < 2)), _ARRAYS[array])
        subscripts = [self.subscript(counter, counters) for counter in chosen]
        if not self.is_affine:
            dimensions = ", ".join(counters)
            maps = [f"affine_map<({dimensions}) -> ({text})>".replace("%", "") for text in subscripts]
            subscripts = [self.define(f"affine.apply {text}({dimensions})") for text in maps]
        return f"{array}[{', '.join(subscripts)}] : {self.memref(array)}"

    def load(self, cell):
        return self.define(f"{'affine' if self.is_affine else 'memref'}.load {cell}")

    def value(self, counters, scalars, depth=2):
        if depth and not self.is_affine and self.rng.random() < 0.25:
            return self.rng.choice([self.choice, self.choice, self.search])(counters, scalars, depth - 1)
        if depth and self.rng.random() < 0.6:
            return self.combine(self.value(counters, scalars, depth - 1), self.value(counters, scalars, depth - 1))
        return self.rng.choice(scalars) if self.rng.random() < 0.25 else self.load(self.cell(counters))

    def exceeds(self, value):
        return self.define(f"arith.{'cmpf ogt' if self.type[0] == 'f' else 'cmpi sgt'}, {value}, %s : {self.type}")

    def choice(self, counters, scalars, depth):
        """A branch with a result, which may be all that keeps a division from trapping."""
        divisor, limit = self.value(counters, scalars, 0), self.rng.choice(["%n", "%m", "%c1", *counters])
        tests = [self.exceeds(divisor), self.define(f"arith.cmpi slt, {self.rng.choice(counters)}, {limit} : index")]
        results = [self.define(f"scf.if {test} -> {self.type} {{") for test in tests[: self.rng.choice([1, 2])]]
        divide = "divf" if self.type[0] == "f" else self.rng.choice(["divsi", "remsi", "divui", "floordivsi"])
        quotient = self.define(f"arith.{divide} {self.value(counters, scalars, depth)}, {divisor} : {self.type}")
        for value in [self.combine(quotient, "%s"), *results[:0:-1]]:
            self.lines.append(f"scf.yield {value} : {self.type} }} else {{")
            self.lines.append(f"scf.yield {self.value(counters, scalars, 0)} : {self.type} }}")
        return results[0]

    def search(self, counters, scalars, depth):
        """A `while` whose length depends on data."""
        start, types = self.value(counters, scalars, 0), f"{self.type}, index"
        result, x, k, y, j = itertools.islice(self.names, 5)
        self.lines.append(f"{result}:2 = scf.while ({x} = {start}, {k} = %c0) : ({types}) -> ({types}) {{")
        goes = self.define(f"arith.andi {self.exceeds(x)}, {self.define(f'arith.cmpi slt, {k}, %m : index')} : i1")
        self.lines.append(f"scf.condition({goes}) {x}, {k} : {types} }} do {{ ^bb0({y}: {self.type}, {j}: index):")
        following = self.combine(y, self.value([*counters, j], scalars, depth))
        self.lines.append(f"scf.yield {following}, {self.define(f'arith.addi {j}, %c1 : index')} : {types} }}")
        return f"{result}#0"

    def store(self, counters, scalars, value=None):
        cell, value = self.cell(counters), value or self.value(counters, scalars)
        if self.rng.random() < 0.6:
            value = self.combine(self.load(cell), value, 1)
        self.lines.append(f"{'affine' if self.is_affine else 'memref'}.store {value}, {cell}")

    def header(self, counter, counters):
        rng = self.rng
        lower, upper = rng.choice(["%c0", "%c0", "%c1"]), rng.choice(["%n", "%m"])
        step, shape = rng.choices([1, 2, 3], [12, 1, 1])[0], rng.random() if counters else 1
        outer = rng.choice(counters or [None])
        if not self.is_affine:
            lower, upper = (outer, upper) if shape < 0.1 else (lower, outer) if shape < 0.2 else (lower, upper)
            return f"scf.for {counter} = {lower} to {upper} step %c{step}"
        if shape < 0.1:
            lower = f"max affine_map<(i) -> (i - {rng.randint(-1, 4)}, 0)>({outer})"
        if 0.05 < shape < 0.2:
            upper = f"min affine_map<(i)[n] -> (i + {rng.randint(0, 9)}, n)>({outer})[{upper}]"
        return f"affine.for {counter} = {lower} to {upper} step {step}"

    def loop(self, counters, scalars, depth):
        counter = next(self.names)
        header, inner = self.header(counter, counters), [*counters, counter]
        if counters and depth == 1 and self.rng.random() < 0.35:
            carried, start = next(self.names), self.value(counters, scalars, 0)
            total = self.define(f"{header} iter_args({carried} = {start}) -> ({self.type}) {{")
            following = self.combine(carried, self.value(inner, scalars))
            if self.rng.random() < 0.2:
                self.store(inner, scalars, following)
            self.lines.append(f"{header.split('.')[0]}.yield {following} : {self.type} }}")
            self.store(counters, scalars, total)
            return
        self.lines.append(header + " {")
        if self.rng.random() < 0.2:
            scalars = [*scalars, self.value(inner, scalars, 1)]
        for position in range(self.rng.choice([1, 1, 1, 2, 3])):
            if depth > 1 and (position == 0 or self.rng.random() < 0.4):
                self.loop(inner, scalars, depth - 1)
            elif self.rng.random() < 0.15:
                self.branch(inner, scalars)
            else:
                self.store(inner, scalars)
        self.lines.append("}")

    def branch(self, counters, scalars):
        first, second = self.rng.choice(counters), self.rng.choice(counters)
        if self.is_affine:
            test = self.rng.choice(["i - j >= 0", "i - j == 0", "i - 2 >= 0, n - j - 3 >= 0", "i mod 2 == 0"])
            self.lines.append(f"affine.if affine_set<(i, j)[n] : ({test})>({first}, {second})[%n] {{")
        else:
            self.lines.append(f"scf.if {self.exceeds(self.value(counters, scalars, 0))} {{")
        self.store(counters, scalars)
        if self.rng.random() < 0.5:
            self.lines.append("} else {")
            self.store(counters, scalars)
        self.lines.append("}")

    def generic(self):
        rng = self.rng
        loops = ["i", "j", "k"][: rng.choice([2, 2, 3])]
        arrays = [rng.choice(["%A", "%B"]), *rng.sample(list(_ARRAYS), 2)]
        if arrays[2] in arrays[:2]:
            arrays[2] = "%y" if arrays[1] == "%C" else "%C"
        subscripts = [rng.sample(loops, _ARRAYS[array]) for array in arrays]
        loops = [name for name in loops if any(name in used for used in subscripts)]
        maps = ", ".join(f"affine_map<({', '.join(loops)}) -> ({', '.join(used)})>" for used in subscripts)
        kinds = ", ".join('"parallel"' if name in subscripts[2] else '"reduction"' for name in loops)
        types, (a, b, c) = [self.memref(array) for array in arrays], itertools.islice(self.names, 3)
        self.lines += [
            f"linalg.generic {{indexing_maps = [{maps}], iterator_types = [{kinds}]}}",
            f"ins({arrays[0]}, {arrays[1]} : {types[0]}, {types[1]}) outs({arrays[2]} : {types[2]}) {{",
            f"^bb0({a}: {self.type}, {b}: {self.type}, {c}: {self.type}):",
        ]
        self.lines.append(f"linalg.yield {self.combine(c, self.combine(a, b))} : {self.type} }}")

    def kernel(self):
        parameters = ", ".join(f"{array}: {self.memref(array)}" for array in _ARRAYS)
        self.lines.append(f"func.func @kernel({parameters}, %n: index, %m: index, %s: {self.type}) {{")
        self.lines += [f"%c{n} = arith.constant {n} : index" for n in range(4)]
        for _ in range(self.rng.choice([1, 1, 2, 3])):
            self.is_affine = self.rng.random() < 0.5
            if self.rng.random() < 0.2:
                self.generic()
            else:
                self.loop([], ["%s"], self.rng.choice([1, 2, 2, 3, 3]))
        self.lines.append("return }")

    def over(self, array):
        counters = ["%i", "%j"][: _ARRAYS[array]]
        return "".join(f"affine.for {c} = 0 to {_SIDE} {{\n" for c in counters), ", ".join(counters)

    def main(self):
        rng, type_, bits = self.rng, self.type, f"i{self.type[1:]}"
        is_float, add = type_[0] == "f", self.lines.append
        add("func.func private @printI64(i64)\nfunc.func private @printNewline()\nfunc.func @main() {")
        add(f"%side = arith.constant {_SIDE} : index\n%mix = arith.constant 6364136223846793005 : i64")
        add(f"%s = arith.constant {0.75 if is_float else 3} : {type_}\n%shift = arith.constant 57 : i64")
        add(f"%scale = arith.constant {0.013 if is_float else 1} : {type_}")
        add("%state = memref.alloca() : memref<i64>\nmemref.store %mix, %state[] : memref<i64>")
        step = "%old = memref.load %state[] : memref<i64>\n%mixed = arith.muli %old, %mix : i64"
        for array, rank in _ARRAYS.items():
            add(f"{array} = memref.alloc({', '.join(['%side'] * rank * (self.extent == '?'))}) : {self.memref(array)}")
            loops, subscripts = self.over(array)
            add(f"{loops}{step}\nmemref.store %mixed, %state[] : memref<i64>\n%top = arith.shrsi %mixed, %shift : i64")
            convert = "sitofp" if is_float else "bitcast" if type_ == "i64" else "trunci"
            add(f"%new = arith.{convert} %top : i64 to {type_}\n%fit = arith.mul{type_[0]} %new, %scale : {type_}")
            add(f"memref.store %fit, {array}[{subscripts}] : {self.memref(array)} {'}' * rank}")
        for call in range(3):
            sizes = [self.define(f"arith.constant {rng.choice([0, 1, 7, 16, 33, 37, 40])} : index") for _ in "nm"]
            # The last call's arrays overlap.
            arrays = list(_ARRAYS) if call < 2 else ["%A", rng.choice(["%A", "%B"]), "%A", "%x", "%x"]
            types = ", ".join(map(self.memref, _ARRAYS))
            add(f"func.call @kernel({', '.join(arrays + sizes)}, %s) : ({types}, index, index, {type_}) -> ()")
            for array, rank in _ARRAYS.items():
                cast = self.define(f"memref.cast {array} : {self.memref(array)} to memref<{'?x' * rank}{type_}>")
                add(f"func.call @hash{rank}({cast}) : (memref<{'?x' * rank}{type_}>) -> ()")
        add("return }")
        for array, rank in (("%A", 2), ("%x", 1)):
            loops, subscripts = self.over(array)
            add(f"func.func @hash{rank}(%array: memref<{'?x' * rank}{type_}>) {{")
            add("%mix = arith.constant 1000003 : i64\n%state = memref.alloca() : memref<i64>")
            add(f"memref.store %mix, %state[] : memref<i64>\n{loops}{step}")
            add(f"%cell = memref.load %array[{subscripts}] : memref<{'?x' * rank}{type_}>")
            add(f"%bits = arith.bitcast %cell : {type_} to {bits}")
            add(f"%wide = arith.{'bitcast' if bits == 'i64' else 'extui'} %bits : {bits} to i64")
            add(f"%nan = arith.{'cmpf uno' if is_float else 'cmpi ne'}, %cell, %cell : {type_}")
            add("%word = arith.select %nan, %mix, %wide : i64\n%new = arith.addi %mixed, %word : i64")
            add(f"memref.store %new, %state[] : memref<i64> {'}' * rank}")
            add("%hash = memref.load %state[] : memref<i64>\nfunc.call @printI64(%hash) : (i64) -> ()")
            add("func.call @printNewline() : () -> ()\nreturn }")


def random_program(seed):
    writer = _Writer(seed)
    writer.kernel()
    writer.main()
    return "\n".join(writer.lines) + "\n"
