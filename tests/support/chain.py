"""Small compiled recipes that need each other."""

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from support import wheels
from support.packages import tarred

OUTPUTS = """format: 1
release_marker: {{file: VERSION, pattern: '(.+)'}}
packages: {{{name}: '*'}}
build_string: {{covers: [target_platform, {covers}]}}
"""
META = """package:
  name: {name}-split
  version: "{{{{ version }}}}"
outputs:
  - name: {name}
    build:
      string: {{{{ build_string("{name}") }}}}
      script: touch $PREFIX/{name}.txt
    requirements:
      host: [{specs}]
      run: [{specs}]
"""


def compiled_recipes(parent, site, releases=("1.0",), **needs):
    """Each keyword is a recipe's name, with the names of those that it needs."""
    for name, needed in needs.items():
        (folder := parent / name / "pins").mkdir(parents=True)
        pinned = []
        for release in releases:
            file = f"{name}-{release}.tar"
            site.files[f"/{file}"] = data = tarred({f"{name}/VERSION": release.encode()})
            pin = wheels.pin(file, data, url=f"{site.url}/{file}")
            pinned.append(PinSet("upstream", release, None, (pin,)))
        covers = ", ".join(f"{each}_version, {each}_build" for each in needed)
        specs = ", ".join(f'"{n} {{{{ {n}_version }}}} {{{{ {n}_build }}}}"' for n in needed)
        for path, text in {
            "pins/upstream.yaml": pins.render("upstream", pinned),
            "settings.yaml": f"format: 1\nsupplier: Us\nlicence: MIT\nneeds: {[*needed]}\n",
            "outputs.yaml": OUTPUTS.format(name=name, covers=covers),
            "meta.yaml": META.format(name=name, specs=specs),
        }.items():
            (folder.parent / path).write_text(text)
