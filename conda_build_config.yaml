# One value for each key; override with `--variants`, or the wrapper's flags. docs/reference.md lists the values.
# Keep the lists in block style: conda-build reads `key: [value]` as a selector and drops the line.

cudatoolkit_version:
  - '13.4.3'
cudatoolkit_source:
  - auto
cudatoolkit_libraries:
  - all

# These two follow the major of cudatoolkit_version.
cudnn_version:
  - newest
cudnn_source:
  - auto
nccl_version:
  - newest
nccl_source:
  - auto

arm_variant:
  - sbsa
runpath:
  - none
glibc_floor:
  - auto
