"""A compiled recipe's outputs.yaml: its packages, and the features that a build must have."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from gpu_recipes.recipes.outputs import TextSearch
from gpu_recipes.recipes.package_rules import Word
from gpu_recipes.util import versions
from gpu_recipes.util.schema import PackageName

FORMAT = 1


@dataclass(frozen=True)
class Promise:
    features: Mapping[str, tuple[str, ...]]
    when: Mapping[str, str] = field(default_factory=dict)
    """Variants, and the releases `since` and `until`."""
    OTHER_KEYS = "features"

    def applies(self, release: str, variants: Mapping[str, str]) -> bool:
        when = dict(self.when)
        within = versions.in_range(release, when.pop("since", ""), when.pop("until", ""))
        return within and all(variants.get(key) == value for key, value in when.items())


@dataclass(frozen=True)
class BuildString:
    covers: tuple[Word, ...]
    """Variant keys that change the result, besides the recipe's own."""
    words: Mapping[Word, Mapping[Word, str]] = field(default_factory=dict)
    """How a variant's value is spelt in the build string, if not as itself."""
    number: int = 0
    numbers: Mapping[Word, Mapping[Word, int]] = field(default_factory=dict)
    """What a value of one of the recipe's own variants adds to the build number."""
    own_files: Mapping[PackageName, tuple[str, ...]] = field(default_factory=dict)
    """Files of the recipe that can change only one package, such as ucx-doc's Doxyfile."""


@dataclass(frozen=True)
class CompiledRules:
    format: int
    release_marker: TextSearch
    packages: Mapping[PackageName, tuple[str, ...]]
    build_string: BuildString
    drop: tuple[str, ...] = ()
    features: Mapping[str, TextSearch] = field(default_factory=dict)
    promises: tuple[Promise, ...] = ()
    modules: tuple[str, ...] = ()
    loaded_by: tuple[str, ...] = ()
