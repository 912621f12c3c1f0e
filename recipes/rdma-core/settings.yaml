format: 1
supplier: The linux-rdma project
licence: Linux-OpenIB OR GPL-2.0-only
summary: The user-space libraries, providers and tools of Linux RDMA
home: https://github.com/linux-rdma/rdma-core
is_transport: true

variants:
  rdma_core_resolve_neigh: [libnl, none]

indexes:
  upstream: {api: 'https://api.github.com', repository: linux-rdma/rdma-core}
  debian:
    - {repository: 'debian:', index: dists/trixie/main/source/Sources.xz}
    - {repository: 'debian:', index: dists/forky/main/source/Sources.xz}
