// The rarer distributions of a `RandomState`. Each takes the numbers that NumPy takes, and rounds where NumPy does.
#include "legacy_random.h"

double exp(double), log1p(double), pow(double, double), floor(double), ceil(double);
#define sqrt __builtin_sqrt

static double exponential(Legacy *source) { return -log(1 - uniform(source)); }

// By rejection from a Weibull distribution.
static double gamma_below_one(Legacy *source, double shape) {
    for (;;) {
        double u = uniform(source), limit = exponential(source);
        double tail = u <= 1 - shape ? 0 : -log((1 - u) / shape);
        double x = pow(u <= 1 - shape ? u : 1 - shape + shape * tail, 1 / shape);
        if (x <= limit + tail) return x;
    }
}

// Marsaglia and Tsang's method.
double looptree_legacy_standard_gamma(Legacy *source, double shape) {
    if (shape == 0) return 0;
    if (shape <= 1) return shape == 1 ? exponential(source) : gamma_below_one(source, shape);
    double mode = shape - 1. / 3, spread = 1 / sqrt(9 * mode);
    for (;;) {
        double x = looptree_legacy_normal(source), root = 1 + spread * x;
        if (root <= 0) continue;
        double cube = root * root * root, u = uniform(source);
        if (u < 1 - 0.0331 * (x * x) * (x * x) || log(u) < 0.5 * x * x + mode * (1 - cube + log(cube)))
            return mode * cube;
    }
}

double looptree_legacy_gamma(Legacy *source, double shape, double scale) {
    return scale * looptree_legacy_standard_gamma(source, shape);
}

double looptree_legacy_chisquare(Legacy *source, double freedom) {
    return looptree_legacy_gamma(source, freedom / 2, 2);
}

double looptree_legacy_f(Legacy *source, double above, double below) {
    double numerator = looptree_legacy_chisquare(source, above) * below;
    return numerator / (looptree_legacy_chisquare(source, below) * above);
}

double looptree_legacy_standard_t(Legacy *source, double freedom) {
    double numerator = sqrt(freedom / 2) * looptree_legacy_normal(source);
    return numerator / sqrt(looptree_legacy_standard_gamma(source, freedom / 2));
}

// Jöhnk's method for small parameters, in logarithms where the powers underflow.
double looptree_legacy_beta(Legacy *source, double a, double b) {
    while (a <= 1 && b <= 1) {
        double u = uniform(source), v = uniform(source), x = pow(u, 1 / a), y = pow(v, 1 / b);
        if (x + y > 1) continue;
        if (x + y > 0) return x / (x + y);
        x = log(u) / a, y = log(v) / b;
        double larger = x > y ? x : y;
        return exp(x - larger - log(exp(x - larger) + exp(y - larger)));
    }
    double first = looptree_legacy_standard_gamma(source, a);
    return first / (first + looptree_legacy_standard_gamma(source, b));
}

double looptree_legacy_lognormal(Legacy *source, double mean, double sigma) {
    return exp(mean + sigma * looptree_legacy_normal(source));
}

double looptree_legacy_standard_cauchy(Legacy *source) {
    double numerator = looptree_legacy_normal(source);
    return numerator / looptree_legacy_normal(source);
}

double looptree_legacy_pareto(Legacy *source, double a) { return exp(exponential(source) / a) - 1; }
double looptree_legacy_power(Legacy *source, double a) { return pow(1 - exp(-exponential(source)), 1 / a); }
double looptree_legacy_weibull(Legacy *source, double a) { return a == 0 ? 0 : pow(exponential(source), 1 / a); }
double looptree_legacy_rayleigh(Legacy *source, double scale) { return scale * sqrt(-2 * log1p(-uniform(source))); }

// Michael, Schucany and Haas's method.
double looptree_legacy_wald(Legacy *source, double mean, double scale) {
    double normal = looptree_legacy_normal(source), y = mean * normal * normal;
    double root = mean + mean / (2 * scale) * (y - sqrt(4 * scale * y + y * y));
    return uniform(source) <= mean / (mean + root) ? root : mean * mean / root;
}

// A count that overflows is whatever the processor makes of it, as in NumPy.
int64_t looptree_legacy_geometric(Legacy *source, double chance) {
    double u = uniform(source);
    if (chance < 1. / 3) return (int64_t)ceil(log1p(-u) / log(1 - chance));
    int64_t count = 1;
    for (double term = chance, total = chance; u > total; count++) total += term *= 1 - chance;
    return count;
}

static int64_t binomial_by_inversion(Legacy *source, int64_t n, double p) {
    double q = 1 - p, mean = n * p, of_none = exp(n * log(q));
    int64_t most = (int64_t)MIN((double)n, mean + 10 * sqrt(mean * q + 1));
    for (;;) {
        double u = uniform(source), term = of_none;
        for (int64_t count = 0; count <= most;) {
            if (!(u > term)) return count;
            count++, u -= term;
            term = (n - count + 1) * p * term / (count * q);
        }
    }
}

static double stirling_correction(double x) {
    double square = x * x;
    return (13680 - (462 - (132 - (99 - 140 / square) / square) / square) / square) / x / 166320;
}

// Whether `height` is below the probability of `y`, as a share of that of the mode.
static bool is_under_binomial(double height, int64_t y, int64_t mode, int64_t n, double p) {
    double q = 1 - p, variance = n * p * q;
    int64_t k = y > mode ? y - mode : mode - y;
    if (k <= 20 || k >= variance / 2 - 1) {
        double odds = p / q, scaled = odds * (n + 1), share = 1;
        for (int64_t i = mode + 1; i <= y; i++) share *= scaled / i - odds;
        for (int64_t i = y + 1; i <= mode; i++) share /= scaled / i - odds;
        return !(height > share);
    }
    double margin = k / variance * ((k * (k / 3.0 + 0.625) + 1. / 6) / variance + 0.5);
    double normal = -k * k / (2 * variance), logarithm = log(height);
    if (logarithm < normal - margin) return true;
    if (logarithm > normal + margin) return false;
    double x = y + 1, f = mode + 1, z = n + 1 - mode, w = n - y + 1;
    double exact = (mode + 0.5) * log(f / x) + (n - mode + 0.5) * log(z / w) + (y - mode) * log(w * p / (x * q));
    exact = exact + stirling_correction(f) + stirling_correction(z) + stirling_correction(x) + stirling_correction(w);
    return !(logarithm > exact);
}

// Kachitvichyanukul and Schmeiser's method: a triangle, two parallelograms and two exponential tails.
static int64_t binomial_by_rejection(Legacy *source, int64_t n, double p) {
    double q = 1 - p, peak = n * p + p, half = floor(2.195 * sqrt(n * p * q) - 4.6 * q) + 0.5;
    int64_t mode = (int64_t)peak;
    double middle = mode + 0.5, left = middle - half, right = middle + half, c = 0.134 + 20.5 / (15.3 + mode);
    double rise = (peak - left) / (peak - left * p), fall = (right - peak) / (right * q);
    rise *= 1 + rise / 2, fall *= 1 + fall / 2;
    double body = half * (1 + 2 * c), with_left = body + c / rise, whole = with_left + c / fall;
    for (;;) {
        double u = uniform(source) * whole, v = uniform(source), x;
        if (u <= half) return (int64_t)floor(middle - half * v + u);
        if (u <= body) {
            x = left + (u - half) / c;
            v = v * c + 1 - __builtin_fabs(mode - x + 0.5) / half;
            if (v > 1) continue;
        } else {
            x = u <= with_left ? left + log(v) / rise : right - log(v) / fall;
            if (x < 0 || floor(x) > n) continue;
            v = u <= with_left ? v * (u - body) * rise : v * (u - with_left) * fall;
        }
        if (is_under_binomial(v, (int64_t)floor(x), mode, n, p)) return (int64_t)floor(x);
    }
}

int64_t looptree_legacy_binomial(Legacy *source, double chance, int64_t n) {
    double p = chance <= 0.5 ? chance : 1 - chance;
    int64_t count = (p * n <= 30 ? binomial_by_inversion : binomial_by_rejection)(source, n, p);
    return chance <= 0.5 ? count : n - count;
}
