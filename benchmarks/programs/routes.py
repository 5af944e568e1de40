"""A* searches over rough terrain, with a heap, two dicts and a set."""

import heapq

import numpy as np


def estimate(place, goal, width):
    return 1.0 * (abs(place // width - goal // width) + abs(place % width - goal % width))


def search(costs, start, goal):
    height, width = costs.shape
    best, came_from, done = {start: 0.0}, {start: start}, {-1}
    waiting = [(0.0, start)]
    while waiting:
        place = heapq.heappop(waiting)[1]
        if place == goal:
            break
        if place in done:
            continue
        done.add(place)
        for down, right in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            row, column = place // width + down, place % width + right
            if 0 <= row < height and 0 <= column < width:
                other, total = row * width + column, best[place] + costs[row, column]
                if other not in best or total < best[other]:
                    best[other], came_from[other] = total, place
                    heapq.heappush(waiting, (total + estimate(other, goal, width), other))
    path = [goal]
    while path[-1] != start:
        path.append(came_from[path[-1]])
    return best[goal], path


def run(costs, ends):
    found = np.empty((len(ends), 2))
    for n in range(len(ends)):
        total, path = search(costs, int(ends[n, 0]), int(ends[n, 1]))
        found[n, 0], found[n, 1] = total, len(path)
    return found


def arguments(is_small):
    rng, side = np.random.default_rng(0), 12 if is_small else 300
    return 1 + 4 * rng.random((side, side)), rng.integers(side * side, size=(6, 2))
