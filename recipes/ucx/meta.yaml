{# Written by `gpu-recipes update ucx`, down to the macro build_string. #}
{% set wanted = ucx_version | default("newest") ~ "" %}
{% set source = ucx_source | default("auto") %}
{% set ucx_gpu = ucx_gpu | default("none") ~ "" %}
{% set ucx_verbs = ucx_verbs | default("conda") ~ "" %}
{% set table_name = target_platform ~ ("-tegra" if target_platform == "linux-aarch64" and arm_variant | default("sbsa") == "tegra" else "") %}

{# The table lists every build, best first. `gpu-recipes build` hands over one that has only its own. #}
{% set is_target = table_name in ["linux-64", "linux-aarch64", "linux-ppc64le", "linux-aarch64-tegra"] %}
{% set table = load_file_data(environ.get("GPU_RECIPES_PLAN", "resolved/" ~ table_name ~ ".json"), from_recipe_dir=True) if is_target else {} %}
{% set variants = [ucx_gpu, ucx_verbs] | join(" ") %}
{% set cuda = (cudatoolkit_version ~ "").split(".")[0] %}
{% set cuda = table.get("newest_cuda", {}).get(cudatoolkit_source | default("auto"), "0") if cuda == "newest" else cuda %}
{% set builds, matching = [], [] %}
{% for build in table.get("builds", []) if source in ("auto", build.source) and variants in build.variants and (not build.cuda or cuda in build.cuda) %}
{% set _ = builds.append(build) %}
{% set _ = matching.append(build) if wanted == "newest" or (build.release ~ ".").startswith(wanted ~ ".") %}
{% endfor %}
{% set plan = matching[0] if matching else {"release": "0", "label": "none", "number": 0, "digest": "", "outputs": {}} %}
{% set version, number = plan.release, plan.number %}

{# An undefined value stops conda-build with its message, once the variants are final. #}
{% if not matching and is_target %}
{% set numbers = wanted.split(".") | map("int") | list %}
{% set older = builds | selectattr("numbers", "lt", numbers) | map(attribute="release") | unique | list %}
{% set newer = builds | selectattr("numbers", "gt", numbers) | map(attribute="release") | unique | list %}
{{ environment.undefined("ucx %s is not in the catalog for %s with ucx_source=%s, ucx_gpu=%s, ucx_verbs=%s, cudatoolkit_version=%s. The nearest versions with those are: %s. `gpu-recipes list ucx` shows all."
    % (wanted, table_name, source, ucx_gpu, ucx_verbs, cuda, (newer[-2:] + older[:2]) | reverse | join(", ") or "none")) }}
{% endif %}

{# Jinja cannot hash, so the variants that can have any value are added to an output's hash as a number. #}
{% set offset = ([runpath | default("none"), c_compiler | default("*"), c_compiler_version | default("*"), cxx_compiler | default("*"), cxx_compiler_version | default("*"), c_stdlib | default("*"), c_stdlib_version | default("*"), rdma_core_version | default("*"), rdma_core_build | default("*")] | join(" ")).encode().hex() | int(base=16) %}
{% macro build_string(name, ending=number) %}{% set hash = plan.outputs[name].hash | int(base=16) if matching else 0 -%}
{{ plan.label }}_h{{ "%08x" % ((hash + offset) % 4294967291) }}_{{ ending }}{% endmacro %}

{# `gpu-recipes build` adds rdma_core_build when the channel has one. Without it, any channel's will do. #}
{% set rdma_core = "rdma-core" if rdma_core_version == "newest" else "rdma-core " ~ rdma_core_version ~ ".* " ~ rdma_core_build | default("*") %}
{% set needs_numa = (version ~ ".0").split(".")[1] | int < 15 %}
{% set features = (["ucx_rocm"] if ucx_gpu == "rocm" else []) + (["ucx_host_verbs"] if ucx_verbs == "host" else []) %}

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
    - GPU_RECIPES_DIGEST={{ plan.digest }}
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
    - cattrs >=24.1
    - filelock
    - jinja2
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
      string: {{ build_string("ucx") }}
      # conda-build would strip a run path that leaves the prefix, so the build step then relocates.
      binary_relocation: {{ runpath == "none" }}
      track_features: {{ features }}  # Without a comment here, the list is read as a selector.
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
        # Our toolkit does not install cuda-version, so the constraint above would not reach it.
        - cuda-cudart {{ cuda }}.*  # [ucx_gpu == "cuda"]
        - cudatoolkit-core {{ cuda }}.*  # [ucx_gpu == "cuda"]
        # The loader would take the environment's libibverbs before the site's.
        - rdma-core <0a0  # [ucx_verbs == "host"]
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - settings.yaml
        - test_traffic.sh
      commands:
        - python -m gpu_recipes.steps test ucx
        - bash test_traffic.sh

  - name: ucx-dev
    script: install.sh
    build:
      string: {{ build_string("ucx-dev") }}
      track_features: {{ features }}  # Without a comment here, the list is read as a selector.
      run_exports:
        - ucx >={{ version }},<2.0a0
    requirements:
      run:
        - ucx {{ version }} {{ build_string("ucx") }}
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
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
        - python -m gpu_recipes.steps test ucx
        - test -f "$PREFIX/lib/cmake/ucx/ucx-config.cmake"
        - ucx_info -v
        - bash test_example.sh

  - name: ucx-doc
    script: install.sh
    build:
      string: {{ build_string("ucx-doc") }}
    test:
      commands:
        - test -f "$PREFIX/share/ucx/examples/ucp_hello_world.c"
        # The page of the worker functions has one of them, with its parameters explained.
        - grep -q 'memname">.* ucp_worker_create' "$PREFIX/share/doc/ucx/html/group___u_c_p___w_o_r_k_e_r.html"
        - grep -q 'paramname">worker_p</td>' "$PREFIX/share/doc/ucx/html/group___u_c_p___w_o_r_k_e_r.html"

about:
  home: https://openucx.org
  license: BSD-3-Clause
  license_file: source/LICENSE
  summary: Unified Communication X, over RDMA, shared memory and TCP
