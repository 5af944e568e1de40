// The normal numbers of NumPy's `RandomState`, whose own function for them is not exported.
#include "libc.h"

// NumPy's `bitgen_t`, and the `aug_bitgen_t` that follows it in a `RandomState`.
typedef struct {
    void *state, *next_uint64, *next_uint32;
    double (*next_double)(void *);
    void *next_raw, *bit_generator;
    int has_spare;
    double spare;
} Legacy;

double log(double);

// Marsaglia's polar method. It makes two numbers at a time.
double looptree_legacy_normal(Legacy *source) {
    if (source->has_spare) {
        double spare = source->spare;
        source->has_spare = 0;
        source->spare = 0;
        return spare;
    }
    double x, y, square;
    do {
        x = 2 * source->next_double(source->state) - 1;
        y = 2 * source->next_double(source->state) - 1;
        square = x * x + y * y;
    } while (square >= 1 || square == 0);
    double scale = __builtin_sqrt(-2 * log(square) / square);
    source->has_spare = 1;
    source->spare = scale * x;
    return scale * y;
}
