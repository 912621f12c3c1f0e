# docs/catalog.md explains each key.
format: 2

release_marker: {file: Makefile, pattern: '^VERSION=(.+)$'}

# update-pciids would change an installed file.
drop: [bin/update-pciids, share/man/*]

licences: COPYING

requirements: {build: make}

packages:
  pciutils:
    files: '*'
    run_exports: pciutils >={version},<{next_major}.0a0
    test: {commands: 'lspci --version | grep -F "$PKG_VERSION"'}

features:
  libraries: {pattern: '^lib/lib(\w+)\.so$'}
  tools: {pattern: '^bin/(.+)$'}

promises:
  - {libraries: pci, tools: [lspci, setpci]}
