# What a rules.yaml has unless it gives the key itself. The `templates` and `ignore` rules are added to its own.

every_package:
  depends:
    - {when: {target: linux}, specs: ['__glibc >={glibc}', libgcc, libstdcxx]}
    - {when: {target: win}, specs: vc14_runtime}
  constrains:
    - {when: {target: linux-aarch64}, specs: 'arm-variant * {arm_variant}'}
  # A solver that has the choice takes the server's build.
  track_features:
    - {when: {target: tegra}, specs: '{recipe}_tegra'}

# They are built if the variant pip_python names a Python. On Windows, their links would need a right that users lack.
stand_ins:
  when: {source: wheel, target: linux}
  summary: Stands in for the wheel of this name, so that pip and conda share one copy of its libraries
  ignore:
    - {match: nvidia/__init__.py, because: 'many wheels have it, and Python finds the folder without it'}

templates:
  # For a library that is built once for each CUDA major. The toolkit may be ours or conda-forge's.
  for-cuda:
    constrains: ['__cuda >={cuda}', 'cuda-version {cuda}.*', 'cudatoolkit-version {cuda}.*', 'cudatoolkit {cuda}.*',
                 'cudatoolkit-core {cuda}.*']

layouts:
  # The links make a library a part of the toolkit's root, where nvcc and CUDA_HOME lead.
  - when: {target: linux, cuda_since: '12'}
    shared: &libraries [lib, 'targets/{arch}-linux/lib']
    static: *libraries
    stub: lib/stubs
    header: [include, 'targets/{arch}-linux/include']
    plugin: *libraries
    bitcode: *libraries
    program: bin
    data: share
    cmake: lib/cmake
  - when: {target: linux}
    shared: lib
    static: lib
    stub: lib/stubs
    header: include
    plugin: lib
    bitcode: lib
    program: bin
    data: share
    cmake: lib/cmake
  - shared: Library/bin
    static: Library/lib
    header: Library/include
    plugin: Library/bin
    bitcode: Library/lib
    program: Library/bin
    data: Library/share
    cmake: Library/lib/cmake

# NVIDIA's name for the processor, where it is not the usual one. From CUDA 13 on, Jetson shares the server's.
arch:
  - {when: [{target: sbsa}, {target: tegra, since: '13'}, {target: tegra, cuda_since: '13'}], name: sbsa}

# The toolkit's. Up to CUDA 11 they share the library's own folder.
other_headers:
  - {when: {cuda_since: '12', cuda_until: '12'}, folders: 'targets/{arch}-linux/include'}
  - {when: {cuda_since: '13', target: linux-64}, folders: [targets/x86_64-linux/include, targets/x86_64-linux/include/cccl]}
  - {when: {cuda_since: '13', target: linux-aarch64}, folders: [targets/sbsa-linux/include, targets/sbsa-linux/include/cccl]}

# For the scripts that `extract` writes. A folder that holds none of the extracted files is left out.
search_paths:
  - {when: {target: linux}, prepend: path, PATH: program, LD_LIBRARY_PATH: shared, LIBRARY_PATH: static, CPATH: header,
     PKG_CONFIG_PATH: '@prefix@/lib/pkgconfig'}
  - {when: {target: win}, prepend: path, PATH: shared, LIB: static, INCLUDE: header}
  - {when: {target: linux}, prepend: path, LD_LIBRARY_PATH: nvvm}
  - {when: {target: win}, prepend: path, PATH: nvvm}

glibc:
  - {when: {target: tegra}, floor: '2.35'}
  - {when: {target: linux}, floor: '2.28'}

# Two groups that split the number in a DLL's name: 65 is 6.5, 118 is 11.8, and 12 stays 12.
dll_number: '^_(1\d|[2-9])(\d\d?)(?![\d.])'

licences: [License.txt, LICENSE, LICENSE.txt]
licence_name: LICENSE.txt
static_libraries: ['*']

ignore:
  - {match: ['*.dist-info/*', '*.py', '*.pyc'], because: Python's packaging needs them and a conda environment does not}
  - {match: '*.nvi', because: they are the Windows installer's own}
  - {match: [usr/share/doc/*, usr/share/man/*, usr/share/lintian/*], because: they are Debian's documentation}
  - {match: [pkgconfig/*.pc, pkg-config/*.pc], because: 'they name the system''s folders, so we write our own'}
