// Loops whose length or subscripts depend on data, on several sizes, with their arrays apart and overlapping.
#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST = 70, AREA = MOST * MOST };
struct sparse { int rows, *start, *column; double *value; };
#define KERNEL(name) __attribute__((noinline)) double name(int n, double *a, double *b, int *index, struct sparse *m)

KERNEL(escape_by_while) {
    for (int i = 0; i < n; i++)  // taken
        for (int j = 0; j < n; j++) {
            double x = 0, y = 0, t;
            int steps = 0;
            while (x * x + y * y < 4 && steps < 30) t = x * x - y * y + b[i], y = 2 * x * y + b[j], x = t, steps++;
            a[i * n + j] = steps;
        }
    return 0;
}

KERNEL(escape_by_break) {
    for (int i = 0; i < n; i++) {  // taken
        double x = 0;
        unsigned k;
        for (k = 0; k < 40; k++) {
            double next = x * x + b[i];
            if (next > 2) break;
            x = next;
        }
        a[i] = k + x;
    }
    return 0;
}

KERNEL(no_counter) {
    long longest = 0;
    for (long i = 1; i < n; i++) {  // taken
        long x = i, steps = 0;
        while (x != 1) x = x & 1 ? 3 * x + 1 : x / 2, steps++;
        longest = steps > longest ? steps : longest;
    }
    return longest;
}

KERNEL(test_at_the_end) {
    for (int i = n - 1; i >= 0; i--) {  // taken
        double x = 1, old;
        do old = x, x = (x + (fabs(b[i]) + 1) / x) / 2;
        while (fabs(x - old) > 1e-9);
        a[i] = x;
    }
    return 0;
}

KERNEL(test_in_the_middle) {
    for (int i = 0; i < n; i++)  // taken
        for (double x = fabs(b[i]) + 0.01;; x *= 1.5) {
            a[i] += x;
            if (x > 9) break;
        }
    return 0;
}

KERNEL(errno_in_the_test) {
    errno = 0;
    for (int i = 0; i < n; i++) {  // taken
        double x = b[i] + 0.2;
        while (sqrt(x) > 0.5) x -= 0.21;
        a[i] = x;
    }
    return errno;
}

static int position(const double *row, int n, double limit) {
    for (int j = n - 1; j >= 0; j -= 2) {
        if (row[j] > limit) return j;
        if (row[j] < -0.35) return -j;
    }
    return 99;
}

KERNEL(returns_from_a_helper) {
    for (int i = 0; i < n; i++) a[i] = position(b + i * n, n, 0.5);  // taken
    return 0;
}

KERNEL(goto_out_of_two_loops) {
    for (int i = 0; i < n; i++) {  // taken
        int j, k = -1;
        for (j = 0; j < i; j++)
            for (k = 0; k < 3; k++)
                if (b[j + k] > b[i] + 0.6) goto found;
        a[i] = -1;
        continue;
    found:
        a[i] += j * 8 + k;
    }
    return 0;
}

KERNEL(sparse_rows) {
    for (int r = 0; r < m->rows; r++) {  // taken
        double sum = 0;
        for (int p = m->start[r]; p < m->start[r + 1]; p++) sum += m->value[p] * b[m->column[p]];
        a[r] = sum;
    }
    return 0;
}

KERNEL(sparse_times_dense) {
    for (int r = 0; r < n; r++)  // taken
        for (size_t p = m->start[r]; p < m->start[r + 1]; p++)
            for (int k = 0; k < n; k++) a[r * n + k] += m->value[p] * b[m->column[p] * n + k];
    return 0;
}

KERNEL(scatter_in_time) {
    for (int t = 0; t < 3; t++)  // taken
        for (int i = 0; i < n; i++) a[index[i]] += b[i] * t;
    return 0;
}

KERNEL(neighbours) {
    for (int i = 0; i < n; i++) {  // taken
        double sum = 0;
        for (int k = 0; k < 5; k++)
            if (index[i * 5 + k] > -3) sum += 1 / (2 + b[index[i * 5 + k]] - b[i]);
        a[i] = sum;
    }
    return 0;
}

KERNEL(filter) {
    int total = 0;
    for (int i = 0; i < n; i++) {  // taken
        int kept = 0;
        for (int j = 0; j < n; j++)
            if (b[j] > b[i]) a[i * n + kept++] = b[j];
        total += kept;
    }
    return total;
}

KERNEL(bounds_from_floats) {
    for (int i = 0; i < n; i++)  // taken
        for (int j = 0; j < (int)(b[i] * 9); j++) a[j] += i;
    return 0;
}

KERNEL(uneven_steps) {
    for (int i = 1; i < n; i++) {  // taken
        double x = 1;
        for (int j = i; j < n; j += i) x = x / 2 + j;
        a[i] = x;
    }
    return 0;
}

KERNEL(least_with_its_place) {
    double least = 9;
    int place = -1;
    for (int i = 0; i < n * n; i++)  // taken
        if (b[i] < least) least = b[i], place = i;
    return least + place;
}

// With every mixture of zeros, infinities, NaNs and overflows.
KERNEL(complex_products) {
    static const double parts[] = {1.5, -0.0, INFINITY, NAN, -1e300, -INFINITY, 1e300, 0};
    _Complex double *z = (_Complex double *)b, *products = (_Complex double *)a;
    for (int i = 0; i < 128; i++) b[i] = parts[i % 2 ? i / 2 % 8 : i / 16];
    fflush(stdout);  // Keeps the two nests apart.
    n = n < 48 ? n : 48;
    for (int i = 0; i < n; i++)  // taken
        for (int j = 0; j < n; j++) products[i * n + j] = z[i + 16] * z[j + n % 17];
    return 0;
}

// The types keep the table apart from what is written, so the range of `middle` need not be known.
KERNEL(bisection) {
    for (int i = 0; i < n; i++) {  // taken
        int low = 0, high = n;
        while (low < high) {
            int middle = (low + high) / 2;
            if (b[middle] < a[i]) low = middle + 1;
            else high = middle;
        }
        index[i] = low;
    }
    return index[n / 2] + 100 * index[n / 3];
}

// The pointers at the edges of the box are never read, and so are null.
KERNEL(planes_of_rows) {
    enum { SIDE = 9 };
    static double *rows[2][SIDE][SIDE], **planes[2][SIDE];
    int size = n % SIDE;
    memset(rows, 0, sizeof rows);
    for (int k = 0; k < size; k++)
        for (int j = 0; j < size; j++) {
            planes[0][k] = rows[0][k], planes[1][k] = rows[1][k];
            if ((k == 0 || k == size - 1) && (j == 0 || j == size - 1)) continue;
            rows[0][k][j] = a + (j * SIDE + k) * 24, rows[1][k][j] = b + (k * SIDE + j) * 24;
        }
    double ***to = planes[0], ***from = planes[1];
    fflush(stdout);
    for (int i = 1; i < 3 * size - 2; i++)  // taken
        for (int k = size - 2; k > 0; k--)
            for (int j = 1; j < size - 1; j++)
                to[k][j][i] += to[k + 1][j][i] - from[k - 1][j][i + 1] * from[k][j + 1][i - 1] + from[1][j - 1][i] / from[1][1][i];
    return 0;
}

typedef double Kernel(int, double *, double *, int *, struct sparse *);
static Kernel *const kernels[] = {
    escape_by_while, escape_by_break, no_counter, test_at_the_end, test_in_the_middle, errno_in_the_test,
    returns_from_a_helper, goto_out_of_two_loops, sparse_rows, sparse_times_dense, scatter_in_time, neighbours, filter,
    bounds_from_floats, uneven_steps, least_with_its_place, complex_products, bisection, planes_of_rows,
};
static double pool[3 * AREA];
static int positions[AREA], starts[MOST + 1], columns[AREA];
static struct sparse matrix __attribute__((aligned(64))) = {0, starts, columns, pool + 2 * AREA};

__attribute__((optnone, noinline)) int main(void) {
    for (int k = 0; k < sizeof kernels / sizeof *kernels; k++)
        for (int n = 0; n < MOST; n += 1 + 2 * n)
            for (int overlaps = 0; overlaps < 2; overlaps++) {
                unsigned state = 1;
                for (int i = 0; i < 3 * AREA; i++) pool[i] = ((state = state * 1664525 + 1013904223) >> 20) / 4096.0 - 0.4;
                for (int i = 0; i < AREA; i++) columns[i] = i * 11 % (n + 1), positions[i] = i * 7 % (n + 5) - 4;
                for (int i = 0; i < n; i++) starts[i + 1] = starts[i] + i * 5 % 7;
                matrix.rows = n;
                double result = kernels[k](n, pool + 8, pool + (overlaps ? 11 : AREA), positions, &matrix);
                unsigned long hash = 0, bits;
                for (int i = 0; i < 3 * AREA; i++) {
                    memcpy(&bits, pool + i, 8);
                    hash = hash * 31 + (hash >> 57) + (isnan(pool[i]) ? 1 : bits);
                }
                printf("%d %d %d: %lx %a\n", k, n, overlaps, hash, result);
            }
}
