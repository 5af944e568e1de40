// The normal numbers of a `RandomState`. They stand apart, as most programs load nothing else.
#include "legacy_random.h"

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
        x = 2 * uniform(source) - 1;
        y = 2 * uniform(source) - 1;
        square = x * x + y * y;
    } while (square >= 1 || square == 0);
    double scale = __builtin_sqrt(-2 * log(square) / square);
    source->has_spare = 1;
    source->spare = scale * x;
    return scale * y;
}
