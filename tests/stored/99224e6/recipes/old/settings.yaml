format: 1
supplier: Sample
licence: MIT
host_libraries: ['libcuda.so*']
indexes:
  wheel:
    projects: {13: old-cu13}
