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

// A quarter is left for what the deepest call does, and an unlimited stack is not taken at its word.
static char *floor_of(char *top, size_t bytes) { return top - MIN(bytes, (size_t)1 << 28) / 4 * 3; }

#ifdef __linux__
int pthread_once(int *, void (*)(void));
int pthread_key_create(unsigned *, void (*)(void *));
void *pthread_getspecific(unsigned);
int pthread_setspecific(unsigned, const void *);
int pthread_getattr_np(Thread, ThreadOptions *);
int pthread_attr_getstack(const ThreadOptions *, char **, size_t *);

static unsigned floor_key;
static bool has_floor_key;
static void make_floor_key(void) { has_floor_key = !pthread_key_create(&floor_key, NULL); }

// Each thread asks once, as the main one has to read a file for it.
char *looptree_lowest_frame(void) {
    static int once;
    pthread_once(&once, make_floor_key);
    char *floor = has_floor_key ? pthread_getspecific(floor_key) : NULL, *bottom;
    if (floor) return floor;
    ThreadOptions options;
    if (pthread_getattr_np(pthread_self(), &options)) return floor_of(__builtin_frame_address(0), STACK_BYTES / 8);
    size_t bytes;
    pthread_attr_getstack(&options, &bottom, &bytes);
    pthread_attr_destroy(&options);
    floor = floor_of(bottom + bytes, bytes);
    if (has_floor_key) pthread_setspecific(floor_key, floor);
    return floor;
}
#else
char *pthread_get_stackaddr_np(Thread);
size_t pthread_get_stacksize_np(Thread);

char *looptree_lowest_frame(void) {
    return floor_of(pthread_get_stackaddr_np(pthread_self()), pthread_get_stacksize_np(pthread_self()));
}
#endif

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
