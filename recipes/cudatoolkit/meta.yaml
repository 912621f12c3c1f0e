{# Written by `gpu-recipes update cudatoolkit`. It finds the variants in builds.json, or in the
   wrapper's plan. Variants that are not there still render, so that the build step can name the nearest. #}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set wanted = cudatoolkit_version | default("newest") ~ "" %}
{% set source = cudatoolkit_source | default("auto") %}
{% set cudatoolkit_libraries = cudatoolkit_libraries | default("all") ~ "" %}
{% set target = ([target] + (runpath ~ "").split(":") | select("in", ["compat", "compat-orin"]) | list) | join("+") %}
{% set rows = load_file_data(environ.get("GPU_RECIPES_PLAN", "builds.json"), from_recipe_dir=True).get(target, []) %}
{% set found = [] %}
{% for row in rows if source in ("auto", row.source)
                      and (wanted == "newest" or (row.release ~ ".").startswith(wanted ~ ".")) %}{{ found.append(row) or "" }}{% endfor %}
{% set names = ["cudatoolkit-core", "cudatoolkit", "cudatoolkit-dev"] %}
{% set plan = found[0] if found else {"release": wanted.replace("newest", "0"), "source": "unknown", "digest": ["0"] * 3} %}
{% set version = plan.release %}
{% set number = 1 %}
{% set label = plan.source ~ ("_" ~ arm_variant if target_platform == "linux-aarch64" else "") %}
{% set salt = [runpath | default("*"), glibc_floor | default("*")] | join(" ") %}
{% macro build_string(name) %}{{ "%s_h%08x_%d" | format(label, (plan.digest[names.index(name)] | int(base=16) + salt.encode().hex() | int(base=16)) % 4294967291, number) }}{% endmacro %}
{% set numbers = version.split(".") | map("int") | list %}
{% set major, minor = (numbers + [0])[:2] %}
{% macro glibc(name) %}{{ plan.get("glibc", ["0"] * names | length)[names.index(name)] if glibc_floor == "auto" else glibc_floor }}{% endmacro %}

# To change this file, edit rules.yaml or settings.yaml and run `gpu-recipes update cudatoolkit --offline`.
package:
  # An output named like the top level would be merged with it.
  name: cudatoolkit-split
  version: "{{ version }}"

source:
  path: "../../scripts/gpu_recipes"
  folder: gpu_recipes

build:
  number: {{ number }}
  # One pass over the blobs stages every output, and each then takes its own folder.
  script:
    - '"${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps stage cudatoolkit'  # [not build_platform.startswith("win")]
    - if not defined GPU_RECIPES_PYTHON set GPU_RECIPES_PYTHON=python  # [build_platform.startswith("win")]
    - '"%GPU_RECIPES_PYTHON%" -m gpu_recipes.steps stage cudatoolkit'  # [build_platform.startswith("win")]
  script_env:
    - GPU_RECIPES_PLAN    # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON  # [os.environ.get("GPU_RECIPES_PYTHON")]
    - GPU_RECIPES_DIGEST={{ plan.digest | join }}

# The wrapper lends its own Python, which has all of these, and so spares conda-build a solve.
{% if not environ.get("GPU_RECIPES_PYTHON") %}
requirements:
  build:
    - python >=3.11,<3.14
    - cattrs >=24.1
    - filelock
    - packaging
    - patchelf <0.18  # [runpath != "none"]
    - pefile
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

outputs:
  - name: cudatoolkit-core
    build:
      number: {{ number }}
      string: {{ build_string("cudatoolkit-core") }}
      script:
        - cp "$SRC_DIR/licences/$PKG_NAME"/* "$SRC_DIR"/  # [not build_platform.startswith("win")]
        - mv "$SRC_DIR/staged/$PKG_NAME"/* "$PREFIX"/  # [not build_platform.startswith("win")]
        - xcopy /q /y "%SRC_DIR%\licences\%PKG_NAME%" "%SRC_DIR%"  # [build_platform.startswith("win")]
        - xcopy /e /i /q /y "%SRC_DIR%\staged\%PKG_NAME%" "%PREFIX%"  # [build_platform.startswith("win")]
      # The vendor's bytes stay as they are: no run-path rewriting and no prefix replacement.
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      # The package test checks linkage, much faster than conda-build does on libraries this large.
      overlinking_ignore_patterns:
        - "*"
      track_features:
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
    requirements:
      run:
        - __glibc >={{ glibc("cudatoolkit-core") }}  # [linux]
        - libgcc  # [linux]
        - libstdcxx  # [linux]
        - vc14_runtime  # [win]
      run_constrained:
        - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]
{% if numbers >= [11] %}
        - __cuda >={{ major }}
{% endif %}
{% if numbers[:1] <= [10] %}
        - __cuda >={{ major }}.{{ minor }}
{% endif %}
        - cuda-version {{ major }}.{{ minor }}.*
        - cudatoolkit {{ version }} {{ label }}_h*
        - cuda-cudart <0a0
        - cuda-cudart_{{ target_platform }} <0a0
        - cuda-cudart-dev <0a0
        - cuda-cudart-dev_{{ target_platform }} <0a0
        - cuda-cudart-static <0a0
        - cuda-cudart-static_{{ target_platform }} <0a0
        - cuda-nvrtc <0a0
        - cuda-nvrtc-dev <0a0
        - cuda-nvtx <0a0
        - cuda-nvtx-dev <0a0
        - cuda-nvvm-impl <0a0
        - cuda-nvvm-tools <0a0
        - cuda-nvvm-dev_{{ target_platform }} <0a0
        - cuda-nvcc-impl <0a0
        - cuda-nvcc-tools <0a0
        - libnvjitlink <0a0
        - libnvjitlink-dev <0a0
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
        - pefile
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
      commands:
        - python -m gpu_recipes.steps test cudatoolkit
    about:
      home: "https://developer.nvidia.com/cuda-toolkit"
      license: "LicenseRef-NVIDIA-End-User-License-Agreement"
      license_file: EULA.txt
      summary: "NVIDIA's CUDA libraries, each file traceable to a checked vendor download"

  - name: cudatoolkit
    build:
      skip: {{ cudatoolkit_libraries != "all" }}
      number: {{ number }}
      string: {{ build_string("cudatoolkit") }}
      script:
        - cp "$SRC_DIR/licences/$PKG_NAME"/* "$SRC_DIR"/  # [not build_platform.startswith("win")]
        - mv "$SRC_DIR/staged/$PKG_NAME"/* "$PREFIX"/  # [not build_platform.startswith("win")]
        - xcopy /q /y "%SRC_DIR%\licences\%PKG_NAME%" "%SRC_DIR%"  # [build_platform.startswith("win")]
        - xcopy /e /i /q /y "%SRC_DIR%\staged\%PKG_NAME%" "%PREFIX%"  # [build_platform.startswith("win")]
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      overlinking_ignore_patterns:
        - "*"
      track_features:
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
    requirements:
      run:
        - __glibc >={{ glibc("cudatoolkit") }}  # [linux]
        - libgcc  # [linux]
        - libstdcxx  # [linux]
        - vc14_runtime  # [win]
        - cudatoolkit-core {{ version }} {{ build_string("cudatoolkit-core") }}
      run_constrained:
        - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]
        - cuda-cupti <0a0
        - cuda-cupti-dev <0a0
        - libcublas <0a0
        - libcublas-dev <0a0
        - libcudla <0a0
        - libcudla-dev <0a0
        - libcufft <0a0
        - libcufft-dev <0a0
        - libcufile <0a0
        - libcufile-dev <0a0
        - libcurand <0a0
        - libcurand-dev <0a0
        - libcusolver <0a0
        - libcusolver-dev <0a0
        - libcusparse <0a0
        - libcusparse-dev <0a0
        - libnpp <0a0
        - libnpp-dev <0a0
        - libnvfatbin <0a0
        - libnvfatbin-dev <0a0
        - libnvjpeg <0a0
        - libnvjpeg-dev <0a0
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
        - pefile
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
      commands:
        - python -m gpu_recipes.steps test cudatoolkit
    about:
      home: "https://developer.nvidia.com/cuda-toolkit"
      license: "LicenseRef-NVIDIA-End-User-License-Agreement"
      license_file: EULA.txt
      summary: "NVIDIA's CUDA libraries, each file traceable to a checked vendor download"

  - name: cudatoolkit-dev
    build:
      skip: {{ cudatoolkit_libraries != "all" }}
      number: {{ number }}
      string: {{ build_string("cudatoolkit-dev") }}
      script:
        - cp "$SRC_DIR/licences/$PKG_NAME"/* "$SRC_DIR"/  # [not build_platform.startswith("win")]
        - mv "$SRC_DIR/staged/$PKG_NAME"/* "$PREFIX"/  # [not build_platform.startswith("win")]
        - xcopy /q /y "%SRC_DIR%\licences\%PKG_NAME%" "%SRC_DIR%"  # [build_platform.startswith("win")]
        - xcopy /e /i /q /y "%SRC_DIR%\staged\%PKG_NAME%" "%PREFIX%"  # [build_platform.startswith("win")]
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      overlinking_ignore_patterns:
        - "*"
      track_features:
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
      run_exports:
{% if numbers >= [11] %}
        - cudatoolkit >={{ version }},<{{ major + 1 }}.0a0
{% endif %}
{% if numbers[:1] <= [10] %}
        - cudatoolkit >={{ version }},<{{ major }}.{{ minor + 1 }}.0a0
{% endif %}
    requirements:
      run:
        - __glibc >={{ glibc("cudatoolkit-dev") }}  # [linux]
        - libgcc  # [linux]
        - libstdcxx  # [linux]
        - vc14_runtime  # [win]
        - cudatoolkit {{ version }} {{ build_string("cudatoolkit") }}
      run_constrained:
        - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]
        - cccl <0a0
        - cub <0a0
        - thrust <0a0
        - libcudacxx <0a0
        - nvtx-c <0a0
        - cuda-cccl <0a0
        - cuda-cccl-impl <0a0
        - cuda-cccl_{{ target_platform }} <0a0
        - cuda-crt-dev_{{ target_platform }} <0a0
        - cuda-culibos-static <0a0
        - cuda-cupti-static <0a0
        - cuda-cuxxfilt <0a0
        - cuda-driver-dev <0a0
        - cuda-driver-dev_{{ target_platform }} <0a0
        - cuda-gdb <0a0
        - cuda-nvcc-dev_{{ target_platform }} <0a0
        - cuda-nvml-dev <0a0
        - cuda-nvprof <0a0
        - cuda-nvrtc-static <0a0
        - cuda-opencl-dev <0a0
        - cuda-profiler-api <0a0
        - libcublas-static <0a0
        - libcufft-static <0a0
        - libcufile-static <0a0
        - libcurand-static <0a0
        - libcusolver-static <0a0
        - libcusparse-static <0a0
        - libnpp-static <0a0
        - libnvfatbin-static <0a0
        - libnvjitlink-static <0a0
        - libnvjpeg-static <0a0
        - libnvptxcompiler-dev <0a0
        - libnvptxcompiler-dev_{{ target_platform }} <0a0
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
        - pefile
        - pyelftools
        - pyyaml
        - c-compiler
        - pkg-config  # [linux]
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
        - test_cudart.c
        - test_cudart.sh
      commands:
        - python -m gpu_recipes.steps test cudatoolkit
        - "bash test_cudart.sh"  # [linux]
        - "cl /nologo /c /I%LIBRARY_INC% test_cudart.c"  # [win]
    about:
      home: "https://developer.nvidia.com/cuda-toolkit"
      license: "LicenseRef-NVIDIA-End-User-License-Agreement"
      license_file: EULA.txt
      summary: "NVIDIA's CUDA libraries, each file traceable to a checked vendor download"
