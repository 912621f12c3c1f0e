# docs/catalog.md explains each key.
format: 1

release_marker: {file: configure.ac, pattern: '^define\(\[ucx_ver_(?:major|minor|patch)\], *(\d+)\)'}

drop: ['*.la']

packages:
  ucx-dev: ['include/*', 'lib/pkgconfig/*', 'lib/cmake/*']
  ucx-doc: ['share/doc/*', 'share/ucx/examples/*']
  ucx: ['*']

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
  - {when: {ucx_gpu: cuda}, modules: [uct_cuda, ucm_cuda, ucx_perftest_cuda]}
  # ucx_perftest_rocm needs HIP's headers, which are not a build requirement.
  - {when: {ucx_gpu: rocm}, modules: [uct_rocm, ucm_rocm]}

modules: ['lib/ucx/*.so']
# A module may use the symbols of this program and of its libraries.
loaded_by: [bin/ucx_perftest]
