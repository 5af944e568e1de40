"""Random C++ functions over the standard containers. Counters stay below 22, and the matrices are 48 by 48."""

import random

_PRELUDE = """
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <span>
#include <stdexcept>
#include <vector>
constexpr int W = 48;
using Row = std::vector<T>;
using Rows = std::vector<Row>;
struct Matrix {
    size_t width; Row cells;
    T &operator()(size_t i, size_t j) { return cells[i * width + j]; }
    std::span<T> row(size_t i) { return {cells.data() + i * width, width}; }
};
struct Pair { T x, y; Pair operator+(Pair other) const { return {T(x + other.x), T(y + other.y)}; } };
using Function = T(int, size_t, Matrix &, Matrix &, Rows &, Row &, Row &, std::span<T>, std::vector<Pair> &);
#pragma clang optimize off
static unsigned state;
static Row drawn(size_t count) {
    Row row(count);
    for (T &x : row) {
        int number = (state = state * 1664525 + 1013904223) >> 20;
        x = T(0.5) ? T(number / 4096.0 - 0.4) : T(number % 23);
    }
    return row;
}
static void mix(unsigned long &hash, const Row &row) {
    for (T x : row) {
        unsigned long bits = 0;
        if (x == x) memcpy(&bits, &x, sizeof x);
        hash = (hash << 7 | hash >> 57) * 31 + bits;
    }
}
static void run(Function *function) {
    for (auto [n, m] : {std::pair{0, 5}, {1, 1}, {5, 0}, {2, 7}, {13, 9}, {17, 21}, {21, 16}})
        for (int overlaps : {0, 1}) {
            Matrix a{W, drawn(W * W)}, b{W, drawn(W * W)};
            Rows rows;
            std::vector<Pair> pairs;
            for (int i = 0; i < W; i++) rows.push_back(drawn(W + i % 3)), pairs.push_back({rows[i][0], rows[i][1]});
            Row v = drawn(W), brief = drawn(18);
            unsigned long hash = 0;
            fputs("(", stderr);
            try {
                std::span<T> s = overlaps ? a.row(1) : std::span<T>(v);
                mix(hash, {function(n, m, a, overlaps ? a : b, rows, overlaps ? rows[2] : v, brief, s, pairs)});
            } catch (const std::out_of_range &) { hash = 1; }
            fputs(")", stderr);
            for (const Row &row : {a.cells, b.cells, v, brief}) mix(hash, row);
            for (int i = 0; i < W; i++) mix(hash, rows[i]), mix(hash, {pairs[i].x, pairs[i].y});
            printf("%d %d %d: %lx\\n", n, m, overlaps, hash);
        }
}
#pragma clang optimize on
"""
_PARAMETERS = "int n, size_t m, Matrix &a, Matrix &b, Rows &r, Row &v, Row &brief, std::span<T> s, std::vector<Pair> &p"


class _Writer:
    def __init__(self, rng):
        self.rng, self.kinds = rng, rng.sample(range(7), rng.choice([1, 2, 3]))

    def pick(self, *options):
        return self.rng.choice(options)

    def subscript(self, counters):
        i, j = self.pick(*counters), self.pick(*counters)
        return self.pick(*[i] * 8, f"{i} + 1", f"{i} + 2", f"{i} + {j}", f"22 - {i}", f"2 * {i}", f"{i} / 2", "3")

    def cell(self, counters):
        i, j = self.subscript(counters), self.subscript(counters)
        cells = f"a({i}, {j})", f"r[{i}][{j}]", f"v[{i}]", f"s[{i}]", f"p[{i}].{self.pick(*'xy')}", f"brief.at({i})"
        return (*cells, f"a.row({i})[{j}]")[self.pick(*self.kinds)] if self.rng.random() < 0.7 else f"b({i}, {j})"

    def value(self, counters, depth=2):
        if not depth:
            return self.pick(*[self.cell(counters)] * 7, "t", f"T({self.pick(*counters)})")
        x, y = self.value(counters, depth - 1), self.value(counters, self.rng.randrange(depth))
        others = f"std::min<T>({x}, {y})", f"std::max<T>({x}, {y})", f"({x} > T(0.1) ? {y} : t)"
        return self.pick(*[f"T({x} {self.pick(*'+-*')} {y})"] * 6, *others)

    def range(self, counters):
        row = self.subscript(counters)
        return self.pick("v.begin()", "s.begin()", f"r[{row}].begin()", f"a.row({row}).begin()", f"&b({row}, 1)")

    def statement(self, counters):
        cell, value, i = self.cell(counters), self.value(counters), self.pick(*counters)
        first, second = self.range(counters), self.range(counters)
        both, turn = f"{first}, {first} + m", f"[&](T x) {{ return T(x * T(2) - {self.value(counters, 0)}); }}"
        return self.pick(
            *[f"{cell} {self.pick('=', '+=')} {value};"] * 8,
            f"t += {value};",
            f"if ({self.value(counters, 0)} > T(0.2)) {cell} = {value};",
            f"if ({i} < {self.pick(*counters)} + 2) {cell} -= {value};",
            f"std::swap({cell}, {self.cell(counters)});",
            f"{cell} = std::accumulate({both}, t);",
            f"t = std::inner_product({both}, {second}, t);",
            f"std::transform({both}, {first}, {turn});",
            f"std::fill({both}, T({value}));",
            f"for (T &x : s.subspan({i}, m)) x += {value};",
            f"for (auto &[x, y] : std::span(p).first(m)) x += y * {value};",
            f"p[{i}] = p[{self.subscript(counters)}] + Pair{{{value}, t}};",
            f"{{ std::array<T, 3> own{{{value}, t}}; for (T &x : own) x += 1; {cell} = own[{i} % 3]; }}",
        )

    def loop(self, counters, depth):
        i, type_ = f"i{len(counters)}", self.pick("int", "size_t", "size_t", "long")
        end = self.pick("n", "n", "m", "m", "brief.size()", "std::min<size_t>(v.size(), m)", *counters)
        parts = [self.loop([*counters, i], depth - 1)] if depth else []
        parts += [
            self.statement([*counters, i]) + "\n" for _ in range(self.pick(0, 0, 1) if depth else self.pick(1, 2))
        ]
        self.rng.shuffle(parts)
        head = self.pick(*[f"{i} = 0; {i} < {type_}({end}); ++{i}"] * 5, f"{i} = {end}; {i}-- > 0;")
        return f"for ({type_} {head}) {{\n{''.join(parts)}}}\n"

    def function(self, name):
        loops = "".join(self.loop([], self.pick(1, 1, 2)) for _ in range(self.pick(1, 1, 2)))
        return f"[[gnu::noinline]] T {name}({_PARAMETERS}) {{\nT t = 1;\n{loops}return t;\n}}\n"


def random_program(seed, count):
    rng, names = random.Random(seed), [f"f{number}" for number in range(count)]
    element = rng.choice(["double", "double", "double", "float", "unsigned", "unsigned long"])
    functions = "".join(_Writer(rng).function(name) for name in names)
    return f"using T = {element};\n{_PRELUDE}{functions}int main() {{ {''.join(f'run({x}); ' for x in names)}}}\n"
