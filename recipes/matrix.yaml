# What CI builds. docs/ci.md explains each key.
format: 1

runner: ubuntu-latest
# Where packages that were built on another platform are installed and verified.
install_on: {win-64: windows-latest, linux-aarch64: ubuntu-24.04-arm}

builds:
  - recipe: cudatoolkit
    versions: ['11.8', '12.9', '13.4']
    platforms: [linux-64, linux-aarch64, win-64]
  - recipe: cudatoolkit
    versions: ['10.2.89']
    platforms: [linux-64, linux-ppc64le, win-64]
  - recipe: cudatoolkit
    versions: ['12.4.1']
    platforms: [linux-ppc64le]
  - recipe: cudatoolkit
    versions: ['11.4', '12.6']
    platforms: [linux-aarch64]
    variants: {arm_variant: tegra, cudatoolkit_source: deb}

  - recipe: cudnn
    platforms: [linux-64, linux-aarch64, win-64]
    variants: {cudatoolkit_version: ['12.9', '13.4']}
  - recipe: nccl
    platforms: [linux-64, linux-aarch64]
    variants: {cudatoolkit_version: ['12.9', '13.4']}

  - recipe: rdma-core
    platforms: [linux-64]
  - recipe: ucx
    platforms: [linux-64]
    variants: {ucx_gpu: [none, cuda, rocm], cudatoolkit_version: '12.9'}
  - recipe: ucx
    platforms: [linux-64]
    variants: {ucx_verbs: host}
  - {recipe: rdma-core, platforms: [linux-aarch64], runner: ubuntu-24.04-arm}
  - {recipe: ucx, platforms: [linux-aarch64], runner: ubuntu-24.04-arm}
