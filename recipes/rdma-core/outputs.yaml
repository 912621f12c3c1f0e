# docs/catalog.md explains each key.
format: 1

release_marker: {file: CMakeLists.txt, pattern: '^set\(PACKAGE_VERSION "([\d.]+)"'}

# Boot-time files belong to the host, and do nothing in an environment.
drop: [etc/init.d/*, etc/modprobe.d/*, etc/rdma/*, etc/udev/*, lib/systemd/*, lib/udev/*, share/man/*]

packages:
  rdma-core-static: ['lib/*.a', 'lib/pkgconfig/*-static.pc']
  rdma-core: ['*']

build_string:
  covers: [runpath, c_compiler, c_compiler_version, c_stdlib, c_stdlib_version]
  words: {rdma_core_resolve_neigh: {none: nolibnl}}

features:
  libraries: {pattern: '^lib/lib(\w+)\.so$'}
  providers: {pattern: '^lib/libibverbs/lib(\w+)-rdmav\d+\.so$'}
  static_libraries: {pattern: '^lib/lib(\w+)(?:-rdmav\d+)?\.a$'}
  tools: {pattern: '^bin/(.+)$'}

promises:
  - libraries: [ibverbs, rdmacm, ibumad, mlx5, efa]
    providers: [mlx4, mlx5, efa, rxe, siw]
    static_libraries: [ibverbs, rdmacm, mlx4, mlx5, efa, rxe, siw]
    tools: [ibv_devices, ibv_devinfo, ibv_rc_pingpong, rping, ibstat]

modules: ['lib/libibverbs/*.so']
