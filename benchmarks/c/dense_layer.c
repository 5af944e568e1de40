/* Sizes and pointers in structs, size_t counters, and helpers in the body. */
#include "bench.h"

typedef struct {
    size_t rows, columns;
    float *data;
} Matrix;

static inline float get(const Matrix *m, size_t i, size_t j) { return m->data[i * m->columns + j]; }
static inline void set(Matrix *m, size_t i, size_t j, float x) { m->data[i * m->columns + j] = x; }
static float rectified(float x) { return x > 0 ? x : 0; }

void forward(const Matrix *input, const Matrix *weights, const float *bias, Matrix *output) {
    for (size_t sample = 0; sample < input->rows; sample++)
        for (size_t unit = 0; unit < weights->rows; unit++) {
            float sum = bias[unit];
            for (size_t k = 0; k < input->columns; k++) sum += get(input, sample, k) * get(weights, unit, k);
            set(output, sample, unit, rectified(sum - 190));
        }
}

static Matrix matrix(int rows, int columns) { return (Matrix){rows, columns, floats(rows * columns)}; }

int main(void) {
    Matrix input = matrix(size(500), size(784)), weights = matrix(size(512), size(784)), output = matrix(500, 512);
    float *bias = floats(512);
    TIMED(forward(&input, &weights, bias, &output));
    digest(output.data, 500 * 512 * sizeof(float));
    return finish();
}
