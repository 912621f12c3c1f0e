# What this channel was asked for. gpu-recipes writes it, and `list --channel` shows it.
format: 1
environments:
- name: train
  platform: linux-64
  specs:
  - old-trainer
  channels:
  - conda-forge
  nodes:
    __archspec: x86_64
    __cuda: '12.9'
    __glibc: '2.34'
    __linux: '4.18'
    __unix: '0'
  variants:
    cudatoolkit_source: wheel
    cudnn_source: wheel
    cudss_source: wheel
    cusparselt_source: wheel
    cutensor_source: wheel
    nccl_source: wheel
    nvshmem_source: wheel
    rdma_core_source: wheel
    ucx_source: wheel
    target_platform: linux-64
  builds:
  - recipe: nccl
    release: 2.29.3
    packages:
    - linux-64/nccl-2.29.3.1-wheel_cuda12_hda608467_3.conda
- name: newest
  platform: linux-64
  specs:
  - trainer
  channels:
  - conda-forge
  nodes:
    __archspec: x86_64
    __cuda: '12.9'
    __glibc: '2.34'
    __linux: '4.18'
    __unix: '0'
  variants:
    cudatoolkit_source: upstream
    cudnn_source: wheel
    cudss_source: wheel
    cusparselt_source: wheel
    cutensor_source: wheel
    nccl_source: upstream
    nvshmem_source: wheel
    rdma_core_source: wheel
    ucx_source: wheel
    target_platform: linux-64
  mends:
  - packages:
    - linux-64/nccl-2.99.0.1-h0_0.conda
    because:
    - linux-64/nccl-2.29.3.1-wheel_cuda12_hda608467_3.conda
builds:
- name: nccl-2.32.3.1-wheel_cuda12_h3635064d_3
  platform: linux-64
  recipe: nccl
  release: 2.32.3
  packages:
  - linux-64/nccl-2.32.3.1-wheel_cuda12_h3635064d_3.conda
  variants:
    nccl_source: wheel
    nccl_version: 2.32.3
    target_platform: linux-64
copies:
  linux-64/nccl-2.99.0.1-h0_0.conda: conda-forge
unused:
- linux-64/nccl-2.28.9.1-wheel_cuda12_hc0eb8d7e_3.conda
unlisted:
- linux-64/cudnn-9.29.0.40-wheel_cuda12_h23bce013_3.conda
- linux-64/libcudnn-9.29.0.40-wheel_cuda12_h54b7a4d6_3.conda
- linux-64/libcudnn-dev-9.29.0.40-wheel_cuda12_hbc5a4418_3.conda
