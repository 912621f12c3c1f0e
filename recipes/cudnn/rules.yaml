# docs/catalog.md explains each key.
format: 2
build_number: 1

packages:
  cudnn:
    depends: ['cudatoolkit {cuda}.*', {when: {target: linux}, specs: libzlib}]
    # conda-forge's packages that own the same paths.
    constrains: [libcudnn <0a0, libcudnn-dev <0a0, libcudnn-jit <0a0, libcudnn-jit-dev <0a0]
    run_exports: ['cudnn >={version},<{next_major}.0a0']

components:
  cudnn:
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

ignore:
  - {match: '*.a', because: static libraries would double the package}

licence_name: EULA.txt
required_header: cudnn.h

release_marker:
  library: cudnn
  digits: [{when: {target: win}, count: 1}, {count: 3}]

probes:
  - {kind: version_result, library: cudnn, function: cudnnGetVersion}
