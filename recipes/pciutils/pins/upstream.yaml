# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: upstream
pins:
- release: "3.15.0"
  platform: any
  blobs:
  - {name: pciutils-3.15.0.tar.gz, sha256: a42e6e3f76fb6b1f6ac2e08cdd151f6bf78bc4f6312c591f4b6ec197582ede3a, url: "https://github.com/pciutils/pciutils/releases/download/v3.15.0/pciutils-3.15.0.tar.gz"}
