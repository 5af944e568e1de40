"""A Metropolis sampler for logistic regression, which tunes the step of each coefficient."""

import math

import numpy as np


def log_posterior(features, outcomes, beta):
    total = 0.0
    for i in range(len(outcomes)):
        score = 0.0
        for k in range(len(beta)):
            score += features[i, k] * beta[k]
        total += outcomes[i] * score - math.log(1.0 + math.exp(score))
    for k in range(len(beta)):
        total -= beta[k] * beta[k] / 50.0
    return total


def run(features, outcomes, sweeps, rng):
    count = features.shape[1]
    beta, steps, draws = np.zeros(count), np.full(count, 0.1), []
    current = log_posterior(features, outcomes, beta)
    for sweep in range(sweeps):
        for k in range(count):
            old = beta[k]
            beta[k] = old + steps[k] * rng.standard_normal()
            proposed = log_posterior(features, outcomes, beta)
            is_accepted = math.log(1.0 - rng.random()) < proposed - current
            if is_accepted:
                current = proposed
            else:
                beta[k] = old
            if 2 * sweep < sweeps:
                steps[k] *= 1.05 if is_accepted else 0.96
        if 2 * sweep >= sweeps:
            draws.append(beta.copy())
    mean = np.zeros(count)
    for draw in draws:
        mean += draw
    return mean / len(draws)


def arguments(is_small):
    rng = np.random.default_rng(0)
    features = rng.standard_normal((20 if is_small else 1000, 6))
    outcomes = 1.0 * (features @ np.linspace(-1, 1, 6) > rng.logistic(size=len(features)))
    return features, outcomes, 4 if is_small else 600, rng
