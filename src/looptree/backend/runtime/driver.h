// The functions of NVIDIA's driver that a call uses. backend/cuda/driver.py fills the table, in this order.
// A test assigns the functions of cuda.h to it, so that the compiler compares the types.
#pragma once
#include <stddef.h>

typedef unsigned Status;
typedef unsigned long long Address;
typedef struct CUctx_st *Context;
typedef struct CUstream_st *Stream;
typedef struct CUfunc_st *Kernel;
typedef struct CUmemPoolHandle_st *Pool;

enum { SUCCESS = 0, OUT_OF_MEMORY = 2 };

typedef struct {
    Status (*cuCtxPushCurrent_v2)(Context);
    Status (*cuCtxPopCurrent_v2)(Context *);
    Status (*cuMemAllocFromPoolAsync)(Address *, size_t, Pool, Stream);
    Status (*cuMemFreeAsync)(Address, Stream);
    Status (*cuMemcpyHtoDAsync_v2)(Address, const void *, size_t, Stream);
    Status (*cuMemcpyDtoHAsync_v2)(void *, Address, size_t, Stream);
    Status (*cuMemsetD8Async)(Address, unsigned char, size_t, Stream);
    Status (*cuMemsetD32Async)(Address, unsigned, size_t, Stream);
    Status (*cuStreamSynchronize)(Stream);
    Status (*cuLaunchKernel)(
        Kernel, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, Stream, void **, void **);
} Driver;
