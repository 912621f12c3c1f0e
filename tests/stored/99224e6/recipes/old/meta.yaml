{# Written by `gpu-recipes update old`. It finds the variants in builds.json, or in the
   wrapper's plan. Variants that are not there still render, so that the build step can name the nearest. #}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set wanted = old_version | default("newest") ~ "" %}
{% set source = old_source | default("auto") %}
{% set cuda = (cudatoolkit_version ~ "").split(".")[0] %}
{% if cuda == "newest" %}
{% set toolkits = load_file_data("../../recipes/cudatoolkit/builds.json", from_recipe_dir=True).get(target, []) %}
{% set toolkit = toolkits | selectattr("source", "ne" if cudatoolkit_source == "auto" else "eq", cudatoolkit_source) | first %}
{% set cuda = toolkit.release.split(".")[0] if toolkit else "0" %}
{% endif %}
{% set rows = load_file_data(environ.get("GPU_RECIPES_PLAN", "builds.json"), from_recipe_dir=True).get(target, []) %}
{% set names = ["old"] %}
{% set found = [] %}
{% for row in rows if source in ("auto", row.source) and row.get("cuda", cuda) == cuda
                      and (wanted == "newest" or (row.release ~ ".").startswith(wanted ~ ".")) %}{{ found.append(row) or "" }}{% endfor %}
{% set plan = found[0] if found else {"release": wanted.replace("newest", "0"), "source": "unknown", "digest": ["0"] * 1} %}
{% set version = plan.release %}
{% set number = 2 %}
{% set label = plan.source ~ "_cuda" ~ cuda ~ ("_" ~ arm_variant if target_platform == "linux-aarch64" else "") %}
{% set salt = [runpath | default("*"), glibc_floor | default("*")] | join(" ") %}
{% macro build_string(name) %}{{ "%s_h%08x_%d" | format(label, (plan.digest[names.index(name)] | int(base=16) + salt.encode().hex() | int(base=16)) % 4294967291, number) }}{% endmacro %}
{% set numbers = version.split(".") | map("int") | list %}
{% set major, minor = (numbers + [0])[:2] %}
{% set series = version.split(".")[:2] | join(".") %}
{% macro has(name) %}{{ plan.digest[names.index(name)] }}{% endmacro %}
{% macro glibc(name) %}{{ plan.get("glibc", ["0"] * names | length)[names.index(name)] if glibc_floor == "auto" else glibc_floor }}{% endmacro %}
{% macro version_of(name) %}{{ plan.get("version", [version] * names | length)[names.index(name)] or version }}{% endmacro %}
{% macro number_of(name, place) %}{{ (version_of(name) ~ ".0.0").split(".")[place] }}{% endmacro %}

{% macro take(name, folder="", has_licence=True) %}
    build:
      number: {{ number }}
      string: {{ build_string(name) if not folder else either_build(name).replace("*", "aside_" ~ number) }}
      script:
{% if has_licence %}
        - cp "$SRC_DIR/licences/$PKG_NAME"/* "$SRC_DIR"/  # [not build_platform.startswith("win")]
        - xcopy /q /y "%SRC_DIR%\licences\%PKG_NAME%" "%SRC_DIR%"  # [build_platform.startswith("win")]
{% endif %}
        - mv "$SRC_DIR/staged/$PKG_NAME{{ folder }}"/* "$PREFIX"/  # [not build_platform.startswith("win")]
        - xcopy /e /i /q /y "%SRC_DIR%\staged\%PKG_NAME%{{ folder }}" "%PREFIX%"  # [build_platform.startswith("win")]
      # The vendor's bytes stay as they are: no run-path rewriting and no prefix replacement.
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      # The package test checks linkage, much faster than conda-build does on libraries this large.
      overlinking_ignore_patterns:
        - "*"
{% endmacro %}

{% macro about(has_licence=True) %}
    about:
      license: "MIT"
{% if has_licence %}
      license_file: EULA.txt
{% endif %}
{% endmacro %}

# To change this file, edit rules.yaml or settings.yaml and run `gpu-recipes update old --offline`.
package:
  # An output named like the top level would be merged with it.
  name: old-split
  version: "{{ version }}"

source:
  path: "../../scripts/gpu_recipes"
  folder: gpu_recipes

build:
  number: {{ number }}
  # One pass over the blobs stages every output, and each then takes its own folder.
  script:
    - '"${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps stage old'  # [not build_platform.startswith("win")]
    - if not defined GPU_RECIPES_PYTHON set GPU_RECIPES_PYTHON=python  # [build_platform.startswith("win")]
    - '"%GPU_RECIPES_PYTHON%" -m gpu_recipes.steps stage old'  # [build_platform.startswith("win")]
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

# conda-build warns of outputs under an `if`, but with `skip` it would render this file again for each one left out.
outputs:
  - name: old
    version: "{{ version_of('old') }}"
    {{ take("old") }}
      track_features:
        - old_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
      run_exports:
        - old >={{ version_of("old") }},<{{ number_of("old", 0) | int + 1 }}.0a0
    requirements:
      run:
        - __glibc >={{ glibc("old") }}  # [linux]
        - libgcc  # [linux]
        - libstdcxx  # [linux]
        - vc14_runtime  # [win]
      run_constrained:
        - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]
        - __cuda >={{ cuda }}
        - cuda-version {{ cuda }}.*
        - cudatoolkit-version {{ cuda }}.*
        - cudatoolkit {{ cuda }}.*
        - cudatoolkit-core {{ cuda }}.*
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
        - python -m gpu_recipes.steps test old
    {{ about() }}
