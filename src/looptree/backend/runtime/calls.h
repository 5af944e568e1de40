// The errors and the memory of one call. backend/entry.py reads both structs.
#pragma once
#include "libc.h"

// Precedes the data of each allocation, and links it into a list, so that all can be freed when a call fails.
typedef struct Block {
    CACHE_LINE struct Block *next;
    struct Block **link;  // What points at this block.
    void *start;          // The address to free.
} Block;

typedef struct {
    const char *_Atomic message;  // Of the first check that failed.
    int64_t details[2];
    Block *blocks;
    _Atomic int64_t is_locked;
} Record;

void looptree_fail(Record *record, const char *message, int64_t first, int64_t second);

// Null when there is no memory. The alignment is a power of two, at least 64.
void *looptree_allocate(Record *record, size_t bytes, size_t alignment);
void looptree_free(Record *record, void *data);
