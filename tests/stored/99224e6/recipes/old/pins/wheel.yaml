# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: wheel
pins:
- release: "1.2.3"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl, size: 1034, sha256: 4bbb8ad9ff31fe6b77bea96aea8fc8ff92b3a8e953c4333756e08dc9fcd2baa4, url: "https://vendor.example/old_cu13-1.2.3-py3-none-manylinux2014_x86_64.whl"}
