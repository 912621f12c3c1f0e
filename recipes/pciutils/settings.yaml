format: 1
supplier: The PCI Utilities project
licence: GPL-2.0-or-later
summary: lspci, setpci and libpci
home: https://github.com/pciutils/pciutils

indexes:
  upstream: {api: 'https://api.github.com', repository: pciutils/pciutils}
  debian: {repository: 'debian:', index: dists/trixie/main/source/Sources.xz}
