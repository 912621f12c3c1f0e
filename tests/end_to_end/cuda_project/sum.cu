#include <cublas_v2.h>
#include <thrust/version.h>

#include <cstdio>

// These take several times as long to compile as all the rest.
#ifdef WITH_THRUST
#include <thrust/device_vector.h>
#include <thrust/sequence.h>
#endif

__global__ void twice(float *values) { values[threadIdx.x] *= 2; }

int main() {
    int major = 0, devices = 0;
    cublasGetProperty(MAJOR_VERSION, &major);
    std::printf("nvcc %d.%d cublas %d\n", __CUDACC_VER_MAJOR__, __CUDACC_VER_MINOR__, major);
    if (cudaGetDeviceCount(&devices) != cudaSuccess || !devices) return 0;

#ifdef WITH_THRUST
    thrust::device_vector<float> vector(4);
    thrust::sequence(vector.begin(), vector.end());
    float *values = vector.data().get();
#else
    float *values, sequence[] = {0, 1, 2, 3};
    cudaMalloc(&values, sizeof sequence);
    cudaMemcpy(values, sequence, sizeof sequence, cudaMemcpyHostToDevice);
#endif
    twice<<<1, 4>>>(values);
    cublasHandle_t handle;
    float sum = 0;
    cublasCreate(&handle);
    cublasSasum(handle, 4, values, 1, &sum);
    return sum != 12;
}
