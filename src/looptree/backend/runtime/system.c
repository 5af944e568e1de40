// The one source that is compiled for each processor and system.
#include "system.h"

#ifdef __x86_64__
void looptree_pause(void) { __builtin_ia32_pause(); }
uint64_t looptree_float_mode(void) { return __builtin_ia32_stmxcsr(); }
void looptree_set_float_mode(uint64_t mode) { __builtin_ia32_ldmxcsr(mode); }
#else
void looptree_pause(void) { __builtin_arm_yield(); }
uint64_t looptree_float_mode(void) { return __builtin_arm_rsr64("fpcr"); }
void looptree_set_float_mode(uint64_t mode) { __builtin_arm_wsr64("fpcr", mode); }
#endif

#ifdef __linux__
enum { SIG_BLOCK = 0, SIG_SETMASK = 2, SIGBUS = 7 };
#else
enum { SIG_BLOCK = 1, SIG_SETMASK = 3, SIGBUS = 10 };
#endif
enum { SIGILL = 4, SIGTRAP = 5, SIGFPE = 8, SIGSEGV = 11, STACK_BYTES = 8 << 20 };

int sigfillset(SignalSet *);
int sigdelset(SignalSet *, int);
int pthread_sigmask(int, const SignalSet *, SignalSet *);
int pthread_attr_init(ThreadOptions *);
int pthread_attr_setstacksize(ThreadOptions *, size_t);
int pthread_attr_destroy(ThreadOptions *);
int pthread_create(Thread *, const ThreadOptions *, void *(*)(void *), void *);

bool looptree_start_thread(Thread *thread, void *(*run)(void *), void *argument) {
    // A new thread inherits the mask. Its own faults must still reach the program's handlers.
    static const int faults[] = {SIGILL, SIGTRAP, SIGBUS, SIGFPE, SIGSEGV};
    SignalSet blocked, before;
    sigfillset(&blocked);
    for (size_t i = 0; i < sizeof faults / sizeof *faults; i++) sigdelset(&blocked, faults[i]);

    ThreadOptions options;
    pthread_attr_init(&options);
    pthread_attr_setstacksize(&options, STACK_BYTES);
    pthread_sigmask(SIG_BLOCK, &blocked, &before);
    int failure = pthread_create(thread, &options, run, argument);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    pthread_attr_destroy(&options);
    return !failure;
}

extern char __dso_handle;
int __cxa_atexit(void (*)(void *), void *, void *);

void looptree_at_unload(void (*finish)(void *), void *argument) { __cxa_atexit(finish, argument, &__dso_handle); }

int madvise(void *, size_t, int);

void looptree_advise_huge_pages(void *start, size_t bytes) {
#ifdef __linux__
    enum { MADV_HUGEPAGE = 14, PAGE = 4096 };
    madvise(__builtin_align_down(start, PAGE), bytes, MADV_HUGEPAGE);
#endif
}
