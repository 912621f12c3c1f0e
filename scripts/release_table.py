"""Writes docs/releases.md from the pins and recipes/tried.yaml. scripts/release-table runs it."""

import sys
from pathlib import Path

import yaml

from gpu_recipes.cli.list import rows
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import locations
from gpu_recipes.util.targets import Target

_HEAD = """# Releases

Written by `scripts/release-table`. `gpu-recipes list` prints the same catalog.

| mark | how far it [has been tried](tried.md) |
| --- | --- |
| **bold** | These very files were extracted or built. |
| plain | Real files of this source were, for another release or platform. |
| *italic* | Only stand-ins were. The addresses and hashes come from public records. |
"""


def markdown() -> str:
    return "\n".join([_HEAD, *map(_section, catalog.shipped())])


def _section(recipe: Recipe) -> str:
    tried = yaml.safe_load((locations.repository() / "recipes/tried.yaml").read_bytes())
    tried = tried.get(recipe.name, {})

    def cell(pins: PinSet, target: Target) -> str:
        name = " ".join(filter(None, (pins.release, str(target), pins.cuda)))
        mark = "**" if name in tried.get(pins.source, ()) else "" if pins.source in tried else "*"
        return f"{mark}{pins.source}{mark}"

    head, *body = rows(recipe.shipped_pins, cell)
    lines = (f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *reversed(body)))
    return f"## {recipe.name}\n\n{''.join(lines)}"


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(markdown().encode())
