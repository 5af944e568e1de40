"""Builds C programs with and without the optimizer, and makes random ones."""

import random
import re
import subprocess

from looptree.cc.driver import llvm_of
from looptree.cc.modules import Settings, optimize_module
from tests.support import tool

FLAGS = ["-march=native", "-ffp-contract=off", "-w"]
_TRACE = """
@trace = internal constant [2 x i8] c"+\\0A"
define internal void @looptree.trace() {
  call i64 @write(i32 2, ptr @trace, i64 2)
  ret void
}
declare i64 @write(i32, ptr, i64)
"""


def run(*command, **options):
    return subprocess.run([str(word) for word in command], capture_output=True, text=True, **options)


def output_of(source, *flags, clang="clang-22"):
    program = source.with_suffix(".out")
    built = run(tool(clang), *FLAGS, *flags, source, "-lm", "-pthread", "-o", program)
    assert built.returncode == 0, built.stderr
    done = run(program)
    assert done.returncode == 0, done.stderr[-500:]
    return done


def compare_with_clang(directory, text, **options):
    """Gives the outcomes, and how often a fast version ran."""
    outcomes, trace = traced_against_clang(directory, text, **options)
    return outcomes, trace.count("+")


def traced_against_clang(directory, text, *, threads=1, flags=(), clang="clang-22"):
    """Optimize every nest, whatever it gains. Each run of a fast version adds a `+` to standard error."""
    tool(clang)
    source, optimized = directory / "program.c", directory / "optimized.ll"
    source.write_text(text)
    ir, outcomes = optimize_module(
        llvm_of(str(source), [*FLAGS, *flags]), str(source), Settings(threads, is_eager=True)
    )
    assert not [outcome for outcome in outcomes if "internal error" in outcome.message]
    optimized.write_text(
        re.sub(r"^looptree\w+\.done:", r"\g<0>\n  call void @looptree.trace()", ir, flags=re.M) + _TRACE
    )
    fast = output_of(optimized, "-O1", "-fverify-intermediate-code", clang=clang)
    assert fast.stdout.splitlines() == output_of(source, "-O0", *flags, clang=clang).stdout.splitlines()
    return outcomes, fast.stderr


PRELUDE = """
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
enum { W = 32, AREA = 2 * W * W };
static double pool[4 * AREA], *table[3][W];
struct grid { int rows, width; double *data; double total; };
static inline double *at(struct grid *g, int i, int j) { return &g->data[i * g->width + j]; }
static inline int clamp(int x, int n) { if (x < 0) return 0; return x >= n ? n - 1 : x; }
static void reset(void) {
    unsigned state = 1;
    for (int i = 0; i < 4 * AREA; i++) pool[i] = ((state = state * 1664525 + 1013904223) >> 20) / 4096.0 - 0.4;
}
static void report(const char *name, double result) {
    unsigned long hash = 0, bits;
    for (int i = 0; i < 4 * AREA; i++) {
        memcpy(&bits, &pool[i], 8);
        hash = (hash << 7 | hash >> 57) * 31 + (pool[i] == pool[i] ? bits : 1);
    }
    printf("%s %lx %a\\n", name, hash, result == result ? result : 0);
}
"""

_MAIN = """
int main(void) {
    static const int sizes[][2] = {{0, 5}, {1, 1}, {5, 0}, {2, 7}, {13, 9}, {17, 18}};
    static const int places[][3] = {{0, AREA, 2 * AREA}, {0, 0, AREA}, {AREA + 3, AREA, 0}, {0, AREA, W + 1}};
    for (int k = 0; k < COUNT; k++) for (int s = 0; s < 6; s++) for (int p = 0; p < 4; p++) {
        double *base[3];
        struct grid grids[3];
        for (int a = 0; a < 3; a++) {
            base[a] = pool + W + places[p][a];
            grids[a] = (struct grid){sizes[s][0], W, base[a], 0.5};
            for (int i = 0; i < W; i++) table[a][i] = base[a] + (i * 7 % W) * W;
        }
        reset();
        char name[40];
        sprintf(name, "f%d sizes %d places %d", k, s, p);
        fputc('(', stderr);
        double result = functions[k](sizes[s][0], sizes[s][1], W, base[0], base[1], base[2], grids);
        fputc(')', stderr);
        report(name, result + grids[0].total);
    }
}
"""


class _Nest:
    """Every counter stays within 0 to 19, and every subscript within the W by W arrays."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.pick = self.random.choice
        self.styles = [self.pick(["flat", "fixed", "vla", "rows", "struct", "padded"]) for _ in range(3)]
        self.counter = self.pick(["int", "int", "long", "unsigned", "size_t"])
        self.count = 0

    def subscript(self, counters):
        name = self.pick(counters)
        plain = [name, name, name, name, name, f"{name} + 1", f"{name} + 2"]
        odd = [f"20 - {name}", "3", "n", f"({name} + 1) % (m + 1)", f"clamp((int){name} - 2, n + 1)", f"{name} / 2"]
        return self.pick(plain if self.random.random() < 0.85 else odd)

    def cell(self, counters, array=None):
        array = self.random.randrange(3) if array is None else array
        name, row, column = "abc"[array], self.subscript(counters), self.subscript(counters)
        return {
            "flat": f"{name}[({row}) * w + {column}]",
            "padded": f"{name}[({row}) * (w - 2) + {column}]",
            "fixed": f"((double (*)[W]){name})[{row}][{column}]",
            "vla": f"((double (*)[w]){name})[{row}][{column}]",
            "rows": f"table[{array}][{row}][{column}]",
            "struct": f"(*at(&g[{array}], {row}, {column}))",
        }[self.styles[array]]

    def value(self, counters, depth=2):
        if depth == 0:
            return self.pick([self.cell(counters)] * 5 + ["s", "0.25", f"(double){self.pick(counters)}"])
        x, y = self.value(counters, depth - 1), self.value(counters, self.random.randrange(depth))
        return self.pick([f"({x} + {y})", f"({x} * {y})", f"({x} - {y})"] * 3 + [f"MIN({x}, {y})", f"sqrt(fabs({x}))"])

    def condition(self, counters):
        i, j = self.pick(counters), self.pick(counters)
        data = f"{self.cell(counters)} > 0.1"
        return self.pick(
            [f"{i} < {j} + 1", f"{i} != {j}", f"{i} > 0 && {j} + 1 < n", f"{i} == 0 || {data}", data, "m & 1"]
        )

    def loop(self, counters, depth):
        self.count += 1
        i, type_ = f"i{self.count}", self.counter
        outer = self.pick(counters or ["n"])
        limit = self.pick(["n", "n", "m", "g->rows", outer, f"MIN({outer} + 3, m)"])
        body = self.body([*counters, i], depth - 1)
        return self.pick(
            [f"for ({type_} {i} = 0; {i} < {limit}; {i}++) {{\n{body}}}\n"] * 6
            + [
                f"for ({type_} {i} = {outer}; {i} <= m; ++{i}) {{\n{body}}}\n",
                f"for (int {i} = (int){limit} - 1; {i} >= 0; {i}--) {{\n{body}}}\n",
                f"for ({type_} {i} = {limit}; {i}-- > 0;) {{\n{body}}}\n",
                f"for ({type_} {i} = 1; {i} < n; {i} += 2) {{\n{body}}}\n",
                f"for ({type_} {i} = 0; {i} != m; {i}++) {{\n{body}}}\n",
                f"{{ {type_} {i} = 0; do {{\n{body}}} while (++{i} < m); last += {i}; }}\n",
                f"{{ int {i}; for ({i} = 0; {i} < n && {i} < g->rows; {i}++) {{\n{body}}} last = {i}; }}\n",
                f"{{ double *p = c; for ({type_} {i} = 0; {i} < m; {i}++) {{ *p++ += s;\n{body}}} }}\n",
            ]
        )

    def statement(self, counters):
        assignment = (
            f"{self.cell(counters, self.pick([0, 0, 0, 1]))} {self.pick(['=', '+='])} {self.value(counters)};\n"
        )
        return self.pick(
            [assignment] * 8
            + [
                f"s = s * 0.5 + {self.value(counters, 1)};\n",
                f"s = {self.cell(counters)};\n",
                f"g->total += {self.cell(counters)};\n",
                f"last += {self.cell(counters)} > 0;\n",
                f"if ({self.condition(counters)}) {assignment}",
                f"if ({self.condition(counters)}) {assignment} else s -= {self.value(counters, 0)};\n",
                f"{{ double t = {self.cell(counters)}; if ({self.condition(counters)}) continue; s += t; }}\n",
            ]
        )

    def body(self, counters, depth):
        parts = [self.loop(counters, depth)] if depth else []
        parts += [self.statement(counters) for _ in range(self.pick([0, 0, 1] if depth else [1, 1, 2]))]
        self.random.shuffle(parts)
        return "".join(parts)

    def function(self, name):
        loops = "".join(self.loop([], self.pick([2, 2, 3])) for _ in range(self.pick([1, 1, 1, 2])))
        return (
            f"double {name}(int n, int m, int w, double *a, double *b, double *c, struct grid *g) {{\n"
            f"double s = 0.5; int last = 0;\n{loops}return s + last;\n}}\n"
        )


def random_program(seeds):
    names = [f"f{seed}" for seed in seeds]
    functions = "".join(_Nest(seed).function(name) for seed, name in zip(seeds, names, strict=True))
    listing = (
        f"enum {{ COUNT = {len(names)} }};\nstatic __typeof__({names[0]}) *functions[] = {{{', '.join(names)}}};\n"
    )
    return PRELUDE + functions + listing + _MAIN
