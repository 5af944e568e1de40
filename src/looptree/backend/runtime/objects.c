// Lists and objects, which live as long as something refers to them. Each function gives 0 when there is no memory.
#include "objects.h"
#include "system.h"

void *realloc(void *, size_t);

enum { ALIGNMENT = 64, RESIZED_IN_PLACE_FROM = 1 << 16, LEAST_ROOM = 1000 };

static Block *block_of(Counted *object) { return (Block *)object - 1; }

// Those that Python has laid out have no block, and a count that never runs out.
static bool is_ours(const Counted *object) { return object->count < (int64_t)1 << 59; }

static void free_object(Record *record, Counted *object) {
    block_of(object)->holds = PLAIN;
    if (object->owned) looptree_free(record, object->owned);
    looptree_free(record, object);
    record->room++;
}

// Changes the count of each object that a block's object refers to. With `pending`, new ones are added to that chain.
static void count_held(Block *block, int64_t change, Block **pending) {
    Counted *holder = (Counted *)(block + 1);
    for (int64_t row = 0; holder->references && row < holder->length; row++) {
        Counted **held = (Counted **)(holder->rows + row * holder->row_bytes);
        for (int64_t i = 0; i < holder->references; i++) {
            if (!held[i]) continue;
            held[i]->count += change;
            Block *inner = block_of(held[i]);
            if (pending && is_ours(held[i]) && inner->holds == COUNTED)
                inner->holds = REACHED, inner->next_spare = *pending, *pending = inner;
        }
    }
}

// Trial deletion: without the references among objects, only those that a variable or Python holds have a count.
static void free_cycles(Record *record) {
    for (Block *block = record->blocks; block; block = block->next)
        if (block->holds) count_held(block, -1, NULL);
    int64_t room = LEAST_ROOM;
    for (Block *block = record->blocks; block; block = block->next) {
        if (block->holds != COUNTED || !((Counted *)(block + 1))->count) continue;
        block->holds = REACHED, block->next_spare = NULL;
        for (Block *pending = block, *reached; (reached = pending);) {
            pending = reached->next_spare;
            count_held(reached, 1, &pending);
            Counted *object = (Counted *)(reached + 1);
            room += 3 + object->references * object->length / 8;  // So each new object pays for a bounded share.
        }
    }
    Counted *dead = NULL;
    for (Block *block = record->blocks; block; block = block->next) {
        if (block->holds == COUNTED) ((Counted *)(block + 1))->next_dead = dead, dead = (Counted *)(block + 1);
        if (block->holds == REACHED) block->holds = COUNTED;
    }
    for (Counted *next; dead; dead = next) next = dead->next_dead, free_object(record, dead);
    record->room = room;
}

// With one row of zeros behind it, unless `row_bytes` is 0.
Counted *looptree_new_object(Record *record, int64_t row_bytes, int64_t references) {
    if (--record->room < 0) free_cycles(record);
    Counted *made = looptree_allocate(record, sizeof(Counted) + row_bytes, ALIGNMENT);
    if (!made) return NULL;
    block_of(made)->holds = COUNTED;
    *made = (Counted){{1}, references, row_bytes, (char *)(made + 1), row_bytes != 0, 0, NULL};
    if (row_bytes) __builtin_memset(made->rows, 0, row_bytes);
    return made;
}

Counted *looptree_new_owner(Record *record, void *memory) {
    Counted *made = looptree_new_object(record, 0, 0);
    if (made) made->owned = memory;
    return made;
}

// The system moves large blocks without copying them. Only the calling thread is running.
static void *resized(void *data, size_t used, size_t bytes) {
    Block old = ((Block *)data)[-1];
    size_t shift = (char *)data - (char *)old.start;
    old.bytes = bytes + sizeof(Block) + ALIGNMENT - 1;
    char *start = realloc(old.start, old.bytes);
    if (!start) return NULL;
    Block *block = (Block *)__builtin_align_up(start + sizeof(Block), ALIGNMENT) - 1;
    if ((char *)(block + 1) != start + shift) __builtin_memmove(block + 1, start + shift, used);
    *block = old;
    block->start = start;
    *block->link = block;
    if (block->next) block->next->link = &block->next;
    return block + 1;
}

int64_t looptree_reserve(Record *record, Counted *list, int64_t capacity, int64_t row_bytes, int64_t references) {
    int64_t bytes, used = list->length * row_bytes;
    if (__builtin_mul_overflow(capacity, row_bytes, &bytes)) return 0;
    char *rows;
    if (list->owned && used >= RESIZED_IN_PLACE_FROM) {
        if (!(rows = resized(list->owned, used, bytes))) return 0;
    } else {
        if (!(rows = looptree_allocate(record, bytes, ALIGNMENT))) return 0;
        if (used) __builtin_memcpy(rows, list->rows, used);
        looptree_free(record, list->owned);
    }
    if (references) __builtin_memset(rows + used, 0, bytes - used);
    *list = (Counted){{list->count}, references, row_bytes, rows, list->length, capacity, rows};
    return 1;
}

// Gives the chain of the dead, with those added that only the rows from `start` on have kept alive.
static Counted *drop_rows(Counted *holder, int64_t start, Counted *dead) {
    for (int64_t row = start; holder->references && row < holder->length; row++) {
        Counted **held = (Counted **)(holder->rows + row * holder->row_bytes);
        for (int64_t i = 0; i < holder->references; i++) {
            if (held[i] && !--held[i]->count) held[i]->next_dead = dead, dead = held[i];
            held[i] = NULL;
        }
    }
    holder->length = start;
    return dead;
}

// For one whose count has reached 0. A long linked list takes no stack.
int64_t looptree_destroy(Record *record, Counted *dead) {
    while (dead) {
        Counted *next = drop_rows(dead, 0, dead->next_dead);
        free_object(record, dead);
        dead = next;
    }
    return 1;
}

int64_t looptree_truncate(Record *record, Counted *list, int64_t length) {
    return looptree_destroy(record, drop_rows(list, length, NULL));
}

int64_t looptree_stack_floor(Record *record) { return (int64_t)looptree_lowest_frame(); }
