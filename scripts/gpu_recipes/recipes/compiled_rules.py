"""A compiled recipe's outputs.yaml: its packages, and which features must come out."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field

from gpu_recipes.recipes.package_rules import Word
from gpu_recipes.util import versions
from gpu_recipes.util.schema import PackageName

FORMAT = 1


@dataclass(frozen=True)
class Search:
    """The groups of each match, in a file of the build or else in the installed paths."""

    pattern: str
    file: str = ""

    def find(self, text: str) -> list[str]:
        return re.findall(self.pattern, text, re.M)


@dataclass(frozen=True)
class Promise:
    features: Mapping[str, tuple[str, ...]]
    when: Mapping[str, str] = field(default_factory=dict)
    """Variants, and the releases `since` and `until`."""
    OTHER_KEYS = "features"

    def applies(self, release: str, variants: Mapping[str, str]) -> bool:
        when = dict(self.when)
        within = versions.within(release, when.pop("since", ""), when.pop("until", ""))
        return within and all(variants.get(key) == value for key, value in when.items())


@dataclass(frozen=True)
class BuildString:
    covers: tuple[Word, ...]
    """Variant keys that change the result, besides the recipe's own."""
    words: Mapping[Word, Mapping[Word, str]] = field(default_factory=dict)
    """How a variant's value is spelt in the build string, if not as itself."""
    numbers: Mapping[Word, Mapping[Word, int]] = field(default_factory=dict)
    """What a variant's value adds to the build number."""
    own_files: Mapping[PackageName, tuple[str, ...]] = field(default_factory=dict)
    """Files of the recipe that reach only one package."""


@dataclass(frozen=True)
class CompiledRules:
    format: int
    release_marker: Search
    packages: Mapping[PackageName, tuple[str, ...]]
    build_string: BuildString | None = None
    drop: tuple[str, ...] = ()
    features: Mapping[str, Search] = field(default_factory=dict)
    promises: tuple[Promise, ...] = ()
    modules: tuple[str, ...] = ()
    loaded_by: tuple[str, ...] = ()
