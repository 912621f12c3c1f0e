# What `verify` knows of the loader.

# Where it looks, below a prefix.
folders:
  linux: [lib, lib64]
  win: [Library/bin, Library/bin/x64]

# The real driver is never at these paths, and a stub there makes every GPU vanish.
driver_stubs:
  folders: [lib, lib64, 'targets/*/lib']
  names: ['libcuda.so*', 'libnvidia-ml.so*']

# The libraries that a binary may need from outside its prefix, by the conda package that promises them. `system` needs
# no dependency. Each recipe adds its host_libraries, and the packages of the vendor recipes that it needs.
providers:
  __glibc: [libc.so.6, libm.so.6, libdl.so.2, librt.so.1, libpthread.so.0, libutil.so.1, libresolv.so.2,
            'ld-linux*', ld64.so.2]
  libgcc: [libgcc_s.so.1, libgomp.so.1, libatomic.so.1]
  libstdcxx: [libstdc++.so.6]
  libnl: ['libnl-3.so*', 'libnl-route-3.so*']
  libnuma: [libnuma.so.1]
  rdma-core: ['libibverbs.so*', 'librdmacm.so*', 'libibumad.so*', 'libmlx5.so*', 'libefa.so*', 'libhns.so*']
  libfabric1: [libfabric.so.1]
  pciutils: [libpci.so.3]
  ucx: ['libuc[mpst].so*']
  libzlib: [libz.so.1, zlib.dll, zlibwapi.dll]
  vc14_runtime: ['vcruntime14*.dll', 'msvcp14*.dll', 'concrt14*.dll', 'vcomp14*.dll']
  system: ['api-ms-win-*', ucrtbase.dll, msvcrt.dll, ntdll.dll, kernel32.dll, advapi32.dll, user32.dll, gdi32.dll,
           shell32.dll, shlwapi.dll, ole32.dll, oleaut32.dll, ws2_32.dll, version.dll, setupapi.dll, cfgmgr32.dll,
           crypt32.dll, wintrust.dll, bcrypt.dll, dbghelp.dll, psapi.dll, userenv.dll, winmm.dll, imagehlp.dll,
           iphlpapi.dll, rpcrt4.dll, dxgi.dll, mswsock.dll]
