/* Variable-length arrays and a libm call. */
#include "bench.h"

void distances(int n, int d, double points[n][d], double out[n][n]) {
    for (int i = 0; i < n; i++)
        for (int j = 0; j < n; j++) {
            double sum = 0;
            for (int k = 0; k < d; k++) {
                double difference = points[i][k] - points[j][k];
                sum += difference * difference;
            }
            out[i][j] = sqrt(sum);
        }
}

int main(void) {
    int n = size(900), d = size(200);
    double *points = doubles(n * d), *out = doubles(n * n);
    TIMED(distances(n, d, (void *)points, (void *)out));
    digest(out, n * n * sizeof *out);
    return finish();
}
