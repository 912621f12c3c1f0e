format: 1

variants:
  rdma_core_resolve_neigh: [libnl, none]
