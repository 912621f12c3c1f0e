#include <cudnn.h>
#include <nccl.h>

#include <cstdio>

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

extern "C" void say_compiler() {
#ifdef __NVCC__
    std::printf("nvcc %d.%d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__);
#else
    std::printf("clang\n");
#endif
}
