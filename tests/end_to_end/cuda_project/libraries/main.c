#include <cuda_runtime.h>
#include <cudnn.h>
#include <nccl.h>
#include <stdio.h>

#ifdef __cplusplus
extern "C"
#endif
void say_compiler(void);

/* Prints the headers' release and the libraries that are mapped. It needs no driver. */
int main(void) {
    int nccl = 0;
    char line[4096];
    FILE *maps = fopen("/proc/self/maps", "r");
#ifndef NO_KERNEL
    say_compiler();
#endif
    ncclGetVersion(&nccl);
    printf("headers %d %s\n", CUDART_VERSION, cudaGetErrorName(cudaSuccess));
    while (fgets(line, sizeof line, maps)) fputs(line, stdout);
    return nccl != NCCL_VERSION_CODE || cudnnGetVersion() != CUDNN_VERSION;
}
