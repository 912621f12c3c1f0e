#include <cuda_runtime.h>
#include <stdio.h>

/* Runs with no driver and no GPU. */
int main(void) {
    int version = 0;
    cudaError_t status = cudaRuntimeGetVersion(&version);
    printf("headers %d, library %d (%s)\n", CUDART_VERSION, version, cudaGetErrorName(status));
    /* Some releases want a driver even for their own version. */
    if (status == cudaErrorInsufficientDriver) return 0;
    return status != cudaSuccess || version != CUDART_VERSION;
}
