"""A program for `looptree explain script.py`."""

import numpy as np

import looptree


@looptree.jit
def column_sums(A):
    sums = np.zeros(A.shape[1])
    for j in range(A.shape[1]):
        for i in range(A.shape[0]):
            sums[j] += A[i, j]
    return sums


print(column_sums(np.ones((300, 200))).sum())
