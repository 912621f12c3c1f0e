# docs/catalog.md explains each key.
format: 2

release_marker: {file: configure.ac, pattern: '^AC_INIT\(\[libfabric\], *\[([\d.]+)\]'}

drop: ['*.la', share/man/*]

licences: COPYING

requirements:
  build: [autoconf, automake, libtool, make, pkg-config]
  host:
    - when: {libfabric_gpu: cuda}
      specs: ['cuda-version {cuda}.*', 'cuda-crt-dev_{platform}', cuda-cudart-dev, cuda-nvml-dev]

# These are conda-forge's four names, which pin each other's builds.
packages:
  libfabric1:
    files: ['lib/libfabric.so.*', lib/libfabric/*]
    links: rdma-core
    depends: {when: {libfabric_gpu: cuda}, specs: 'cuda-cudart {cuda}.*'}
  libfabric:
    includes: libfabric1
  libfabric-bin:
    files: bin/*
    includes: [libfabric, libfabric1]
    test:
      files: [test_traffic.sh, test_cudart.sh]
      commands: [bash test_traffic.sh, {when: {libfabric_gpu: cuda}, run: bash test_cudart.sh}]
  libfabric-devel:
    files: '*'
    includes: [libfabric, libfabric1]
    has_code: false
    run_exports: [libfabric, 'libfabric1 >={version}']
    test: {compiles: true, files: [test_link.c, test_link.sh], commands: bash test_link.sh}

build_string:
  words: {libfabric_gpu: {cuda: 'cuda{cuda}'}}
  # The CUDA build also runs where there is no GPU, so a bare install takes it if both are there.
  numbers: {libfabric_gpu: {cuda: 100}}

features:
  providers: {file: source/config.h, pattern: '^#define HAVE_(EFA|VERBS|TCP|SHM|RXM|RXD|UDP|SOCKETS|LNX) 1$'}
  compiled_in: {file: source/config.h, pattern: '^#define (?:HAVE|ENABLE)_(CUDA|CUDA_DMABUF|CUDA_DLOPEN) 1$'}
  modules: {pattern: '^lib/libfabric/lib(\w+)-fi\.so$'}
  tools: {pattern: '^bin/(.+)$'}

promises:
  - {providers: [EFA, VERBS, TCP, SHM, RXM], modules: efa, tools: [fi_info, fi_pingpong]}
  - {when: {libfabric_gpu: cuda}, compiled_in: [CUDA, CUDA_DMABUF, CUDA_DLOPEN]}

modules: ['lib/libfabric.so.1', 'lib/libfabric/*.so']
