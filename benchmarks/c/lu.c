/* Gaussian elimination in place, on a variable-length array. */
#include "bench.h"

void factor(int n, double a[n][n]) {
    for (int k = 0; k < n; k++)
        for (int i = k + 1; i < n; i++) {
            a[i][k] /= a[k][k];
            for (int j = k + 1; j < n; j++) a[i][j] -= a[i][k] * a[k][j];
        }
}

int main(void) {
    int n = size(1200);
    double *a = doubles(n * n);
    for (int i = 0; i < n; i++) a[i * n + i] += n;
    TIMED(factor(n, (void *)a));
    digest(a, n * n * sizeof *a);
    return finish();
}
