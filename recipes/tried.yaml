# The pins that have been extracted or built from the real files, as "RELEASE PLATFORM [CUDA]" by recipe and source.
# scripts/release-table marks them in docs/releases.md.
cudatoolkit:
  wheel: [11.8.0 linux-64, 12.4.1 linux-64, 12.9.1 linux-64, 12.9.1 linux-aarch64, 12.9.1 win-64, 12.9.2 linux-64,
          12.9.2 win-64, 13.4.3 linux-64, 13.4.3 win-64, 13.5.1 linux-64]
  debian: [11.8.0 linux-64, 11.8.0 linux-aarch64]
cudnn:
  wheel: [9.29.0.40 linux-64 12, 9.29.0.40 win-64 12]
nccl:
  wheel: [2.32.7 linux-64 12]
rdma-core:
  debian: [56.1 linux-64, 65.0 linux-64, 65.0 linux-aarch64]
ucx:
  debian: [1.13.1 linux-64]
