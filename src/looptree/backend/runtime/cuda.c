// Keeps the host's and the device's copies of a call's arrays in step, and starts its kernels.
//
// Compiled code knows an array by its address on the host. An array that lives on the device has a stand-in there,
// which takes no memory until it is touched. Work is queued on one stream, and the host waits only for data it needs.
#include "calls.h"
#include "driver.h"

// The elements of one array. Where these leave gaps, the gaps belong to someone else and must not be written.
typedef struct { char *start; int64_t bytes, rank; const int64_t *shape, *strides; } Part;

// Memory that is copied as one. Only the fields up to `part_count` come from backend/cuda/calls.py.
typedef struct {
    char *low, *high;
    Address device;  // Of `low`. An argument that has one at the start lives on the device.
    int64_t is_writeable;
    const Part *parts;  // The writeable arrays in it, if they leave gaps.
    int64_t part_count;
    Address allocation;  // What to free.
    bool is_argument, is_on_host, is_on_device, is_exposed, was_fetched;
} Region;

// The array that a result's slots point into. If it is on the device, the call hands it over.
typedef struct { int64_t slot; char *low, *high; Address device, allocation; } Kept;

typedef struct {
    const Driver *driver;
    Context context;
    Pool pool;
    Stream stream;
    const Kernel *kernels;
    const char *const *messages;  // A kernel's fault holds a position in this, from 1. Null if none can fail.
    void (*entry)(void *);
    int64_t must_wait;  // Some array is used on another stream afterwards.
    Region *given;
    int64_t given_count;
    Kept *kept;
    int64_t kept_count;
    int64_t status, failed_function;  // Of the first call of the driver that failed, and its place in the table.
    int64_t has_fetched;  // Whether an array that is not small has come to the host.
} Call;

typedef struct { int64_t message, details[2]; } Fault;

enum { FEW_REGIONS = 16, SMALL = 64 << 10, ALIGNMENT = 16 };

typedef struct {
    Call *call;
    Region *regions;
    int64_t count, room;
    Address fault;
    bool may_have_failed, is_busy;
    Region first_regions[FEW_REGIONS];
} State;

int pthread_key_create(uintptr_t *, void (*)(void *));
void *pthread_getspecific(uintptr_t);
int pthread_setspecific(uintptr_t, const void *);

static uintptr_t key;  // Some systems fill only its low half.

// Once, before any call.
int looptree_cuda_prepare(void) { return pthread_key_create(&key, NULL); }

static bool check(State *state, Record *record, Status status, size_t offset) {
    if (status == SUCCESS) return true;
    if (!state->call->status) state->call->status = status, state->call->failed_function = offset / sizeof(void *);
    looptree_fail(record, "RuntimeError:the CUDA driver has failed with error {0}", status, 0);
    return false;
}

#define DRIVER(name, ...) check(state, record, state->call->driver->name(__VA_ARGS__), offsetof(Driver, name))
#define QUEUE(name, ...) (state->is_busy = true, DRIVER(name, __VA_ARGS__, state->call->stream))

// Until the stream is empty. False if the call has failed in a kernel, or in the driver.
static bool wait(State *state, Record *record) {
    Fault fault = {0};
    bool is_read = !state->may_have_failed || QUEUE(cuMemcpyDtoHAsync_v2, &fault, state->fault, sizeof fault);
    if (state->is_busy && !DRIVER(cuStreamSynchronize, state->call->stream)) return false;
    state->is_busy = state->may_have_failed = false;
    if (!fault.message) return is_read;
    looptree_fail(record, state->call->messages[fault.message - 1], fault.details[0], fault.details[1]);
    // Kernels do nothing while a fault stands, and compiled code may catch the exception.
    QUEUE(cuMemsetD8Async, state->fault, 0, sizeof fault);
    return false;
}

static bool allocate(State *state, Record *record, Address *address, size_t bytes) {
    const Call *call = state->call;
    Status status = call->driver->cuMemAllocFromPoolAsync(address, bytes, call->pool, call->stream);
    if (status == OUT_OF_MEMORY) {
        // The driver takes back what has been freed only once the stream has got that far.
        state->is_busy = true;
        if (!wait(state, record)) return *address = 0;
        status = call->driver->cuMemAllocFromPoolAsync(address, bytes, call->pool, call->stream);
    }
    if (status == SUCCESS) return true;
    *address = 0;
    if (status != OUT_OF_MEMORY) return check(state, record, status, offsetof(Driver, cuMemAllocFromPoolAsync));
    looptree_fail(record, "MemoryError:the GPU has no room for another {0} bytes", bytes, 0);
    return false;
}

static Region *region_at(const State *state, const char *address) {
    for (Region *region = state->regions; region < state->regions + state->count; region++) {
        if (region->low <= address && address < region->high) return region;
    }
    return NULL;
}

static Region *added(State *state, Record *record, Region region) {
    if (state->count == state->room) {
        Region *larger = malloc(2 * state->room * sizeof(Region));
        if (!larger) return looptree_fail(record, "MemoryError:", 0, 0), NULL;
        __builtin_memcpy(larger, state->regions, state->count * sizeof(Region));
        if (state->regions != state->first_regions) free(state->regions);
        state->regions = larger, state->room *= 2;
    }
    state->regions[state->count] = region;
    return state->regions + state->count++;
}

// The last region takes its place.
static void drop(State *state, Record *record, Region *region) {
    if (region->allocation) DRIVER(cuMemFreeAsync, region->allocation, state->call->stream);
    *region = state->regions[--state->count];
}

// Copies each run of a part's bytes: from `source`, which is laid out as the region is, or else to the device.
static bool copy_runs(State *state, Record *record, const Region *region, Part part, const char *source) {
    while (part.rank && part.strides[part.rank - 1] == part.bytes) part.bytes *= part.shape[--part.rank];
    int64_t runs = 1;
    for (int64_t axis = 0; axis < part.rank; axis++) runs *= part.shape[axis];
    for (int64_t run = 0; run < runs; run++) {
        int64_t offset = part.start - region->low;
        for (int64_t axis = part.rank - 1, rest = run; axis >= 0; rest /= part.shape[axis--])
            offset += rest % part.shape[axis] * part.strides[axis];
        if (source) __builtin_memcpy(region->low + offset, source + offset, part.bytes);
        else if (!QUEUE(cuMemcpyHtoDAsync_v2, region->device + offset, region->low + offset, part.bytes)) return false;
    }
    return true;
}

static bool lives_on_device(const Region *region) { return region->device && !region->allocation; }

// False also if a kernel has failed, though the data has then arrived.
static bool to_host(State *state, Record *record, Region *region) {
    size_t bytes = region->high - region->low;
    if (region->is_on_host || !region->is_on_device) return region->is_on_host = true;
    state->call->has_fetched |= bytes > SMALL;
    bool has_gaps = region->part_count && !lives_on_device(region);
    char *copy = has_gaps ? malloc(bytes) : region->low;
    if (!copy) return looptree_fail(record, "MemoryError:", 0, 0), false;
    bool is_sound = QUEUE(cuMemcpyDtoHAsync_v2, copy, region->device, bytes) && wait(state, record);
    region->is_on_host = !state->call->status;
    for (int64_t i = 0; has_gaps && region->is_on_host && i < region->part_count; i++)
        copy_runs(state, record, region, region->parts[i], copy);
    if (has_gaps) free(copy);
    return is_sound;
}

static bool to_device(State *state, Record *record, Region *region) {
    size_t bytes = region->high - region->low, misalignment = (uintptr_t)region->low % ALIGNMENT;
    if (region->is_on_device) return true;
    if (!region->device) {
        if (!allocate(state, record, &region->allocation, bytes + misalignment)) return false;
        region->device = region->allocation + misalignment;
    }
    if (!region->is_on_host) return region->is_on_device = true;
    bool has_gaps = region->part_count && lives_on_device(region);
    for (int64_t i = 0; has_gaps && i < region->part_count; i++) {
        if (!copy_runs(state, record, region, region->parts[i], NULL)) return false;
    }
    if (!has_gaps && !QUEUE(cuMemcpyHtoDAsync_v2, region->device, region->low, bytes)) return false;
    region->is_on_device = true;
    return wait(state, record);  // From pinned memory the copy would go on while the host changes it.
}

// Once the host has changed an array of the call's own, it may also free it without a word. So we forget it.
static bool for_host(State *state, Record *record, Region *region, bool writes) {
    if (!to_host(state, record, region)) return false;
    if (writes && !region->is_argument) drop(state, record, region);
    else if (writes && region->is_writeable) region->is_on_device = false;
    return true;
}

// Backwards, so that the body may drop the region.
#define EACH_OVERLAPPING(region, from, to) \
    for (Region *region = state->regions + state->count; region-- > state->regions;) \
        if (region->low < (to) && (from) < region->high && (from) < (to))

void looptree_cuda_wait(Record *record) { wait(pthread_getspecific(key), record); }

void looptree_cuda_read(Record *record, char *low, char *high) {
    State *state = pthread_getspecific(key);
    EACH_OVERLAPPING(region, low, high) for_host(state, record, region, false);
}

void looptree_cuda_write(Record *record, char *low, char *high) {
    State *state = pthread_getspecific(key);
    EACH_OVERLAPPING(region, low, high) for_host(state, record, region, true);
}

// `start` is that of the allocation, of which the array may be a part.
void looptree_cuda_expose(Record *record, char *start, char *low, char *high) {
    State *state = pthread_getspecific(key);
    EACH_OVERLAPPING(region, MIN(start, low), MAX(start + 1, high)) region->is_exposed = true;
}

// Ahead of code that may use any address that has been taken.
void looptree_cuda_use_exposed(Record *record) {
    State *state = pthread_getspecific(key);
    for (Region *region = state->regions + state->count; region-- > state->regions;) {
        if (region->is_exposed) for_host(state, record, region, true);
    }
}

// Its contents mean nothing yet, so they are never copied.
void looptree_cuda_new(Record *record, char *low, char *high) {
    State *state = pthread_getspecific(key);
    if (low && low < high) added(state, record, (Region){low, high, .is_writeable = true});
}

void looptree_cuda_free(Record *record, char *start, char *low, char *high) {
    State *state = pthread_getspecific(key);
    if (start) EACH_OVERLAPPING(region, MIN(start, low), MAX(start + 1, high)) drop(state, record, region);
}

void looptree_cuda_read_cell(Record *record, char *low, char *high) {
    State *state = pthread_getspecific(key);
    EACH_OVERLAPPING(region, low, high) {
        if (region->is_on_host || !region->is_on_device) continue;
        // A second cell of a small array that has not changed is likely to be followed by more.
        if (region->was_fetched && region->high - region->low <= SMALL) to_host(state, record, region);
        else if (QUEUE(cuMemcpyDtoHAsync_v2, low, region->device + (low - region->low), high - low)) wait(state, record);
        region->was_fetched = true;
    }
}

// The value travels in the command itself, so the host need not wait.
void looptree_cuda_wrote_cell(Record *record, char *low, char *high) {
    State *state = pthread_getspecific(key);
    EACH_OVERLAPPING(region, low, high) {
        if (!region->is_on_device) region->is_on_host = true;
        for (char *at = low; region->is_on_device && at < high;) {
            Address address = region->device + (at - region->low);
            uint32_t word = 0;
            size_t bytes = address % sizeof word || high - at < (int64_t)sizeof word ? 1 : sizeof word;
            __builtin_memcpy(&word, at, bytes);
            if (!(bytes == 1 ? QUEUE(cuMemsetD8Async, address, *at, 1) : QUEUE(cuMemsetD32Async, address, word, 1))) return;
            at += bytes;
        }
    }
}

// Memory that we have not heard of is the host's. Views of it that overlap become one region.
void looptree_cuda_need(Record *record, int64_t blocks, char *low, char *high) {
    State *state = pthread_getspecific(key);
    if (!blocks || low == high || record->message) return;
    Region *found = region_at(state, low);
    if (!found || found->high < high) {
        Region whole = {low, high, .is_writeable = true, .is_on_host = true, .is_exposed = true};
        EACH_OVERLAPPING(region, low, high) {
            if (region->is_argument) return looptree_fail(record, "SystemError:a view reaches outside its array", 0, 0);
            whole.low = MIN(whole.low, region->low), whole.high = MAX(whole.high, region->high);
            if (!for_host(state, record, region, true)) return;
        }
        found = added(state, record, whole);
    }
    if (found) to_device(state, record, found);
}

// What a memref's pointer is on the device.
Address looptree_cuda_address(int64_t blocks, char *low, char *high, char *pointer, int64_t is_written) {
    Region *region = blocks && low < high ? region_at(pthread_getspecific(key), low) : NULL;
    if (!region || !region->is_on_device) return 0;
    if (is_written && region->is_writeable) region->is_on_host = region->was_fetched = false;
    return region->device + (pointer - region->low);
}

void looptree_cuda_start(Record *record, int64_t blocks, int64_t number, int64_t threads, int64_t count, void **table) {
    State *state = pthread_getspecific(key);
    const Call *call = state->call;
    if (!blocks || record->message) return;
    if (call->messages && !state->fault) {
        if (!allocate(state, record, &state->fault, sizeof(Fault))) return;
        if (!QUEUE(cuMemsetD8Async, state->fault, 0, sizeof(Fault))) return;
    }
    table[count] = &state->fault;
    state->is_busy = true;
    state->may_have_failed = call->messages;
    DRIVER(cuLaunchKernel, call->kernels[number], blocks, 1, 1, threads, 1, 1, 0, call->stream, table, NULL);
}

static void hand_over(State *state, Record *record, char *const *slots) {
    for (Kept *kept = state->call->kept; kept < state->call->kept + state->call->kept_count; kept++) {
        Region *region = region_at(state, slots[kept->slot]);
        if (!region || region->is_argument || region->is_exposed || !region->is_on_device) continue;
        *kept = (Kept){kept->slot, region->low, region->high, region->device, region->allocation};
        region->allocation = 0;
        drop(state, record, region);
    }
}

// Every argument ends up where it lives, even if the call has failed.
static void finish(State *state, Record *record) {
    if (state->may_have_failed) wait(state, record);
    if (!record->message) hand_over(state, record, (char **)(record + 1));
    for (Region *region = state->regions + state->count; region-- > state->regions;) {
        if (state->call->status || (record->message && !region->is_argument)) continue;
        if (lives_on_device(region)) to_device(state, record, region);
        else to_host(state, record, region);
    }
    while (state->count) drop(state, record, state->regions + state->count - 1);
    if (state->fault) DRIVER(cuMemFreeAsync, state->fault, state->call->stream);
    if (state->call->must_wait) wait(state, record);
    if (state->regions != state->first_regions) free(state->regions);
}

// `record` starts the frame. Gives whether the call has failed.
int looptree_cuda_run(Call *call, Record *record) {
    State own, *state = &own, *outer = pthread_getspecific(key);
    own.call = call, own.regions = own.first_regions, own.count = 0, own.room = FEW_REGIONS;
    own.fault = 0, own.may_have_failed = own.is_busy = false;
    if (!DRIVER(cuCtxPushCurrent_v2, call->context)) return true;
    for (int64_t i = 0; i < call->given_count && !record->message; i++) {
        Region region = call->given[i];
        region.is_argument = true, region.is_on_device = region.device, region.is_on_host = !region.device;
        added(state, record, region);
    }
    if (pthread_setspecific(key, state)) looptree_fail(record, "MemoryError:", 0, 0);
    if (!record->message) call->entry(record);
    finish(state, record);
    pthread_setspecific(key, outer);
    Context popped;
    DRIVER(cuCtxPopCurrent_v2, &popped);
    return record->message != NULL;
}
