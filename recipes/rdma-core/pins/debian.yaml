# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: debian
pins:
- release: "56.1"
  platform: any
  blobs:
  - {name: rdma-core_56.1.orig.tar.gz, size: 2192894, sha256: 63ce7f2baa7242c2dbc76375dac957c420187dd27f8c5e148efc07971ee522a8, url: "debian:pool/main/r/rdma-core/rdma-core_56.1.orig.tar.gz"}
- release: "65.0"
  platform: any
  blobs:
  - {name: rdma-core_65.0.orig.tar.gz, size: 2073319, sha256: f6ba3d8b2c4aa334c5c883c1ad0772de339011123cff4fb1db32ae7a443fb7ca, url: "debian:pool/main/r/rdma-core/rdma-core_65.0.orig.tar.gz"}
