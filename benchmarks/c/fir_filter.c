/* Loops that bump pointers. */
#include "bench.h"

void filter(const float *signal, const float *taps, int length, float *out, float *end) {
    while (out < end) {
        const float *x = signal++, *tap = taps;
        float sum = 0;
        for (int left = length; left > 0; left--) sum += *x++ * *tap++;
        *out++ = sum;
    }
}

int main(void) {
    int n = size(600000), length = size(256);
    float *signal = floats(n + length), *taps = floats(length), *out = floats(n);
    TIMED(filter(signal, taps, length, out, out + n));
    digest(out, n * sizeof *out);
    return finish();
}
