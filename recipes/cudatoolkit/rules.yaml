# Which of NVIDIA's files go into which package, and where. docs/catalog.md explains each key.
format: 2
build_number: 3
main: [cudatoolkit, cudatoolkit-core]

templates:
  # From CUDA 12 on, each component has conda-forge's name, version, paths and dependencies.
  component:
    when: {since: '12'}
    kinds: [library]
    reads: licence
    depends:
      - {when: {target: [linux-64, linux-ppc64le, win]}, specs: 'cudatoolkit-version {series}.*'}
      - {when: {target: linux-aarch64}, specs: 'cudatoolkit-version {series}.* *_{arm_variant}_*'}
  headers: {has_code: false, kinds: [header, stub, import, pkgconfig, build]}
  # A family is built whole, since conda-forge's -dev packages pin its own builds of the libraries.
  dev:
    kinds: [header, stub, import, pkgconfig, build]
    reads: {when: {source: debian}, components: cudart}
    constrains: '{included}-static >={version}'
  exports: {run_exports: '{included} >={version},<{next_major}.0a0'}
  math: {only_with: {cudatoolkit_libraries: all}}
  math-dev:
    only_with: {cudatoolkit_libraries: all}
    reads: math-dev
    depends: &runtime_headers [cudatoolkit-crt, 'cuda-cudart-dev_{platform}']
  # The wheels of CUDA 11 and 12 have ptxas, but neither nvcc nor cicc. The releases named here take conda-forge's, which
  # has been tried with them. Before 12.9 the wheels for Windows have no library for it to link with.
  compiler:
    when:
      - since: '13'
      - source: [redist, runfile, exe, deb, debian]
      - &forge_12_0 {since: '12', until: '12.2', target: &servers [linux-64, sbsa]}
      - &forge_12_4 {since: '12.4', until: '12.4', target: *servers}
      - &forge_12_6 {since: '12.6', until: '12', target: *servers}
      - &forge_win {since: '12.9', until: '12', target: win}
    needs_blob: '*nvcc*'
    only_with: {cudatoolkit_tools: compiler}
  tool: {kinds: [program, plugin], reads: [licence, {when: {source: debian}, components: nvvm}], only_with: {cudatoolkit_tools: compiler}}

  # Asked for `cudatoolkit pytorch`, a solver would take the newest toolkit, and PyTorch's CPU build if that is too new for
  # its CUDA build. So from CUDA 13 on the ordinary build refuses CPU builds, and the solver goes on to 12.9. The second
  # build has the same files and no such constraint. A solver takes it only if no other release fits.
  keeps-gpu:
    steps_aside:
      when: &too_new {since: '13', target: *servers}
      keeps_files: *too_new
      constrains: {when: *too_new, specs: &cuda_builds [pytorch * cuda*, jaxlib * cuda*, tensorflow * cuda*]}

  # No wheel has the driver's stub, so it is written from the headers. 34 is CUDA_ERROR_STUB_LIBRARY, as in NVIDIA's.
  driver-stub:
    stubs:
      - when: {source: wheel, target: linux}
        paths: ['@stub@/libcuda.so', lib/stubs/libcuda.so]
        soname: libcuda.so.1
        headers: [cuda.h, cudaEGL.h, cudaGL.h, cudaVDPAU.h, cudaProfilerTypedefs.h]
        functions:
          - 'CUDAAPI\s+(cu\w+)\s*\('
          - '#\s*define\s+cu\w+\s+(?:__CUDA_API_PT..\()?(cu\w+)'
          - {match: '__CUDA_API_PTDS\((cu\w+)', suffix: _ptds}
          - {match: '__CUDA_API_PTSZ\((cu\w+)', suffix: _ptsz}
          - 'PFN_(cuProfiler[A-Za-z]+)'
        returns: 34
  links-driver:
    expects: {when: {target: linux}, names: libcuda.so, remedy: "it is the driver's stub, which -lcuda needs"}

  # Each of these goes to the first package that is like it: a component, or else cudatoolkit-dev.
  # CMake takes a folder with no nvcc for a toolkit if it has one of these. Old CMake knows only the second.
  version-files:
    writes:
      - {paths: '@toolkit@/version.json', text: &version_json '{"cuda": {"name": "CUDA SDK", "version": "@version@"}}'}
      - {paths: '@toolkit@/version.txt', text: &version_txt CUDA Version @version@}
  # Build systems expect one folder with bin/nvcc, include and lib64. Neither the prefix nor targets/ARCH-linux is one.
  root:
    links:
      - {when: &has_root {target: linux, since: '12'}, path: '@root@/bin', to: '@program@'}
      - {when: *has_root, path: '@root@/include', to: '@header@'}
      - {when: *has_root, path: '@root@/lib', to: '@shared@'}
      - {when: *has_root, path: '@root@/lib64', to: '@shared@'}
      - {when: *has_root, path: '@root@/nvvm', to: nvvm}
      - {when: *has_root, path: '@root@/targets', to: targets}
    writes:
      - {when: *has_root, paths: '@root@/version.json', text: *version_json}
      - {when: *has_root, paths: '@root@/version.txt', text: *version_txt}
  # These hold for our nvcc and for conda-forge's. PyTorch brings only a part of that one, with no targets/ARCH-linux/bin.
  nvcc-variables:
    variables:
      - {when: {until: '11'}, CUDA_PATH: toolkit, CUDA_HOME: toolkit, CUDAToolkit_ROOT: toolkit}
      - {when: {target: win, since: '12'}, if_exists: ['@program@/nvcc.exe', '@toolkit@/version.json'],
         CUDA_PATH: root, CUDA_HOME: root, CUDAToolkit_ROOT: root}
      - {when: *has_root, if_exists: &nvcc ['@toolkit@/bin/nvcc', '@toolkit@/version.json'],
         CUDA_PATH: root, CUDA_HOME: root, CUDAToolkit_ROOT: root}
      # Without CUDA_NVCC_EXECUTABLE, CMake's old FindCUDA starts targets/ARCH-linux/bin/nvcc. conda-forge's finds no cicc there.
      - {when: {target: linux}, if_exists: *nvcc, CUDACXX: '@prefix@/bin/nvcc', CUDA_NVCC_EXECUTABLE: '@prefix@/bin/nvcc'}
      # Left alone, nvcc takes the machine's g++. conda's compilers set CXX only in sh, so their files are looked for.
      # conda-forge's own script names the compiler too, and nvcc warns if it is given two spellings.
      - when: {target: linux}
        if_exists: &has_clang ['@toolkit@/bin/nvcc', 'etc/conda/activate.d/activate-clangxx_@platform@.sh']
        unless_exists: &forges_script 'etc/conda/activate.d/~cuda-nvcc_activate.@shell@'
        CUDAHOSTCXX: &clang '@prefix@/bin/@triple@-clang++'
      - when: {target: linux}
        if_exists: &has_gxx ['@toolkit@/bin/nvcc', 'bin/@triple@-c++']
        unless_exists: *forges_script
        CUDAHOSTCXX: &gxx '@prefix@/bin/@triple@-c++'
      - {when: {target: linux, since: '13'}, if_exists: *has_clang, NVCC_CCBIN: *clang}
      - {when: {target: linux, since: '13'}, if_exists: *has_gxx, NVCC_CCBIN: *gxx}
      - when: &by_flag {target: linux, since: '11.5', until: '12'}
        if_exists: *has_gxx
        unless_exists: *forges_script
        prepend: flags
        NVCC_PREPEND_FLAGS: '-ccbin=@prefix@/bin/@triple@-c++'
      - when: *by_flag
        if_exists: *has_clang
        unless_exists: [*forges_script, 'bin/@triple@-c++']
        prepend: flags
        NVCC_PREPEND_FLAGS: '-ccbin=@prefix@/bin/@triple@-clang++'
      # Meson hands nvcc the LDFLAGS that conda's compiler sets. conda-forge's NCCL and cuDNN have no links in the root.
      - when: {target: linux, since: '11.5'}
        if_exists: *has_gxx
        prepend: flags
        NVCC_APPEND_FLAGS: '-forward-unknown-to-host-compiler -isystem @prefix@/include -L@prefix@/lib'
  # conda's compilers look only in include and lib.
  build-flags:
    exports:
      - when: {target: linux, since: '12'}
        only_if: &building '[ "${CONDA_BUILD-}" = 1 ]'
        CFLAGS: '${CFLAGS-} -isystem $CONDA_PREFIX@header@'
        CPPFLAGS: '${CPPFLAGS-} -isystem $CONDA_PREFIX@header@'
        CXXFLAGS: '${CXXFLAGS-} -isystem $CONDA_PREFIX@header@'
      - {when: {target: linux, since: '13'}, only_if: *building, CXXFLAGS: '$CXXFLAGS -isystem $CONDA_PREFIX@header@/cccl'}
      - {when: {target: linux}, only_if: *building, LDFLAGS: '${LDFLAGS-} -L$CONDA_PREFIX@stub@'}
  driver-pc:
    writes:
      - when: {target: linux}
        paths: [lib/pkgconfig/cuda.pc, lib/pkgconfig/cuda-@series@.pc]
        text: |
          prefix=${pcfiledir}/@back@

          Name: cuda
          Description: The CUDA driver's library, by its stub
          Version: @series@
          Libs: -L${prefix}@stub@ -lcuda
          Cflags: -I${prefix}@header@
  nvml-pc:
    writes:
      - when: {target: linux, source: [redist, runfile, deb, debian]}
        paths: [lib/pkgconfig/nvidia-ml.pc, lib/pkgconfig/nvidia-ml-@series@.pc]
        text: |
          prefix=${pcfiledir}/@back@

          Name: nvidia-ml
          Description: The driver's management library, by its stub
          Version: @series@
          Libs: -L${prefix}@stub@ -lnvidia-ml
          Cflags: -I${prefix}@header@

extras:
  cudatoolkit-nvcc_{platform}:
    what: compiler
    remedies:
      - {when: [*forge_12_0, *forge_12_4, *forge_12_6, *forge_win], text: "Or use `build`, whose packages then take conda-forge's nvcc."}

# A file goes to the first package that takes its component and its kind.
packages:
  # It ties the components to one minor release, as conda-forge's cuda-version does. We can neither
  # publish that, which would hide its other versions, nor depend on it, since it lacks some releases.
  cudatoolkit-version:
    like: [build-flags, nvcc-variables]
    # conda's CMake would pair our libraries with the headers of any nvcc on PATH.
    variables:
      - {when: {target: linux}, if_exists: ['@root@/version.json', bin/cmake], unless_exists: bin/nvcc, CUDAToolkit_ROOT: root}
    exports:
      - when: {target: linux}
        only_if: >-
          [ -e "$CONDA_PREFIX@root@/version.json" ] && [ -e "${BUILD_PREFIX-/none}/bin/cmake" ] &&
          [ ! -e "$CONDA_PREFIX/bin/nvcc" ] && [ ! -e "$BUILD_PREFIX/bin/nvcc" ]
        CUDAToolkit_ROOT: $CONDA_PREFIX@root@
    when: {since: '12'}
    version_from: cudart
    version: '{series}'
    kinds: []
    has_code: false
    constrains:
      - __cuda >={major}
      - cuda-version {version}.*
      - cudatoolkit {version}.*
      # A lower build number is a package that holds the components' files itself.
      - cudatoolkit-core {version}.* *_{number}

  cuda-cccl_{platform}:
    like: [component, headers]
    component: cccl
    run_time: true
    # On Windows a copy of the headers is in Library/include, where these packages have theirs.
    constrains: {when: {target: win}, specs: [cccl <0a0, cub <0a0, thrust <0a0, libcudacxx <0a0, cuda-cccl-impl <0a0]}
  cuda-culibos-static:
    like: [component, math]
    when: {since: '13', target: linux}
    component: culibos
    kinds: [static]
    has_code: false

  cuda-cudart_{platform}: {like: component, component: cudart}
  cuda-cudart-static_{platform}:
    like: component
    # An empty package would hide conda-forge's, which has what the earlier wheels lack.
    when: &with_static [{since: '12.9'}, {since: '12', source: [redist, runfile, exe, deb, debian]}]
    component: cudart
    kinds: [static]
    has_code: false
  cuda-cudart-dev_{platform}:
    like: [component, headers, version-files, root]
    component: cudart
    kinds: [header, import]
    includes: ['cuda-cudart_{platform}', 'cuda-cudart-static_{platform}']
    paths: ['targets/*/libcudart.so', 'Library/lib*/cudadevrt.lib']
    depends: 'cuda-cccl_{platform}'
    run_exports: &cudart 'cuda-cudart >={version},<{next_major}.0a0'
    run_time: true
  cuda-cudart:
    like: component
    component: cudart
    kinds: []
    includes: 'cuda-cudart_{platform}'
    paths: ['lib/libcudart.so.*', 'Library/bin/cudart*']
  cuda-cudart-static:
    like: component
    when: *with_static
    component: cudart
    kinds: []
    includes: 'cuda-cudart-static_{platform}'
    paths: 'lib/*.a'
  # nvcc links the static runtime by default, and these wheels lack it. The build that steps aside brings conda-forge's.
  # The ordinary build is empty, and keeps the release installable where conda-forge's is hidden or missing.
  cudatoolkit-static:
    like: component
    when: {since: '12', until: '12.8', source: wheel, target: linux}
    component: cudart
    kinds: []
    has_code: false
    steps_aside: {preferred: true, depends: 'cuda-cudart-static {series}.*'}
  cuda-cudart-dev:
    like: [component, driver-pc]
    component: cudart
    kinds: [pkgconfig]
    depends: cudatoolkit-crt
    includes: [cuda-cudart, 'cuda-cudart_{platform}', 'cuda-cudart-dev_{platform}', cuda-cudart-static, cudatoolkit-static]
    paths: lib/libcudart.so
    run_exports: *cudart

  cuda-nvrtc: {like: component, component: nvrtc}
  cuda-nvrtc-dev: {like: [component, dev, exports], component: nvrtc, includes: cuda-nvrtc, reads: core-dev}
  libnvjitlink: {like: component, component: nvjitlink}
  libnvjitlink-dev: {like: [component, dev, exports], component: nvjitlink, includes: libnvjitlink, reads: core-dev}
  cuda-nvtx: {like: component, component: nvtx}
  cuda-nvtx-dev:
    like: [component, headers]
    component: nvtx
    depends: *runtime_headers
    includes: cuda-nvtx
    constrains: {when: {target: win}, specs: nvtx-c <0a0}
    reads: {when: {source: debian}, components: cudart}
    run_exports:
      # 12.9 has no libnvToolsExt.so.1.
      - {when: {until: '12.8'}, specs: 'cuda-nvtx >={version},<12.9.0a0'}
      - {when: {since: '12.9'}, specs: 'cuda-nvtx >={version},<{next_major}.0a0'}

  # conda-forge's compiler and driver stubs own these paths, and no source could fill those families.
  # `conda install` takes a package's CPU build rather than swap one of ours. With these `constrains` it must swap in any case.
  cudatoolkit-nvvm:
    like: component
    component: nvvm
    kinds: [library, header]
    reads: {when: {source: debian}, components: cudart}
    steps_aside:
      owners: [cuda-nvvm-impl, cuda-nvvm-tools, cuda-nvcc-impl, cuda-nvcc-tools]
      constrains: &frameworks
        when: &forge_has_it [*forge_12_0, *forge_12_4, {since: '12.6', until: '13.2', target: *servers}]
        specs: [pytorch <0a0, jaxlib <0a0, tensorflow <0a0, llama.cpp <0a0, gromacs <0a0]
      depends:
        - {when: {until: '12.1'}, specs: ['cuda-nvcc-impl {series}.*', 'cuda-nvcc-tools {series}.*']}
        - {when: {since: '12.2'}, specs: ['cuda-nvvm-impl {series}.*', 'cuda-nvvm-tools {series}.*']}
  cudatoolkit-crt:
    like: [component, headers]
    components: crt
    version_from: [crt, nvvm]
    reads: [{when: {until: '12'}, components: nvvm}, {when: {source: debian}, components: cudart}]
    run_time: true
    steps_aside:
      owners: ['cuda-crt-dev_{platform}', 'cuda-nvcc-dev_{platform}']
      constrains: [*frameworks, {when: *forge_has_it, specs: mvapich <0a0}]
      depends:
        - {when: {until: '12.1'}, specs: 'cuda-nvcc-dev_{platform} {series}.*'}
        - {when: {since: '12.2'}, specs: 'cuda-crt-dev_{platform} {series}.*'}
  cudatoolkit-ptxcompiler:
    like: [component, headers, math]
    when: [{since: '12', until: '12'}, {since: '13', source: [redist, runfile, exe, deb, debian]}]
    components: ptxcompiler
    version_from: nvvm
    kinds: [header, static]
    reads: [nvvm, {when: {source: debian}, components: cudart}]
    expects:
      - when: {since: '13', target: linux}
        names: [nvPTXCompiler.h, libnvptxcompiler_static.a]
        remedy: &own_archive NVIDIA publishes it as libnvptxcompiler
      - {when: {since: '13', target: win}, names: [nvPTXCompiler.h, nvptxcompiler_static.lib], remedy: *own_archive}
    steps_aside:
      owners: ['cuda-nvcc-dev_{platform}', cuda-nvcc-impl, libnvptxcompiler-dev, 'libnvptxcompiler-dev_{platform}']
      depends: 'cuda-nvcc-impl {series}.*'
  cudatoolkit-stubs:
    like: [component, headers, math, driver-stub]
    when: {since: '12', target: linux}
    components: driver
    version_from: cudart
    kinds: [stub]
    reads: cudart
    steps_aside:
      owners: [cuda-driver-dev, 'cuda-driver-dev_{platform}']
      constrains: {when: *forge_has_it, specs: [gromacs <0a0, mvapich <0a0, xformers <0a0]}
      depends: 'cuda-driver-dev {series}.*'

  libcublas: {like: [component, math], component: cublas, depends: cuda-nvrtc}
  libcublas-dev:
    like: [component, dev, exports, math-dev]
    component: cublas
    includes: libcublas
  libcufft: {like: [component, math], component: cufft}
  libcufft-dev: {like: [component, dev, exports, math-dev], component: cufft, includes: libcufft}
  libcurand: {like: [component, math], component: curand}
  libcurand-dev: {like: [component, dev, exports, math-dev], component: curand, includes: libcurand}
  # A bound at another component's own version would rename these with each of its patches.
  libcusparse: {like: [component, math], component: cusparse, depends: &nvjitlink 'libnvjitlink >={series}'}
  libcusparse-dev:
    like: [component, dev, exports, math-dev]
    component: cusparse
    includes: libcusparse
    depends: *nvjitlink
  libcusolver: {like: [component, math], component: cusolver, depends: [libcublas, libcusparse, *nvjitlink]}
  libcusolver-dev:
    like: [component, dev, exports, math-dev]
    component: cusolver
    includes: libcusolver
    depends: [libcublas-dev, libcusparse-dev]
  libnpp: {like: [component, math], component: npp}
  libnpp-dev: {like: [component, dev, exports, math-dev], component: npp, includes: libnpp}
  libnvjpeg: {like: [component, math], component: nvjpeg}
  libnvjpeg-dev:
    like: [component, dev, exports, math-dev]
    component: nvjpeg
    includes: libnvjpeg
    depends: cuda-cudart-dev
  cuda-cupti: {like: [component, math], component: cupti}
  cuda-cupti-dev:
    like: [component, dev, math-dev]
    component: cupti
    includes: cuda-cupti
    run_exports:
      - {when: {target: linux}, specs: 'cuda-cupti >={version},<{next_major}.0a0'}
      # The DLL has a new name in each release.
      - {when: {target: win}, specs: 'cuda-cupti {version}.*'}
  libnvfatbin: {like: [component, math], when: {since: '12.4'}, component: nvfatbin}
  libnvfatbin-dev:
    like: [component, dev, exports, math-dev]
    when: {since: '12.4'}
    component: nvfatbin
    includes: libnvfatbin
  libcufile:
    like: [component, math]
    # As conda-forge's does. It is how a PyTorch environment gets the libibverbs that NCCL opens.
    depends: rdma-core
    when: &with_cufile [{since: '12', target: linux-64}, {since: '12.2.2', target: linux-aarch64}]
    component: cufile
    # For the installers of releases whose wheels lack it. 12.1.0, 12.2.0, 12.2.1 and 12.3.1 are paired by the order of
    # NVIDIA's conda packages, and the others by a manifest or a label.
    versions: &cufile_versions
      {12.0.0: 1.5.0.59, 12.0.1: 1.5.1.14, 12.1.0: 1.6.0.25, 12.1.1: 1.6.1.9, 12.2.0: 1.7.0.149, 12.2.1: 1.7.1.12,
       12.2.2: 1.7.2.10, 12.3.0: 1.8.0.34, 12.3.1: 1.8.1.2, 12.3.2: 1.8.1.2, 12.4.0: 1.9.0.20, 12.5.0: 1.10.0.4,
       12.5.1: 1.10.1.7, 12.6.0: 1.11.0.15, 12.6.1: 1.11.1.6, 12.6.2: 1.11.1.6}
  libcufile-dev:
    like: [component, dev, exports, math-dev]
    when: *with_cufile
    component: cufile
    includes: libcufile
    versions: *cufile_versions
  libcudla: {like: [component, math], when: &with_cudla {since: '12', target: tegra}, component: cudla, optional: true}
  libcudla-dev:
    like: [component, dev, exports, math-dev]
    when: *with_cudla
    component: cudla
    includes: libcudla
    optional: true
  cuda-nvml-dev:
    like: [component, headers, math, nvml-pc]
    when: {since: '12', source: [redist, runfile, exe, deb, debian]}
    component: nvml
    reads: {when: {source: debian}, components: cudart}
  # The wheel has only the header. Under conda-forge's name it would hide the stub, without which nothing links NVML.
  cudatoolkit-nvml:
    like: [component, headers, math]
    when: {since: '12', source: wheel}
    component: nvml
    steps_aside: {owners: cuda-nvml-dev, depends: 'cuda-nvml-dev {series}.*'}
  cuda-profiler-api:
    like: [component, headers, math]
    component: profiler-api
    reads: {when: {source: debian}, components: cudart}
    depends: cuda-cudart-dev

  # Up to CUDA 11 these three hold the files. Later they hold only what no package above takes.
  # Each constraint `<0a0` is one of conda-forge's packages, which owns some of the same paths.
  cudatoolkit-core:
    like: [root, keeps-gpu]
    run_time: true
    components: [installer, cudart, nvrtc, nvvm, nvjitlink, nvtx, licence, compat, compat-orin]
    kinds: [library]
    # NVRTC needs the headers for kernels such as CuPy's.
    includes: ['cuda-cccl_{platform}', 'cuda-cudart_{platform}', 'cuda-cudart-static_{platform}',
               'cuda-cudart-dev_{platform}', cuda-cudart, cuda-cudart-static, cuda-cudart-dev, cuda-nvrtc, libnvjitlink,
               cuda-nvtx, cudatoolkit-nvvm, cudatoolkit-crt]
    gathers: true
    variables: {CUDA_PATH: root, CUDA_HOME: root}
    constrains:
      # Login nodes and CI have no driver. Before CUDA 11 each minor release needed a newer one.
      - {when: {since: '11'}, specs: '__cuda >={major}'}
      - {when: {until: '10'}, specs: '__cuda >={major}.{minor}'}
      - cuda-version {major}.{minor}.*
      - cudatoolkit {version} {label}_h*
      - without: cuda-cudart
        specs: [cuda-cudart <0a0, 'cuda-cudart_{platform} <0a0', cuda-cudart-dev <0a0,
                'cuda-cudart-dev_{platform} <0a0', cuda-cudart-static <0a0, 'cuda-cudart-static_{platform} <0a0',
                cuda-nvrtc <0a0, cuda-nvrtc-dev <0a0, cuda-nvtx <0a0, cuda-nvtx-dev <0a0, cuda-nvvm-impl <0a0,
                cuda-nvvm-tools <0a0, 'cuda-nvvm-dev_{platform} <0a0', cuda-nvcc-impl <0a0, cuda-nvcc-tools <0a0,
                libnvjitlink <0a0, libnvjitlink-dev <0a0, cudatoolkit-version <0a0]

  cudatoolkit:
    like: [math, keeps-gpu]
    components: [cublas, cufft, curand, cusolver, cusparse, npp, nvjpeg, cupti, nvgraph, cufile, nvfatbin, cudla]
    kinds: [library]
    includes: [cudatoolkit-core, libcublas, libcufft, libcurand, libcusparse, libcusolver, libnpp, libnvjpeg, cuda-cupti,
               libnvfatbin, libcufile, libcudla]
    gathers: true
    constrains:
      - without: cuda-cudart
        specs: [cuda-cupti <0a0, cuda-cupti-dev <0a0, libcublas <0a0, libcublas-dev <0a0, libcudla <0a0,
                libcudla-dev <0a0, libcufft <0a0, libcufft-dev <0a0, libcufile <0a0, libcufile-dev <0a0, libcurand <0a0,
                libcurand-dev <0a0, libcusolver <0a0, libcusolver-dev <0a0, libcusparse <0a0, libcusparse-dev <0a0,
                libnpp <0a0, libnpp-dev <0a0, libnvfatbin <0a0, libnvfatbin-dev <0a0, libnvjpeg <0a0,
                libnvjpeg-dev <0a0]

  cudatoolkit-dev:
    like: [math, driver-stub, links-driver, version-files, build-flags, driver-pc, nvml-pc]
    leaves: [nvcc, sanitizer, nvprune]
    # As in keeps-gpu, but only from wheels. From the other sources it holds gigabytes of static libraries, too many to pack twice.
    steps_aside:
      when: &small {since: '13', target: *servers, source: wheel}
      keeps_files: *small
      constrains: {when: *small, specs: *cuda_builds}
    kinds: [library, header, static, import, stub, pkgconfig, build]
    includes: [cudatoolkit, 'cuda-cccl_{platform}', cuda-culibos-static, 'cuda-cudart-static_{platform}',
               'cuda-cudart-dev_{platform}', cuda-cudart-static, cuda-cudart-dev, cuda-nvrtc-dev, libnvjitlink-dev,
               cuda-nvtx-dev, cudatoolkit-nvvm, cudatoolkit-crt, cudatoolkit-ptxcompiler, cudatoolkit-stubs, libcublas-dev,
               libcufft-dev, libcurand-dev, libcusparse-dev, libcusolver-dev, libnpp-dev, libnvjpeg-dev, cuda-cupti-dev,
               libnvfatbin-dev, libcufile-dev, libcudla-dev, cuda-nvml-dev, cudatoolkit-nvml, cuda-profiler-api]
    gathers: true
    # Left alone, CMake takes any nvcc on PATH, and that one's headers. Old CMake reads no such variable from the
    # environment, but it does read a toolchain file's name.
    writes:
      - when: {target: linux}
        paths: share/cudatoolkit/toolchain.cmake
        text: |
          if(NOT DEFINED CUDAToolkit_ROOT AND DEFINED ENV{CUDAToolkit_ROOT})
            set(CUDAToolkit_ROOT "$ENV{CUDAToolkit_ROOT}")
          endif()
    variables:
      - {when: {target: linux, until: '11'}, unless_exists: bin/nvcc, CUDAToolkit_ROOT: toolkit}
      - {when: *has_root, unless_exists: bin/nvcc, CUDAToolkit_ROOT: root}
      - {when: {target: linux}, unless_exists: bin/nvcc, unless_set: true, CMAKE_TOOLCHAIN_FILE: '@prefix@/share/cudatoolkit/toolchain.cmake'}
    run_exports:
      # From CUDA 11.2 on, later minor releases keep the SONAMEs, but 12.9 has no libnvToolsExt.so.1.
      - when: {until: '11.1'}
        specs: ['cudatoolkit >={version},<{major}.{next_minor}.0a0']
      - when: [{since: '11.2', until: '11'}, {since: '12.9'}, {since: '12', target: win}]
        specs: ['cudatoolkit >={version},<{next_major}.0a0']
      - when: {since: '12', until: '12.8', target: linux}
        specs: ['cudatoolkit >={version},<12.9.0a0']
      # conda-build's link check wants the package that holds each library. cudatoolkit pins their versions.
      - specs: [cudatoolkit-core, cuda-cudart, cuda-nvrtc, libnvjitlink, cuda-nvtx, cudatoolkit-nvvm, libcublas, libcufft,
                libcurand, libcusparse, libcusolver, libnpp, libnvjpeg, cuda-cupti, libnvfatbin, libcufile, libcudla]
    constrains:
      - without: cuda-cudart
        specs: [cccl <0a0, cub <0a0, thrust <0a0, libcudacxx <0a0, nvtx-c <0a0, cuda-cccl <0a0, cuda-cccl-impl <0a0,
                'cuda-cccl_{platform} <0a0', 'cuda-crt-dev_{platform} <0a0', cuda-culibos-static <0a0,
                cuda-driver-dev <0a0, 'cuda-driver-dev_{platform} <0a0', 'cuda-nvcc-dev_{platform} <0a0',
                cuda-nvml-dev <0a0, cuda-profiler-api <0a0, libnvptxcompiler-dev <0a0,
                'libnvptxcompiler-dev_{platform} <0a0']
      # The wheels have no static math libraries, so we take none of those names.
      - when: [{until: '11'}, {source: [redist, runfile, exe, deb, debian]}]
        specs: [cuda-cupti-static <0a0, cuda-cuxxfilt <0a0, cuda-gdb <0a0, cuda-nvprof <0a0, cuda-nvrtc-static <0a0,
                cuda-opencl-dev <0a0, libcublas-static <0a0, libcufft-static <0a0, libcufile-static <0a0,
                libcurand-static <0a0, libcusolver-static <0a0, libcusparse-static <0a0, libnpp-static <0a0,
                libnvfatbin-static <0a0, libnvjitlink-static <0a0, libnvjpeg-static <0a0]
    test:
      requires: [c-compiler, {when: {target: linux}, specs: pkg-config}]
      files: [test_cudart.c, test_cudart.sh]
      commands:
        - {when: {target: linux}, run: bash test_cudart.sh}
        # Most Windows wheels have no import library to link with.
        - {when: {target: win}, run: cl /nologo /c /I%LIBRARY_INC% test_cudart.c}

  # Each tool is a package of its own, so that it stays when nvcc steps aside.
  cudatoolkit-sanitizer:
    like: tool
    # Earlier wheels for Linux lack the programs with which it starts its target.
    when: [{since: '11.2', source: [redist, runfile, exe, deb, debian]}, {since: '13', target: win}, {since: '13.4.2'}]
    needs_blob: '*sanitizer*'
    components: sanitizer
    expects: {names: compute-sanitizer, remedy: conda-forge has it in cuda-sanitizer-api}
    writes:
      - {when: {target: win}, paths: '@program@/compute-sanitizer.bat', text: '@"%~dp0..\compute-sanitizer\compute-sanitizer.exe" %*'}
    steps_aside: {when: {since: '12'}, owners: cuda-sanitizer-api, depends: 'cuda-sanitizer-api {series}.*'}
  cudatoolkit-cuxxfilt:
    like: tool
    when: {since: '11.2', source: [redist, runfile, exe, deb, debian]}
    needs_blob: '*cuxxfilt*'
    components: cuxxfilt
    expects: {names: cu++filt, remedy: conda-forge has it in cuda-cuxxfilt}
    steps_aside: {when: {since: '12'}, owners: cuda-cuxxfilt, depends: 'cuda-cuxxfilt {series}.*'}
  cudatoolkit-nvprune:
    like: tool
    when: {source: [redist, runfile, exe, deb, debian]}
    needs_blob: '*nvprune*'
    components: nvprune
    expects: {names: nvprune, remedy: conda-forge has it in cuda-nvprune}
    steps_aside: {when: {since: '12'}, owners: cuda-nvprune, depends: 'cuda-nvprune {series}.*'}

  cudatoolkit-nvcc:
    like: [compiler, links-driver, nvcc-variables]
    components: [nvcc, nvvm]
    kinds: [program, data, header]
    reads: licence
    includes: [cuda-cudart-dev, cuda-cudart-static, cuda-culibos-static, cudatoolkit-nvvm, cudatoolkit-crt,
               cudatoolkit-ptxcompiler, cudatoolkit-stubs, cudatoolkit-sanitizer, cudatoolkit-cuxxfilt, cudatoolkit-nvprune]
    or_else: cudatoolkit-dev
    steps_aside:
      when: {since: '12'}
      only: {source: wheel, until: '12'}
      owners: [cuda-nvcc, 'cuda-nvcc_{platform}', cuda-nvcc-impl, cuda-nvcc-tools, 'cuda-nvcc-dev_{platform}', cuda-crt-tools,
               cuda-nvvm-tools, 'cuda-nvvm-dev_{platform}', cuda-cuobjdump, cuda-nvdisasm]
      # With no compiler of conda-forge's to step aside for, the two builds are as in keeps-gpu.
      keeps_files: &forge_lacks_it {since: '13.3', target: *servers}
      constrains: [*frameworks, {when: *forge_lacks_it, specs: *cuda_builds}]
      depends:
        - cuda-nvcc-impl {series}.*
        - {when: {since: '12.1'}, specs: 'cuda-cuobjdump {series}.*'}
        - {without: 'cuda-cudart-static', specs: 'cuda-cudart-static {series}.*'}
    expects:
      - names: [nvcc, cicc, cudafe++, fatbinary, nvlink, ptxas, crt/link.stub]
      - {names: [cuobjdump, nvdisasm], remedy: 'the wheels have it from 13.2 on, and so has every other source'}
    constrains:
      - nvcc_{platform} <0a0
      - {when: {target: linux, until: '10.0'}, specs: 'gcc_impl_{platform} <8.0a0'}
      - {when: {target: linux, since: '10.1', until: '10'}, specs: 'gcc_impl_{platform} <9.0a0'}
      - {when: {target: linux, since: '11', until: '11.0'}, specs: 'gcc_impl_{platform} <10.0a0'}
      - {when: {target: linux, since: '11.1', until: '11.4.0'}, specs: 'gcc_impl_{platform} <11.0a0'}
      - {when: {target: linux, since: '11.4.1', until: '11'}, specs: 'gcc_impl_{platform} <12.0a0'}
      - {when: {target: linux, since: '12', until: '12.3'}, specs: 'gcc_impl_{platform} <13.0a0'}
      - {when: {target: linux, since: '12.4', until: '12.7'}, specs: 'gcc_impl_{platform} <14.0a0'}
      - {when: {target: linux, since: '12.8', until: '12'}, specs: 'gcc_impl_{platform} <15.0a0'}
      - {when: {target: linux, since: '13', until: '13.3'}, specs: 'gcc_impl_{platform} <16.0a0'}
      - {when: {target: linux, since: '13.4'}, specs: 'gcc_impl_{platform} <17.0a0'}
    bounds:
      - {when: {target: linux}, package: 'gcc_impl_{platform}', header: crt/host_config.h, newest: '#if __GNUC__ > (\d+)'}
    links:
      - {when: {target: linux, since: '12'}, path: '@toolkit@/nvvm', to: nvvm}
      - {when: {target: linux, since: '12'}, path: '@toolkit@/lib64', to: '@shared@'}
    # nvcc reads the profile beside the name that it was started by, even if that is a link.
    writes:
      - when: {target: linux, until: '12'}
        paths: &profiles ['@program@/nvcc.profile', '@toolkit@/bin/nvcc.profile']
        text: |
          TOP = $(_HERE_)/@back@@toolkit@
          CICC_PATH = $(TOP)/nvvm/bin
          NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
          PATH += $(CICC_PATH):$(_HERE_):
          INCLUDES += "-I$(TOP)/include" $(_SPACE_)
          LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib" "-L$(TOP)/lib/stubs"
      - when: {target: linux, since: '13'}
        paths: *profiles
        text: |
          TOP = $(_HERE_)/@back@@toolkit@
          CICC_PATH = $(TOP)/nvvm/bin
          NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
          PATH += $(CICC_PATH):$(_HERE_):
          INCLUDES += "-I$(TOP)/include" $(_SPACE_)
          SYSTEM_INCLUDES += "-isystem" "$(TOP)/include/cccl" $(_SPACE_)
          LIBRARIES =+ $(_SPACE_) "-L$(TOP)/lib" "-L$(TOP)/lib/stubs"
      - when: {target: win, until: '12'}
        paths: *profiles
        text: |
          TOP = $(_HERE_)/..
          CICC_PATH = $(TOP)/nvvm/bin
          NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
          PATH += $(CICC_PATH);$(_HERE_);
          INCLUDES += "-I$(TOP)/include" $(_SPACE_)
          LIBRARIES =+ $(_SPACE_) "/LIBPATH:$(TOP)/lib"
      - when: {target: win, since: '13'}
        paths: *profiles
        text: |
          TOP = $(_HERE_)/..
          CICC_PATH = $(TOP)/nvvm/bin
          NVVMIR_LIBRARY_DIR = $(TOP)/nvvm/libdevice
          PATH += $(CICC_PATH);$(_HERE_);
          INCLUDES += "-I$(TOP)/include" "-I$(TOP)/include/cccl" $(_SPACE_)
          LIBRARIES =+ $(_SPACE_) "/LIBPATH:$(TOP)/lib/x64"
  cudatoolkit-nvcc_{platform}:
    like: [compiler, keeps-gpu]
    kinds: []
    has_code: false
    includes: cudatoolkit-nvcc
    depends: {when: {target: linux}, specs: 'gxx_{platform}'}
    # Such an nvcc reads no flags from the environment. Its profile puts this folder first on its own PATH.
    links:
      - {when: {target: linux, until: '11.4'}, path: '@nvvm_program@/gcc', to: bin/@triple@-gcc}
      - {when: {target: linux, until: '11.4'}, path: '@nvvm_program@/g++', to: bin/@triple@-g++}
    # nvcc links its own release's runtime in.
    strong_run_exports:
      - cudatoolkit-version >={series},<{next_major}.0a0
      - {when: {since: '11.2'}, without: cudatoolkit-version, specs: 'cudatoolkit-core >={series},<{next_major}.0a0'}
      - {when: {until: '11.1'}, specs: 'cudatoolkit-core {series}.*'}
    # Under conda-build nvcc is in one prefix and the libraries are in another, and CMake looks only below its roots.
    exports:
      - when: {target: linux}
        only_if: *building
        NVCC_APPEND_FLAGS: '${NVCC_APPEND_FLAGS-} -I${PREFIX-}@header@ -L${PREFIX-}@shared@ -L${PREFIX-}@stub@'
        CMAKE_ARGS: '${CMAKE_ARGS-} -DCMAKE_FIND_ROOT_PATH=${PREFIX-};${CONDA_BUILD_SYSROOT-};${PREFIX-}@toolkit@;$CONDA_PREFIX@toolkit@'
    test:
      files: [test_nvcc.cu, test_nvcc.sh]
      commands: {when: {target: linux}, run: bash test_nvcc.sh}

# A blob belongs to the first component with a pattern that matches its name in lower case.
# The patterns are those of wheels, redist archives, NVIDIA's debs and Debian's debs, in that order.
# A header, stub or static library belongs to the component whose `owns` spells out most of the start of its name.
components:
  installer:
    blobs: ['cuda_[0-9]*', 'cuda-linux*', 'cuda-repo-*', 'cuda-tegra-repo-*']
  cudart:
    blobs: ['nvidia_cuda_runtime*', 'cuda_cudart-*', 'cuda-cudart-*', 'libcudart*', 'nvidia-cuda-dev_*']
    owns:
      - match: ['cuda*.h*', 'cooperative_groups*', 'device_*', 'driver_*', 'host_*', 'math_*', 'sm_*', 'surface_*',
                'texture_*', 'vector_*', builtin_types.h, channel_descriptor.h, common_functions.h, cuComplex.h,
                library_types.h, mma.h, nvfunctional, libcudart_static.a, cuda.lib, 'cudart*.lib']
      - {when: {until: '12'}, match: libculibos.a}
    libraries:
      cudart:
      cudadevrt:
        kind: static
        package: 'cuda-cudart-static_{platform}'
        optional: {source: wheel, until: '12.8'}
        remedy: every other source has it and the static runtime. From CUDA 12 on, the packages for Linux bring conda-forge's
    ignore:
      - {match: ['libOpenCL.so*', 'include/CL/*'], because: "conda-forge's ocl-icd and opencl-headers own these paths"}
      - {match: 'cudart32_*.dll', because: it is for 32-bit programs}
      - {match: [libaccinj64.so, libcuinj64.so], because: they are links to nvprof's libraries}
  nvrtc:
    blobs: ['nvidia_cuda_nvrtc*', 'cuda_nvrtc-*', 'cuda-nvrtc-[0-9]*', 'libnvrtc*']
    owns: ['nvrtc*', 'libnvrtc*']
    libraries:
      nvrtc:
      nvrtc-builtins:
    ignore:
      - {match: '*.alt.*', because: they are a second build of NVRTC that nothing loads by default}
  nvvm:
    blobs: ['nvidia_cuda_nvcc_cu*', 'nvidia_nvvm-*', 'cuda_nvcc-*', 'libnvvm*', 'cuda-nvcc-*', 'cuda-nvvm-*',
            'nvidia-cuda-toolkit_*']
    owns: [nvvm.h]
    libraries:
      nvvm: {place: nvvm}
      libdevice: {kind: bitcode}
    files:
      - {below: nvvm/include, match: '*.h', kind: header, place: nvvm_header}
      - {below: bin, match: [cicc, cicc.exe], kind: program, place: nvvm_program}
      - &programs
        below: bin
        match: [nvcc, nvcc.exe, __nvcc_device_query, __nvcc_device_query.exe, bin2c, bin2c.exe, cudafe++, cudafe++.exe,
                cuobjdump, cuobjdump.exe, fatbinary, fatbinary.exe, nvdisasm, nvdisasm.exe, nvlink, nvlink.exe, ptxas,
                ptxas.exe]
        kind: program
        place: program
      - &link_stubs {below: bin, match: 'crt/*.stub', kind: data, place: program}
    ignore:
      - &profile {match: nvcc.profile, because: 'it names the vendor''s folders, so we write our own'}
      - {match: [usr/bin/nvcc, usr/lib/cuda/*, 'usr/lib/nvidia-cuda-toolkit/bin/g[c+][c+]'], because: they are Debian's wrappers}
      - {when: {source: wheel, until: '12'}, match: 'bin/ptxas*', because: it is of no use without nvcc}
      - {match: 'bin/cuda-memcheck*', because: compute-sanitizer has replaced it}
  nvcc:
    blobs: ['nvidia_cuda_nvcc-*', 'nvidia_cuda_cuobjdump*', 'nvidia_cuda_nvdisasm*', 'cuda_cuobjdump-*', 'cuda_nvdisasm-*',
            'cuda-cuobjdump-*', 'cuda-nvdisasm-*']
    files: [*programs, *link_stubs]
    ignore: [*profile]
  sanitizer:
    blobs: ['nvidia_cuda_sanitizer_api-*', 'cuda_sanitizer_api-*', 'cuda-sanitizer-*']
    # The sources spread these over bin, lib and a folder of their own. The program looks for the others beside itself.
    files:
      - {match: [compute-sanitizer, compute-sanitizer.exe], kind: program, place: sanitizer_program}
      - match: ['TreeLauncher*', 'libTreeLauncher*.so', '*InterceptorInjectionTarget.*', 'libsanitizer-*.so', 'sanitizer-*.dll']
        kind: plugin
        place: sanitizer
    ignore:
      - when: [{source: [redist, runfile, exe, deb]}, {source: debian, since: '12'}, {source: wheel, target: linux-64},
               {source: wheel, since: '13.5'}]
        match: [bin/compute-sanitizer, bin/compute-sanitizer.bat]
        because: it only starts the program in the folder compute-sanitizer
      - match: ['*sanitizer/include/*', '*sanitizer/docs/*', 'include/sanitizer*.h', 'sanitizer-*.lib']
        because: they are for writing tools of one's own
      - {match: ['x86/*Interceptor*', 'x86/*TreeLauncher*'], because: they are for 32-bit programs}
  cuxxfilt:
    blobs: ['cuda_cuxxfilt-*', 'cuda-cuxxfilt-*']
    files: {below: bin, match: [cu++filt, cu++filt.exe], kind: program, place: program}
  nvprune:
    blobs: ['cuda_nvprune-*', 'cuda-nvprune-*']
    files: {below: bin, match: [nvprune, nvprune.exe], kind: program, place: program}
  nvjitlink:
    blobs: ['nvidia_nvjitlink*', 'libnvjitlink-[lw0-9]*', 'libnvjitlink[0-9]*']
    owns: ['nvJitLink*', 'libnvJitLink*']
    ignore:
      - {match: 'res/*.def', because: they list the library's symbols for NVIDIA's own build}
    libraries:
      nvJitLink: {when: {since: '12'}, pkgconfig: nvjitlink}
  nvtx:
    blobs: ['nvidia_nvtx*', 'cuda_nvtx-*', 'nsight_nvtx-*', 'cuda-nvtx-*', 'libnvtoolsext*',
            'nvidia nvtx installer*']
    owns: ['nvtx*', 'nvToolsExt*']
    libraries:
      nvToolsExt:
        when: [{target: linux, until: '12.8'}, {target: win, until: '11'}]
        optional: [{target: win, since: '11'}]
      nvtx3interop: {when: {target: linux, since: '12.9'}}
  licence:
    blobs: ['cuda-license-*', 'cuda-documentation-*', cuda_documentation]
  # Each is fetched only for the `--runpath` of its name. From CUDA 13 on, the first is Thor's.
  compat:
    blobs: ['cuda_compat-linux-aarch64-*', 'cuda-compat-[0-9]*']
  compat-orin:
    blobs: ['cuda-compat-orin-*']

  cublas:
    blobs: ['nvidia_cublas*', 'libcublas-[lw0-9]*', 'cuda-cublas-[0-9]*', 'libcublas[0-9]*', 'libcublaslt*',
            'libnvblas*']
    owns: ['cublas*', 'nvblas*', 'libcublas*']
    libraries:
      cublas:
      cublasLt: {when: {since: '10.1'}}
      nvblas:
  cufft:
    blobs: ['nvidia_cufft*', 'libcufft-[lw0-9]*', 'cuda-cufft-[0-9]*', 'libcufft[w0-9]*']
    owns: ['cufft*', cudalibxt.h, 'libcufft*']
    libraries:
      cufft:
      cufftw:
  curand:
    blobs: ['nvidia_curand*', 'libcurand-[lw0-9]*', 'cuda-curand-[0-9]*', 'libcurand[0-9]*']
    owns: ['curand*', 'libcurand*']
    libraries:
      curand:
  cusolver:
    blobs: ['nvidia_cusolver*', 'libcusolver-[lw0-9]*', 'cuda-cusolver-[0-9]*', 'libcusolver[m0-9]*']
    owns: ['cusolver*', 'libcusolver*']
    libraries:
      cusolver:
      cusolverMg: {when: {since: '10.1'}, optional: [{until: '10'}, {target: tegra}]}
  cusparse:
    blobs: ['nvidia_cusparse*', 'libcusparse-[lw0-9]*', 'cuda-cusparse-[0-9]*', 'libcusparse[0-9]*']
    owns: ['cusparse*', 'libcusparse*']
    libraries:
      cusparse:
  npp:
    blobs: ['nvidia_npp*', 'libnpp-[lw0-9]*', 'cuda-npp-[0-9]*', 'libnpp[cis]*']
    owns: ['npp*', 'libnpp*']
    libraries:
      nppc:
      nppial:
      nppicc:
      nppicom: {when: {until: '10'}}
      nppidei:
      nppif:
      nppig:
      nppim:
      nppist:
      nppisu:
      nppitc:
      npps:
  nvjpeg:
    blobs: ['nvidia_nvjpeg*', 'libnvjpeg-[lw0-9]*', 'cuda-nvjpeg-[0-9]*', 'libnvjpeg[0-9]*']
    owns: ['nvjpeg*', 'libnvjpeg*']
    libraries:
      nvjpeg:
        when: [{target: linux, since: '10.0'}, {target: win, since: '10.1'}]
        optional: [{target: tegra, until: '12.3'}, {target: win, until: '10.1.168'}]
  cupti:
    blobs: ['nvidia_cuda_cupti*', 'cuda_cupti-*', 'cuda-cupti-[0-9]*', 'libcupti[0-9]*']
    owns: ['cupti*', 'nvperf_*', 'generated_*', 'Openacc/*', 'Openmp/*', cuda_stdint.h, checkpoint.lib, pcsamplingutil.lib]
    libraries:
      cupti:
      # The profiler's helpers are not on the EULA's list of files that may be passed on.
      nvperf_host: {package: &helpers [cuda-cupti-dev, cudatoolkit-dev], when: {since: '10.1'}, optional: {}}
      nvperf_target: {package: *helpers, when: {since: '10.1'}, optional: {}}
      pcsamplingutil: {package: *helpers, when: {since: '11.3'}, optional: {}}
      checkpoint: {package: *helpers, when: {since: '11.5'}, optional: {}}
  nvgraph:
    blobs: ['cuda-nvgraph-[0-9]*']
    libraries:
      nvgraph: {when: {until: '10'}}
  cufile:
    blobs: ['nvidia_cufile*', 'libcufile-[lr0-9]*', 'libcufile[0-9]*']
    owns: ['cufile*']
    libraries:
      # Which installers carry cuFile is not documented; the wheels do from 12.6.3.
      cufile: &cufile
        when: {target: [linux-64, linux-aarch64], since: '11.4'}
        optional: [{until: '12.6.2'}, {source: [redist, runfile, deb, debian]}]
      cufile_rdma: *cufile
  nvfatbin:
    blobs: ['nvidia_nvfatbin*', 'libnvfatbin-[lw0-9]*', 'libnvfatbin[0-9]*']
    owns: ['nvFatbin*', 'libnvfatbin*']
    libraries:
      nvfatbin: {when: {since: '12.4'}}
  cudla:
    blobs: ['libcudla-[l0-9]*']
    owns: ['cudla*', 'libcudla*']
    libraries:
      cudla: {when: {target: tegra, since: '11.4'}, optional: {}}

  crt:
    blobs: ['nvidia_cuda_crt*', 'cuda_crt-*', 'cuda-crt-*']
    owns: ['crt/*']
  # Up to CUDA 12 it is in nvcc's blob.
  ptxcompiler:
    blobs: ['libnvptxcompiler-*']
    owns: [fatbinary_section.h, 'nvPTXCompiler*', 'libnvptxcompiler*']
  culibos:
    blobs: ['nvidia_cuda_culibos*', 'cuda_culibos-*', 'cuda-culibos-*']
    owns: {when: {since: '13'}, match: libculibos.a}
  profiler-api:
    blobs: ['nvidia_cuda_profiler_api*', 'cuda_profiler_api-*', 'cuda-profiler-api-*']
    owns: [cudaProfiler.h, cuda_profiler_api.h]
  nvml:
    blobs: ['nvidia_nvml_dev*', 'cuda_nvml_dev-*', 'cuda-nvml-dev-*', 'libnvidia-ml-dev_*']
    owns: ['nvml*', 'libnvidia-ml*']
  driver:
    blobs: ['cuda-driver-dev-*']
    owns: [libcuda.so]
  debugger:
    owns: ['cudadebugger*', 'cudacoredump*']
    files:
      - {below: cuda-gdb, match: libcudacore.a, kind: static, place: static}
  # Debs of headers, stubs and static libraries.
  core-dev:
    blobs: ['cuda-nvrtc-dev-*', 'libnvjitlink-dev-*']
  math-dev:
    blobs: ['cuda-misc-headers-*', 'cuda-nv[gj]*-dev-*', 'cuda-cu[bfprs]*-dev-*', 'cuda-npp-dev-*',
            'libcu[dfprs]*-dev[-_]*', 'libcublas-dev[-_]*', 'libn[pv]*-dev[-_]*']
  cccl:
    blobs: ['nvidia_cuda_cccl*', 'cuda_cccl-*', 'cccl-*', 'cuda-cccl-*', 'libcub-dev_*', 'libcu++-dev_*', 'libthrust-dev_*']
    owns: &cccl_headers ['cccl/*', 'cub/*', 'cuda/*', 'nv/*', 'thrust/*']
    files:
      - {below: cmake, match: ['cccl/*', 'cub/*', 'libcudacxx/*', 'thrust/*'], kind: build, place: cmake}
      - when: {target: win, since: '12'}
        below: include
        match: *cccl_headers
        kind: header
        place: cccl_header
    ignore:
      - {match: '.metadata/*', because: they are logs of NVIDIA's own build}

# The first entry that holds is used. A file goes into the first folder of its kind; the other folders
# get links to it (copies on Windows). {arch} is NVIDIA's name for the processor.
layouts:
  - when: {target: linux, until: '11'}
    shared: [lib]
    static: [lib]
    stub: [lib/stubs]
    compat: [lib/compat]
    header: [include]
    cmake: [lib/cmake]
    program: [bin]
    sanitizer: [compute-sanitizer]
    sanitizer_program: [compute-sanitizer, bin]
    nvvm: [lib, nvvm/lib64]
    nvvm_program: [nvvm/bin]
    nvvm_header: [nvvm/include]
    bitcode: [lib, nvvm/libdevice]
  - when: {target: linux}
    root: lib/cuda
    shared: ['targets/{arch}-linux/lib', lib]
    static: ['targets/{arch}-linux/lib', lib]
    stub: ['targets/{arch}-linux/lib/stubs', lib/stubs]
    compat: ['targets/{arch}-linux/lib/compat', lib/compat]
    header: ['targets/{arch}-linux/include']
    cmake: ['targets/{arch}-linux/lib/cmake']
    program: [bin, 'targets/{arch}-linux/bin']
    sanitizer: [compute-sanitizer]
    sanitizer_program: [compute-sanitizer, bin]
    nvvm: [nvvm/lib64]
    nvvm_program: [nvvm/bin]
    nvvm_header: [nvvm/include]
    bitcode: [nvvm/libdevice]
  - when: {until: '11'}
    shared: [Library/bin]
    static: [Library/lib]
    header: [Library/include]
    cmake: [Library/lib/cmake]
    program: [Library/bin]
    sanitizer: [Library/compute-sanitizer]
    sanitizer_program: [Library/compute-sanitizer]
    nvvm: [Library/bin]
    nvvm_program: [Library/nvvm/bin]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/bin, DLLs, Library/nvvm/libdevice]
  - when: {until: '12'}
    root: Library
    shared: [Library/bin]
    static: [Library/lib]
    header: [Library/include]
    # conda-forge has the first. CCCL's CMake files, FindCUDAToolkit and cuda_fp16.h look only in the second.
    cccl_header: &cccl_folders [Library/include/targets/x64, Library/include]
    cmake: [Library/lib/cmake]
    program: [Library/bin]
    sanitizer: [Library/compute-sanitizer]
    sanitizer_program: [Library/compute-sanitizer]
    nvvm: [Library/nvvm/bin]
    nvvm_program: [Library/nvvm/bin]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/nvvm/libdevice]
  # NVIDIA has the DLLs in bin/x64, which conda does not put on the loader's path.
  - root: Library
    shared: [Library/bin]
    static: [Library/lib/x64]
    header: [Library/include]
    cccl_header: *cccl_folders
    cmake: [Library/lib/cmake]
    program: [Library/bin]
    sanitizer: [Library/compute-sanitizer]
    sanitizer_program: [Library/compute-sanitizer]
    nvvm: [Library/nvvm/bin/x64]
    nvvm_program: [Library/nvvm/bin]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/nvvm/libdevice]

other_headers:
  - {when: {since: '13'}, folders: 'targets/{arch}-linux/include/cccl'}

# The __glibc floor where the pins carry no measured one. Staging fails if a binary needs more.
glibc:
  - {when: {target: tegra, until: '10'}, floor: '2.27'}
  - {when: {target: tegra, until: '12.2'}, floor: '2.31'}
  - {when: {target: tegra}, floor: '2.35'}
  - {when: {target: linux-ppc64le, since: '11'}, floor: '2.28'}
  - {when: [{target: sbsa}, {target: linux, since: '12.8'}], floor: '2.27'}
  - {when: {target: linux}, floor: '2.17'}

# The number in each library's SONAME or DLL name, by library or else by component. X.Y is the release.
# Of the entries that hold, the first to name a library counts. Windows' CUPTI has a date from CUDA 11 on.
numbers:
  - when: {until: '10.0'}
    cudart: X.Y
    nvrtc: X.Y
    nvvm: 3
    cupti: X.Y
    cublas: X.Y
    cufft: X.Y
    curand: X.Y
    cusolver: X.Y
    cusparse: X.Y
    npp: X.Y
    nvjpeg: X.Y
    nvgraph: X.Y
  - {when: {until: '10'}, cudart: X.Y, cupti: X.Y, nvgraph: X}
  - {when: {until: '11.0'}, cusolver: 10}
  - {when: {until: '11.1'}, nvrtc: X.Y, nvvm: 3}
  - {when: {until: '11', target: linux}, cupti: X.Y}
  - {when: {until: '11'}, cudart: '11.0', nvrtc: '11.2', cufft: 10}
  - {when: {until: '12'}, cufft: 11, cusolver: 11}
  - {when: {target: linux}, cupti: X}
  - {when: {since: '13', until: '13'}, cufft: 12, cusolver: 12, cusparse: 12}
  - {when: {until: '13'}, nvvm: 4, curand: 10, cusparse: X}
  - {cudart: X, nvrtc: X, nvjitlink: X, nvfatbin: X, cublas: X, npp: X, nvjpeg: X}

# Where NVIDIA and Debian keep files, below the root of a toolkit or of one of its components.
vendor_folders: [bin, bin/x64, bin/x86_64, doc, include, lib, lib64, lib/x64, 'lib/*-linux-gnu', 'lib/*/libdevice',
                 'targets/*/include', 'targets/*/lib', nvvm/bin, nvvm/bin/x64, nvvm/include, 'nvvm/lib*', nvvm/lib/x64,
                 extras/cupti/include, 'extras/cupti/lib*', extras/cupti/lib/x64, 'lib*/cmake', cccl/lib/cmake,
                 cuda_cccl/lib/cmake, 'targets/*/lib/cmake', share/cmake, 'lib/*/cuda-gdb', lib/nvidia-cuda-toolkit/bin,
                 compute-sanitizer, lib/nvidia-cuda-toolkit/compute-sanitizer]

ignore:
  # An old CUPTI has copies of them.
  - {match: 'include/GL/*', because: conda-forge's libgl-devel and glew own these paths}

# Folders and inner debs that are not worth reading: tools, the display driver and 32-bit twins. This only saves time.
skip: [jre, 'jre[0-9_-]*', gfexperience*, physx, 'display.*', nsight, 'nsight[!_]*', 'nsight_[!n]*', libnsight, '*nvvp',
       '*samples*', '*gdb*', debugger, debug, .debug, demo_suite, win32, x86, arm64, src, example*, man,
       'nvidia-*.deb', 'libnvidia-*.deb', 'cuda-nsight-*.deb', 'cuda-nvvp-*.deb', 'cuda-visual-tools-*.deb',
       'cuda-demo-suite-*.deb']

# Members that are opened. The driver's and the samples' runfiles stay closed.
containers: ['cuda-linux*.run', '*.deb', '*nvtx*.msi']

# What a blob with no wanted library is, going by its name or its label.
impostors:
  a driver installer: ['nvidia-linux-*', '*graphics driver*', '*-desktop-win*']
  a network installer: ['*network*', 'cuda-keyring*']

local_files:
  - {variable: NVTOOLSEXT_INSTALL_PATH, name: 'nvtoolsext64_*.dll', when: {source: exe, until: '11'}}

# Best first. Wheels carry License.txt, redist archives LICENSE, and Debian only its copyright file.
licences: [EULA.txt, License.txt, LICENSE, LICENSE.txt, copyright]
licence_name: EULA.txt

required_header: cuda_runtime.h

# The library whose file name tells the release. Up to CUDA 10 the third number is the release's too.
release_marker:
  library: nvrtc-builtins
  digits: [{when: {until: '10'}, count: 3}, {count: 2}]

probes:
  - {kind: nvrtc, library: nvrtc}
  - {kind: nvvm, library: nvvm}
