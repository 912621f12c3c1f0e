# Which of NVIDIA's files go into which package, and where. docs/catalog.md explains each key.
format: 2
build_number: 1

# A file goes to the first package that takes its component and its kind.
# Each constraint `<0a0` is one of conda-forge's packages, which owns some of the same paths.
packages:
  cudatoolkit-core:
    components: [installer, cudart, nvrtc, nvvm, nvjitlink, nvtx, licence, compat, compat-orin]
    kinds: [library]
    constrains:
      # Login nodes and CI have no driver. Before CUDA 11 each minor release needed a newer one.
      - {when: {since: '11'}, specs: '__cuda >={major}'}
      - {when: {until: '10'}, specs: '__cuda >={major}.{minor}'}
      - cuda-version {major}.{minor}.*
      - cudatoolkit {version} {label}_h*
      - specs: [cuda-cudart <0a0, 'cuda-cudart_{platform} <0a0', cuda-cudart-dev <0a0,
                'cuda-cudart-dev_{platform} <0a0', cuda-cudart-static <0a0, 'cuda-cudart-static_{platform} <0a0',
                cuda-nvrtc <0a0, cuda-nvrtc-dev <0a0, cuda-nvtx <0a0, cuda-nvtx-dev <0a0, cuda-nvvm-impl <0a0,
                cuda-nvvm-tools <0a0, 'cuda-nvvm-dev_{platform} <0a0', cuda-nvcc-impl <0a0, cuda-nvcc-tools <0a0,
                libnvjitlink <0a0, libnvjitlink-dev <0a0]

  cudatoolkit:
    only_with: {cudatoolkit_libraries: all}
    includes: [cudatoolkit-core]
    components: [cublas, cufft, curand, cusolver, cusparse, npp, nvjpeg, cupti, nvgraph, cufile, nvfatbin, cudla]
    kinds: [library]
    constrains:
      - specs: [cuda-cupti <0a0, cuda-cupti-dev <0a0, libcublas <0a0, libcublas-dev <0a0, libcudla <0a0,
                libcudla-dev <0a0, libcufft <0a0, libcufft-dev <0a0, libcufile <0a0, libcufile-dev <0a0, libcurand <0a0,
                libcurand-dev <0a0, libcusolver <0a0, libcusolver-dev <0a0, libcusparse <0a0, libcusparse-dev <0a0,
                libnpp <0a0, libnpp-dev <0a0, libnvfatbin <0a0, libnvfatbin-dev <0a0, libnvjpeg <0a0,
                libnvjpeg-dev <0a0]

  cudatoolkit-dev:
    only_with: {cudatoolkit_libraries: all}
    includes: [cudatoolkit]
    run_exports:
      # From CUDA 11 on, later minor releases keep the SONAMEs.
      - {when: {since: '11'}, specs: 'cudatoolkit >={version},<{next_major}.0a0'}
      - {when: {until: '10'}, specs: 'cudatoolkit >={version},<{major}.{next_minor}.0a0'}
    constrains:
      - specs: [cccl <0a0, cub <0a0, thrust <0a0, libcudacxx <0a0, nvtx-c <0a0, cuda-cccl <0a0, cuda-cccl-impl <0a0,
                'cuda-cccl_{platform} <0a0', 'cuda-crt-dev_{platform} <0a0', cuda-culibos-static <0a0,
                cuda-cupti-static <0a0, cuda-cuxxfilt <0a0, cuda-driver-dev <0a0, 'cuda-driver-dev_{platform} <0a0',
                cuda-gdb <0a0, 'cuda-nvcc-dev_{platform} <0a0', cuda-nvml-dev <0a0, cuda-nvprof <0a0,
                cuda-nvrtc-static <0a0, cuda-opencl-dev <0a0, cuda-profiler-api <0a0, libcublas-static <0a0,
                libcufft-static <0a0, libcufile-static <0a0, libcurand-static <0a0, libcusolver-static <0a0,
                libcusparse-static <0a0, libnpp-static <0a0, libnvfatbin-static <0a0, libnvjitlink-static <0a0,
                libnvjpeg-static <0a0, libnvptxcompiler-dev <0a0, 'libnvptxcompiler-dev_{platform} <0a0']
    test:
      requires: [c-compiler, {when: {target: linux}, specs: pkg-config}]
      files: [test_cudart.c, test_cudart.sh]
      commands:
        - {when: {target: linux}, run: bash test_cudart.sh}
        # Most Windows wheels have no import library to link with.
        - {when: {target: win}, run: cl /nologo /c /I%LIBRARY_INC% test_cudart.c}

# A blob belongs to the first component with a pattern that matches its name in lower case.
# The patterns are those of wheels, redist archives, NVIDIA's debs and Debian's debs, in that order.
components:
  installer:
    blobs: ['cuda_[0-9]*', 'cuda-linux*', 'cuda-repo-*', 'cuda-tegra-repo-*']
  cudart:
    blobs: ['nvidia_cuda_runtime*', 'cuda_cudart-*', 'cuda-cudart-*', 'libcudart*', 'nvidia-cuda-dev_*']
    libraries:
      cudart:
      cudadevrt: {kind: static, optional: {source: wheel, until: '12.8'}}
    files:
      - {below: cuda-gdb, match: libcudacore.a, kind: static, place: static}
    ignore:
      - {match: ['libOpenCL.so*', 'include/CL/*'], because: "conda-forge's ocl-icd and opencl-headers own these paths"}
      - {match: 'cudart32_*.dll', because: it is for 32-bit programs}
      - {match: [libaccinj64.so, libcuinj64.so], because: they are links to nvprof's libraries}
  nvrtc:
    blobs: ['nvidia_cuda_nvrtc*', 'cuda_nvrtc-*', 'cuda-nvrtc-[0-9]*', 'libnvrtc*']
    libraries:
      nvrtc:
      nvrtc-builtins:
    ignore:
      - {match: '*.alt.*', because: they are a second build of NVRTC that nothing loads by default}
  nvvm:
    blobs: ['nvidia_cuda_nvcc_cu*', 'nvidia_nvvm-*', 'cuda_nvcc-*', 'libnvvm*', 'cuda-nvcc-*', 'cuda-nvvm-*',
            'nvidia-cuda-toolkit_*']
    libraries:
      nvvm: {place: nvvm}
      libdevice: {kind: bitcode}
    files:
      - {below: nvvm/include, match: '*.h', kind: header, place: nvvm_header}
    ignore:
      - match: [bin/cicc*, bin/ptxas*, usr/bin/*, etc/nvcc.profile, usr/lib/cuda/*, usr/lib/nvidia-cuda-toolkit/bin/*,
                usr/lib/nvidia-cuda-toolkit/compute-sanitizer/*]
        because: the compiler and its tools are not packaged
  nvjitlink:
    blobs: ['nvidia_nvjitlink*', 'libnvjitlink-[lw0-9]*', 'libnvjitlink[0-9]*']
    libraries:
      nvJitLink: {when: {since: '12'}}
  nvtx:
    blobs: ['nvidia_nvtx*', 'cuda_nvtx-*', 'nsight_nvtx-*', 'cuda-nvtx-*', 'libnvtoolsext*',
            'nvidia nvtx installer*']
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
    libraries:
      cublas:
      cublasLt: {when: {since: '10.1'}}
      nvblas:
  cufft:
    blobs: ['nvidia_cufft*', 'libcufft-[lw0-9]*', 'cuda-cufft-[0-9]*', 'libcufft[w0-9]*']
    libraries:
      cufft:
      cufftw:
  curand:
    blobs: ['nvidia_curand*', 'libcurand-[lw0-9]*', 'cuda-curand-[0-9]*', 'libcurand[0-9]*']
    libraries:
      curand:
  cusolver:
    blobs: ['nvidia_cusolver*', 'libcusolver-[lw0-9]*', 'cuda-cusolver-[0-9]*', 'libcusolver[m0-9]*']
    libraries:
      cusolver:
      cusolverMg: {when: {since: '10.1'}, optional: [{until: '10'}, {target: tegra}]}
  cusparse:
    blobs: ['nvidia_cusparse*', 'libcusparse-[lw0-9]*', 'cuda-cusparse-[0-9]*', 'libcusparse[0-9]*']
    libraries:
      cusparse:
  npp:
    blobs: ['nvidia_npp*', 'libnpp-[lw0-9]*', 'cuda-npp-[0-9]*', 'libnpp[cis]*']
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
    libraries:
      nvjpeg:
        when: [{target: linux, since: '10.0'}, {target: win, since: '10.1'}]
        optional: [{target: tegra, until: '12.3'}, {target: win, until: '10.1.168'}]
  cupti:
    blobs: ['nvidia_cuda_cupti*', 'cuda_cupti-*', 'cuda-cupti-[0-9]*', 'libcupti[0-9]*']
    libraries:
      cupti:
      # The profiler's helpers are not on the EULA's list of files that may be passed on.
      nvperf_host: {package: cudatoolkit-dev, when: {since: '10.1'}, optional: {}}
      nvperf_target: {package: cudatoolkit-dev, when: {since: '10.1'}, optional: {}}
      pcsamplingutil: {package: cudatoolkit-dev, when: {since: '11.3'}, optional: {}}
      checkpoint: {package: cudatoolkit-dev, when: {since: '11.5'}, optional: {}}
  nvgraph:
    blobs: ['cuda-nvgraph-[0-9]*']
    libraries:
      nvgraph: {when: {until: '10'}}
  cufile:
    blobs: ['nvidia_cufile*', 'libcufile-[lr0-9]*', 'libcufile[0-9]*']
    libraries:
      # Which installers carry cuFile is not documented; the wheels do from 12.6.3.
      cufile: &cufile
        when: {target: [linux-64, linux-aarch64], since: '11.4'}
        optional: [{until: '12.6.2'}, {source: [redist, runfile, deb, debian]}]
      cufile_rdma: *cufile
  nvfatbin:
    blobs: ['nvidia_nvfatbin*', 'libnvfatbin-[lw0-9]*', 'libnvfatbin[0-9]*']
    libraries:
      nvfatbin: {when: {since: '12.4'}}
  cudla:
    blobs: ['libcudla-[l0-9]*']
    libraries:
      cudla: {when: {target: tegra, since: '11.4'}, optional: {}}

  headers:
    blobs: ['nvidia_cuda_cccl*', 'nvidia_cuda_crt*', 'nvidia_cuda_culibos*', 'nvidia_cuda_profiler_api*',
            'nvidia_nvml_dev*', 'cuda_cccl-*', 'cccl-*', 'cuda_crt-*', 'cuda_culibos-*', 'cuda_profiler_api-*',
            'cuda_nvml_dev-*', 'cuda-cccl-*', 'cuda-crt-*', 'cuda-culibos-*', 'cuda-profiler-api-*',
            'cuda-misc-headers-*', 'cuda-driver-dev-*', 'cuda-nv[gjmr]*-dev-*', 'cuda-cu[bfprs]*-dev-*',
            'cuda-npp-dev-*', 'libcu[bdfprs]*-dev[-_]*', 'libn[pv]*-dev[-_]*', 'libcu++-dev_*', 'libthrust-dev_*']
    files:
      - {below: cmake, match: ['cccl/*', 'cub/*', 'libcudacxx/*', 'thrust/*'], kind: build, place: cmake}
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
    nvvm: [lib, nvvm/lib64]
    nvvm_header: [nvvm/include]
    bitcode: [lib, nvvm/libdevice]
  - when: {target: linux}
    shared: ['targets/{arch}-linux/lib', lib]
    static: ['targets/{arch}-linux/lib', lib]
    stub: ['targets/{arch}-linux/lib/stubs', lib/stubs]
    compat: ['targets/{arch}-linux/lib/compat', lib/compat]
    header: ['targets/{arch}-linux/include']
    cmake: ['targets/{arch}-linux/lib/cmake']
    nvvm: [nvvm/lib64]
    nvvm_header: [nvvm/include]
    bitcode: [nvvm/libdevice]
  - when: {until: '11'}
    shared: [Library/bin]
    static: [Library/lib]
    header: [Library/include]
    cmake: [Library/lib/cmake]
    nvvm: [Library/bin]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/bin, DLLs, Library/nvvm/libdevice]
  - when: {until: '12'}
    shared: [Library/bin]
    static: [Library/lib]
    header: [Library/include]
    cmake: [Library/lib/cmake]
    nvvm: [Library/nvvm/bin]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/nvvm/libdevice]
  - shared: [Library/bin/x64]
    static: [Library/lib/x64]
    header: [Library/include]
    cmake: [Library/lib/cmake]
    nvvm: [Library/nvvm/bin/x64]
    nvvm_header: [Library/nvvm/include]
    bitcode: [Library/nvvm/libdevice]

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
                 'targets/*/lib/cmake', share/cmake, 'lib/*/cuda-gdb']

ignore:
  # An old CUPTI has copies of them.
  - {match: 'include/GL/*', because: conda-forge's libgl-devel and glew own these paths}

# Folders and inner debs that are not worth reading: tools, the display driver and 32-bit twins. This only saves time.
skip: [jre, 'jre[0-9_-]*', gfexperience*, physx, 'display.*', nsight, 'nsight[!_]*', 'nsight_[!n]*', libnsight, '*nvvp',
       '*samples*', '*sanitizer*', '*gdb*', debugger, debug, .debug, demo_suite, win32, x86, arm64, src, example*, man,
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
