# docs/catalog.md explains each key.
format: 1

outputs: {core: nccl, runtime: nccl, dev: nccl}

components:
  nccl:
    part: core
    blobs: ['nvidia_nccl_cu*']
    libraries:
      nccl:

layouts:
  - {shared: [lib], header: [include]}

glibc:
  - {floor: '2.28'}

licences: [License.txt, LICENSE, LICENSE.txt]
required_header: nccl.h

release_marker:
  library: nccl
  digits: [{count: 3}]

probes:
  - {kind: version_argument, library: nccl, function: ncclGetVersion}
