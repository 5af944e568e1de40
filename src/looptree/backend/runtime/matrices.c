// Factors small row-major matrices in place, where a call of LAPACK would take longer than the work.
// Each function gives up on a matrix that is nearly singular or not finite, so that LAPACK decides those.
#include "libc.h"

static const double LEAST_PIVOT = 1e-7;  // Beside the largest element.

static double least_pivot(const double *a, int64_t n) {
    double largest = 0, total = 0;
    for (int64_t k = 0; k < n * n; k++) {
        largest = MAX(largest, __builtin_fabs(a[k]));
        total += a[k];
    }
    bool is_moderate = largest > 1e-15 && largest < 1e15 && total == total;
    return is_moderate ? LEAST_PIVOT * largest : __builtin_inf();
}

static void swap(double *x, double *y, int64_t count) {
    for (int64_t k = 0; k < count; k++) {
        double kept = x[k];
        x[k] = y[k];
        y[k] = kept;
    }
}

static void subtract(double *row, double factor, const double *other, int64_t count) {
    for (int64_t k = 0; k < count; k++) row[k] -= factor * other[k];
}

// Replaces `x`, of n rows and m columns, with the solution. Gives the determinant, or 0 to give up.
double looptree_solve(double *a, double *x, int64_t n, int64_t m) {
    double least = least_pivot(a, n), determinant = 1;
    for (int64_t k = 0; k < n; k++) {
        int64_t best = k;
        for (int64_t i = k + 1; i < n; i++)
            if (__builtin_fabs(a[i * n + k]) > __builtin_fabs(a[best * n + k])) best = i;
        double pivot = a[best * n + k];
        if (!(__builtin_fabs(pivot) > least)) return 0;
        determinant *= best == k ? pivot : -pivot;
        if (best != k) {
            swap(a + k * n, a + best * n, n);
            swap(x + k * m, x + best * m, m);
        }
        for (int64_t i = k + 1; i < n; i++) {
            double factor = a[i * n + k] / pivot;
            subtract(a + i * n + k, factor, a + k * n + k, n - k);
            subtract(x + i * m, factor, x + k * m, m);
        }
    }
    for (int64_t k = n - 1; k >= 0; k--) {
        for (int64_t j = 0; j < m; j++) x[k * m + j] /= a[k * n + k];
        for (int64_t i = 0; i < k; i++) subtract(x + i * m, a[i * n + k], x + k * m, m);
    }
    return determinant;
}

// Replaces the matrix, of which the lower half counts, with its factor. Gives 0 to give up.
double looptree_cholesky(double *a, int64_t n) {
    double least = least_pivot(a, n);
    for (int64_t i = 0; i < n; i++) {
        for (int64_t j = 0; j <= i; j++) {
            double rest = a[i * n + j];
            for (int64_t k = 0; k < j; k++) rest -= a[i * n + k] * a[j * n + k];
            if (i == j && !(rest > least)) return 0;
            a[i * n + j] = i == j ? __builtin_sqrt(rest) : rest / a[j * n + j];
        }
        for (int64_t j = i + 1; j < n; j++) a[i * n + j] = 0;
    }
    return 1;
}
