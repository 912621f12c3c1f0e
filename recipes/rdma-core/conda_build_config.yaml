# Written by `gpu-recipes update rdma-core`. Each of these builds is needed.
steps_aside:
  - 'no'
  - 'yes'
