# docs/catalog.md explains each key.
format: 1

outputs: {core: cudnn, runtime: cudnn, dev: cudnn}

components:
  cudnn:
    part: core
    blobs: ['nvidia_cudnn_cu*', 'cudnn-*']
    libraries:
      cudnn:
      cudnn_adv_infer: &v8 {when: {until: '8'}}
      cudnn_adv_train: *v8
      cudnn_cnn_infer: *v8
      cudnn_cnn_train: *v8
      cudnn_ops_infer: *v8
      cudnn_ops_train: *v8
      cudnn_adv: &v9 {when: {since: '9'}}
      cudnn_cnn: *v9
      cudnn_engines_precompiled: *v9
      cudnn_engines_runtime_compiled: *v9
      cudnn_graph: *v9
      cudnn_heuristic: *v9
      cudnn_ops: *v9
      cudnn_engines_tensor_ir: {when: {since: '9.21'}}
      cudnn_ext: {when: {since: '9.22'}}

layouts:
  - {when: {target: linux}, shared: [lib], header: [include]}
  - {shared: [Library/bin], static: [Library/lib], header: [Library/include]}

glibc:
  - {when: {target: tegra}, floor: '2.35'}
  - {when: {target: linux}, floor: '2.28'}

licences: [License.txt, LICENSE, LICENSE.txt]
# Windows' import libraries. Linux has no place for static ones, which would double the package.
static_libraries: ['*']
required_header: cudnn.h

release_marker:
  library: cudnn
  digits: [{when: {target: win}, count: 1}, {count: 3}]

probes:
  - {kind: version_result, library: cudnn, function: cudnnGetVersion}
