# What CI builds. It fits a private repository's free limits; docs/ci.md has a larger one, and explains each key.
format: 1

runner: ubuntu-latest
disk_gb: 14
# Where packages that were built on another platform are installed and verified.
install_on: {win-64: windows-latest, linux-aarch64: ubuntu-24.04-arm}

builds:
  # Under strict priority, a channel with only CUDA 13 gives conda-forge's PyTorch and JAX their CPU builds.
  - recipe: cudatoolkit
    versions: ['12.9']
    platforms: [linux-64]
    variants: {cudatoolkit_libraries: core}
  - recipe: rdma-core
    platforms: [linux-64]
  - recipe: ucx
    platforms: [linux-64]
    variants: {ucx_gpu: cuda, cudatoolkit_version: '12.9'}

# The workflow fails if listing the channel would harm one of these. Put your site's own files here.
environments:
  - {file: environments/pytorch.yml, cuda: '12.9'}
