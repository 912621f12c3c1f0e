{# cudatoolkit/meta.yaml explains the look-up. #}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set unknown = {"release": (rdma_core_version ~ "").replace("newest", "0"), "source": "unknown", "digest": ["0"] * 3} %}
{% if environ.get("GPU_RECIPES_PLAN") %}
{% set plan = load_file_data(environ["GPU_RECIPES_PLAN"], from_recipe_dir=True).build %}
{% else %}
{% set plan = load_file_data("builds.json", from_recipe_dir=True).get(target ~ " " ~ rdma_core_source ~ " " ~ rdma_core_version, unknown) %}
{% endif %}
{% set version = plan.release %}
{% set salt = (runpath ~ " " ~ c_compiler_version ~ " " ~ c_stdlib_version).encode().hex() | int(base=16) %}
{% set number = 0 %}
{% set libnl = rdma_core_resolve_neigh == "libnl" %}
{% set string = plan.source ~ ("_libnl" if libnl else "_nolibnl") ~ "_h%08x_%d" | format((plan.digest[2] | int(base=16) + salt) % 4294967291, number) %}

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
    - GPU_RECIPES_DIGEST={{ plan.digest[2] }}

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
    - libnl >=3.4  # [rdma_core_resolve_neigh == "libnl"]

outputs:
  - name: rdma-core
    script: install.sh
    build:
      string: {{ string }}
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
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - settings.yaml
        - test_providers.py
      commands:
        - python -m gpu_recipes.conda.steps test rdma-core
        - python test_providers.py

  - name: rdma-core-static
    script: install.sh
    build:
      string: {{ string }}
      track_features:        # [rdma_core_resolve_neigh != "libnl"]
        - rdma_core_nolibnl  # [rdma_core_resolve_neigh != "libnl"]
    requirements:
      run:
        - rdma-core {{ version }} {{ string }}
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
      files:
        - settings.yaml
        - test_static.c
        - test_static.sh
      commands:
        - python -m gpu_recipes.conda.steps test rdma-core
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
