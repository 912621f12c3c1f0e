"""A meta.yaml, rendered as conda-build would."""

import json
import os
import re

import jinja2
import yaml

from gpu_recipes.recipes import catalog


def rendered(recipe, given):
    variants = catalog.default_variants(recipe) | {"target_platform": "linux-64", **given}
    platform = variants["target_platform"]
    names = {**variants, "linux": "linux" in platform, "win": "win" in platform, "os": os}
    names |= dict.fromkeys(("compiler", "stdlib"), str) | {"build_platform": "linux-64"}

    def load_file_data(name, from_recipe_dir):
        return json.loads((recipe.folder / name).read_text())

    def selected(line):
        match = re.fullmatch(r"(.*?) +# \[(.*)\]", line)
        return line if not match else match[1] if eval(match[2], dict(names)) else ""

    text = "\n".join(map(selected, (recipe.folder / "meta.yaml").read_text().splitlines()))
    environment = jinja2.Environment(undefined=jinja2.StrictUndefined)
    names |= {"environment": environment, "environ": {}, "load_file_data": load_file_data}
    text = environment.from_string(text).render({"steps_aside": "no", **names})
    # conda-build looks for selectors again, and so loses a list such as `key: [a]`.
    assert not re.search(r"(?m)^[^#]*: \[.+\]$", text)
    return yaml.load(text, yaml.CBaseLoader)
