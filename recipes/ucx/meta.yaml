{# Written by `gpu-recipes update ucx`. To change it, edit outputs.yaml or settings.yaml and run that with --offline.
   outputs.yaml says what each package holds and depends on. resolved/ has what that comes to for each release. #}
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

{% set selection = table.selections[plan.variants[variants]] if matching else {"built": [], "aside": [], "build": [], "host": []} %}
{# A recipe that this one needs is taken at the version and build that the variants name. #}
{% set named = {"rdma-core": [rdma_core_version | default("newest") ~ "", rdma_core_build | default("*")]} %}
{% macro linked(spec) %}{{ spec }}{{ " %s.* %s" | format(*named[spec]) if spec in named and named[spec][0] != "newest" }}{% endmacro %}
{# `gpu-recipes build` lends its own Python to the steps in build.sh. #}
{% set for_steps = [] if environ.get("GPU_RECIPES_PYTHON") else ["python >=3.11,<3.14", "cattrs >=24.1", "filelock", "packaging", "pip", "platformdirs", "psutil", "pyelftools", "python-isal", "pyyaml", "requests >=2.32.2", "tqdm", "zstandard"] + ["patchelf <0.18"] * (runpath != "none") %}
{% set compilers = [compiler("c"), compiler("cxx"), stdlib("c")] %}
{# conda-build takes a list at the end of a line for a selector, so a comment follows each. #}
{% macro json(list) %}{{ list | tojson }}  # (no selector){% endmacro %}

package: {name: ucx-split, version: "{{ version }}"}
source: {path: "../../scripts/gpu_recipes", folder: gpu_recipes}
build:
  number: {{ number }}
  skip: {{ not is_target }}
  script_env: [GPU_RECIPES_DIGEST={{ plan.digest }}, {{ ["GPU_RECIPES_PLAN", "GPU_RECIPES_PYTHON", "MLNX_OFED_INCLUDE_DIR", "MLNX_OFED_LIB_DIR"] | select("in", environ) | join(", ") }}]  # (no selector)
requirements:
  build:
{% for spec in compilers + selection.build + for_steps %}
    - {{ linked(spec) }}
{% endfor %}
  host:
{% for spec in selection.host %}
    - {{ linked(spec) }}
{% endfor %}

outputs:
{% for name in selection.built %}
{% set output = table.packages[plan.outputs[name].package] %}
{% set relations = output.relations %}
  - version: "{{ version }}"  # conda-build cannot follow a loop whose items start with the name.
    name: {{ name }}
    build:
      number: {{ number }}
      string: {{ build_string(name) }}
      script: cp -a "$SRC_DIR/staged/{{ name }}"/. "$PREFIX"/
      activate_in_script: false  # It would start conda several times for each output.
      binary_relocation: {{ runpath == "none" }}  # It would strip a run path that leaves the prefix.
      missing_dso_whitelist: ["*/libcuda.so*", "*/libcudart.so*", "*/libnvidia-ml.so*", "*/libhsa-runtime64.so*", "*/libibverbs.so*", "*/librdmacm.so*", "*/libmlx5.so*", "*/libefa.so*"]  # (no selector)
      run_exports: {{ json(relations.run_exports.weak | default([])) }}
      track_features: {{ json(relations.track_features) }}
    requirements:
      build: {{ json(compilers if output.has_code else []) }}
      host:
{% for spec in output.links %}
        - {{ linked(spec) }}
{% endfor %}
{% for other in output.includes if output.has_code %}
        - {{ other }} {{ version }} {{ build_string(other) }}
{% endfor %}
      run:
{% for spec in relations.depends + output.includes %}
        - {{ spec }} {{ version ~ " " ~ build_string(spec) if spec in output.includes }}
{% endfor %}
      run_constrained: {{ json(relations.constrains) }}
{% if name in selection.tested %}
    test:
      requires: {{ json(["python >=3.11", "cattrs >=24.1", "pyelftools", "pyyaml"] + output.test.requires + (compilers + ["pkg-config"]) * output.test.compiles) }}
      source_files: {{ json(["gpu_recipes"] + output.test.source_files) }}
      files: {{ json(["settings.yaml"] + output.test.files) }}
      commands: [python -m gpu_recipes.steps test ucx, {{ output.test.commands | join(", ") }}]  # (no selector)
{% endif %}
    about: { {% for key, text in output.about.items() %}{{ key }}: {{ text }}, {% endfor %}license_file: {{ output.licence_files | tojson }} }
{% endfor %}
