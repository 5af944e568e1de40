/* An array of structs, several sums at once, and a libm call. */
#include "bench.h"

struct body {
    double x, y, z, mass;
};

void accelerate(size_t n, const struct body *bodies, double *ax, double *ay, double *az) {
    for (size_t i = 0; i < n; i++) {
        double x = 0, y = 0, z = 0;
        for (size_t j = 0; j < n; j++) {
            double dx = bodies[j].x - bodies[i].x, dy = bodies[j].y - bodies[i].y, dz = bodies[j].z - bodies[i].z;
            double square = dx * dx + dy * dy + dz * dz + 1e-3;
            double pull = bodies[j].mass / (square * sqrt(square));
            x += pull * dx, y += pull * dy, z += pull * dz;
        }
        ax[i] = x, ay[i] = y, az[i] = z;
    }
}

int main(void) {
    int n = size(5000);
    double *bodies = doubles(4 * n), *a = doubles(3 * n);
    TIMED(accelerate(n, (struct body *)bodies, a, a + n, a + 2 * n));
    digest(a, 3 * n * sizeof *a);
    return finish();
}
