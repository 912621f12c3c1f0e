# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: debian
pins:
- release: "3.13.0"
  platform: any
  blobs:
  - {name: pciutils_3.13.0.orig.tar.gz, size: 672999, sha256: a03c88a0aab709b1697ca1753766f443e78297f84c7bcd80a82c1422edd7cb42, url: "debian:pool/main/p/pciutils/pciutils_3.13.0.orig.tar.gz"}
