# One value for each key; override with `--variants`, or the flags of gpu-recipes. docs/reference.md lists the values.
# A new recipe needs no entry here: its version defaults to newest, and its source to auto.
# Keep the lists in block style: conda-build reads `key: [value]` as a selector and drops the line.

# conda-forge's PyTorch and JAX are built for this release. A channel with only another would cost them their GPU.
cudatoolkit_version:
  - '12.9'
cudatoolkit_source:
  - auto
cudatoolkit_libraries:
  - all
cudatoolkit_tools:
  - none

# These follow the major of cudatoolkit_version.
cudnn_version:
  - newest
cudnn_source:
  - auto
nccl_version:
  - newest
nccl_source:
  - auto
# conda-forge's PyTorch 2.10 takes only this patch release, and a newer one in a channel would hide it.
cudss_version:
  - '0.7.1'

rdma_core_version:
  - newest
rdma_core_source:
  - auto
rdma_core_resolve_neigh:
  - libnl

ucx_version:
  - newest
ucx_source:
  - auto
ucx_gpu:
  - none
ucx_verbs:
  - conda

libfabric_gpu:
  - none
perftest_gpu:
  - none

# What the compiled recipes are built with. The sysroot's version becomes their __glibc floor.
c_compiler:
  - gcc
c_compiler_version:
  - '14'
cxx_compiler:
  - gxx
cxx_compiler_version:
  - '14'
c_stdlib:
  - sysroot
c_stdlib_version:
  - '2.28'

arm_variant:
  - sbsa
runpath:
  - none
glibc_floor:
  - auto
# A Python such as '3.12' adds a package for each wheel, which pip then takes as installed.
pip_python:
  - none
