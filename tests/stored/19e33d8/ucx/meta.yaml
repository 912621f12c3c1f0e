{# cudatoolkit/meta.yaml explains the look-up. #}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set unknown = {"release": (ucx_version ~ "").replace("newest", "0"), "source": "unknown", "digest": ["0"] * 3} %}
{% if environ.get("GPU_RECIPES_PLAN") %}
{% set plan = load_file_data(environ["GPU_RECIPES_PLAN"], from_recipe_dir=True).build %}
{% else %}
{% set plan = load_file_data("builds.json", from_recipe_dir=True).get(target ~ " " ~ ucx_source ~ " " ~ ucx_version, unknown) %}
{% endif %}
{% set version = plan.release %}
{% set cuda = (cudatoolkit_version ~ "").split(".")[0] %}
{# The wrapper adds rdma_core_build when the channel has one. Without it, any channel's will do. #}
{% set rdma_core = "rdma-core" if rdma_core_version == "newest" else "rdma-core " ~ rdma_core_version ~ ".* " ~ rdma_core_build | default("*") %}
{% set salt = (runpath ~ " " ~ c_compiler_version ~ " " ~ c_stdlib_version ~ " " ~ rdma_core).encode().hex() | int(base=16) %}
{# The CUDA build also runs where there is no GPU, so a bare install takes it if both are there. #}
{% set number = 0 + (100 if ucx_gpu == "cuda" else 0) %}
{% set label = plan.source ~ "_" ~ ucx_gpu ~ (cuda if ucx_gpu == "cuda" else "") ~ "_" ~ ucx_verbs %}
{% set string = label ~ "_h%08x_%d" | format((plan.digest[2] | int(base=16) + salt) % 4294967291, number) %}
{% set needs_numa = (version ~ ".0").split(".")[1] | int < 15 %}
{% set weights = (["ucx_rocm"] if ucx_gpu == "rocm" else []) + (["ucx_host_verbs"] if ucx_verbs == "host" else []) %}

package:
  name: ucx-split
  version: "{{ version }}"

source:
  path: ../../scripts/gpu_recipes
  folder: gpu_recipes

build:
  number: {{ number }}
  skip: true  # [target_platform not in ("linux-64", "linux-aarch64", "linux-ppc64le")]
  script_env:
    - GPU_RECIPES_PLAN       # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON     # [os.environ.get("GPU_RECIPES_PYTHON")]
    - GPU_RECIPES_DIGEST={{ plan.digest[2] }}
    - MLNX_OFED_INCLUDE_DIR  # [os.environ.get("MLNX_OFED_INCLUDE_DIR")]
    - MLNX_OFED_LIB_DIR      # [os.environ.get("MLNX_OFED_LIB_DIR")]

requirements:
  build:
    - {{ compiler("c") }}
    - {{ compiler("cxx") }}
    - {{ stdlib("c") }}
    - autoconf
    - automake
    - doxygen
    - libtool
    - make
    - patch
    - pkg-config
    # What the host variant is compiled against on a machine that has no verbs headers.
    - {{ rdma_core }}  # [ucx_verbs == "host"]
{% if not environ.get("GPU_RECIPES_PYTHON") %}
    - python >=3.11,<3.14
    - filelock
    - packaging
    - patchelf <0.18  # [runpath != "none"]
    - pip
    - platformdirs
    - psutil
    - pyelftools
    - python-isal
    - pyyaml
    - requests >=2.32.2
    - tqdm
    - zstandard
{% endif %}
  host:
    - {{ rdma_core }}  # [ucx_verbs == "conda"]
{% if needs_numa %}
    - libnuma
{% endif %}
    # The GPU stacks are only here, so that none becomes a dependency.
    - cuda-version {{ cuda }}.*           # [ucx_gpu == "cuda"]
    - cuda-crt-dev_{{ target_platform }}  # [ucx_gpu == "cuda"]
    - cuda-cudart-dev                     # [ucx_gpu == "cuda"]
    - cuda-driver-dev                     # [ucx_gpu == "cuda"]
    - cuda-nvml-dev                       # [ucx_gpu == "cuda"]
    - rocr-runtime 6.*                    # [ucx_gpu == "rocm"]

outputs:
  - name: ucx
    script: install.sh
    build:
      string: {{ string }}
      # conda-build would strip a run path that leaves the prefix, so the build step then relocates.
      binary_relocation: {{ runpath == "none" }}
      track_features: {{ weights }}
      # The driver, the GPU runtime and a vendor OFED come from the node.
      missing_dso_whitelist:
        - "*/libcuda.so.*"           # [ucx_gpu == "cuda"]
        - "*/libcudart.so.*"         # [ucx_gpu == "cuda"]
        - "*/libnvidia-ml.so.*"      # [ucx_gpu == "cuda"]
        - "*/libhsa-runtime64.so.*"  # [ucx_gpu == "rocm"]
        - "*/libibverbs.so.*"        # [ucx_verbs == "host"]
        - "*/librdmacm.so.*"         # [ucx_verbs == "host"]
        - "*/libmlx5.so.*"           # [ucx_verbs == "host"]
        - "*/libefa.so.*"            # [ucx_verbs == "host"]
    requirements:
      build:
        - {{ compiler("c") }}
        - {{ compiler("cxx") }}
        - {{ stdlib("c") }}
      host:
        - {{ rdma_core }}  # [ucx_verbs == "conda"]
{% if needs_numa %}
        - libnuma
{% endif %}
      run_constrained:
        - cuda-version {{ cuda }}.*  # [ucx_gpu == "cuda"]
        # The loader would take the environment's libibverbs before the site's.
        - rdma-core <0a0  # [ucx_verbs == "host"]
    test:
      requires:
        - python >=3.11
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - settings.yaml
        - test_traffic.sh
      commands:
        - python -m gpu_recipes.conda.steps test ucx
        - bash test_traffic.sh

  - name: ucx-dev
    script: install.sh
    build:
      string: {{ string }}
      track_features: {{ weights }}
      run_exports:
        - ucx >={{ version }},<2.0a0
    requirements:
      run:
        - ucx {{ version }} {{ string }}
    test:
      requires:
        - python >=3.11
        - pyelftools
        - pyyaml
        - {{ compiler("c") }}
        - {{ stdlib("c") }}
        - pkg-config
      source_files:
        - gpu_recipes
        - source/examples
      files:
        - settings.yaml
        - test_example.sh
      commands:
        - python -m gpu_recipes.conda.steps test ucx
        - test -f "$PREFIX/lib/cmake/ucx/ucx-config.cmake"
        - ucx_info -v
        - bash test_example.sh

  - name: ucx-doc
    script: install.sh
    build:
      string: {{ string }}
      track_features: {{ weights }}
    test:
      commands:
        - test -f "$PREFIX/share/ucx/examples/ucp_hello_world.c"
        - grep -rq ucp_worker_create "$PREFIX/share/doc/ucx/html"

about:
  home: https://openucx.org
  license: BSD-3-Clause
  license_file: source/LICENSE
  summary: Unified Communication X, over RDMA, shared memory and TCP
