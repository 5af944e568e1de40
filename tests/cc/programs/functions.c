// Functions that a nest spells out, on every combination of special values.
// A line that ends in "// taken" starts a nest whose fast version must run.
#include <complex.h>
#include <fenv.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#define KERNEL __attribute__((noinline))
#define EACH for (int i = 0; i < n; i++) for (int j = 0; j < n; j++)
enum { N = 14 * 14 };
double special[] = {0, -0.0, 0.5, -2.5, 1.1, 1e-310, 1e200, -1e200, 4503599627370495.5, 9223372036854775808.0, -3e9,
                    INFINITY, -INFINITY, NAN};
double x[N], y[N], out[4 * N * N];
long whole[N * N];

KERNEL void products(int n) {
    EACH ((double complex *)out)[j * n + i] = __builtin_complex(x[i], y[i]) * __builtin_complex(x[j], y[j]);  // taken
}
KERNEL void rounded(int n) {
    EACH out[j * n + i] = rint(x[i] + y[j]), out[N * N + j * n + i] = nearbyintf(x[i] - y[j]);  // taken
}
KERNEL void integers(int n) {
    EACH whole[j * n + i] = lrint(x[i] + y[j]) ^ (unsigned long)llroundf(x[i] - y[j]) << 1;  // taken
}
KERNEL void classes(int n) {
    EACH { double v = x[i] * y[j]; whole[j * n + i] = !isnan(v) + 2 * !isinf(v) + 4 * !isfinite(v) + 8 * !isnormal(v); }  // taken
}
KERNEL void bits(int n) {
    EACH {  // taken
        unsigned long v = __builtin_rotateleft64(i * 0x12345678fUL, j) ^ __builtin_rotateright32(i, j);
        whole[j * n + i] = v + __builtin_popcountl(v) + 99 * __builtin_clzl(v | 1) + 7 * __builtin_ctz(v | 1 << 30);
    }
}
KERNEL void extremes(int n) {
    for (int i = 0; i < n; i++) {  // taken
        double most = 0, least = 1e300;
        for (int j = 0; j < n; j++) most = fmax(most, fabs(1 / x[i] / y[j])), least = fmin(fabs(x[i] - y[j]), least);
        out[i] = most, out[N + i] = least;
    }
}
KERNEL void off_diagonal(int n, int m, const double *p) {
    for (int i = 0; i < n; i++) for (int j = 0; j < m; j++) if (i != j) out[i] += p[i] * y[j % 5];  // taken
}

static void show(void) {
    unsigned long hash = 0, word;
    for (int i = 0; i < 4 * N * N; i++) {
        memcpy(&word, &out[i], 8);
        hash = (hash << 7 | hash >> 57) * 31 + (out[i] == out[i] ? word : 1) + whole[i / 4];
    }
    printf("%lx\n", hash);
}

int main(int count, char **words) {
    int n = N * count, modes[] = {FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO, FE_TONEAREST};
    for (int i = 0; i < N; i++) x[i] = special[i / 14], y[i] = special[i % 14];
    for (int k = 0; k < 4; k++) fesetround(modes[k]), rounded(n), integers(n), show();
    products(n), show(), classes(n), show(), bits(n), show(), extremes(n), show();
    // With one column, the first element is never read.
    char *pages = mmap(0, 1 << 17, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages, 1 << 16, PROT_NONE);
    off_diagonal(n, count, (double *)(pages + (1 << 16)) - 1), off_diagonal(n, n, x), show();
}
