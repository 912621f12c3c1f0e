# Written by `gpu-recipes update`; docs/catalog.md has the format.
format: 1
source: redist
pins:
- release: "9.14.0.64"
  platform: linux-64
  cuda: "12"
  blobs:
  - {name: cudnn-linux-x86_64-9.14.0.64_cuda12-archive.tar.xz, size: 877735896, sha256: fcaf904938b5bab4e782f4d064dd5b5fca7d9872a7f21a9491cf145634be4473, md5: 97b0ba3830aacf8f23b296ff9d60c131, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.14.0.64_cuda12-archive.tar.xz"}
- release: "9.14.0.64"
  platform: linux-aarch64
  cuda: "12"
  blobs:
  - {name: cudnn-linux-sbsa-9.14.0.64_cuda12-archive.tar.xz, size: 880333676, sha256: 971edb53eb694fc94d3d167d5332ac9e79a6eefb85b1668b21c070940da353e5, md5: 9797a7a0e6343da24b47f916dab10e57, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-sbsa/cudnn-linux-sbsa-9.14.0.64_cuda12-archive.tar.xz"}
- release: "9.14.0.64"
  platform: linux-aarch64
  arm_variant: tegra
  cuda: "12"
  blobs:
  - {name: cudnn-linux-aarch64-9.14.0.64_cuda12-archive.tar.xz, size: 939342936, sha256: c446c199670587e482aaa3f3274c13bdde0bc5740e3309a2ef9fb638a5ed62b9, md5: af28074bc9bf2aaa1c691dbc3d45a802, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-aarch64/cudnn-linux-aarch64-9.14.0.64_cuda12-archive.tar.xz"}
- release: "9.14.0.64"
  platform: win-64
  cuda: "12"
  blobs:
  - {name: cudnn-windows-x86_64-9.14.0.64_cuda12-archive.zip, size: 624633536, sha256: 27db1cf50f830a1335de991cf1edde43afb4fc65c365dbf013245f1364ec2b12, md5: b448b131951f661e470e649c96a93ca1, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/windows-x86_64/cudnn-windows-x86_64-9.14.0.64_cuda12-archive.zip"}
- release: "9.14.0.64"
  platform: linux-64
  cuda: "13"
  blobs:
  - {name: cudnn-linux-x86_64-9.14.0.64_cuda13-archive.tar.xz, size: 646368088, sha256: 75b8c5feb7e65107dc8881af2cf245f9be77274f607c019a966347e36d1526e7, md5: 1c45c5fa8d4e3d1b95a817a994decdef, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-x86_64/cudnn-linux-x86_64-9.14.0.64_cuda13-archive.tar.xz"}
- release: "9.14.0.64"
  platform: linux-aarch64
  cuda: "13"
  blobs:
  - {name: cudnn-linux-sbsa-9.14.0.64_cuda13-archive.tar.xz, size: 773940020, sha256: 79b052a3c78784b7010fe07ffa56c86f731abe365678851dc92a6ee1c1ee5452, md5: d5c7ed7cf0d2974c952656ce6da48e1c, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-sbsa/cudnn-linux-sbsa-9.14.0.64_cuda13-archive.tar.xz"}
- release: "9.14.0.64"
  platform: linux-aarch64
  arm_variant: tegra
  cuda: "13"
  blobs:
  - {name: cudnn-linux-aarch64-9.14.0.64_cuda13-archive.tar.xz, size: 689667456, sha256: 887c5e51b7761144af702b9b6b91e35e539d004e141b78d1f2e66b8427b06dab, md5: 01a0747882754b6506481408e3619feb, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/linux-aarch64/cudnn-linux-aarch64-9.14.0.64_cuda13-archive.tar.xz"}
- release: "9.14.0.64"
  platform: win-64
  cuda: "13"
  blobs:
  - {name: cudnn-windows-x86_64-9.14.0.64_cuda13-archive.zip, size: 334801105, sha256: 9b98b51bcead704e32640eca1770cadecec1bdf67c6db4093ff4fbcc4a206bd8, md5: 36d73cf4bdf92cb32817966b2672d14a, url: "https://developer.download.nvidia.com/compute/cudnn/redist/cudnn/windows-x86_64/cudnn-windows-x86_64-9.14.0.64_cuda13-archive.zip"}
