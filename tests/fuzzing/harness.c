// Calls each random function on many sizes and placements, and prints a hash of what it leaves.
// T is the element type. Each function has a twin in which AT notes every cell that is touched,
// so that the first or the last cell of each array can be put against an unreadable page.
#include <math.h>
#include <stddef.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>

#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#define SLOW __attribute__((optnone, noinline))

enum { W = 48, AREA = 3 * W * W, FENCE = 1 << 16, ROOM = 3 << 16 };
struct grid { int rows, width; T *data; T total; };
struct record { T x, y, z; };
typedef T Function(int n, int m, int w, T *a, T *b, T *c, struct grid *g);
struct entry { Function *function, *twin; int is_restricted; };

static T master[3][AREA], *room[3], *base[3], *table[3][W], **planes[3][W];
static unsigned char bytes[W];
static int indices[W], starts[W];  // From 0 to 22. Starts mostly rise.
static long wide[W];
static long first[3], last[3];
static int limit;

static inline T *at(struct grid *g, int i, int j) { return &g->data[i * g->width + j]; }
static inline int clamp(int x, int n) { if (x < 0) return 0; return x >= n ? n - 1 : x; }
static inline int search(int n, int wanted) {
    for (int k = n; k > 0; k--) {
        if (indices[k] == wanted) return k;
        if (indices[k] + wanted == 22) break;
    }
    return 0;
}
static inline void accumulate(T *into, T x) { *into += x; }

SLOW static T *note(T *cell) {
    for (int a = 0; a < 3; a++)
        if (cell >= base[a] && cell < base[a] + AREA)
            first[a] = MIN(first[a], cell - base[a]), last[a] = MAX(last[a], cell - base[a]);
    return cell;
}

SLOW static unsigned long mixed(unsigned long hash, T x) {
    unsigned long bits = 0;
    if (x == x) memcpy(&bits, &x, sizeof x);
    return (hash << 7 | hash >> 57) * 31 + bits;
}

// Only the cells from `first` to `last` exist.
SLOW static unsigned long call(Function *function, int n, int m) {
    struct grid grids[3];
    long from[3], to[3];
    for (int a = 0; a < 3; a++) {
        from[a] = first[a], to[a] = last[a] + 1;
        grids[a] = (struct grid){n, W, base[a], 1};
        for (int i = 0; i < W; i++) table[a][i] = base[a] + i * 7 % W * W;
        for (int i = 0; i < W; i++) planes[a][i] = table[a] + i * 2 % W;
        if (from[a] < to[a]) memcpy(base[a] + from[a], master[a] + from[a], (to[a] - from[a]) * sizeof(T));
        first[a] = AREA, last[a] = -1;
    }
    limit = m;
    unsigned long hash = mixed(0, function(n, m, W, base[0], base[1], base[2], grids));
    for (int a = 0; a < 3; a++)
        for (long i = from[a]; i < to[a]; i++) hash = mixed(hash, base[a][i]);
    return mixed(hash, grids[0].total);
}

// Placements 0 and 1 end and begin at a fence. The others overlap.
SLOW static void place(const struct entry *entry, int placement, int n, int m) {
    static const int overlaps[][3] = {{0, 0, AREA}, {3, 0, W + 1}};
    for (int a = 0; a < 3; a++) {
        base[a] = placement < 2 ? room[a] : room[0] + overlaps[placement - 2][a];
        first[a] = 0, last[a] = AREA - 1;
    }
    if (placement >= 2) return;
    call(entry->twin, n, m);
    for (int a = 0; a < 3; a++) base[a] += placement ? -first[a] : (long)(ROOM / sizeof(T)) - last[a] - 1;
}

SLOW static void run(const struct entry *entries, int count) {
    static const int sizes[][2] = {{0, 5}, {1, 1}, {5, 0}, {2, 7}, {13, 9}, {17, 21}, {21, 16}};
    unsigned state = 1;
    for (int a = 0; a < 3; a++) {
        char *memory = mmap(0, ROOM + 2 * FENCE, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        mprotect(room[a] = (T *)(memory + FENCE), ROOM, PROT_READ | PROT_WRITE);
        for (int i = 0; i < AREA; i++) {
            int number = (state = state * 1664525 + 1013904223) >> 20;
            master[a][i] = (T)0.5 ? (T)(number / 4096.0 - 0.4) : (T)(number % 23 - 5);
            bytes[i % W] = number;
            indices[i % W] = number % 23, wide[i % W] = number / 23 % 23;
            starts[i % W] = (i % W + number % 3) % 23;
        }
    }
    for (int k = 0; k < count; k++)
        for (int s = 0; s < 7; s++)
            for (int placement = 0; placement < (entries[k].is_restricted || s % 2 ? 2 : 4); placement++) {
                place(&entries[k], placement, sizes[s][0], sizes[s][1]);
                fprintf(stderr, "(f%d", k);
                unsigned long hash = call(entries[k].function, sizes[s][0], sizes[s][1]);
                fputc(')', stderr);
                printf("f%d sizes %d placement %d: %lx\n", k, s, placement, hash);
            }
}
