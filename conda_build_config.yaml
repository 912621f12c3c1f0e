# One value for each key; override with `--variants`, or the wrapper's flags. docs/reference.md lists the values.
# Keep the lists in block style: conda-build reads `key: [value]` as a selector and drops the line.

cudatoolkit_version:
  - '13.4.3'
cudatoolkit_source:
  - auto
cudatoolkit_libraries:
  - all

arm_variant:
  - sbsa
runpath:
  - none
glibc_floor:
  - auto
