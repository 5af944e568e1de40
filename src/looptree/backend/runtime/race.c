// Picks between two versions of a loop that give the same bits, by timing strips of it as it runs.
//
// A trial times the leader, then its rival, then the leader again, on neighbouring strips. Trials get rarer the more
// they cost and the longer the leader has held. Any answer is right, so threads that share a slot need no lock.
#include "libc.h"

enum {
    SLOTS = 256,
    HEAT = 25 * MICROSECOND,  // Each of a trial's three parts lasts at least this long.
    ROOM = 8,                 // Strips. With fewer left, a trial waits until as many have gone by.
    PATIENCE = 100,           // The leader runs this many times as long as the last trial lost.
    LONGEST_REST = 4096,      // Strips.
    SCALE = 16,
};

enum { RESTING, LEADER, RIVAL, LEADER_AGAIN };

typedef volatile struct {
    CACHE_LINE uintptr_t key;
    int64_t wait, rest;     // Strips until the next trial, and the least between two.
    int64_t deadline;       // For the next trial, while the second version leads. Strips may grow far longer.
    int64_t strip, since;   // The one that is being timed, and when it began.
    int64_t time, strips;   // Of this part of the trial.
    int64_t paces[2], rival_strips;
    int stage;
    bool is_second_ahead;
} Race;

static Race races[SLOTS];

static void decide(Race *race, int64_t pace_again) {
    // Noise only ever adds time.
    int64_t leader = MAX(1, MIN(race->paces[0], pace_again)), rival = race->paces[1];
    race->deadline = now() + PATIENCE * MAX(HEAT / 8, race->rival_strips * (rival - leader) / SCALE);
    if (rival < leader - leader / 16) {
        race->is_second_ahead = !race->is_second_ahead;
        race->wait = race->rest = ROOM;
        return;
    }
    race->rest = MIN(LONGEST_REST, MAX(ROOM, 4 * race->rest));
    race->wait = MAX(race->rest, PATIENCE * race->rival_strips * (rival - leader) / leader);
}

static void finish_heat(Race *race) {
    int64_t strips = MAX(1, race->strips), pace = race->time * SCALE / strips;
    int stage = race->stage;
    race->time = race->strips = 0;
    race->stage = stage == LEADER_AGAIN ? RESTING : stage + 1;
    if (stage == LEADER_AGAIN) return decide(race, pace);
    race->paces[stage == RIVAL] = pace;
    race->rival_strips = strips;
}

// Called ahead of each strip, with its number and how many are left, counting it. 1 picks the first version.
__attribute__((noinline)) int64_t looptree_race(int64_t worker, int64_t strip, int64_t left) {
    uintptr_t key = (uintptr_t)__builtin_return_address(0) + ((uintptr_t)worker << 48);
    Race *race = &races[(key * 0x9e3779b97f4a7c15u >> 56) % SLOTS];  // Only the top bits depend on the worker.
    if (race->key != key) {
        race->key = key;
        race->wait = race->rest = race->time = race->strips = race->stage = race->is_second_ahead = 0;
    }
    if (race->stage == RESTING) {
        int64_t wait = race->wait -= 1;
        if (race->is_second_ahead && wait > 0 && wait % 4 == 0 && now() > race->deadline) wait = race->wait = 0;
        if (wait > 0 || left < 2 || (left < ROOM && wait > -ROOM)) return !race->is_second_ahead;
        race->stage = LEADER;
        race->strip = INT64_MAX;
    }
    int64_t time = now();
    if (strip > race->strip) {
        race->time += MAX(0, time - race->since);
        race->strips += 1;
        if (race->time >= HEAT) finish_heat(race);
    }
    // The last strip may be short, and nothing says when it ends.
    race->strip = left > 1 ? strip : INT64_MAX;
    race->since = time;
    return race->is_second_ahead == (race->stage == RIVAL && left > 1);
}

// Nanoseconds, for profiles.
int64_t looptree_clock(void) { return now(); }
