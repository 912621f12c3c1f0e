# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: debian
pins:
- release: "2.1.0"
  platform: any
  blobs:
  - {name: libfabric_2.1.0.orig.tar.xz, size: 3167432, sha256: 1a66369772d5bb151737214af1c478993e969cf298e8f9ed369e7a2ab8d8c6df, url: "debian:pool/main/libf/libfabric/libfabric_2.1.0.orig.tar.xz"}
