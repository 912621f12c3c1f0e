# The pins that have been extracted or built from the real files, as "RELEASE PLATFORM [CUDA]" by recipe and source.
# scripts/release-table marks them in docs/releases.md.
cudatoolkit:
  wheel: [11.8.0 linux-64, 12.4.1 linux-64, 12.9.1 linux-64, 12.9.1 linux-aarch64, 12.9.1 win-64, 12.9.2 linux-64,
          12.9.2 win-64, 13.2.0 linux-64, 13.2.0 linux-aarch64, 13.2.0 win-64, 13.4.3 linux-64,
          13.4.3 win-64, 13.5.1 linux-64, 12.6.3 linux-64, 13.0.3 win-64, 13.2.2 linux-64, 13.4.3 linux-aarch64,
          13.5.1 linux-aarch64, 13.5.1 win-64, 13.0.2 linux-64]
  debian: [11.2.2 linux-64, 11.2.2 linux-aarch64, 11.8.0 linux-64, 11.8.0 linux-aarch64, 11.8.0 linux-ppc64le,
           12.4.1 linux-64, 12.4.1 linux-aarch64, 12.4.1 linux-ppc64le]
cudnn:
  wheel: [9.10.2.21 linux-64 12, 9.29.0.40 linux-64 12, 9.29.0.40 win-64 12]
cudss:
  wheel: [0.7.1.4 linux-64 12, 0.7.1.6 linux-64 12, 1.0.0.35 linux-64 13, 1.0.0.35 linux-aarch64 13, 1.0.0.35 win-64 13]
cusparselt:
  wheel: [0.8.1 linux-64 12, 0.10.0 linux-64 13, 0.10.0 linux-aarch64 13, 0.10.0 win-64 13]
cutensor:
  wheel: [2.6.0 linux-64 12, 2.9.0 linux-64 13, 2.9.0 linux-aarch64 13, 2.9.0 win-64 13]
nvshmem:
  wheel: [3.5.19 linux-64 12, 3.9.1 linux-64 13, 3.9.1 linux-aarch64 13]
nccl:
  wheel: [2.29.3 linux-64 12, 2.32.7 linux-64 12, 2.32.7 linux-64 13]
rdma-core:
  debian: [56.1 linux-64, 65.0 linux-64, 65.0 linux-aarch64]
libfabric:
  debian: [2.1.0 linux-64]
pciutils:
  debian: [3.13.0 linux-64]
perftest:
  debian: [25.01.0 linux-64]
ucx:
  debian: [1.13.1 linux-64]
