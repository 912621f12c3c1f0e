format: 1
supplier: The OpenUCX project
licence: BSD-3-Clause
needs: [rdma-core]

variants:
  ucx_gpu: [none, cuda, rocm]
  ucx_verbs: [conda, host]

refuse:
  - when: {ucx_gpu: cuda, cudatoolkit_version: ['9', '10', '11']}
    because: its CUDA headers and stubs come from conda-forge's split packages, which start at 12
  - when: {ucx_gpu: rocm, target_platform: [linux-aarch64, linux-ppc64le]}
    because: ROCm exists only for linux-64

# A module whose library is missing is skipped quietly.
host_libraries: ['libcuda.so*', 'libcudart.so*', 'libnvidia-ml.so*', 'libhsa-runtime64.so*',
                 'libibverbs.so*', 'librdmacm.so*', 'libmlx5.so*', 'libefa.so*']

indexes:
  upstream: {api: 'https://api.github.com', repository: openucx/ucx}
  debian:
    - {repository: 'debian:', index: dists/bookworm/main/source/Sources.xz}
    - {repository: 'debian:', index: dists/trixie/main/source/Sources.xz}
    - {repository: 'debian:', index: dists/forky/main/source/Sources.xz}
