// All that differs between processors and systems.
#pragma once
#include "libc.h"

// Tell the processor that this thread is spinning.
void looptree_pause(void);

// The rounding mode, flush-to-zero and the enabled traps.
uint64_t looptree_float_mode(void);
void looptree_set_float_mode(uint64_t mode);

// Start a thread that takes none of the program's signals. False if the system refuses.
bool looptree_start_thread(Thread *thread, void *(*run)(void *), void *argument);

// How far down this thread's stack recursion may go.
char *looptree_lowest_frame(void);

// Have `finish` called at exit, or before the library that holds this code is unloaded.
void looptree_at_unload(void (*finish)(void *), void *argument);

void looptree_advise_huge_pages(void *start, size_t bytes);
