"""A Lennard-Jones fluid in a periodic box, with cell lists and a Langevin thermostat."""

import math
from collections import namedtuple

import numpy as np

Settings = namedtuple("Settings", "box cutoff dt friction temperature")


def cell_of(x, box, cells):
    return min(int(x / box * cells), cells - 1)


def sort_into_cells(x, box, first, following):
    cells = first.shape[0]
    first[:] = -1
    for i in range(len(x)):
        a, b, c = cell_of(x[i, 0], box, cells), cell_of(x[i, 1], box, cells), cell_of(x[i, 2], box, cells)
        following[i] = first[a, b, c]
        first[a, b, c] = i


def nearest(distance, box):
    if distance > 0.5 * box:
        return distance - box
    return distance + box if distance < -0.5 * box else distance


def add_pairs(x, force, i, j, following, settings):
    """Between a particle and the earlier ones in the chain that starts at `j`."""
    energy = 0.0
    while j >= 0:
        if j < i:
            dx = nearest(x[i, 0] - x[j, 0], settings.box)
            dy = nearest(x[i, 1] - x[j, 1], settings.box)
            dz = nearest(x[i, 2] - x[j, 2], settings.box)
            square = dx * dx + dy * dy + dz * dz
            if square < settings.cutoff * settings.cutoff:
                inverse = 1.0 / square
                sixth = inverse * inverse * inverse
                scale = 48.0 * inverse * sixth * (sixth - 0.5)
                energy += 4.0 * sixth * (sixth - 1.0)
                force[i, 0] += scale * dx
                force[i, 1] += scale * dy
                force[i, 2] += scale * dz
                force[j, 0] -= scale * dx
                force[j, 1] -= scale * dy
                force[j, 2] -= scale * dz
        j = following[j]
    return energy


def find_forces(x, force, first, following, settings):
    cells, box, energy = first.shape[0], settings.box, 0.0
    sort_into_cells(x, box, first, following)
    force[:] = 0.0
    for i in range(len(x)):
        a, b, c = cell_of(x[i, 0], box, cells), cell_of(x[i, 1], box, cells), cell_of(x[i, 2], box, cells)
        for p in range(a - 1, a + 2):
            for q in range(b - 1, b + 2):
                for r in range(c - 1, c + 2):
                    energy += add_pairs(x, force, i, first[p % cells, q % cells, r % cells], following, settings)
    return energy


def run(x, v, settings, steps, rng):
    cells = int(settings.box / settings.cutoff)
    first, following = np.empty((cells, cells, cells), np.int64), np.empty(len(x), np.int64)
    force, energies = np.empty_like(x), []
    kept = math.exp(-settings.friction * settings.dt)
    noise = math.sqrt(settings.temperature * (1.0 - kept * kept))
    for _ in range(steps):
        energies.append(find_forces(x, force, first, following, settings))
        for i in range(len(x)):
            for k in range(3):
                v[i, k] = kept * (v[i, k] + settings.dt * force[i, k]) + noise * rng.standard_normal()
                x[i, k] = (x[i, k] + settings.dt * v[i, k]) % settings.box
    return np.array(energies)


def arguments(is_small):
    side = 7 if is_small else 14
    x = 1.1 * (np.indices((side,) * 3).reshape(3, -1).T.copy() + 0.5)
    return (
        x,
        np.zeros_like(x),
        Settings(1.1 * side, 2.5, 0.004, 1.0, 1.2),
        2 if is_small else 20,
        np.random.default_rng(0),
    )
