format: 1
supplier: NVIDIA
licence: BSD-3-Clause
summary: NVIDIA's collective communication library, each file traceable to a checked vendor download
home: https://developer.nvidia.com/nccl
needs: [cudatoolkit]
host_libraries: ['libcuda.so*']
one_arm_build_since: '13'
indexes:
  wheel:
    projects: {11: nvidia-nccl-cu11, 12: nvidia-nccl-cu12, 13: nvidia-nccl-cu13}
