// The errors and the memory of one call. backend/entry.py reads both structs.
#pragma once
#include "libc.h"

// Precedes the data of each allocation, and links it into a list, so that all can be freed when a call fails.
typedef struct Block {
    CACHE_LINE struct Block *next;
    struct Block **link;  // What points at this block.
    void *start;          // The address to free.
    int64_t size_class;
    size_t bytes;  // From the start on.
    // A small block that is free stays in the list, and waits on a stack of spare ones of its class.
    struct Block *next_spare;
    int64_t spares;  // From this one down.
    enum : int64_t { PLAIN, COUNTED, REACHED } holds;  // The others are for objects.c.
} Block;

enum { SIZE_CLASSES = 5 };  // From 64 bytes up, each twice the last.

typedef struct {
    const char *_Atomic message;  // Of the first check that failed.
    int64_t details[2];
    Block *blocks;
    void *raised;  // The exception of a signal handler.
    Block *spares[SIZE_CLASSES];
    int64_t room;       // How many more objects there may be before cycles are looked for.
    int32_t is_shared;  // Only while several threads run is the lock needed.
    _Atomic int32_t is_locked;
} Record;

void looptree_fail(Record *record, const char *message, int64_t first, int64_t second);

// Null when there is no memory. The alignment is a power of two, at least 64.
void *looptree_allocate(Record *record, size_t bytes, size_t alignment);
// The data may be null.
void looptree_free(Record *record, void *data);
// Frees a block that is in no list.
void looptree_discard(Block *block);
// Frees all that a call has left, once it has ended and returned no array.
void looptree_release(Record *record);
