{# Written by `gpu-recipes update rdma-core`, down to the macro build_string. #}
{% set wanted = rdma_core_version | default("newest") ~ "" %}
{% set source = rdma_core_source | default("auto") %}
{% set rdma_core_resolve_neigh = rdma_core_resolve_neigh | default("libnl") ~ "" %}
{% set table_name = target_platform ~ ("-tegra" if target_platform == "linux-aarch64" and arm_variant | default("sbsa") == "tegra" else "") %}

{# The table lists every build, best first. `gpu-recipes build` hands over one that has only its own. #}
{% set is_target = table_name in ["linux-64", "linux-aarch64", "linux-ppc64le", "linux-aarch64-tegra"] %}
{% set table = load_file_data(environ.get("GPU_RECIPES_PLAN", "resolved/" ~ table_name ~ ".json"), from_recipe_dir=True) if is_target else {} %}
{% set variants = [rdma_core_resolve_neigh] | join(" ") %}
{% set builds, matching = [], [] %}
{% for build in table.get("builds", []) if source in ("auto", build.source) and variants in build.variants %}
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
{{ environment.undefined("rdma-core %s is not in the catalog for %s with rdma_core_source=%s, rdma_core_resolve_neigh=%s. The nearest versions with those are: %s. `gpu-recipes list rdma-core` shows all."
    % (wanted, table_name, source, rdma_core_resolve_neigh, (newer[-2:] + older[:2]) | reverse | join(", ") or "none")) }}
{% endif %}

{# Jinja cannot hash, so the variants that can have any value are added to an output's hash as a number. #}
{% set offset = ([runpath | default("none"), c_compiler | default("*"), c_compiler_version | default("*"), c_stdlib | default("*"), c_stdlib_version | default("*")] | join(" ")).encode().hex() | int(base=16) %}
{% macro build_string(name, ending=number) %}{% set hash = plan.outputs[name].hash | int(base=16) if matching else 0 -%}
{{ plan.label }}_h{{ "%08x" % ((hash + offset) % 4294967291) }}_{{ ending }}{% endmacro %}

package:
  name: rdma-core-split
  version: "{{ version }}"

source:
  path: ../../scripts/gpu_recipes
  folder: gpu_recipes

build:
  number: {{ number }}
  skip: true  # [target_platform not in ("linux-64", "linux-aarch64", "linux-ppc64le")]
  script_env:
    - GPU_RECIPES_PLAN    # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON  # [os.environ.get("GPU_RECIPES_PYTHON")]
    - GPU_RECIPES_DIGEST={{ plan.digest }}

requirements:
  build:
    - {{ compiler("c") }}
    - {{ stdlib("c") }}
    - cmake
    - ninja
    - pkg-config
    # rdma-core's own build scripts need it too.
    - python >=3.11,<3.14
{% if not environ.get("GPU_RECIPES_PYTHON") %}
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
    - libnl >=3.4  # [rdma_core_resolve_neigh == "libnl"]

outputs:
  - name: rdma-core
    script: install.sh
    build:
      string: {{ build_string("rdma-core") }}
      # conda-build would strip a run path that leaves the prefix, so the build step then relocates.
      binary_relocation: {{ runpath == "none" }}
      run_exports:
        # Symbols are only ever added.
        - rdma-core >={{ version }}
      track_features:        # [rdma_core_resolve_neigh != "libnl"]
        - rdma_core_nolibnl  # [rdma_core_resolve_neigh != "libnl"]
    requirements:
      build:
        - {{ compiler("c") }}
        - {{ stdlib("c") }}
      host:
        - libnl >=3.4  # [rdma_core_resolve_neigh == "libnl"]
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
        - test_providers.py
      commands:
        - python -m gpu_recipes.steps test rdma-core
        - python test_providers.py

  - name: rdma-core-static
    script: install.sh
    build:
      string: {{ build_string("rdma-core-static") }}
      track_features:        # [rdma_core_resolve_neigh != "libnl"]
        - rdma_core_nolibnl  # [rdma_core_resolve_neigh != "libnl"]
    requirements:
      run:
        - rdma-core {{ version }} {{ build_string("rdma-core") }}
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
      files:
        - settings.yaml
        - test_static.c
        - test_static.sh
      commands:
        - python -m gpu_recipes.steps test rdma-core
        - bash test_static.sh

about:
  home: https://github.com/linux-rdma/rdma-core
  license: Linux-OpenIB OR GPL-2.0-only
  license_file:
    - source/COPYING.md
    - source/COPYING.BSD_FB
    - source/COPYING.BSD_MIT
    - source/COPYING.GPL2
  summary: The user-space libraries, providers and tools of Linux RDMA
