/* Sizes and pointers in globals, and a triangular nest. */
#include "bench.h"

int samples, features;
double *data, *mean, *covariance;

void estimate(void) {
    for (int f = 0; f < features; f++) {
        mean[f] = 0;
        for (int s = 0; s < samples; s++) mean[f] += data[s * features + f];
        mean[f] /= samples;
    }
    for (int f = 0; f < features; f++)
        for (int g = 0; g <= f; g++) {
            double sum = 0;
            for (int s = 0; s < samples; s++)
                sum += (data[s * features + f] - mean[f]) * (data[s * features + g] - mean[g]);
            covariance[f * features + g] = sum / (samples - 1);
        }
}

int main(void) {
    samples = size(900), features = size(600);
    data = doubles(samples * features), mean = doubles(features), covariance = doubles(features * features);
    TIMED(estimate());
    digest(covariance, features * features * sizeof(double));
    return finish();
}
