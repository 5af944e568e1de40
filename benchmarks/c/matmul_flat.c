/* Flat arrays with a sum in a scalar. */
#include "bench.h"

void multiply(int n, int m, int p, const double *a, const double *b, double *c) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < p; j++) {
            double sum = 0;
            for (int k = 0; k < m; k++) sum += a[i * m + k] * b[k * p + j];
            c[i * p + j] = sum;
        }
}

int main(void) {
    int n = size(600), m = size(620), p = size(580);
    double *a = doubles(n * m), *b = doubles(m * p), *c = doubles(n * p);
    TIMED(multiply(n, m, p, a, b, c));
    digest(c, n * p * sizeof *c);
    return finish();
}
