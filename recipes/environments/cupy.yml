name: cupy
channels: [conda-forge, nodefaults]
dependencies:
  - cupy
  - cuda-version=12.9
