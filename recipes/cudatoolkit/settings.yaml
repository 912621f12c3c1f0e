format: 1

# What the driver, the board or the site's RDMA stack supplies at run time.
host_libraries: ['libcuda.so*', 'libnvidia-*', 'libnvcudla.so', 'libnvrm*', 'libnvos.so', 'libnvsci*',
                 'libibverbs.so*', 'librdmacm.so*', 'libmlx5.so*', 'libnuma.so*', nvcuda.dll]

# Where `gpu-recipes update` looks.
indexes:
  wheel: {meta: cuda-toolkit}
  redist: {url: 'https://developer.download.nvidia.com/compute/cuda/redist/'}
  # A set of debs is of the release that has the same cudart.
  release_from: {deb: cuda-cudart, wheel: nvidia_cuda_runtime}
