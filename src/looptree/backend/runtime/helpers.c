// What LLVM calls where a processor has no instruction: conversions of 16-bit floats, and 128-bit integers.
// The loader binds `__name` to `looptree_name`.
#include "libc.h"

typedef unsigned __int128 Unsigned;
typedef __int128 Signed;
typedef _Float16 Narrow;  // A bfloat travels in the same register.

#define AS(type, value) (((union { __typeof__(value) from; type to; }){.from = (value)}).to)

// The nearest 16-bit float with this many bits of fraction. Ties go to even.
static Narrow narrowed(double value, int fraction_bits) {
    uint64_t bits = AS(uint64_t, value), fraction = bits & ((1ull << 52) - 1);
    uint64_t infinity = 0x7FFF >> fraction_bits << fraction_bits, magnitude = 0;
    int bias = (1 << (14 - fraction_bits)) - 1, exponent = (int)(bits >> 52 & 0x7FF) - 1023 + bias;
    int dropped = 52 - fraction_bits + MAX(1 - exponent, 0);
    if (value != value) {
        magnitude = infinity | 1 << (fraction_bits - 1) | fraction >> (52 - fraction_bits);
    } else if (dropped < 64) {
        uint64_t significand = fraction | 1ull << 52;
        uint64_t rounded = (significand + (1ull << (dropped - 1)) - 1 + (significand >> dropped & 1)) >> dropped;
        magnitude = MIN(((uint64_t)MAX(exponent - 1, 0) << fraction_bits) + rounded, infinity);
    }
    return AS(Narrow, (uint16_t)(bits >> 63 << 15 | magnitude));
}

Narrow looptree_truncdfhf2(double value) { return narrowed(value, 10); }
Narrow looptree_truncsfhf2(float value) { return narrowed(value, 10); }
Narrow looptree_truncdfbf2(double value) { return narrowed(value, 7); }

Narrow looptree_truncsfbf2(float value) {
    uint32_t bits = AS(uint32_t, value);
    return AS(Narrow, (uint16_t)(value != value ? bits >> 16 | 0x40 : (bits + 0x7FFF + (bits >> 16 & 1)) >> 16));
}

float looptree_extendhfsf2(Narrow value) {
    uint32_t bits = AS(uint16_t, value), magnitude = bits & 0x7FFF;
    uint32_t wide = (magnitude << 13) + ((magnitude < 0x7C00 ? 127 - 15 : 255 - 31) << 23);
    if (magnitude < 0x400) wide = AS(uint32_t, (float)magnitude * 0x1p-24f);
    return AS(float, bits >> 15 << 31 | wide);
}

double looptree_extendhfdf2(Narrow value) { return looptree_extendhfsf2(value); }

static int length(Unsigned value) {
    return value >> 64 ? 128 - __builtin_clzll(value >> 64) : value ? 64 - __builtin_clzll(value) : 0;
}

static Unsigned magnitude_of(Signed value) { return value < 0 ? -(Unsigned)value : (Unsigned)value; }

Unsigned looptree_udivti3(Unsigned dividend, Unsigned divisor) {
    if (!((dividend | divisor) >> 64)) return (uint64_t)dividend / (uint64_t)divisor;
    Unsigned quotient = 0;
    for (int shift = length(dividend) - length(divisor); shift >= 0; shift--) {
        bool fits = dividend >= divisor << shift;
        quotient = quotient << 1 | fits;
        dividend -= fits ? divisor << shift : 0;
    }
    return quotient;
}

Signed looptree_divti3(Signed dividend, Signed divisor) {
    Unsigned quotient = looptree_udivti3(magnitude_of(dividend), magnitude_of(divisor));
    return (dividend < 0) == (divisor < 0) ? quotient : -quotient;
}

Unsigned looptree_umodti3(Unsigned dividend, Unsigned divisor) {
    return dividend - looptree_udivti3(dividend, divisor) * divisor;
}

Signed looptree_modti3(Signed dividend, Signed divisor) {
    return dividend - looptree_divti3(dividend, divisor) * divisor;
}

// The leading 64 bits. The last of them is set if any later one is, so that they round as the whole would.
static uint64_t leading(Unsigned value, int dropped) {
    return value >> dropped | (value >> dropped << dropped != value);
}

double looptree_floatuntidf(Unsigned value) {
    int dropped = MAX(length(value) - 64, 0);
    return (double)leading(value, dropped) * AS(double, (uint64_t)(1023 + dropped) << 52);
}

float looptree_floatuntisf(Unsigned value) {
    int dropped = MAX(length(value) - 64, 0);
    return (float)leading(value, dropped) * AS(float, (uint32_t)(127 + dropped) << 23);
}

double looptree_floattidf(Signed value) { return looptree_floatuntidf(magnitude_of(value)) * (value < 0 ? -1 : 1); }
float looptree_floattisf(Signed value) { return looptree_floatuntisf(magnitude_of(value)) * (value < 0 ? -1 : 1); }
Narrow looptree_floattihf(Signed value) { return narrowed(looptree_floattidf(value), 10); }
Narrow looptree_floatuntihf(Unsigned value) { return narrowed(looptree_floatuntidf(value), 10); }

// A number that does not fit may give anything.
Signed looptree_fixdfti(double value) {
    uint64_t bits = AS(uint64_t, value);
    int shift = (int)(bits >> 52 & 0x7FF) - 1023 - 52;
    Unsigned significand = (bits & ((1ull << 52) - 1)) | 1ull << 52;
    Unsigned whole = shift < 0 ? significand >> MIN(-shift, 127) : significand << MIN(shift, 127);
    return bits >> 63 ? -whole : whole;
}

Unsigned looptree_fixunsdfti(double value) { return looptree_fixdfti(value); }
Signed looptree_fixsfti(float value) { return looptree_fixdfti(value); }
Unsigned looptree_fixunssfti(float value) { return looptree_fixdfti(value); }
Signed looptree_fixhfti(Narrow value) { return looptree_fixdfti(looptree_extendhfdf2(value)); }
Unsigned looptree_fixunshfti(Narrow value) { return looptree_fixhfti(value); }
