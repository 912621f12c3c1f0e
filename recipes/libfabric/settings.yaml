format: 1
supplier: The OpenFabrics Interfaces Working Group
licence: BSD-2-Clause OR GPL-2.0-only
summary: OpenFabrics Interfaces, over EFA, verbs, TCP and shared memory
home: https://ofiwg.github.io/libfabric/
needs: [rdma-core]
links_any_channel: true
is_transport: true

variants:
  libfabric_gpu: [none, cuda]

refuse:
  - when: {libfabric_gpu: cuda, cudatoolkit_version: {until: '11'}}
    because: its CUDA headers come from conda-forge's split packages, which start at 12

indexes:
  upstream: {api: 'https://api.github.com', repository: ofiwg/libfabric, asset: 'libfabric-{release}.tar.bz2'}
  debian:
    - {repository: 'debian:', index: dists/trixie/main/source/Sources.xz}
    - {repository: 'debian:', index: dists/forky/main/source/Sources.xz}
