/* Arrays of row pointers, with the rows of all three allocated in turn. */
#include "bench.h"

void multiply(int n, double **a, double **b, double **c) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            c[i][j] = 0;
            for (int k = 0; k < n; k++) c[i][j] += a[i][k] * b[k][j];
        }
}

int main(void) {
    int n = size(560);
    double **a = malloc(n * sizeof *a), **b = malloc(n * sizeof *b), **c = malloc(n * sizeof *c);
    for (int i = 0; i < n; i++) a[i] = doubles(n), b[i] = doubles(n), c[i] = doubles(n);
    TIMED(multiply(n, a, b, c));
    for (int i = 0; i < n; i++) digest(c[i], n * sizeof **c);
    return finish();
}
