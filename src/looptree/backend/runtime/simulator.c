// Runs a kernel on the processor: its blocks one after another, and their threads from one barrier to the next.
// Both orders are shuffled, so that a race or a missing barrier changes the answer.
#include "libc.h"

// A kernel's module has one. backend/cuda/simulation.py writes the code that uses it.
typedef struct {
    int32_t thread, block, blocks;
    int32_t barrier;  // The one that the thread has just reached, from 1. None once it has ended.
    void *frame;      // All that it needs to go on.
} Place;

typedef struct {
    Place *place;
    void (*start)(void **parameters);
    void (*resume)(void *frame);
    void (*spoil_shared_memory)(void);
} Kernel;

enum { MOST_THREADS = 1024, LAUNCH_FAILED = 719 };

static uint64_t below(uint64_t limit, uint64_t *seed) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return (*seed >> 32) * limit >> 32;
}

static uint64_t common_factor(uint64_t a, uint64_t b) {
    for (uint64_t rest; b; a = b, b = rest) rest = a % b;
    return a;
}

// False if its threads wait at different barriers, where a GPU may hang.
static bool run_block(const Kernel *kernel, void **parameters, int32_t threads, uint64_t *seed) {
    Place *place = kernel->place;
    struct { int32_t number; void *frame; } waiting[MOST_THREADS], taken;
    for (int32_t i = 0; i < threads; i++) waiting[i].number = i, waiting[i].frame = NULL;
    kernel->spoil_shared_memory();
    bool agree = true;
    while (threads && agree) {
        int32_t barrier = 0;
        for (int32_t left = threads; left--;) {
            uint64_t pick = below(left + 1, seed);
            __builtin_memcpy(&taken, waiting + pick, sizeof taken);
            waiting[pick] = waiting[left];
            place->thread = taken.number, place->barrier = 0, place->frame = taken.frame;
            if (taken.frame) kernel->resume(taken.frame);
            else kernel->start(parameters);
            taken.frame = place->frame;
            if (place->barrier) {
                agree &= !barrier || barrier == place->barrier;
                barrier = place->barrier;
                waiting[left] = taken;
            } else {
                free(taken.frame);
                waiting[left] = waiting[--threads];
            }
        }
    }
    while (threads) free(waiting[--threads].frame);
    return agree;
}

// Gives a status, as the driver does. One kernel of a module may run at a time.
int looptree_simulate(const Kernel *kernel, void **parameters, uint64_t blocks, uint64_t threads, uint64_t seed) {
    uint64_t block = below(blocks, &seed), step = below(blocks, &seed);
    while (common_factor(step, blocks) != 1) step++;
    kernel->place->blocks = blocks;
    for (uint64_t done = 0; done < blocks; done++, block = (block + step) % blocks) {
        kernel->place->block = block;
        if (!run_block(kernel, parameters, threads, &seed)) return LAUNCH_FAILED;
    }
    return 0;
}
