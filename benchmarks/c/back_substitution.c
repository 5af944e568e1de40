/* A loop that counts down, for many right-hand sides. */
#include "bench.h"

void solve(int n, int count, const double *upper, double *x) {
    for (int r = 0; r < count; r++)
        for (int i = n - 1; i >= 0; i--) {
            double rest = x[i * count + r];
            for (int j = i + 1; j < n; j++) rest -= upper[i * n + j] * x[j * count + r];
            x[i * count + r] = rest / upper[i * n + i];
        }
}

int main(void) {
    int n = size(700), count = size(600);
    double *upper = doubles(n * n), *x = doubles(n * count);
    for (int i = 0; i < n; i++) upper[i * n + i] += n;
    TIMED(solve(n, count, upper, x));
    digest(x, n * count * sizeof *x);
    return finish();
}
