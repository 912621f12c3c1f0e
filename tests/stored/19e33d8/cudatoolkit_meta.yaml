{# The wrapper hands over its plan; a plain `conda build` looks its variants up in builds.json.
   Variants that are not there still render, so that the build step can name the nearest that are. #}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set unknown = {"release": cudatoolkit_version, "source": "unknown", "digest": ["0"] * 3, "glibc": ["2.17"] * 3} %}
{% if environ.get("GPU_RECIPES_PLAN") %}
{% set plan = load_file_data(environ["GPU_RECIPES_PLAN"], from_recipe_dir=True).build %}
{% else %}
{% set plan = load_file_data("builds.json", from_recipe_dir=True).get(target ~ " " ~ cudatoolkit_source ~ " " ~ cudatoolkit_version, unknown) %}
{% endif %}
{% set version = plan.release %}
{% set major, minor = (version ~ ".0").split(".")[:2] %}
{% set glibc = plan.glibc if glibc_floor == "auto" else [glibc_floor] * 3 %}
{% set label = plan.source ~ ("_" ~ arm_variant if target_platform == "linux-aarch64" else "") %}
{% set salt = (runpath ~ "").encode().hex() | int(base=16) %}
{% set number = 0 %}
{% macro build_string(part) %}{{ label }}_h{{ "%08x" | format((plan.digest[part] | int(base=16) + salt) % 4294967291) }}_{{ number }}{% endmacro %}
{% set core_only = cudatoolkit_libraries == "core" %}

{# conda-forge's packages that own paths which ours hold, by output. #}
{% set core_conflicts = """
    cuda-cudart cuda-cudart_TARGET cuda-cudart-dev cuda-cudart-dev_TARGET cuda-cudart-static
    cuda-cudart-static_TARGET cuda-nvrtc cuda-nvrtc-dev cuda-nvtx cuda-nvtx-dev cuda-nvvm-impl cuda-nvvm-tools
    cuda-nvvm-dev_TARGET cuda-nvcc-impl cuda-nvcc-tools libnvjitlink libnvjitlink-dev""" %}
{% set runtime_conflicts = """
    cuda-cupti cuda-cupti-dev libcublas libcublas-dev libcudla libcudla-dev libcufft libcufft-dev libcufile
    libcufile-dev libcurand libcurand-dev libcusolver libcusolver-dev libcusparse libcusparse-dev libnpp libnpp-dev
    libnvfatbin libnvfatbin-dev libnvjpeg libnvjpeg-dev""" %}
{% set dev_conflicts = """
    cccl cub thrust libcudacxx nvtx-c cuda-cccl cuda-cccl-impl cuda-cccl_TARGET cuda-crt-dev_TARGET
    cuda-culibos-static cuda-cupti-static cuda-cuxxfilt cuda-driver-dev cuda-driver-dev_TARGET cuda-gdb cuda-nvcc-dev_TARGET
    cuda-nvml-dev cuda-nvprof cuda-nvrtc-static cuda-opencl-dev cuda-profiler-api libcublas-static libcufft-static
    libcufile-static libcurand-static libcusolver-static libcusparse-static libnpp-static libnvfatbin-static
    libnvjitlink-static libnvjpeg-static libnvptxcompiler-dev libnvptxcompiler-dev_TARGET""" %}
{% macro exclude(names) %}{% for name in names.replace("TARGET", target_platform ~ "").split() %}
        - {{ name }} <0a0{% endfor %}{% endmacro %}

package:
  # An output named like the top level would be merged with it.
  name: cudatoolkit-split
  version: "{{ version }}"

source:
  path: ../../scripts/gpu_recipes
  folder: gpu_recipes

build:
  number: {{ number }}
  script_env:
    - GPU_RECIPES_PLAN    # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON  # [os.environ.get("GPU_RECIPES_PYTHON")]
    - GPU_RECIPES_DIGEST={{ plan.digest[2] }}

# The wrapper lends its own Python, which has all of these, and so spares conda-build a solve.
{% if not environ.get("GPU_RECIPES_PYTHON") %}
requirements:
  build:
    - python >=3.11,<3.14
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
    script: install.sh   # [not build_platform.startswith("win")]
    script: install.bat  # [build_platform.startswith("win")]
    build:
      string: {{ build_string(0) }}
      # NVIDIA's bytes stay as they are: no run-path rewriting and no prefix replacement.
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      # The package test checks linkage, much faster than conda-build does on libraries this large.
      overlinking_ignore_patterns:
        - "*"
      track_features:      # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
    requirements:
      run:
        - __glibc >={{ glibc[0] }}  # [linux]
        - libgcc        # [linux]
        - libstdcxx     # [linux]
        - vc14_runtime  # [win]
      run_constrained:
        # Login nodes and CI have no driver. Before CUDA 11 each minor release needed a newer one.
        - __cuda >={{ major if major | int > 10 else major ~ "." ~ minor }}
        - cuda-version {{ major }}.{{ minor }}.*
        - cudatoolkit {{ version }} {{ label }}_h*
        - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]
        {{ exclude(core_conflicts) }}
    test:
      requires:
        - python >=3.11
        - pefile
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
      commands:
        - python -m gpu_recipes.conda.steps test cudatoolkit

  - name: cudatoolkit
    script: install.sh   # [not build_platform.startswith("win")]
    script: install.bat  # [build_platform.startswith("win")]
    build:
      skip: {{ core_only }}
      string: {{ build_string(1) }}
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      overlinking_ignore_patterns:
        - "*"
      track_features:      # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
    requirements:
      run:
        - cudatoolkit-core {{ version }} {{ build_string(0) }}
        - __glibc >={{ glibc[1] }}  # [linux]
        - libgcc        # [linux]
        - libstdcxx     # [linux]
        - vc14_runtime  # [win]
      run_constrained:
        {{ exclude(runtime_conflicts) }}
    test:
      requires:
        - python >=3.11
        - pefile
        - pyelftools
        - pyyaml
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
      commands:
        - python -m gpu_recipes.conda.steps test cudatoolkit

  - name: cudatoolkit-dev
    script: install.sh   # [not build_platform.startswith("win")]
    script: install.bat  # [build_platform.startswith("win")]
    build:
      skip: {{ core_only }}
      string: {{ build_string(2) }}
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      overlinking_ignore_patterns:
        - "*"
      track_features:      # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
        - cudatoolkit_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
      run_exports:
        # From CUDA 11 on, later minor releases keep the SONAMEs.
        - cudatoolkit >={{ version }},<{{ major | int + 1 if major | int > 10 else major ~ "." ~ (minor | int + 1) }}.0a0
    requirements:
      run:
        - cudatoolkit {{ version }} {{ build_string(1) }}
        - __glibc >={{ glibc[2] }}  # [linux]
        - libgcc        # [linux]
        - libstdcxx     # [linux]
        - vc14_runtime  # [win]
      run_constrained:
        {{ exclude(dev_conflicts) }}
    test:
      requires:
        - python >=3.11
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
        - python -m gpu_recipes.conda.steps test cudatoolkit
        - bash test_cudart.sh  # [linux]
        # Most Windows wheels have no import library to link with.
        - cl /nologo /c /I%LIBRARY_INC% test_cudart.c  # [win]

about:
  home: https://developer.nvidia.com/cuda-toolkit
  doc_url: https://docs.nvidia.com/cuda/
  license: LicenseRef-NVIDIA-End-User-License-Agreement
  license_file: EULA.txt
  summary: NVIDIA's CUDA libraries, each file traceable to a checked vendor download
