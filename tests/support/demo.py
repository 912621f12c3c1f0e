"""A small vendor library that really loads, and a recipe of format 2 for it."""

import tempfile
from functools import cache
from pathlib import Path

from gpu_recipes.recipes import pins
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util.targets import Target
from support import wheels
from support.binaries import compiled

LICENCE = b"The demo licence\n"
SETTINGS = "format: 1\nsupplier: Demo\nlicence: MIT\nsummary: A demo\n"
RULES = """format: 2
every_package: {}
packages:
  NAME: {kinds: [library]}
  NAME-dev: {includes: NAME, run_exports: ['NAME >={version},<{next_major}']}
components:
  NAME:
    blobs: ['NAME-*']
    libraries:
      NAME:
probes: [{kind: version_result, library: NAME, function: version}]
"""


@cache
def library(name, version=1203):
    with tempfile.TemporaryDirectory() as folder:
        source = f"int version(void) {{ return {version}; }}"
        return compiled(Path(folder, f"lib{name}.so.1"), source, "", "-nostdlib", "-s").read_bytes()


def demo_wheel(name, more=None):
    files = {f"{name}/lib/lib{name}.so.1": library(name), f"{name}/include/{name}.h": b"/* h */"}
    files |= {f"{name}-1.2.3.dist-info/LICENSE": LICENCE, f"{name}-1.2.3.dist-info/RECORD": b""}
    return {f"{name}-1.2.3-py3-none-manylinux2014_x86_64.whl": wheels.zipped(files | (more or {}))}


def demo_recipe(folder, site, more=None):
    """`more` are members of its wheel."""
    files = demo_wheel(folder.name, more)
    site.publish(files)
    blobs = tuple(wheels.pin(*file) for file in files.items())
    (folder / "pins").mkdir(parents=True, exist_ok=True)
    pinned = [PinSet("wheel", "1.2.3", Target.of("linux-64"), blobs)]
    (folder / "pins/wheel.yaml").write_text(pins.render("wheel", pinned))
    (folder / "settings.yaml").write_text(SETTINGS)
    (folder / "rules.yaml").write_text(RULES.replace("NAME", folder.name))
    return folder


def edit(path, old, new):
    text = path.read_text()
    assert old in text
    path.write_text(text.replace(old, new, 1))
