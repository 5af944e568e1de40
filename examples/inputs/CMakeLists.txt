cmake_minimum_required(VERSION 3.16)
project(solver C)
add_executable(solver solver.c)
