# docs/catalog.md explains each key.
format: 1

outputs: {core: old, runtime: old, dev: old}

components:
  old:
    part: core
    blobs: ['old_cu*']
    libraries:
      old:

layouts:
  - {shared: [lib], header: [include]}

glibc:
  - {floor: '2.28'}

licences: [License.txt, LICENSE, LICENSE.txt]
required_header: old.h

release_marker:
  library: old
  digits: [{count: 3}]

probes:
  - {kind: version_argument, library: old, function: oldGetVersion}
