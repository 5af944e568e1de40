/* A stencil over time, on a flat array with a border. */
#include "bench.h"

void diffuse(int steps, int n, double *u, double *v) {
    int stride = n + 2;
    for (int t = 0; t < steps; t++) {
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                int at = i * stride + j;
                v[at] = 0.25 * (u[at - 1] + u[at + 1] + u[at - stride] + u[at + stride]);
            }
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++) {
                int at = i * stride + j;
                u[at] = 0.25 * (v[at - 1] + v[at + 1] + v[at - stride] + v[at + stride]);
            }
    }
}

int main(void) {
    int n = size(1500), cells = (n + 2) * (n + 2);
    double *u = doubles(cells), *v = doubles(cells);
    TIMED(diffuse(size(40), n, u, v));
    digest(u, cells * sizeof *u);
    return finish();
}
