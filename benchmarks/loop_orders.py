"""One matrix product, spelled in every loop order, with and without a scalar."""


def ijk(A, B, C):
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def ikj(A, B, C):
    for i in range(A.shape[0]):
        for k in range(A.shape[1]):
            for j in range(B.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def jik(A, B, C):
    for j in range(B.shape[1]):
        for i in range(A.shape[0]):
            for k in range(A.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def jki(A, B, C):
    for j in range(B.shape[1]):
        for k in range(A.shape[1]):
            for i in range(A.shape[0]):
                C[i, j] += A[i, k] * B[k, j]


def kij(A, B, C):
    for k in range(A.shape[1]):
        for i in range(A.shape[0]):
            for j in range(B.shape[1]):
                C[i, j] += A[i, k] * B[k, j]


def kji(A, B, C):
    for k in range(A.shape[1]):
        for j in range(B.shape[1]):
            for i in range(A.shape[0]):
                C[i, j] += A[i, k] * B[k, j]


def ijk_scalar(A, B, C):
    for i in range(A.shape[0]):
        for j in range(B.shape[1]):
            acc = C[i, j]
            for k in range(A.shape[1]):
                acc += A[i, k] * B[k, j]
            C[i, j] = acc


def ikj_scalar(A, B, C):
    for i in range(A.shape[0]):
        for k in range(A.shape[1]):
            for j in range(B.shape[1]):
                acc = C[i, j]
                acc += A[i, k] * B[k, j]
                C[i, j] = acc


def jik_scalar(A, B, C):
    for j in range(B.shape[1]):
        for i in range(A.shape[0]):
            acc = C[i, j]
            for k in range(A.shape[1]):
                acc += A[i, k] * B[k, j]
            C[i, j] = acc


def jki_scalar(A, B, C):
    for j in range(B.shape[1]):
        for k in range(A.shape[1]):
            for i in range(A.shape[0]):
                acc = C[i, j]
                acc += A[i, k] * B[k, j]
                C[i, j] = acc


def kij_scalar(A, B, C):
    for k in range(A.shape[1]):
        for i in range(A.shape[0]):
            for j in range(B.shape[1]):
                acc = C[i, j]
                acc += A[i, k] * B[k, j]
                C[i, j] = acc


def kji_scalar(A, B, C):
    for k in range(A.shape[1]):
        for j in range(B.shape[1]):
            for i in range(A.shape[0]):
                acc = C[i, j]
                acc += A[i, k] * B[k, j]
                C[i, j] = acc


ORDERS = [ijk, ikj, jik, jki, kij, kji, ijk_scalar, ikj_scalar, jik_scalar, jki_scalar, kij_scalar, kji_scalar]
