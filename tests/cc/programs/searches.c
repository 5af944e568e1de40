// Each search has its hit next to an unreadable page, and a limit far beyond that.
// A line that ends in "// taken" starts a nest whose fast version must run.
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>
#define KERNEL __attribute__((noinline))

KERNEL long above(const double *x, int n, const double *limit) {
    int i;
    for (i = 0; i < n; i++) if (x[i] > *limit) break;  // taken
    return i;
}
KERNEL long apart(const double *x, const double *y, size_t n, double *gap) {
    for (size_t i = 1; i < n; i++) {  // taken
        double distance = fabs(x[i] - 2 * y[i - 1]);
        if (distance > 0.5 || isnan(distance)) { *gap = distance; return i; }
    }
    return -1;
}
KERNEL long backwards(const double *end, const double *start) {
    while (end != start) if (*--end == 1) break;  // taken
    return end - start;
}
KERNEL long length(const char *text, long most) {
    long i = 0, twice = 5;
    while (i < most && !text[i]) i++, twice += 2;  // taken
    return i + 1000 * twice;
}
KERNEL long every_third(const int *x, int n) {
    for (int i = 0; i < n; i += 3) if (x[i]) return i;  // taken
    return -1;
}
// The second array is read only while the first has no hit.
KERNEL long either(const double *x, const double *y, int n) {
    for (int i = 0; i < n; i++) if (x[i] == 1 || y[i] == 2) return i;
    return -1;
}
KERNEL long total_so_far(const double *x, int n) {
    long total = 0;
    for (int i = 0; i < n; i++) { if (x[i] == 1) break; total += x[i] + i; }
    return total;
}

int main(void) {
    long page = sysconf(_SC_PAGESIZE), size = 8 * page;
    char *start = (char *)mmap(0, size + 2 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + page;
    mprotect(start, size, PROT_READ | PROT_WRITE);
    double *first = (double *)start, *last = (double *)(start + size) - 1, half = 0.5, gap = 0;
    static double zeros[5000];
    for (int far = 0; far < 1500; far += far < 70 ? 1 : 37) {
        int limits[] = {-1, 0, far / 2, far, far + 1, 4000};
        for (int k = 0; k < 6; k++) {
            int n = limits[k], count = n < 0 ? 0 : n;
            *first = *last = 1;
            printf("%ld %ld", above(last - far, n, &half), total_so_far(last - far, n));
            printf(" %ld", backwards(first + far + 1, first + far + 1 - count));
            printf(" %ld", either(last - far, last - far + 1, n));
            if (far) printf(" %ld", apart(last - far, zeros + k, count, &gap));
            *last = NAN;
            printf(" %ld", apart(zeros, last - far, count, &gap));
            printf(" %d %ld", gap == 1, every_third((int *)(last + 1) - 1 - 3 * far, 3 * n));
            *last = 0, start[size - 1] = 1;
            printf(" %ld\n", length(start + size - 1 - 7 * far, 7L * n));
        }
    }
}
