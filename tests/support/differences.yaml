# Each way in which our packages from wheels differ from conda-forge's. `in` limits it to some packages.
# What is `moved` is only theirs, and must be in another package of ours.
- because: Each of ours has a config yaml and its licence.
  ours: ['path lib/*_config.yaml', 'path share/doc/*']
- because: Our floor is measured, and the C++ runtime has no bound.
  ours: ['depends __glibc *', depends libgcc, depends libstdcxx]
  theirs: ['depends __glibc *', 'depends libgcc *', 'depends libstdcxx *']
- because: conda-forge has no cuda-version for some releases, so it is a constraint of a package of ours.
  ours: ['depends cudatoolkit-version *']
  theirs: ['depends cuda-version*']
- because: A wheel has each library under its SONAME only.
  theirs: ['path *.so.[0-9]*.[0-9]*']
- because: Wheels have no stubs, which only mirror these libraries, and no sample sources or manual pages.
  theirs: ['path */stubs/*', 'path */src/*', 'path man/*']
- because: These wheels have no programs or CMake files, and lack a header or their plugins' bare names.
  in: nccl|libnvshmem-dev|libcudss-dev|cuda-cudart-dev_linux-64
  theirs: [path bin/*, path lib/cmake/*, path include/git_version.h, 'path */nvfunctional', 'path lib/nvshmem_*.so']
- because: They are a second build of NVRTC that nothing loads by default.
  theirs: ['path *.alt.so*']
- because: >-
    cudatoolkit has always installed the bare names, which JIT builds link with. Each -dev package pins its own
    channel's library, so the two layouts never meet. cudart is left out, since its packages do mix.
  in: (?!cuda-cudart).*
  ours: ['path *lib/lib*.so']
  moved: ['path *lib/lib*.so']
- because: We write a pkg-config file for each shared library. conda-forge has NVIDIA's, some of which name a stub or nothing.
  ours: ['path lib/pkgconfig/*']
  theirs: ['path lib/pkgconfig/nppi-*', 'path lib/pkgconfig/nppicom-*']
- because: A bound at another component's own version would rename these with each of its patches.
  in: libcusolver|libcusparse(-dev)?
  ours: [depends libcublas, depends libcusparse, 'depends libnvjitlink >=*']
  theirs: ['depends libcublas >=*', 'depends libcusparse >=*', 'depends libnvjitlink >=*']
- because: With no cuda-version installed, a library must name the major of what it needs.
  in: libcudnn|libcudss|cutensor|libnvshmem3
  ours: ['depends libcublas 1?.[*]', 'depends cuda-nvrtc 1?.[*]', 'depends cuda-cudart 1?.[*]', depends libzlib]
  theirs: [depends libcublas, depends cuda-nvrtc, depends cuda-cudart, 'depends libzlib *']
- because: A package pins the one that holds the files behind its links, and exports it for the link check.
  in: cuda-cudart-dev.*|cudnn
  ours: ['depends cuda-cudart*_linux-64 * BUILD', 'depends libcudnn * BUILD', exports libcudnn]
  theirs: [depends cuda-cudart-static_linux-64, depends cuda-cudart_linux-64]
- because: A -dev package brings the headers that its own include. We never take the compiler's names.
  in: .*-dev
  ours: [depends cudatoolkit-crt, 'depends cuda-cudart-dev*', depends libcublas-dev, depends libcusparse-dev]
  theirs: [depends cuda-crt-dev_linux-64]
- because: CMake takes a folder with these for a toolkit, though it has no nvcc.
  in: cuda-cudart-dev_linux-64
  ours: ['path targets/*/version.json', 'path targets/*/version.txt']
- because: They make lib/cuda one whole toolkit, with the other libraries in it.
  in: cuda-cudart-dev_linux-64
  ours: ['path lib/cuda/*']
- because: The same, by links.
  in: nccl|libcudnn.*|libcudss.*|cutensor|cusparselt.*|libnvshmem.*
  ours: ['path targets/*']
- because: cuFile opens libibverbs by name, and so any release of ours or a site's own OFED will do.
  in: libcufile
  ours: [depends rdma-core]
  theirs: ['depends rdma-core *']
- because: Only a plugin or a program that we lack needs these, and they would shut out a site's own OFED or UCX.
  in: libnvshmem.*
  theirs: ['depends rdma-core *', 'depends ucx *', depends libpciaccess, 'depends libhwloc *', depends cuda-cudart]
