// The maths functions for any argument, where there is no C library. They serve the rare arguments that the kernels of
// passes/maths leave out. So they are plain series, on pairs of doubles, which round to within one place of the truth.
#include "libc.h"

typedef struct { double high, low; } Pair;
typedef unsigned __int128 Wide;

#define AS(type, value) (((union { __typeof__(value) from; type to; }){.from = (value)}).to)
#define RARE __attribute__((noinline))
#define INFINITY __builtin_inf()
#define NAN __builtin_nan("")
#define fma __builtin_fma
#define fabs __builtin_fabs
#define copysign __builtin_copysign
#define nearest __builtin_rint
#define LN2 ((Pair){0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56})
#define LN10 ((Pair){0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53})
#define PI ((Pair){0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53})
#define ROOT_PI ((Pair){0x1.c5bf891b4ef6bp+0, -0x1.618f13eb7ca89p-54})

// The first 1280 bits of 1 / (2 pi).
static const uint64_t TURNS[] = {
    0x28BE60DB9391054A, 0x7F09D5F47D4D3770, 0x36D8A5664F10E410, 0x7F9458EAF7AEF158, 0x6DC91B8E909374B8,
    0x01924BBA82746487, 0x3F877AC72C4A69CF, 0xBA208D7D4BAED121, 0x3A671C09AD17DF90, 0x4E64758E60D4CE7D,
    0x272117E2EF7E4A0E, 0xC7FE25FFF7816603, 0xFBCBC462D6829B47, 0xDB4D9FB3C9F2C26D, 0xD3D18FD9A797FA8B,
    0x5D49EEB1FAF97C5E, 0xCF41CE7DE294A4BA, 0x9AFED7EC47E35742, 0x1580CC11BF1EDAEA, 0xFC33EF0826BD0D87,
};

static Pair of(double x) { return (Pair){x, 0}; }
static Pair negated(Pair x) { return (Pair){-x.high, -x.low}; }
static Pair scaled(Pair x, double power_of_two) { return (Pair){x.high * power_of_two, x.low * power_of_two}; }
static Pair joined(double large, double small) { return (Pair){large + small, small - (large + small - large)}; }

static Pair sum(Pair x, Pair y) {
    double high = x.high + y.high, part = high - x.high;
    return joined(high, (x.high - (high - part)) + (y.high - part) + x.low + y.low);
}

static Pair product(Pair x, Pair y) {
    double high = x.high * y.high;
    return joined(high, fma(x.high, y.low, fma(x.low, y.high, fma(x.high, y.high, -high))));
}

static Pair quotient(Pair x, Pair y) {
    double high = x.high / y.high;
    return joined(high, (fma(-high, y.high, x.high) + fma(-high, y.low, x.low)) / y.high);
}

static Pair root(Pair x) {
    double high = __builtin_sqrt(x.high);
    return high ? joined(high, (fma(-high, high, x.high) + x.low) / (2 * high)) : of(0);
}

static double two_to(int power) { return AS(double, (uint64_t)(1023 + power) << 52); }

// It may overflow or underflow.
static double times_two_to(double x, int power) {
    power = MAX(MIN(power, 2000), -2000);
    return x * two_to(power / 2) * two_to(power - power / 2);
}

// Of a positive, finite number: the whole number of 53 bits that it is, times two to the `power`.
static uint64_t significand(double x, int *power) {
    uint64_t bits = AS(uint64_t, x), fraction = bits & ((1ull << 52) - 1);
    int shift = bits >> 52 ? 0 : __builtin_clzll(fraction) - 11;
    *power = bits >> 52 ? (int)(bits >> 52) - 1075 : -1074 - shift;
    return fraction << shift | 1ull << 52;
}

// first + first * x / d(1) + first * x * x / (d(1) * d(2)) + ..., where d(n) = (a * n + b) * (c * n + 1)
static RARE Pair series(Pair first, Pair x, double a, double b, double c) {
    Pair total = first;
    for (double n = 1; fabs(first.high) > 0x1p-90 * fabs(total.high); n++) {
        first = quotient(product(first, x), of((a * n + b) * (c * n + 1)));
        total = sum(total, first);
    }
    return total;
}

// x + x ** 3 / 3 + ... for the sign 1, which is atanh; and atan for -1.
static RARE Pair odd_series(Pair x, double sign) {
    Pair total = x, square = scaled(product(x, x), sign);
    for (double n = 3; fabs(x.high) > 0x1p-90 * fabs(total.high); n += 2) {
        x = product(x, square);
        total = sum(total, quotient(x, of(n)));
    }
    return total;
}

// exp(x) is 1 more than this, times two to the `power`.
static Pair reduced_exp(Pair x, int *power) {
    double k = nearest(x.high / LN2.high);
    Pair rest = sum(x, product(LN2, of(-k)));
    *power = k;
    return series(rest, rest, 1, 1, 0);
}

// factor * exp(x)
static RARE double times_exp(Pair factor, Pair x) {
    if (!(fabs(x.high) < 800)) return x.high > 0 ? INFINITY : x.high < 0 ? 0 : NAN;
    int power;
    double result = product(factor, sum(of(1), reduced_exp(x, &power))).high;
    return times_two_to(result, power);
}

// For a size below 700.
static Pair exp_less_one(double x) {
    int power;
    Pair small = reduced_exp(of(x), &power);
    return power ? sum(scaled(sum(of(1), small), two_to(power)), of(-1)) : small;
}

// Of a positive, finite number.
static RARE Pair logarithm(Pair x) {
    int power;
    double high = significand(x.high, &power) * 0x1p-52;
    power += 52;
    if (high > 1.4142) high /= 2, power++;
    Pair near = {high, times_two_to(x.low, -power)};
    Pair ratio = quotient(sum(near, of(-1)), sum(near, of(1)));
    return sum(product(LN2, of(power)), scaled(odd_series(ratio, 1), 2));
}

static double logarithm_over(Pair x, Pair divisor) {
    if (x.high > 0 && x.high < INFINITY) return quotient(logarithm(x), divisor).high;
    return x.high == 0 ? -INFINITY : x.high > 0 ? INFINITY : NAN;
}

static bool is_tiny(double x) { return !(fabs(x) >= 0x1p-55); }  // Or not a number.

RARE double looptree_exp(double x) { return times_exp(of(1), of(x)); }
RARE double looptree_exp2(double x) { return times_exp(of(1), fabs(x) < 2000 ? product(LN2, of(x)) : of(x)); }
RARE double looptree_log(double x) { return logarithm_over(of(x), of(1)); }
RARE double looptree_log2(double x) { return logarithm_over(of(x), LN2); }
RARE double looptree_log10(double x) { return logarithm_over(of(x), LN10); }

RARE double looptree_log1p(double x) {
    return is_tiny(x) || x == INFINITY ? x : logarithm_over(x > -1 ? sum(of(1), of(x)) : of(1 + x), of(1));
}

RARE double looptree_expm1(double x) {
    return is_tiny(x) ? x : x < -80 ? -1 : x > 80 ? looptree_exp(x) : exp_less_one(x).high;
}

RARE double looptree_sinh(double x) {
    if (is_tiny(x)) return x;
    if (fabs(x) > 40) return copysign(times_exp(of(0.5), of(fabs(x))), x);
    Pair e = exp_less_one(fabs(x));
    return copysign(sum(e, quotient(e, sum(e, of(1)))).high / 2, x);
}

RARE double looptree_cosh(double x) {
    if (!(fabs(x) <= 40)) return times_exp(of(0.5), of(fabs(x)));
    Pair e = sum(exp_less_one(fabs(x)), of(1));
    return sum(e, quotient(of(1), e)).high / 2;
}

RARE double looptree_tanh(double x) {
    if (is_tiny(x)) return x;
    Pair e = exp_less_one(2 * MIN(fabs(x), 40));
    return copysign(quotient(e, sum(e, of(2))).high, x);
}

// log(x + sqrt(x * x + offset))
static double area(double x, double offset) {
    if (x > 0x1p60) return x == INFINITY ? x : sum(logarithm(of(x)), LN2).high;
    return logarithm(sum(of(x), root(sum(product(of(x), of(x)), of(offset))))).high;
}

RARE double looptree_asinh(double x) { return !(fabs(x) >= 0x1p-27) ? x : copysign(area(fabs(x), 1), x); }
RARE double looptree_acosh(double x) { return x >= 1 ? area(x, -1) : NAN; }

RARE double looptree_atanh(double x) {
    if (!(fabs(x) >= 0x1p-27)) return x;
    if (fabs(x) >= 1) return fabs(x) == 1 ? copysign(INFINITY, x) : NAN;
    return logarithm(quotient(sum(of(1), of(x)), sum(of(1), of(-x)))).high / 2;
}

RARE double looptree_cbrt(double x) {
    if (!(x != 0 && fabs(x) < INFINITY)) return x;
    return copysign(times_exp(of(1), quotient(logarithm(of(fabs(x))), of(3))), x);
}

RARE double looptree_pow(double x, double y) {
    if (y == 0 || x == 1) return 1;
    if (x != x || y != y) return NAN;
    bool is_whole = nearest(y) == y, is_odd = is_whole && nearest(y / 2) != y / 2;
    double size = fabs(x), sign = is_odd ? copysign(1, x) : 1;
    if (x < 0 && size < INFINITY && !is_whole) return NAN;
    if (size == 1) return sign;
    if (size == 0 || size == INFINITY || fabs(y) > 0x1p70) return sign * ((size > 1) == (y > 0) ? INFINITY : 0);
    return sign * times_exp(of(1), product(logarithm(of(size)), of(y)));
}

// The 64 bits of 1 / (2 pi) that follow so many places after the point.
static uint64_t turns_from(int place) {
    if (place < 0) return place <= -64 ? 0 : TURNS[0] >> -place;
    return TURNS[place / 64] << place % 64 | (place % 64 ? TURNS[place / 64 + 1] >> (64 - place % 64) : 0);
}

// A finite `x` of at least 0, less the nearest multiple of pi / 2. Of that multiple, `quarters` gets the low bits.
static RARE Pair reduced_angle(double x, int *quarters) {
    *quarters = 0;
    if (x < 0.78) return of(x);
    int power;
    uint64_t whole = significand(x, &power);
    // The fraction of a turn, to 192 bits. Earlier bits of the table give only whole turns.
    Wide low = (Wide)whole * turns_from(power + 128), middle = (Wide)whole * turns_from(power + 64) + (low >> 64);
    uint64_t high = whole * turns_from(power) + (uint64_t)(middle >> 64);
    *quarters = (high + (1ull << 61)) >> 62;
    uint64_t words[] = {high << 2 | (uint64_t)middle >> 62, (uint64_t)middle << 2 | (uint64_t)low >> 62, low << 2};
    Pair fraction = of((int64_t)words[0] < 0 ? -1 : 0);
    for (int half = 0; half < 6; half++)
        fraction = sum(fraction, of((uint32_t)(words[half / 2] >> (half % 2 ? 0 : 32)) * two_to(-32 * (half + 1))));
    return product(fraction, scaled(PI, 0.5));
}

// sin(x + quarters * pi / 2)
static Pair sine(Pair x, int quarters) {
    Pair square = negated(product(x, x));
    Pair result = quarters & 1 ? series(of(1), square, -2, 0, -2) : series(x, square, 2, 0, 2);
    return quarters & 2 ? negated(result) : result;
}

RARE double looptree_sin(double x) {
    if (is_tiny(x) || fabs(x) == INFINITY) return is_tiny(x) ? x : NAN;
    int quarters;
    Pair rest = reduced_angle(fabs(x), &quarters);
    return sine(rest, quarters).high * copysign(1, x);
}

RARE double looptree_cos(double x) {
    if (!(fabs(x) < INFINITY)) return NAN;
    int quarters;
    Pair rest = reduced_angle(fabs(x), &quarters);
    return sine(rest, quarters + 1).high;
}

RARE double looptree_tan(double x) {
    if (is_tiny(x) || fabs(x) == INFINITY) return is_tiny(x) ? x : NAN;
    int quarters;
    Pair rest = reduced_angle(fabs(x), &quarters);
    return quotient(sine(rest, quarters), sine(rest, quarters + 1)).high * copysign(1, x);
}

// Of the point at these distances from the axes. The greater is about 1.
static RARE double angle(Pair height, Pair width, bool is_left) {
    bool is_steep = height.high > width.high;
    Pair tangent = is_steep ? quotient(width, height) : quotient(height, width);
    for (int halving = 0; halving < 2; halving++)
        tangent = quotient(tangent, sum(of(1), root(sum(of(1), product(tangent, tangent)))));
    Pair result = scaled(odd_series(tangent, -1), 4);
    if (is_steep) result = sum(scaled(PI, 0.5), negated(result));
    return (is_left ? sum(PI, negated(result)) : result).high;
}

RARE double looptree_atan2(double y, double x) {
    if (x != x || y != y) return NAN;
    double height = fabs(y), width = fabs(x), larger = MAX(height, width);
    bool is_left = copysign(1, x) < 0;
    if (height == 0) return copysign(is_left ? PI.high : 0, y);
    if (larger == INFINITY) height = height == INFINITY, width = width == INFINITY, larger = 1;
    if (!is_left && height / width < 0x1p-60) return copysign(height / width, y);
    int power;
    significand(larger, &power);
    return copysign(angle(of(times_two_to(height, -52 - power)), of(times_two_to(width, -52 - power)), is_left), y);
}

RARE double looptree_atan(double x) { return looptree_atan2(x, 1); }

static Pair other_side(double x) { return root(product(sum(of(1), of(x)), sum(of(1), of(-x)))); }

RARE double looptree_asin(double x) {
    return is_tiny(x) ? x : fabs(x) > 1 ? NAN : copysign(angle(of(fabs(x)), other_side(x), false), x);
}

RARE double looptree_acos(double x) { return fabs(x) <= 1 ? angle(other_side(x), of(fabs(x)), x < 0) : NAN; }

// For `x` from 0 to 3.5: 2 / sqrt(pi) * exp(-x * x) * (x + 2 * x ** 3 / 3 + 4 * x ** 5 / 15 + ...)
static Pair error_function(double x) {
    int power;
    Pair square = product(of(x), of(x)), falling = sum(of(1), reduced_exp(negated(square), &power));
    return scaled(quotient(product(falling, series(of(x), square, 1, 0.5, 0)), ROOT_PI), two_to(power + 1));
}

// From 3.5 up, by its continued fraction.
static double error_tail(double x) {
    if (x > 28) return 0;
    Pair fraction = of(x);
    for (double n = 40; n > 0; n--) fraction = sum(of(x), quotient(of(n / 2), fraction));
    return times_exp(quotient(of(1), product(fraction, ROOT_PI)), negated(product(of(x), of(x))));
}

RARE double looptree_erf(double x) {
    if (is_tiny(x)) return x ? quotient(of(x * 0x1p201), ROOT_PI).high * 0x1p-200 : x;
    return copysign(fabs(x) < 3.5 ? error_function(fabs(x)).high : 1 - error_tail(fabs(x)), x);
}

RARE double looptree_erfc(double x) {
    if (is_tiny(x)) return 1 - x;
    if (fabs(x) >= 3.5) return x > 0 ? error_tail(x) : 2 - error_tail(-x);
    return sum(of(1), scaled(error_function(fabs(x)), -copysign(1, x))).high;
}

// It is exact.
double looptree_fmod(double x, double y) {
    double size = fabs(x), divisor = fabs(y);
    if (!(size < INFINITY && divisor > 0)) return NAN;
    if (size < divisor) return x;
    if (size < 0x1p52 * divisor) {
        // The quotient is right or one too large, and either leaves a remainder that a double holds.
        double rest = fma(-__builtin_trunc(size / divisor), divisor, size);
        return copysign(rest < 0 ? rest + divisor : rest, x);
    }
    int power, least;
    uint64_t rest = significand(size, &power), modulus = significand(divisor, &least);
    for (int shift; power > least; power -= shift) {
        shift = MIN(power - least, 11);
        rest = (rest << shift) % modulus;
    }
    return copysign(times_two_to(rest, least), x);
}
