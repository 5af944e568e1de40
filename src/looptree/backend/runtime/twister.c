// The Mersenne Twister of Python's `random`, on the state that its object holds.
#include "libc.h"

enum { WORDS = 624, REACH = 397 };

// frontends/python/generators.py lays this out, and checks the object.
typedef struct {
    struct { void *header[2]; _Atomic uint32_t next; uint32_t words[WORDS]; } *owner;
    double spare;
} Twister;

static void twist(uint32_t *words) {
    for (int i = 0; i < WORDS; i++) {
        uint32_t joined = (words[i] & 0x80000000) | (words[i + 1 < WORDS ? i + 1 : 0] & 0x7FFFFFFF);
        words[i] = words[i + REACH < WORDS ? i + REACH : i + REACH - WORDS] ^ joined >> 1 ^ (-(joined & 1) & 0x9908B0DF);
    }
}

// The position is read once, as a thread of Python's may be drawing too.
static uint32_t word(Twister *source) {
    uint32_t next = atomic_load_explicit(&source->owner->next, memory_order_relaxed);
    if (next >= WORDS) twist(source->owner->words), next = 0;
    atomic_store_explicit(&source->owner->next, next + 1, memory_order_relaxed);
    uint32_t x = source->owner->words[next];
    x ^= x >> 11;
    x ^= x << 7 & 0x9D2C5680;
    x ^= x << 15 & 0xEFC60000;
    return x ^ x >> 18;
}

double looptree_twister_random(Twister *source) {
    int64_t high = word(source) >> 5;
    return (high << 26 | word(source) >> 6) * 0x1p-53;
}

// Fewer than 64.
uint64_t looptree_twister_getrandbits(Twister *source, int64_t count) {
    if (count <= 32) return count ? word(source) >> (32 - count) : 0;
    uint64_t low = word(source);
    return (uint64_t)(word(source) >> (64 - count)) << 32 | low;
}

double looptree_twister_swap_spare(Twister *source, double spare) {
    double old = source->spare;
    source->spare = spare;
    return old;
}
