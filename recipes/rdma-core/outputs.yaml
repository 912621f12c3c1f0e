# docs/catalog.md explains each key.
format: 2

release_marker: {file: CMakeLists.txt, pattern: '^set\(PACKAGE_VERSION "([\d.]+)"'}

# Boot-time files belong to the host, and do nothing in an environment.
drop: [etc/init.d/*, etc/modprobe.d/*, etc/rdma/*, etc/udev/*, lib/systemd/*, lib/udev/*, share/man/*]

licences: [COPYING.md, COPYING.BSD_FB, COPYING.BSD_MIT, COPYING.GPL2]

requirements:
  build: [cmake, ninja, pkg-config, 'python >=3.11,<3.14']

packages:
  rdma-core-static:
    files: ['lib/*.a', 'lib/pkgconfig/*-static.pc']
    includes: rdma-core
    has_code: false
    track_features: &without_libnl {when: {rdma_core_resolve_neigh: none}, specs: rdma_core_nolibnl}
    test: {compiles: true, files: [test_static.c, test_static.sh], commands: bash test_static.sh}
  rdma-core:
    files: '*'
    links: {when: {rdma_core_resolve_neigh: libnl}, specs: libnl >=3.4}
    # Symbols are only ever added.
    run_exports: rdma-core >={version}
    track_features: *without_libnl
    # For a site whose own OFED supplies libibverbs.
    host_build: true
    test: {files: test_providers.py, commands: python test_providers.py}

build_string:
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
