// The thread pool.
//
// `state` is odd while a job is open. A worker announces itself in `inside` and then checks `state` again,
// so a caller that has closed its job and seen `inside` at zero knows that nobody reads the job.
#include "pool.h"
#include "system.h"

enum {
    MOST_THREADS = 1024,
    MOST_SHARES = 64,
    WORKER_SPINS = 4000,
    CALLER_SPINS = 1000,
    // A worker ends when it has been idle for this long, as a process lives until its last thread has.
    IDLE_TIME = 250 * MILLISECOND,
    // A chunk is long enough to hide the cost of claiming it, and short enough for threads to finish together.
    SHORTEST_CHUNK = 2 * MICROSECOND,
    LONGEST_CHUNK = 200 * MICROSECOND,
    FIRST_CHUNKS_PER_SHARE = 128,
    FASTEST_GROWTH = 16,
};

enum { ABSENT, RUNNING, ENDED };
static struct { Thread thread; _Atomic int stage; } workers[MOST_THREADS];

static CACHE_LINE _Atomic int owner;  // The process whose thread holds the pool, else 0.
static int home;                      // The process that the workers belong to.
static CACHE_LINE _Atomic int64_t state;
static CACHE_LINE _Atomic int64_t inside;
static CACHE_LINE _Atomic int64_t sleepers;
static Mutex mutex;
static Condition wake;
static bool is_stopping;  // Under the mutex.

static CACHE_LINE struct { Task *task; void *closure; int64_t count, threads; uint64_t float_mode; } job;
static struct Share { CACHE_LINE _Atomic int64_t next; int64_t end; } shares[MOST_SHARES];

// Split the iterations evenly. A thread starts on the same share in every call, so its data stays in its cache.
static void deal(void) {
    int64_t begin = 0, count = MIN(job.threads, MOST_SHARES);
    for (int64_t i = 0; i < count; i++) {
        atomic_store_explicit(&shares[i].next, begin, memory_order_relaxed);
        shares[i].end = begin += (job.count - begin) / (count - i);
    }
}

// Run chunks of a share until none is left. Each is sized by how long the one before it took.
static void drain(struct Share *share, int64_t size, int64_t worker) {
    int64_t begin = atomic_load_explicit(&share->next, memory_order_relaxed);
    if (begin >= share->end) return;
    for (int64_t start = now(); begin < share->end;) {
        int64_t end = begin + MAX(1, MIN(size, share->end - begin));
        if (!atomic_compare_exchange_weak(&share->next, &begin, end)) continue;
        job.task(job.closure, begin, end, worker);

        int64_t finish = now(), done = end - begin;
        uint64_t took = MAX(1, finish - start);
        start = finish;
        begin = atomic_load_explicit(&share->next, memory_order_relaxed);
        // Integers, since the program's floating-point traps may be on.
        int64_t shortest = done * SHORTEST_CHUNK / took, longest = done * LONGEST_CHUNK / took;
        size = MAX(shortest, MIN(MIN(longest, done * FASTEST_GROWTH), (share->end - begin) / 3));
    }
}

// One's own share first, and then what is left of the others.
static void work(int64_t number) {
    int64_t count = MIN(job.threads, MOST_SHARES);
    int64_t first_size = job.count / count / FIRST_CHUNKS_PER_SHARE;
    for (int64_t i = 0; i < count; i++) drain(&shares[(number + i) % count], first_size, number);
}

// False if the worker should end instead.
static bool await_change(int64_t seen) {
    for (int spins = 0; spins < WORKER_SPINS; spins++) {
        if (state != seen) return true;
        looptree_pause();
    }
    int64_t deadline = now() + IDLE_TIME;
    pthread_mutex_lock(&mutex);
    sleepers++;
    while (state == seen && !is_stopping && wait_until(&wake, &mutex, deadline)) {}
    sleepers--;
    pthread_mutex_unlock(&mutex);
    return state != seen;
}

static void *serve(void *argument) {
    int64_t number = (int64_t)argument;
    for (int64_t seen = 0; await_change(seen);) {
        seen = state;
        if (seen % 2 == 0) continue;
        inside++;
        if (state == seen && number < job.threads) {
            looptree_set_float_mode(job.float_mode);
            work(number);
        }
        inside--;
    }
    workers[number].stage = ENDED;
    return NULL;
}

static void rouse(bool stops) {
    pthread_mutex_lock(&mutex);
    is_stopping = stops;
    pthread_cond_broadcast(&wake);
    pthread_mutex_unlock(&mutex);
}

// After a fork the pool may seem held by the parent, which does not count.
static bool acquire(int process) { return atomic_exchange_explicit(&owner, process, memory_order_acquire) != process; }

static void release(void) { atomic_store_explicit(&owner, 0, memory_order_release); }

// End the workers, unless they have a job. The next job starts new ones.
static void stop(void *unused) {
    int process = getpid();
    if (home != process || !acquire(process)) return;
    rouse(true);
    for (int i = 1; i < MOST_THREADS; i++) {
        if (workers[i].stage != ABSENT) pthread_join(workers[i].thread, NULL);
        workers[i].stage = ABSENT;
    }
    rouse(false);
    release();
}

// If the system refuses a worker, the others do its share.
static void staff(int process) {
    if (home != process) {
        if (!home) looptree_at_unload(stop, NULL);
        home = process;
        state = inside = sleepers = is_stopping = 0;
        __builtin_memset(workers, 0, sizeof workers);
        pthread_mutex_init(&mutex, NULL);
        pthread_cond_init(&wake, NULL);
    }
    for (int64_t i = 1; i < job.threads; i++) {
        int stage = workers[i].stage;
        if (stage == RUNNING) continue;
        if (stage == ENDED) pthread_join(workers[i].thread, NULL);
        workers[i].stage = RUNNING;
        if (!looptree_start_thread(&workers[i].thread, serve, (void *)i)) {
            workers[i].stage = ABSENT;
            return;
        }
    }
}

void looptree_parallel_for(Task *task, void *closure, int64_t count, int64_t threads, void (*waiting)(void *)) {
    threads = MIN(MIN(threads, count), MOST_THREADS);
    int process = threads > 1 ? getpid() : 0;
    if (!process || !acquire(process)) return task(closure, 0, count, 0);

    job = (typeof(job)){task, closure, count, threads, looptree_float_mode()};
    staff(process);
    deal();
    state++;
    if (sleepers) rouse(false);
    work(0);
    state++;
    for (int64_t spins = 0; inside; spins++) {
        looptree_pause();
        if (spins < CALLER_SPINS) continue;
        if (waiting) waiting(closure);
        sched_yield();
    }
    release();
}
