#include "interrupts.h"
#include "python.h"
#include "system.h"

enum {
    TICK_TIME = 100 * MILLISECOND,
    // Taking the GIL from a busy thread is slow, so the next look waits this many times as long as the last took.
    PATIENCE = 100,
    LONGEST_WAIT = SECOND,
};

_Atomic int64_t looptree_tick;
static Thread main_thread;
static int64_t next_look;

// Called when this code is loaded, and in the child of a fork, which has lost the timer.
void looptree_watch_signals(Thread thread) {
    main_thread = thread;
    looptree_tick |= 1;
}

static void *time_one_tick(void *unused) {
    pthread_detach(pthread_self());
    usleep(TICK_TIME / MICROSECOND);
    looptree_tick++;
    return NULL;
}

// Unlike a failed check, a handler's exception must not be lost. entry.py takes over the reference.
static void run_handlers(Record *record) {
    int state = PyGILState_Ensure();
    if (PyErr_CheckSignals()) {
        Object *type, *exception, *traceback;
        PyErr_Fetch(&type, &exception, &traceback);
        PyErr_NormalizeException(&type, &exception, &traceback);
        if (traceback) PyException_SetTraceback(exception, traceback);
        Py_DecRef(type);
        Py_DecRef(traceback);
        record->message = "KeyboardInterrupt:";
        record->raised = exception;
    }
    PyGILState_Release(state);
}

int64_t looptree_poll(Record *record) {
    Thread timer;
    int64_t tick = looptree_tick;
    if (tick % 2 && atomic_compare_exchange_strong(&looptree_tick, &tick, tick + 1))
        looptree_start_thread(&timer, time_one_tick, NULL);
    if (pthread_self() == main_thread && !record->raised) {
        int64_t start = now();
        if (start >= next_look || start < next_look - LONGEST_WAIT) {
            run_handlers(record);
            next_look = start + MIN(PATIENCE * (now() - start), LONGEST_WAIT);
        }
    }
    return record->message ? -1 : looptree_tick & -2;
}

int64_t looptree_descend(Record *record) {
    static int64_t noted;  // By the main thread. Others learn of a failure when a call returns.
    if (looptree_tick != noted && pthread_self() == main_thread) noted = looptree_poll(record) & -2;
    return record->message ? 0 : (int64_t)__builtin_frame_address(0);
}
