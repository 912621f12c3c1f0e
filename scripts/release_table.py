"""Writes docs/releases.md from the pins and recipes/tried.yaml. scripts/release-table runs it."""

import sys
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path

import yaml

from gpu_recipes.cli.list import rows
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.catalog import Recipe
from gpu_recipes.recipes.pins import PinSet
from gpu_recipes.util import locations
from gpu_recipes.util.targets import TARGETS, Target

_HEAD = """# Releases

Written by `scripts/release-table`. A range stands for every release that the catalog has in it;
`gpu-recipes list RECIPE` names each. The font says how far a source [has been tried](tried.md):

- **Bold**: these very files were extracted or built.
- Plain: real files of this source were, for another release or platform.
- *Italic*: only stand-ins were. The addresses and hashes come from public records.

"""


def markdown() -> str:
    head = ["recipe", "releases", *map(str, TARGETS)]
    recipes = sorted(catalog.shipped(), key=lambda recipe: recipe.name != catalog.toolkit().name)
    body = (row for recipe in recipes for row in _merged_rows(recipe))
    return _HEAD + "".join(f"| {' | '.join(row)} |\n" for row in (head, ["---"] * len(head), *body))


def _merged_rows(recipe: Recipe) -> Iterator[list[str]]:
    """Releases for one CUDA major that have the same cells share a row, the newest row first."""
    tried = yaml.safe_load((locations.repository() / "recipes/tried.yaml").read_bytes())
    tried = tried.get(recipe.name, {})

    def cell(pins: PinSet, target: Target) -> str:
        name = " ".join(filter(None, (pins.release, str(target), pins.cuda)))
        mark = "**" if name in tried.get(pins.source, ()) else "" if pins.source in tried else "*"
        return f"{mark}{pins.source}{mark}"

    for cuda in sorted({pins.cuda for pins in recipe.shipped_pins}, reverse=True):
        _, *body = rows((pins for pins in recipe.shipped_pins if pins.cuda == cuda), cell)
        ranges = defaultdict(list)
        for cells, run in groupby(reversed(body), key=lambda row: tuple(row[1:])):
            newest, *older = (row[0].split()[0] for row in run)
            ranges[cells].append(f"{older[-1]} to {newest}" if older else newest)
        name = f"{recipe.name}, CUDA {cuda}" if cuda else recipe.name
        for cells, releases in ranges.items():
            yield [name, ", ".join(reversed(releases)), *cells]


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(markdown().encode())
