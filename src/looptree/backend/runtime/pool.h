#pragma once
#include "libc.h"

// No two calls that run at once have the same `worker`. The caller's own is 0.
typedef void Task(void *closure, int64_t begin, int64_t end, int64_t worker);

// Call the task on ranges that cover 0 to count. `threads` is 1 for little work.
// `waiting`, if given, is called again and again while the caller waits long for the others.
void looptree_parallel_for(Task *task, void *closure, int64_t count, int64_t threads, void (*waiting)(void *closure));
