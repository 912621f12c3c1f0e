format: 1
supplier: The linux-rdma project
licence: Linux-OpenIB OR GPL-2.0-only
summary: Bandwidth and latency tests for RDMA devices, such as ib_write_bw
home: https://github.com/linux-rdma/perftest
needs: [rdma-core, pciutils]

variants:
  perftest_gpu: [none, cuda]

refuse:
  - when: {perftest_gpu: cuda, cudatoolkit_version: {until: '11'}}
    because: its CUDA headers and stubs come from conda-forge's split packages, which start at 12

host_libraries: ['libcuda.so*']

indexes:
  # A tag such as 25.01.0-0.80 is the release 25.01.0.
  upstream:
    api: 'https://api.github.com'
    repository: linux-rdma/perftest
    tag: '(\d\d\.\d\d\.\d+)(?:-[\d.]+)?'
    asset: 'perftest-{release}*.tar.gz'
  debian:
    - {repository: 'debian:', index: dists/trixie/main/source/Sources.xz}
    - {repository: 'debian:', index: dists/forky/main/source/Sources.xz}
