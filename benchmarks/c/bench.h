/* Shared by the C and C++ benchmarks. Each prints a hash of its results, then the seconds that its kernel took. */
#include <math.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

/* A size that no compiler can know. */
static int size(int n) {
    volatile int hidden = n;
    return hidden;
}

static uint32_t random_bits(void) {
    static uint64_t state = 1;
    state = state * 6364136223846793005u + 1442695040888963407u;
    return state >> 40;
}

static double *doubles(size_t count) {
    double *values = (double *)malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = random_bits() / 16777216.0;
    return values;
}

static float *floats(size_t count) {
    float *values = (float *)malloc(count * sizeof *values);
    for (size_t i = 0; i < count; i++) values[i] = random_bits() / 16777216.0f;
    return values;
}

static uint64_t hash = 14695981039346656037u;
static double seconds;

static void digest(const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) hash = (hash ^ ((const unsigned char *)data)[i]) * 1099511628211u;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

#define TIMED(call) (seconds -= now(), (call), seconds += now())

static int finish(void) {
    printf("%016llx %.6f\n", (unsigned long long)hash, seconds);
    return 0;
}
