# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: debian
pins:
- release: "25.01.0"
  platform: any
  blobs:
  - {name: perftest_25.01.0+0.80.orig.tar.gz, size: 997698, sha256: 54e86b131f0b06862b8b9cd692739737295463cfef467bdda5f5aa3dae8c5b05, url: "debian:pool/main/p/perftest/perftest_25.01.0+0.80.orig.tar.gz"}
