// With LOOPTREE_STATS set, a program tells at its end how each nest's guard went.
#include "system.h"

char *getenv(const char *);
int dprintf(int, const char *, ...);

// As in frontends/llvm/prelude.py.
enum { UNDECIDED = -1, HELD, WRAPS, SMALL, OVERLAPS, SHORT, SLOWER, VERDICTS };

// cc/splicing.py makes one for each nest.
typedef struct {
    const char *place;
    _Atomic int64_t stage, counts[VERDICTS];
} Site;
enum { NEW, SILENT, COUNTING };

static void report(void *argument) {
    static const char *const causes[] = {
        [WRAPS] = "a counter, a subscript, a stride or an operand is outside what was assumed",
        [SMALL] = "there is too little work",
        [OVERLAPS] = "arrays overlap, or there is no scratch memory",
        [SHORT] = "a loop is too short for the plan",
        [SLOWER] = "the compiler's own loops were being timed, or had been faster",
    };
    Site *site = argument;
    long long total = 0;
    for (int i = 0; i < VERDICTS; i++) total += site->counts[i];
    dprintf(2, "%s: the guard held in %lld of %lld runs\n", site->place, (long long)site->counts[HELD], total);
    for (int i = WRAPS; i < VERDICTS; i++) {
        if (site->counts[i]) dprintf(2, "    %lld: %s\n", (long long)site->counts[i], causes[i]);
    }
}

__attribute__((cold, noinline)) static void count(Site *site, int64_t verdict) {
    if (site->stage == NEW) {
        const char *setting = getenv("LOOPTREE_STATS");
        int64_t stage = setting && *setting && *setting != '0' ? COUNTING : SILENT;
        if (atomic_exchange(&site->stage, stage) == NEW && stage == COUNTING) looptree_at_unload(report, site);
    }
    if (verdict != UNDECIDED) site->counts[verdict]++;
}

void looptree_count(Site *site, int64_t verdict) {
    if (atomic_load_explicit(&site->stage, memory_order_relaxed) != SILENT) count(site, verdict);
}
