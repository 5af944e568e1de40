#include <stdio.h>

enum { N = 200 };
static double grid[N][N];

int main(void) {
  for (int j = 0; j < N; j++)
    for (int i = 1; i < N; i++)
      grid[i][j] = 0.5 * grid[i - 1][j] + j;
  printf("%g\n", grid[N - 1][N - 1]);
}
