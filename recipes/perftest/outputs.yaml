# docs/catalog.md explains each key.
format: 2

release_marker: {file: perftest.spec, pattern: '^Version: *([\d.]+)'}

drop: share/man/*

licences: COPYING

requirements:
  build: [autoconf, automake, libtool, make]
  host: {when: {perftest_gpu: cuda}, specs: ['cuda-version {cuda}.*', cuda-cudart-dev, cuda-driver-dev]}

packages:
  perftest:
    files: '*'
    links: [rdma-core, pciutils]
    # The CUDA build does not start without a driver, so solvers take it only when it is asked for.
    track_features: {when: {perftest_gpu: cuda}, specs: perftest_cuda}
    test:
      requires: {when: {perftest_gpu: cuda}, specs: ['cuda-version {cuda}.*', cuda-driver-dev]}
      files: test_start.sh
      commands:
        - {when: {perftest_gpu: none}, run: bash test_start.sh --report_gbits}
        - {when: {perftest_gpu: cuda}, run: bash test_start.sh --use_cuda_dmabuf}

build_string:
  words: {perftest_gpu: {cuda: 'cuda{cuda}'}}

features:
  compiled_in:
    file: source/config.h
    pattern: '^#define HAVE_(CUDA|CUDA_DMABUF|IBV_WR_API|MLX5DV|SRD|XRCD) 1$'
  tools: {pattern: '^bin/(.+)$'}

promises:
  - compiled_in: [IBV_WR_API, MLX5DV, SRD]
    tools: [ib_write_bw, ib_write_lat, ib_read_bw, ib_read_lat, ib_send_bw, ib_send_lat]
  - {when: {perftest_gpu: cuda}, compiled_in: [CUDA, CUDA_DMABUF]}

modules: [bin/ib_write_bw]
