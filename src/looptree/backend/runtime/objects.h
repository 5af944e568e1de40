// A list, an object, or the owner of an array's memory. frontends/python/heap/ops.py has the same fields.
#pragma once
#include "calls.h"

typedef struct Counted {
    union {
        int64_t count;              // Of the references to it.
        struct Counted *next_dead;  // Once there are none.
    };
    int64_t references, row_bytes;  // Each row starts with that many references, which may be null.
    char *rows;
    int64_t length, capacity;
    void *owned;  // Memory to free with it. Rows that Python has laid out are not.
} Counted;
