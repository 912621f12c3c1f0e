name: jax
channels: [conda-forge, nodefaults]
dependencies:
  - jaxlib
