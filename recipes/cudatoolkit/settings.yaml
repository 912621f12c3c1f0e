format: 1
supplier: NVIDIA
licence: LicenseRef-NVIDIA-End-User-License-Agreement
summary: NVIDIA's CUDA libraries, each file traceable to a checked vendor download
home: https://developer.nvidia.com/cuda-toolkit
cpe: nvidia:cuda_toolkit

variants:
  cudatoolkit_libraries: [all, core]
  cudatoolkit_tools: [none, compiler]

# What the driver, the board or the site's RDMA stack supplies at run time.
host_libraries: ['libcuda.so*', 'libnvidia-*', 'libnvcudla.so', 'libnvdla_*', 'libnvrm*', 'libnvos.so', 'libnvsci*',
                 'libnvsocsys.so', 'libibverbs.so*', 'librdmacm.so*', 'libmlx5.so*', 'libnuma.so*', nvcuda.dll]

# From this CUDA on, Jetson and server Arm run the same binaries.
one_arm_build_since: '13'

# For `gpu-recipes doctor`, from each major on: the oldest compute capability, and the oldest Linux driver for any of its releases.
requirements:
  '9': {gpu: '3.0'}
  '10': {gpu: '3.0'}
  '11': {gpu: '3.5', driver: '450.80.02'}
  '12': {gpu: '5.0', driver: '525.60.13'}
  '13': {gpu: '7.5', driver: '580'}

# For each version of CUDA: the branch of the driver that came with it, and the compute capabilities that it first compiles for.
# A branch is in the name of NVIDIA's runfile or cuda-compat package. NVRTC's nvrtcGetSupportedArchs lists the capabilities.
# There was no toolkit 12.7, but drivers report it.
cuda_versions:
  '9.0': {driver_branch: 384, new_gpus: ['7.0']}
  '9.1': {driver_branch: 387, new_gpus: ['7.2']}
  '9.2': {driver_branch: 396}
  '10.0': {driver_branch: 410, new_gpus: ['7.5']}
  '10.1': {driver_branch: 418}
  '10.2': {driver_branch: 440}
  '11.0': {driver_branch: 450, new_gpus: ['8.0']}
  '11.1': {driver_branch: 455, new_gpus: ['8.6']}
  '11.2': {driver_branch: 460}
  '11.3': {driver_branch: 465}
  '11.4': {driver_branch: 470, new_gpus: ['8.7']}
  '11.5': {driver_branch: 495}
  '11.6': {driver_branch: 510}
  '11.7': {driver_branch: 515}
  '11.8': {driver_branch: 520, new_gpus: ['8.9', '9.0']}
  '12.0': {driver_branch: 525}
  '12.1': {driver_branch: 530}
  '12.2': {driver_branch: 535}
  '12.3': {driver_branch: 545}
  '12.4': {driver_branch: 550}
  '12.5': {driver_branch: 555}
  '12.6': {driver_branch: 560}
  '12.7': {driver_branch: 565}
  '12.8': {driver_branch: 570, new_gpus: ['10.0', '10.1', '12.0']}
  '12.9': {driver_branch: 575, new_gpus: ['10.3', '12.1']}
  '13.0': {driver_branch: 580, new_gpus: ['8.8', '11.0']}
  '13.1': {driver_branch: 590}
  '13.2': {driver_branch: 595}
  '13.3': {driver_branch: 610}
  '13.4': {driver_branch: 615, new_gpus: ['10.7']}
  '13.5': {driver_branch: 620}

# Where `gpu-recipes update` looks.
indexes:
  wheel: {meta: cuda-toolkit}
  redist: {url: 'https://developer.download.nvidia.com/compute/cuda/redist/'}
  # Before 11 the addresses follow no pattern.
  runfile:
    since: '11'
    checksums: &md5sums 'https://developer.download.nvidia.com/compute/cuda/RELEASE/docs/sidebar/md5sum.txt'
    folder: &installers 'https://developer.download.nvidia.com/compute/cuda/RELEASE/local_installers/'
    names:
      linux-64: 'cuda_RELEASE_([\d.]+_)?linux\.run'
      linux-aarch64: 'cuda_RELEASE_([\d.]+_)?linux_sbsa\.run'
      linux-ppc64le: 'cuda_RELEASE_([\d.]+_)?linux_ppc64le\.run'
  exe:
    since: '11'
    checksums: *md5sums
    folder: *installers
    names:
      win-64: 'cuda_RELEASE_([\d.]+_)?(win10|windows|windows_x86_64)\.exe'
  # The glibc floors are those of the Ubuntu release under each JetPack.
  deb:
    - repository: &jetson 'https://repo.download.nvidia.com/jetson/common/'
      index: dists/r32.4/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat)-10-2
      glibc: '2.27'
      note: JetPack 4.4, 4.5
    - repository: *jetson
      index: dists/r32.6/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat)-10-2
      glibc: '2.27'
      note: JetPack 4.6
    - repository: *jetson
      index: dists/r35.6/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat)-11-4
      glibc: '2.31'
      note: JetPack 5.1.2, 5.1.6
    - repository: *jetson
      index: dists/r36.5/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat)-12-6
      glibc: '2.35'
      note: JetPack 6.2.1, 6.2.2
    - repository: *jetson
      index: dists/r38.4/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat)-13-0
      glibc: '2.39'
      note: JetPack 7.0, 7.1
    - repository: *jetson
      index: dists/r39.2/main/binary-arm64/Packages.gz
      roots: cuda-(toolkit|compat|compat-orin)-13-2
      glibc: '2.39'
      note: JetPack 7.2
    - repository: 'https://developer.download.nvidia.com/compute/cuda/repos/ubuntu2004/arm64/'
      index: Packages.gz
      roots: cuda-(toolkit|compat)-11-8
      glibc: '2.31'
      note: the CUDA 11.8 upgrade for JetPack 5
  # Thrust, CUB and libcu++ are free software, and so are in main.
  debian:
    - repository: 'debian:'
      index: [dists/bullseye/non-free/binary-amd64/Packages.xz, dists/bullseye/main/binary-all/Packages.xz]
      roots: &debian_roots nvidia-cuda-toolkit|libcufile-dev|libcufile-rdma1
      platform: linux-64
    - repository: 'debian:'
      index: [dists/bullseye/non-free/binary-arm64/Packages.xz, dists/bullseye/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-aarch64
    - repository: 'debian:'
      index: [dists/bookworm/non-free/binary-amd64/Packages.xz, dists/bookworm/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-64
    - repository: 'debian:'
      index: [dists/bookworm/non-free/binary-arm64/Packages.xz, dists/bookworm/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-aarch64
    - repository: 'debian:'
      index: [dists/bookworm/non-free/binary-ppc64el/Packages.xz, dists/bookworm/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-ppc64le
    - repository: 'debian:'
      index: [dists/trixie/non-free/binary-amd64/Packages.xz, dists/trixie/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-64
    - repository: 'debian:'
      index: [dists/trixie/non-free/binary-arm64/Packages.xz, dists/trixie/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-aarch64
    - repository: 'debian:'
      index: [dists/trixie/non-free/binary-ppc64el/Packages.xz, dists/trixie/main/binary-all/Packages.xz]
      roots: *debian_roots
      platform: linux-ppc64le
  # A set of debs is of the release that has the same cudart.
  release_from: {deb: cuda-cudart, wheel: nvidia_cuda_runtime}
