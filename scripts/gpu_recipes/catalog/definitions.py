"""The `packages` of a rules.yaml: what each one takes, and what it asks of other packages."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated

from gpu_recipes import schema
from gpu_recipes.catalog.conditions import Conditional
from gpu_recipes.schema import Like, PackageName

RUN_KINDS = ("library", "program", "plugin", "data")
KINDS = (*RUN_KINDS, "header", "static", "stub", "pkgconfig", "build")
"""The later ones are needed only to compile and link."""
EXECUTABLE_KINDS = ("program", "plugin")

PLACEHOLDERS = (
    *("recipe", "version", "major", "minor", "next_major", "next_minor"),
    *("cuda", "platform", "arm_variant", "label", "glibc"),
)
# It is pasted into a meta.yaml, so it can hold nothing that Jinja, YAML or a selector would read.
_WORD = rf"([\w.*<>=!~,|+-]|\{{({'|'.join(PLACEHOLDERS)})\}})+"
_SPEC = rf"(?=[\w{{]){_WORD}( +{_WORD}){{0,2}}"
_WHAT = f"a conda spec of up to three words, whose placeholders are among {', '.join(PLACEHOLDERS)}"

Word = Annotated[str, Like(r"[\w.+-]+", "a plain word")]


@dataclass(frozen=True)
class Specs(Conditional):
    """Written as one spec, or as `specs` with a `when`."""

    specs: tuple[Annotated[str, Like(_SPEC, _WHAT)], ...]
    SHORT_FOR = "specs"


@dataclass(frozen=True)
class Relations:
    depends: tuple[Specs, ...] = ()
    constrains: tuple[Specs, ...] = ()
    run_exports: tuple[Specs, ...] = ()
    track_features: tuple[Specs, ...] = ()


@dataclass(frozen=True)
class Command(Conditional):
    run: Annotated[str, Like(".+", "one line")]
    SHORT_FOR = "run"


@dataclass(frozen=True)
class ExtraTest:
    """What a package's test does after the checks of `verify`."""

    requires: tuple[Specs, ...] = ()
    files: tuple[Word, ...] = ()
    commands: tuple[Command, ...] = ()


@dataclass(frozen=True)
class Definition(Conditional, Relations):
    components: tuple[str, ...] = ()
    """Empty for all of them."""
    kinds: tuple[Annotated[str, schema.one_of(KINDS)], ...] = KINDS
    includes: tuple[PackageName, ...] = ()
    """Earlier packages of the recipe that it depends on, at their exact builds."""
    version_from: str = ""
    """The component whose blob's name gives the version; empty for the release."""
    only_with: Mapping[Word, Word] = field(default_factory=dict)
    """Variants with any other value leave the package unbuilt."""
    test: ExtraTest = ExtraTest()

    def covers(self, component: str) -> bool:
        return not self.components or component in self.components


def owner(packages: Mapping[str, Definition], component: str, kind: str) -> str:
    """The first package that takes such a file, if any does."""
    return next((n for n, e in packages.items() if kind in e.kinds and e.covers(component)), "")
