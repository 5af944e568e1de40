// Runs a parallel loop of a call that can fail or be interrupted.
#include "interrupts.h"
#include "pool.h"

typedef struct { Record *record; Task *task; void *closure; int64_t tick; } Launch;

// Chunks are too short to see a tick themselves.
static void watch(void *closure) {
    Launch *launch = closure;
    if (launch->tick != looptree_tick) launch->tick = looptree_poll(launch->record);
}

static void run_chunk(void *closure, int64_t begin, int64_t end, int64_t worker) {
    Launch *launch = closure;
    if (worker == 0) watch(launch);
    if (!launch->record->message) launch->task(launch->closure, begin, end, worker);
}

void looptree_launch(Record *record, Task *task, void *closure, int64_t count, int64_t threads) {
    if (threads <= 1 || count <= 1) return task(closure, 0, count, 0);
    bool is_outermost = !record->is_shared;
    if (is_outermost) record->is_shared = true;
    looptree_parallel_for(run_chunk, &(Launch){record, task, closure, looptree_tick & -2}, count, threads, watch);
    if (is_outermost) record->is_shared = false;
}
