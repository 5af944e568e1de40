/* Matrix-vector products, in a loop with a call and an early exit. */
#include "bench.h"

static void apply(int n, const double *a, const double *x, double *y) {
    for (int i = 0; i < n; i++) y[i] = 0;
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) y[i] += a[i * n + j] * x[j];
}

double dominant(int n, const double *a, double *x, double *y) {
    double value = 0;
    for (int round = 0; round < 200; round++) {
        apply(n, a, x, y);
        value = y[0];
        if (value == 0) {
            puts("the iteration broke down");
            break;
        }
        for (int i = 0; i < n; i++) x[i] = y[i] / value;
    }
    return value;
}

int main(void) {
    int n = size(800);
    double *a = doubles(n * n), *x = doubles(n), *y = doubles(n);
    TIMED(dominant(n, a, x, y));
    digest(x, n * sizeof *x);
    return finish();
}
