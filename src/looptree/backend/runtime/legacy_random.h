// The state of NumPy's `RandomState`, whose own functions are not exported. NumPy never changes their streams.
#pragma once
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

static inline double uniform(Legacy *source) { return source->next_double(source->state); }
double looptree_legacy_normal(Legacy *source);
