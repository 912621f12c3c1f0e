# docs/catalog.md explains each key.
format: 2

release_marker: {file: configure.ac, pattern: '^define\(\[ucx_ver_(?:major|minor|patch)\], *(\d+)\)'}

drop: ['*.la']

licences: LICENSE

requirements:
  compilers: [c, cxx]
  build:
    - specs: [autoconf, automake, doxygen, libtool, make, patch, pkg-config]
    # What the host variant is compiled against on a machine that has no verbs headers.
    - {when: {ucx_verbs: host}, specs: rdma-core}
  # The GPU stacks are only here, so that none becomes a dependency.
  host:
    - when: {ucx_gpu: cuda}
      specs: ['cuda-version {cuda}.*', 'cuda-crt-dev_{platform}', cuda-cudart-dev, cuda-driver-dev, cuda-nvml-dev]
    - {when: {ucx_gpu: rocm}, specs: rocr-runtime 6.*}
  variables: [MLNX_OFED_INCLUDE_DIR, MLNX_OFED_LIB_DIR]

packages:
  ucx-dev:
    files: ['include/*', 'lib/pkgconfig/*', 'lib/cmake/*']
    includes: ucx
    has_code: false
    run_exports: ucx >={version},<2.0a0
    track_features: &needs_the_hosts
      - {when: {ucx_gpu: rocm}, specs: ucx_rocm}
      - {when: {ucx_verbs: host}, specs: ucx_host_verbs}
    test:
      compiles: true
      files: test_example.sh
      source_files: examples
      commands: ['test -f "$PREFIX/lib/cmake/ucx/ucx-config.cmake"', ucx_info -v, bash test_example.sh]
  ucx-doc:
    files: ['share/doc/*', 'share/ucx/examples/*']
    has_code: false
    test:
      commands:
        - test -f "$PREFIX/share/ucx/examples/ucp_hello_world.c"
        # The page of the worker functions has one of them, with its parameters explained.
        - grep -q 'memname">.* ucp_worker_create' "$PREFIX/share/doc/ucx/html/group___u_c_p___w_o_r_k_e_r.html"
        - grep -q 'paramname">worker_p</td>' "$PREFIX/share/doc/ucx/html/group___u_c_p___w_o_r_k_e_r.html"
  ucx:
    files: '*'
    links:
      - {when: {ucx_verbs: conda}, specs: rdma-core}
      - {when: {until: '1.14'}, specs: libnuma}
    constrains:
      # Our toolkit does not install cuda-version, so that constraint alone would not reach it.
      - {when: {ucx_gpu: cuda}, specs: ['cuda-version {cuda}.*', 'cuda-cudart {cuda}.*', 'cudatoolkit-core {cuda}.*']}
      # Only the empty build, since the loader would take the environment's libibverbs before the site's.
      - {when: {ucx_verbs: host}, specs: rdma-core * *_host_*}
    track_features: *needs_the_hosts
    test: {files: test_traffic.sh, commands: bash test_traffic.sh}

build_string:
  words: {ucx_gpu: {cuda: 'cuda{cuda}'}}
  # The CUDA build also runs where there is no GPU, so a bare install takes it if both are there.
  numbers: {ucx_gpu: {cuda: 100}}
  own_files: {ucx-doc: [Doxyfile, front_page.md]}

features:
  modules: {pattern: '^lib/ucx/lib(\w+)\.so\.\d+$'}
  compiled_in:
    file: source/config.h
    pattern: '^#define (?:HAVE|ENABLE)_(TL_\w+|IBV_DM|DEVX|MLX5_DV|MT|NUMA|CUDA|ROCM|HIP) 1$'
  tools: {pattern: '^bin/(.+)$'}

promises:
  - modules: [uct_ib, uct_rdmacm, uct_cma]
    compiled_in: [TL_RC, TL_UD, TL_DC, IBV_DM, MT]
    tools: [ucx_info, ucx_perftest]
  - {when: {since: '1.18'}, modules: [uct_ib_mlx5]}
  - {when: {since: '1.19', ucx_verbs: conda}, modules: [uct_ib_efa]}
  - {when: {ucx_gpu: cuda}, modules: [uct_cuda, ucm_cuda, ucx_perftest_cuda]}
  # ucx_perftest_rocm needs HIP's headers, which are not a build requirement.
  - {when: {ucx_gpu: rocm}, modules: [uct_rocm, ucm_rocm]}

modules: ['lib/ucx/*.so']
# A module may use the symbols of this program and of its libraries.
loaded_by: [bin/ucx_perftest]
