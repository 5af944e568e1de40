// A line that ends in "// taken" starts a nest whose fast version must run.
#include <stdio.h>
enum { W = 12 };
static double a[W * W * W], b[W * W * W], c[W * W * W];

static long product(int threads, int m, int n) {
    long count = 0;
#pragma omp parallel for collapse(2) num_threads(threads) reduction(+ : count)  // taken
    for (int i = 1; i < m; i++)
        for (int j = 0; j < n; j += 2)
            for (int k = 0; k < n; k++) c[i * n + j] += a[i * n + k] * b[k * n + j] + i, count += i * j + k;
    return count;
}

static int cube(int threads, int m, int n) {
    int i = -1, j = -1, k = -1;
#pragma omp parallel for collapse(3) num_threads(threads) lastprivate(i, j, k)  // taken
    for (i = 0; i < m; i++)
        for (j = n - 1; j >= 0; j--)
            for (k = 0; k < n; k++) a[(i * n + j) * n + k] += b[(k * n + j) * n + i];
    return m && n ? i + 100 * j + 10000 * k : 0;
}

static void fixed(int threads) {
#pragma omp parallel for collapse(2) num_threads(threads) schedule(dynamic, 24)  // taken
    for (size_t i = 0; i < W - 1; i++)
        for (size_t j = 0; j < W; j++) b[j * W + i] -= c[i * W + j] / 7;
}

int main(void) {
    for (int i = 0; i < W * W * W; i++) a[i] = i % 17 / 7.0, b[i] = i % 13 / 3.0;
    for (int threads = 1; threads <= 3; threads++) for (int m = 0; m < W; m += 3) for (int n = 0; n < W; n += 1 + n) {
        printf("%ld ", product(threads, m, n));
        printf("%d ", cube(threads, m, n));
        fixed(threads);
        double total = 0;
        for (volatile int i = 0; i < W * W * W; i++) total += (a[i] + 2 * b[i] + 3 * c[i]) * i;
        printf("%a\n", total);
    }
}
