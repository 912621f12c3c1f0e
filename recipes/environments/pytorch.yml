name: pytorch
channels: [conda-forge, nodefaults]
dependencies:
  - python
  - pytorch=2.10
