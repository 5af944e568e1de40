"""Derives the constants, polynomials and tables of the maths kernels.

    python -m tools.derive_maths

It rewrites `src/looptree/passes/maths/numbers.json`, and prints the error of each polynomial.
"""

import json
import struct
from pathlib import Path

import mpmath as mp

OUTPUT = Path(__file__).parents[1] / "src/looptree/passes/maths/numbers.json"
ROWS = 256
ONE_BITS = 1023 << 52


def bits(x):
    return struct.unpack("<Q", struct.pack("<d", float(x)))[0]


def from_bits(n):
    return mp.mpf(struct.unpack("<d", struct.pack("<Q", n))[0])


def parts(x):
    """The nearest float, and the nearest to what that leaves."""
    return [float(x), float(x - float(x))]


def cut(x, places):
    """`x` rounded down to so many binary places, and the rest."""
    high = mp.floor(x * 2**places) / 2**places
    return [float(high), float(x - high)]


def exp_row(j):
    """2 ** (j / 256), less what adding the whole of k to its exponent will put in twice; and its relative error."""
    power = mp.mpf(2) ** (mp.mpf(j) / ROWS)
    return [bits(power) - (j << 44), bits(power / float(power) - 1)]


def log_row(j):
    """A short c near 1 / z, such that z * c - 1 is exact; and -log(c), whose low part rides in the low bits of c."""
    first = ONE_BITS - (150 << 44) - (1 << 43)  # Near sqrt(0.5), and 1 is in the middle of its row.
    low, high = from_bits(first + (j << 44)), from_bits(first + (j + 1 << 44))
    steps = 256 if high < 1 else 512
    candidates = (mp.mpf(1), mp.nint(2 * steps / (low + high)) / steps)
    c = next(c for c in candidates if max(abs(low * c - 1), abs(high * c - 1)) < 2**-8)
    head, tail = cut(-mp.log(c), 42)
    return [bits(head), bits(c + tail * 2**30)]


def sine_row(j):
    turn = mp.mpf(2 * j) / ROWS
    return [bits(x) for x in parts(mp.sinpi(turn)) + parts(mp.cospi(turn))]


def arctangent_row(j):
    """The angle whose tangent is a multiple of 1/64, in each eighth of the upper half plane."""
    angle = mp.atan(mp.mpf(j % 64) / 64)
    return [bits(x) for x in parts([angle, mp.pi / 2 - angle, mp.pi - angle, mp.pi / 2 + angle][j // 64])]


def series(term):
    coefficients = [term(n) for n in range(90)]
    return lambda x: mp.polyval(coefficients, x, asc=True)


def polynomials():
    """Each is what is left of a series after its first terms: the function, its interval, and how many terms."""
    exp = series(lambda n: 1 / mp.factorial(n + 2))
    log = series(lambda n: mp.mpf(-1) ** (n + 1) / (n + 2))
    sine = series(lambda n: (-1) ** (n + 1) / mp.factorial(2 * n + 3))
    cosine = series(lambda n: (-1) ** (n + 1) / mp.factorial(2 * n + 2))
    slack = mp.mpf("1.001")
    half_ln2, step = slack * mp.ln2 / 2, slack * mp.pi / ROWS

    def arctangent(square):
        return (mp.atan(mp.sqrt(square)) / mp.sqrt(square) - 1) / square if square else -mp.mpf(1) / 3

    return {
        "exp": (exp, (-half_ln2 / ROWS, half_ln2 / ROWS), 4),
        "short exp": (exp, (-half_ln2, half_ln2), 7),
        "single exp": (exp, (-half_ln2, half_ln2), 5),
        "log": (log, (-(2**-8), 2**-8), 6),
        "long log": (series(lambda n: mp.mpf(-1) ** n / (n + 3)), (-(2**-8), 2**-8), 6),
        "short log": (series(lambda n: mp.mpf(2) / (2 * n + 3)), (0, slack * (3 - mp.sqrt(8)) ** 2), 5),
        "single log": (log, (mp.sqrt(0.5) - 1, mp.sqrt(2) - 1), 9),
        "sin": (sine, (0, step**2), 3),
        "cos": (cosine, (0, step**2), 3),
        "short sin": (sine, (0, (slack * mp.pi / 2) ** 2), 5),
        "atan": (arctangent, (0, slack * 2**-14), 4),
        "short atan": (arctangent, (0, 1), 10),
    }


def derive(report=lambda name, error: None):
    with mp.workprec(200):
        numbers = {
            "ln2": parts(mp.ln2),
            "ln2 to 42 places": cut(mp.ln2, 42),
            "ln2 to 16 places": cut(mp.ln2, 16),
            "1/ln2": parts(1 / mp.ln2),
            "1/ln10": parts(1 / mp.ln10),
            "1/3": parts(mp.mpf(1) / 3),
            "pi": parts(mp.pi),
        }
        for name, (function, interval, terms) in polynomials().items():
            coefficients, error = mp.chebyfit(function, interval, terms, error=True, asc=True)
            numbers[name] = [float(c) for c in coefficients]
            report(name, error)
        makers = {"exp": exp_row, "log": log_row, "sin": sine_row, "atan": arctangent_row}
        tables = {
            name: ["".join(struct.pack("<Q", n).hex() for n in row(j)) for j in range(ROWS)]
            for name, row in makers.items()
        }
    return {"numbers": numbers, "tables": tables}


if __name__ == "__main__":
    derived = derive(lambda name, error: print(f"{name:12} within 2 ** {float(mp.log(error, 2)):.1f}"))
    OUTPUT.write_text(json.dumps(derived, indent=1) + "\n")
