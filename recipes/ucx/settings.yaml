format: 1
supplier: The OpenUCX project
licence: BSD-3-Clause
summary: Unified Communication X, over RDMA, shared memory and TCP
home: https://openucx.org
needs: [rdma-core]
links_any_channel: true
is_transport: true

variants:
  ucx_gpu: [none, cuda, rocm]
  ucx_verbs: [conda, host]

refuse:
  - when: {ucx_gpu: cuda, cudatoolkit_version: {until: '11'}}
    because: its CUDA headers and stubs come from conda-forge's split packages, which start at 12
  - when: {ucx_version: {since: '1.15', until: '1.18'}, ucx_gpu: cuda, cudatoolkit_version: {since: '13'}}
    because: >-
      CUDA 13 no longer has PFN_cuMemGetHandleForAddressRange. UCX 1.15 to 1.18 go with cudatoolkit_version=12,
      and CUDA 13 with UCX 1.19 or later
  - when: {ucx_version: {until: '1.18'}, c_compiler_version: {since: '15'}}
    because: gcc 15 rejects its pointer types. Use c_compiler_version=14, or UCX 1.19 or later
  - when: {ucx_version: '1.17.0', target_platform: linux-ppc64le}
    because: its time.h lacks an include there. Use UCX 1.18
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
