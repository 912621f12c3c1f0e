{# cudatoolkit/meta.yaml explains the look-up and the unusual settings. #}
{% set cuda = (cudatoolkit_version ~ "").split(".")[0] %}
{% set target = arm_variant if target_platform == "linux-aarch64" else target_platform %}
{% set unknown = {"release": old_version, "source": "unknown", "digest": ["0"] * 3, "glibc": ["2.17"] * 3} %}
{% if environ.get("GPU_RECIPES_PLAN") %}
{% set plan = load_file_data(environ["GPU_RECIPES_PLAN"], from_recipe_dir=True).build %}
{% else %}
{% set plan = load_file_data("builds.json", from_recipe_dir=True).get(target ~ " " ~ old_source ~ " " ~ old_version ~ " " ~ cuda, unknown) %}
{% endif %}
{% set label = plan.source ~ "_cuda" ~ cuda ~ ("_" ~ arm_variant if target_platform == "linux-aarch64" else "") %}
{% set salt = (runpath ~ "").encode().hex() | int(base=16) %}
{% set number = 0 %}

package:
  name: old
  version: "{{ plan.release }}"

source:
  path: ../../scripts/gpu_recipes
  folder: gpu_recipes

build:
  number: {{ number }}
  skip: true  # [not linux]
  string: {{ label }}_h{{ "%08x" | format((plan.digest[2] | int(base=16) + salt) % 4294967291) }}_{{ number }}
  script_env:
    - GPU_RECIPES_PLAN    # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON  # [os.environ.get("GPU_RECIPES_PYTHON")]
    - GPU_RECIPES_DIGEST={{ plan.digest[2] }}
  binary_relocation: false
  detect_binary_files_with_prefix: false
  ignore_prefix_files: true
  overlinking_ignore_patterns:
    - "*"
  track_features:  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
    - old_tegra  # [target_platform == "linux-aarch64" and arm_variant == "tegra"]
  run_exports:
    - {{ pin_subpackage("old", max_pin="x") }}

requirements:
{% if not environ.get("GPU_RECIPES_PYTHON") %}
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
  run:
    - __glibc >={{ plan.glibc[2] if glibc_floor == "auto" else glibc_floor }}  # [linux]
  run_constrained:
    - old-tools >=2
    - arm-variant * {{ arm_variant }}  # [target_platform == "linux-aarch64"]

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
    - python -m gpu_recipes.conda.steps test old

about:
  license: MIT
  license_file: EULA.txt
  summary: A sample
