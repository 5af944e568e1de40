/* An image in a struct, and unsigned counters. */
#include "bench.h"

struct image {
    unsigned width, height;
    float *pixels;
};

void convolve(const struct image *in, const struct image *kernel, struct image *out) {
    for (unsigned y = 0; y < out->height; y++)
        for (unsigned x = 0; x < out->width; x++) {
            float sum = 0;
            for (unsigned v = 0; v < kernel->height; v++)
                for (unsigned u = 0; u < kernel->width; u++)
                    sum += in->pixels[(y + v) * in->width + x + u] * kernel->pixels[v * kernel->width + u];
            out->pixels[y * out->width + x] = sum;
        }
}

static struct image image(int side) { return (struct image){side, side, floats(side * side)}; }

int main(void) {
    struct image in = image(size(1010)), kernel = image(size(11)), out = image(size(1000));
    TIMED(convolve(&in, &kernel, &out));
    digest(out.pixels, 1000 * 1000 * sizeof(float));
    return finish();
}
