name: pytorch
channels: [conda-forge, nodefaults]
dependencies:
  - pytorch=2.10
