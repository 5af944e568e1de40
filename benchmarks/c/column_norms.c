/* A walk down columns, with a scalar that is used after the nest. */
#include "bench.h"

double normalize(unsigned rows, unsigned columns, double *a) {
    double largest = 0;
    for (unsigned j = 0; j < columns; j++) {
        double sum = 0;
        for (unsigned i = 0; i < rows; i++) sum += fabs(a[i * columns + j]);
        for (unsigned i = 0; i < rows; i++) a[i * columns + j] /= sum;
        if (sum > largest) largest = sum;
    }
    return largest;
}

int main(void) {
    int n = size(2400);
    double *a = doubles(n * n), largest;
    TIMED(largest = normalize(n, n, a));
    digest(a, n * sizeof *a);
    digest(&largest, sizeof largest);
    return finish();
}
