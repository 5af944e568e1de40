#include "calls.h"
#include "system.h"

// Huge pages make the first touch of a large array several times cheaper.
enum { HUGE_PAGES_FROM = 4 << 20 };
enum { SMALLEST = 64, LARGE = -1, MOST_SPARES = 32 };

void looptree_fail(Record *record, const char *message, int64_t first, int64_t second) {
    const char *none = NULL;
    if (atomic_compare_exchange_strong(&record->message, &none, message)) {
        record->details[0] = first;
        record->details[1] = second;
    }
}

static void lock(Record *record) {
    while (record->is_shared && atomic_exchange_explicit(&record->is_locked, true, memory_order_acquire)) {}
}

static void unlock(Record *record) { atomic_store_explicit(&record->is_locked, false, memory_order_release); }

// The system clears each fresh page when it is first touched, which can take longer than the loop that fills it.
// So the latest large blocks wait here for the next call. Each starts with its size.
enum { KEPT_FROM = 256 << 10, MOST_KEPT_BYTES = 64 << 20, KEPT_SLOTS = 16 };
static size_t *_Atomic kept[KEPT_SLOTS];
static _Atomic size_t kept_bytes, next_slot;

static size_t *swap_kept(size_t slot, size_t *given) {
    if (given) kept_bytes += *given;
    size_t *taken = atomic_exchange(&kept[slot % KEPT_SLOTS], given);
    if (taken) kept_bytes -= *taken;
    return taken;
}

// Rounds up, so that arrays of nearly one size can take each other's place.
static char *reused(size_t *bytes) {
    if (*bytes < KEPT_FROM || *bytes > MOST_KEPT_BYTES / 2) return NULL;
    *bytes = __builtin_align_up(*bytes, (size_t)1 << (60 - __builtin_clzll(*bytes)));
    for (size_t slot = next_slot, left = KEPT_SLOTS; left; left--) {
        if (!kept[--slot % KEPT_SLOTS]) continue;
        size_t *start = swap_kept(slot, NULL);
        if (start && *start == *bytes) return (char *)start;
        free(swap_kept(slot, start));
    }
    return NULL;
}

void looptree_discard(Block *block) {
    size_t *start = block->start, bytes = block->bytes;
    if (bytes < KEPT_FROM || bytes > MOST_KEPT_BYTES / 2) return free(start);
    *start = bytes;
    size_t slot = next_slot++;
    free(swap_kept(slot, start));
    for (size_t older = 1; kept_bytes > MOST_KEPT_BYTES && older < KEPT_SLOTS; older++)
        free(swap_kept(slot + older, NULL));
}

static void *allocate(Record *record, size_t bytes, size_t alignment, int64_t size_class) {
    // Aligning by hand is quicker than posix_memalign, which skips the allocator's per-thread cache.
    size_t total;
    if (__builtin_add_overflow(bytes, sizeof(Block) + alignment - 1, &total)) return NULL;
    char *start = reused(&total);
    if (!start) {
        if (!(start = malloc(total))) return NULL;
        if (bytes >= HUGE_PAGES_FROM) looptree_advise_huge_pages(start, total);
    }

    Block *block = (Block *)__builtin_align_up(start + sizeof(Block), alignment) - 1;
    block->start = start;
    block->size_class = size_class;
    block->bytes = total;
    block->holds = PLAIN;
    block->link = &record->blocks;
    lock(record);
    block->next = record->blocks;
    if (block->next) block->next->link = &block->next;
    record->blocks = block;
    unlock(record);
    return block + 1;
}

void *looptree_allocate(Record *record, size_t bytes, size_t alignment) {
    if (bytes > SMALLEST << (SIZE_CLASSES - 1) || alignment > sizeof(Block) || record->is_shared)
        return allocate(record, bytes, alignment, LARGE);
    int64_t size_class = __builtin_clzll(SMALLEST - 1) - __builtin_clzll(MAX(bytes, SMALLEST) - 1);
    Block *spare = record->spares[size_class];
    if (!spare) return allocate(record, SMALLEST << size_class, alignment, size_class);
    record->spares[size_class] = spare->next_spare;
    return spare + 1;
}

void looptree_free(Record *record, void *data) {
    if (!data) return;
    Block *block = (Block *)data - 1;
    if (block->size_class != LARGE && !record->is_shared) {
        Block *top = block->next_spare = record->spares[block->size_class];
        if ((block->spares = top ? top->spares + 1 : 1) <= MOST_SPARES) {
            record->spares[block->size_class] = block;
            return;
        }
    }
    lock(record);
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    unlock(record);
    looptree_discard(block);
}

void looptree_release(Record *record) {
    for (Block *block = record->blocks, *next; block; block = next) {
        next = block->next;
        looptree_discard(block);
    }
}
