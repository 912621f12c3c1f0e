# docs/catalog.md explains each key.
format: 2
build_number: 2

packages:
  old:
    like: for-cuda
    version: '{version}.1'
    run_exports: ['old >={version},<{next_major}.0a0']

components:
  old:
    blobs: ['old_cu*']
    libraries:
      old:

licence_name: EULA.txt
required_header: old.h
release_marker: {library: old}

probes:
  - {kind: version_argument, library: old, function: oldGetVersion}
