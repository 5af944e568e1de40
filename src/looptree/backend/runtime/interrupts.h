// Lets Ctrl-C, and any other signal that Python handles, stop a long call.
//
// Compiled code notes `looptree_tick` on entry, and polls when it finds another value there. The tick is odd
// while no timer runs, and what is noted is even, so the first poll starts one.
#pragma once
#include "calls.h"

extern _Atomic int64_t looptree_tick;

// Gives the tick to note, or -1 if the call has failed, in this thread or another.
int64_t looptree_poll(Record *record);

// A recursion calls it at every 16th level. It polls, and gives the stack's address, or 0 if the call has failed.
int64_t looptree_descend(Record *record);
