"""Random Fortran subroutines on each kind of array. Counters stay within 1 to 22, and the arrays within 0 to 47."""

import random

_DECLARATIONS = """
integer, intent(in) :: n, m, w
real(wp) :: a(0:w - 1, 0:*), b(0:, 0:), v(0:), s
integer :: i1, i2, i3
"""
_DRIVER = """
subroutine run(f)
procedure(f0) :: f
integer, parameter :: sizes(2, 7) = reshape([0, 5, 1, 1, 5, 0, 2, 7, 13, 9, 17, 21, 21, 16], [2, 7])
real(wp) :: a(0:47, 0:47), b(0:95, 0:47), v(0:47), s
real(wp), target :: held(0:47, 0:47)
integer :: k, form
do k = 1, 7; do form = 1, 3
call random_number(a); call random_number(b); call random_number(v); call random_number(c); call random_number(held)
s = 1; p => held
if (form == 2) p => c
write (0, '(a)') '('; flush (0)
if (form == 1) call f(sizes(1, k), sizes(2, k), 48, a, b(:47, :), v, s)
if (form == 2) call f(sizes(1, k), sizes(2, k), 48, a, b(48:, 47:0:-1), v, s)
if (form == 3) call f(sizes(1, k), sizes(2, k), 48, a, b(::2, :), v(47:0:-1), s)
write (0, '(a)') ')'; flush (0)
print *, k, form, hashed([a, b, v, c, held, s])
end do; end do
end subroutine
integer(8) function hashed(x)
real(wp) :: x(:)
integer :: k
hashed = 0
do k = 1, size(x)
if (x(k) == x(k)) hashed = ieor(ishftc(hashed, 7), transfer(real(x(k), 8), hashed))
end do
end function
end module
"""


class _Writer:
    def __init__(self, rng):
        self.rng, self.arrays = rng, rng.sample("abcp", rng.choice([1, 2, 2, 3]))

    def pick(self, *options):
        return self.rng.choice(options)

    def subscript(self, counters):
        i, j = self.pick(*counters), self.pick(*counters)
        odd = f"{i} + {j}", f"23 - {i}", f"2 * {i}", f"{i} / 2", f"mod({i}, m + 1)", f"min({i} + 1, n)", "3"
        return self.pick(*[i] * 14, f"{i} + 1", f"{i} + 1", f"{i} - 1", f"{i} - 1", *odd)

    def cell(self, counters):
        i, j = self.subscript(counters), self.subscript(counters)
        return self.pick(*[f"{self.pick(*self.arrays)}({i}, {j})"] * 4, f"v({i})")

    def section(self, counters):
        name, line, part = self.pick(*self.arrays), self.subscript(counters), self.pick("1:m", "2:m + 1", "m:1:-1")
        return self.pick(f"{name}({part}, {line})", f"{name}({part}, {line})", f"{name}({line}, {part})", f"v({part})")

    def value(self, counters, depth=2):
        if not depth:
            return self.pick(*[self.cell(counters)] * 8, "s", f"real({self.pick(*counters)}, wp)", "0.25_wp")
        x, y = self.value(counters, depth - 1), self.value(counters, self.rng.randrange(depth))
        others = f"merge({x}, {y}, {self.cell(counters)} > 0.5)", f"sqrt(abs({x}))", f"({x})**2", f"sign({x}, 0.5_wp)"
        return self.pick(*[f"({x} {self.pick(*'+-*')} {y})"] * 8, *others)

    def statement(self, counters):
        cell, value, i = self.cell(counters), self.value(counters), self.pick(*counters)
        x, y, z = (self.section(counters) for _ in range(3))
        return self.pick(
            *[f"{cell} = {value}", f"{cell} = {cell} + {value}"] * 4,
            f"s = s / 2 + {value}",
            f"s = s + {value}",
            f"if ({self.value(counters, 0)} > 0.4) {cell} = {value}",
            f"if ({i} < {self.pick(*counters, 'm')}) {cell} = {cell} - {value}",
            f"if ({self.value(counters, 0)} > 0.9) {self.pick('cycle', 'cycle', 'exit')}",
            f"{x} = {y} * {self.value(counters, 0)} + {z}",
            f"where ({y} > 0.5) {x} = {z}",
            f"{cell} = {self.pick(f'sum({x} * {y})', f'dot_product({x}, {y})')}",
            f"do concurrent (integer :: q = 1:m); a(q, 46) = a(q, 46) + b(q, {i}); end do",
        )

    def loop(self, counters, depth):
        i, end = f"i{len(counters) + 1}", self.pick("n", "n", "m", "m", "size(v) - 40", *counters)
        parts = [self.loop([*counters, i], depth - 1)] if depth else []
        parts += [
            self.statement([*counters, i]) + "\n" for _ in range(self.pick(0, 0, 1) if depth else self.pick(1, 2))
        ]
        self.rng.shuffle(parts)
        limits = self.pick(*[f"1, {end}"] * 5, f"{end}, 1, -1", f"2, {end}, 2", f"{self.pick('2', *counters)}, m")
        return f"do {i} = {limits}\n{''.join(parts)}end do\n"

    def subroutine(self, name):
        loops = "".join(self.loop([], self.pick(1, 1, 2, 2)) for _ in range(self.pick(1, 1, 2)))
        return f"subroutine {name}(n, m, w, a, b, v, s){_DECLARATIONS}{loops}end subroutine\n"


def random_program(seed, count):
    rng, names = random.Random(seed), [f"f{number}" for number in range(count)]
    heading = f"module kernels\nimplicit none\ninteger, parameter :: wp = {rng.choice([8, 8, 4])}\n"
    heading += "real(wp), allocatable, target :: c(:, :)\nreal(wp), pointer :: p(:, :)\ncontains\n"
    subroutines, calls = "".join(_Writer(rng).subroutine(x) for x in names), "".join(f"call run({x})\n" for x in names)
    return f"{heading}{subroutines}{_DRIVER}use kernels\nallocate (c(0:47, 0:47))\n{calls}end\n"
