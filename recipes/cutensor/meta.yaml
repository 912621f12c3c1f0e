{# Written by `gpu-recipes update cutensor`. To change it, edit rules.yaml or settings.yaml and run that with --offline.
   rules.yaml says what each package holds and depends on. resolved/ has what that comes to for each release. #}
{% set wanted = cutensor_version | default("newest") ~ "" %}
{% set source = cutensor_source | default("auto") %}
{% set table_name = target_platform ~ ("-tegra" if target_platform == "linux-aarch64" and arm_variant | default("sbsa") == "tegra" else "") %}

{# The table lists every build, best first. `gpu-recipes build` hands over one that has only its own. #}
{% set is_target = table_name in ["linux-64", "linux-aarch64", "win-64"] %}
{% set table = load_file_data(environ.get("GPU_RECIPES_PLAN", "resolved/" ~ table_name ~ ".json"), from_recipe_dir=True) if is_target else {} %}
{% set variants = [] | join(" ") %}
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
{% if not matching %}
{% set numbers = wanted.split(".") | map("int") | list %}
{% set older = builds | selectattr("numbers", "lt", numbers) | map(attribute="release") | unique | list %}
{% set newer = builds | selectattr("numbers", "gt", numbers) | map(attribute="release") | unique | list %}
{{ environment.undefined("cutensor %s is not in the catalog for %s with cutensor_source=%s, cudatoolkit_version=%s. The nearest versions with those are: %s. `gpu-recipes list cutensor` shows all."
    % (wanted, table_name, source, cuda, (newer[-2:] + older[:2]) | reverse | join(", ") or "none")) }}
{% endif %}

{# Jinja cannot hash, so the variants that can have any value are added to an output's hash as a number. #}
{% set offset = ([runpath | default("none"), glibc_floor | default("auto")] | join(" ")).encode().hex() | int(base=16) %}
{% macro build_string(name, ending=number) %}{% set hash = plan.outputs[name].hash | int(base=16) if matching else 0 -%}
{{ plan.label }}_h{{ "%08x" % ((hash + offset) % 4294967291) }}_{{ ending }}{% endmacro %}

{% set selection = table.selections[plan.variants[variants]] if matching else {"built": [], "aside": []} %}
{% set pip_python = pip_python | default("none") ~ "" %}
{% set stand_ins = selection.stand_ins if matching and pip_python != "none" else [] %}
{% macro ending(name) %}{{ "py" ~ pip_python | replace(".", "") ~ "_" if name in stand_ins }}{{ number }}{% endmacro %}
{% macro pin(name) %}{{ name }} {{ plan.outputs[name].version }} {{ build_string(name, "*" if name in selection.aside else ending(name)) }}{% endmacro %}

package:
  # An output named like the top level would be merged with it.
  name: cutensor-split
  version: "{{ version }}"

source:
  path: "../../scripts/gpu_recipes"
  folder: gpu_recipes

build:
  number: {{ number }}
  # One pass over the vendor's downloads stages every output, and each then takes its own folder.
  script:
    - '"${GPU_RECIPES_PYTHON:-python}" -m gpu_recipes.steps stage cutensor'  # [not build_platform.startswith("win")]
    - if not defined GPU_RECIPES_PYTHON set GPU_RECIPES_PYTHON=python  # [build_platform.startswith("win")]
    - '"%GPU_RECIPES_PYTHON%" -m gpu_recipes.steps stage cutensor'  # [build_platform.startswith("win")]
  script_env:
    - GPU_RECIPES_PLAN    # [os.environ.get("GPU_RECIPES_PLAN")]
    - GPU_RECIPES_PYTHON  # [os.environ.get("GPU_RECIPES_PYTHON")]
    # The script stops if the rules no longer give these outputs.
    - GPU_RECIPES_DIGEST={{ plan.digest }}

# `gpu-recipes build` lends its own Python, which has all of these, and so spares conda-build a solve.
{% if not environ.get("GPU_RECIPES_PYTHON") %}
requirements:
  build:
    - python >=3.11,<3.14
    - cattrs >=24.1
    - filelock
    - packaging
    - pip
    - platformdirs
    - psutil
    - pyelftools
    - python-isal
    - pyyaml
    - requests >=2.32.2
    - tqdm
    - zstandard
    - patchelf <0.18  # [runpath not in ("none", "vendor")]
    - pefile
{% endif %}

outputs:
{% set is_aside = False %}
{% for name in (selection.aside if is_aside else selection.built + stand_ins) %}
{% set output = table.packages[plan.outputs[name].package] %}
{% set relations = output.aside if is_aside else output.relations %}
  # conda-build cannot follow a loop whose items start with the name. It warns of this one, to no effect.
  - version: "{{ plan.outputs[name].version }}"
    name: {{ name }}
    script: take_staged.sh   # [not build_platform.startswith("win")]
    script: take_staged.bat  # [build_platform.startswith("win")]
    build:
      number: {{ number }}
      string: {{ build_string(name, "aside_" ~ number if is_aside else ending(name)) }}
      # The script only moves files, and activation would start conda several times for each output.
      activate_in_script: false
      # The recipe, with its tables, is larger than most parts. The package that tests them has it.
      include_recipe: {{ name in selection.tested and not is_aside }}
      # conda-build changes no vendor file, so that the hashes in the config yaml hold.
      binary_relocation: false
      detect_binary_files_with_prefix: false
      ignore_prefix_files: true
      # The package test checks linkage, much faster than conda-build does on libraries this large.
      overlinking_ignore_patterns:
        - "*"
{% if relations.track_features %}
      track_features:
{% for feature in relations.track_features %}
        - {{ feature }}
{% endfor %}
{% endif %}
{% if relations.run_exports %}
      run_exports:
{% for strength, specs in relations.run_exports.items() %}
        {{ strength }}:
{% for spec in specs %}
          - {{ spec }}
{% endfor %}
{% endfor %}
{% endif %}
    requirements:
      run:
{% for spec in relations.depends %}
{% if spec.startswith("__glibc >=") and glibc_floor != "auto" %}
        - __glibc >={{ glibc_floor }}{{ spec.partition(",")[1:] | join }}
{% else %}
        - {{ spec }}
{% endif %}
{% endfor %}
{% if name in stand_ins %}
        - python {{ pip_python | replace("t", "") }}.*
{% endif %}
{% for included in output.includes %}
        - {{ pin(included) }}
{% endfor %}
      run_constrained:
{% for spec in relations.constrains %}
        - {{ spec }}
{% endfor %}
{% if name in stand_ins %}
        - python_abi {{ pip_python | replace("t", "") }}.* *_cp{{ pip_python | replace(".", "") }}
{% endif %}
{% if name in selection.tested and not is_aside %}
    test:
      requires:
        - python >=3.11
        - cattrs >=24.1
        - pefile
        - pyelftools
        - pyyaml
{# The last test also checks the stand-ins, if their Python can run it. #}
{% set checks_stand_ins = name == selection.tested | list | last and pip_python[2:] | int >= 11 %}
{% for other in selection.tested[name] + (stand_ins if checks_stand_ins else []) %}
        - {{ pin(other) }}
{% endfor %}
{% for spec in output.test.requires %}
        - {{ spec }}
{% endfor %}
      source_files:
        - gpu_recipes
      files:
        - rules.yaml
        - settings.yaml
{% for file in output.test.files %}
        - {{ file }}
{% endfor %}
      commands:
        - python -m gpu_recipes.steps test cutensor
{% for command in output.test.commands %}
        - {{ command }}
{% endfor %}
{% endif %}
    about:
      home: "https://developer.nvidia.com/cutensor"
      license: {{ plan.licence }}
      license_file: {{ "" if is_aside and not output.aside_keeps_files else output.licence_file }}
{% if name in stand_ins %}
      summary: "Stands in for the wheel of this name, so that pip and conda share one copy of its libraries"
{% else %}
      summary: "NVIDIA's tensor algebra library, each file traceable to a checked vendor download"
{% endif %}
{% endfor %}
