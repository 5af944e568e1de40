/* A fixed-size global array of integers, and a conditional store. */
#include "bench.h"

enum { N = 700 };
int distance[N][N];

void relax(void) {
    for (int k = 0; k < N; k++)
        for (int i = 0; i < N; i++)
            for (int j = 0; j < N; j++)
                if (distance[i][k] + distance[k][j] < distance[i][j]) distance[i][j] = distance[i][k] + distance[k][j];
}

int main(void) {
    for (int i = 0; i < N * N; i++) distance[i / N][i % N] = 1 + random_bits() % 1000;
    TIMED(relax());
    digest(distance, sizeof distance);
    return finish();
}
