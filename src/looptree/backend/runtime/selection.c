// Selection, for medians and percentiles: puts a few elements where sorting would, in linear time on average.
#include "libc.h"

static int64_t somewhere(int64_t low, int64_t high, uint64_t *state) {
    *state = *state * 6364136223846793005u + 1442695040888963407u;
    return low + (int64_t)((unsigned __int128)*state * (uint64_t)(high - low) >> 64);
}

// The least rank from `start` on that a share falls beside, or else the last.
static int64_t next_rank(int64_t start, int64_t last, const double *shares, int64_t count) {
    int64_t rank = last;
    for (int64_t i = 0; i < count; i++) {
        int64_t below = shares[i] > 0 ? (shares[i] < 1 ? (int64_t)(last * shares[i]) : last) : 0;
        if (below + 1 >= start) rank = MIN(rank, MAX(below, start));
    }
    return rank;
}

#define SWAP(Number, x, y) do { Number kept = x; x = y; y = kept; } while (0)

// Every element is moved, so that nothing depends on a comparison but a count.
#define PARTITION(Number, is_left) \
    for (int64_t i = middle = low; i < high; i++) { \
        Number x = row[i]; \
        row[i] = row[middle]; \
        row[middle] = x; \
        middle += is_left; \
    }

#define PLACE_RANKS(name, Number) \
    int32_t name(Number *row, int64_t length, const double *shares, int64_t count) { \
        int64_t last = length - 1, largest = last; \
        Number most = row[last]; \
        for (int64_t i = 0; i < last && most == most; i++) \
            if (!(row[i] <= most)) most = row[largest = i]; \
        SWAP(Number, row[largest], row[last]); \
        if (most != most) return 0; /* It is every answer. */ \
        uint64_t state = length; \
        for (int64_t start = 0, end = last, rank; (rank = next_rank(start, last, shares, count)) < last; start = rank + 1) { \
            /* Nothing before `end` exceeds anything from there on. */ \
            int64_t low = start, high = rank < end ? end : last, middle; \
            for (end = high; high - low > 1;) { \
                Number a = row[somewhere(low, high, &state)], b = row[somewhere(low, high, &state)]; \
                Number c = row[somewhere(low, high, &state)], pivot = MAX(MIN(a, b), MIN(MAX(a, b), c)); \
                PARTITION(Number, x < pivot) \
                if (middle == low) { \
                    PARTITION(Number, x <= pivot) \
                    if (rank < middle) break; \
                } \
                if (rank < middle) high = middle; else low = middle; \
                if (high > rank + 1) end = high; \
            } \
        } \
        return 0; \
    }

PLACE_RANKS(looptree_place_ranks32, float)
PLACE_RANKS(looptree_place_ranks64, double)
