# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: debian
pins:
- release: "1.13.1"
  platform: any
  blobs:
  - {name: ucx_1.13.1.orig.tar.xz, size: 2067176, sha256: 1a88e09ca1b406c046a469c2ae271d2c330050b5664c0bcd9890e26c6ef09f3c, url: "debian:pool/main/u/ucx/ucx_1.13.1.orig.tar.xz"}
