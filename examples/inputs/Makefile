CFLAGS = -O3

solver: solver.c
