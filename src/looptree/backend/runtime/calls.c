#include "calls.h"
#include "system.h"

// Huge pages make the first touch of a large array several times cheaper.
enum { HUGE_PAGES_FROM = 4 << 20 };

void looptree_fail(Record *record, const char *message, int64_t first, int64_t second) {
    const char *none = NULL;
    if (atomic_compare_exchange_strong(&record->message, &none, message)) {
        record->details[0] = first;
        record->details[1] = second;
    }
}

static void lock(Record *record) {
    while (atomic_exchange_explicit(&record->is_locked, true, memory_order_acquire)) {}
}

static void unlock(Record *record) { atomic_store_explicit(&record->is_locked, false, memory_order_release); }

void *looptree_allocate(Record *record, size_t bytes, size_t alignment) {
    // Aligning by hand is quicker than posix_memalign, which skips the allocator's per-thread cache.
    size_t total;
    if (__builtin_add_overflow(bytes, sizeof(Block) + alignment - 1, &total)) return NULL;
    char *start = malloc(total);
    if (!start) return NULL;
    if (bytes >= HUGE_PAGES_FROM) looptree_advise_huge_pages(start, total);

    Block *block = (Block *)__builtin_align_up(start + sizeof(Block), alignment) - 1;
    block->start = start;
    block->link = &record->blocks;
    lock(record);
    block->next = record->blocks;
    if (block->next) block->next->link = &block->next;
    record->blocks = block;
    unlock(record);
    return block + 1;
}

void looptree_free(Record *record, void *data) {
    Block *block = (Block *)data - 1;
    lock(record);
    *block->link = block->next;
    if (block->next) block->next->link = block->link;
    unlock(record);
    free(block->start);
}
