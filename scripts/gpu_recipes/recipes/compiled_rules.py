"""A compiled recipe's outputs.yaml: its packages, what builds them, and what must come out."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from gpu_recipes.recipes.outputs import TextSearch
from gpu_recipes.recipes.package_rules import Line, RelativePath, Spec, Variable, Word
from gpu_recipes.util import versions
from gpu_recipes.util.schema import PackageName, one_of

FORMAT = 2
RANGE_KEYS = ("since", "until")


@dataclass(frozen=True, kw_only=True)
class Conditional:
    when: Mapping[str, str] = field(default_factory=dict)
    """Variants, and the releases `since` and `until`."""

    def applies(self, release: str, variants: Mapping[str, str]) -> bool:
        when = dict(self.when)
        within = versions.in_range(release, when.pop("since", ""), when.pop("until", ""))
        return within and all(variants.get(key) == value for key, value in when.items())


Rule = TypeVar("Rule", bound=Conditional)


def applying(rules: Iterable[Rule], release: str, variants: Mapping[str, str]) -> list[Rule]:
    return [rule for rule in rules if rule.applies(release, variants)]


@dataclass(frozen=True)
class Promise(Conditional):
    features: Mapping[str, tuple[str, ...]]
    OTHER_KEYS = "features"


@dataclass(frozen=True)
class Specs(Conditional):
    """Written as one spec, or as `specs` with a `when`."""

    specs: tuple[Spec, ...]
    SHORT_FOR = "specs"


@dataclass(frozen=True)
class Command(Conditional):
    run: Line
    SHORT_FOR = "run"


@dataclass(frozen=True)
class ExtraTest:
    """What a package's test does after the checks of `verify`."""

    requires: tuple[Specs, ...] = ()
    compiles: bool = False
    """Whether it gets the C compiler and pkg-config."""
    files: tuple[Word, ...] = ()
    source_files: tuple[RelativePath, ...] = ()
    commands: tuple[Command, ...] = ()


@dataclass(frozen=True)
class CompiledPackage:
    files: tuple[str, ...] = ()
    includes: tuple[PackageName, ...] = ()
    links: tuple[Specs, ...] = ()
    """The packages that it is linked against, and so depends on as their run exports say."""
    has_code: bool = True
    """Whether it needs the compilers' run-time libraries and the sysroot's glibc."""
    depends: tuple[Specs, ...] = ()
    constrains: tuple[Specs, ...] = ()
    run_exports: tuple[Specs, ...] = ()
    track_features: tuple[Specs, ...] = ()
    host_build: bool = False
    """Whether it has a second, empty build, for nodes that have these files themselves."""
    test: ExtraTest = ExtraTest()
    SHORT_FOR = "files"

    @property
    def conditionals(self) -> Iterator[Conditional]:
        yield from (*self.links, *self.depends, *self.constrains, *self.run_exports)
        yield from (*self.track_features, *self.test.requires, *self.test.commands)


@dataclass(frozen=True)
class Requirements:
    compilers: tuple[Annotated[str, one_of(("c", "cxx", "fortran"))], ...] = ("c",)
    build: tuple[Specs, ...] = ()
    host: tuple[Specs, ...] = ()
    """What it is only compiled against. No package comes to depend on these."""
    variables: tuple[Variable, ...] = ()
    """The user's environment variables that reach the build script."""

    def __post_init__(self) -> None:
        if not self.compilers:
            raise ValueError("compilers must name at least one")


@dataclass(frozen=True)
class BuildString:
    covers: tuple[Word, ...] = ()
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
    packages: Mapping[PackageName, CompiledPackage]
    requirements: Requirements = Requirements()
    licences: tuple[RelativePath, ...] = ()
    build_string: BuildString = BuildString()
    drop: tuple[str, ...] = ()
    features: Mapping[str, TextSearch] = field(default_factory=dict)
    promises: tuple[Promise, ...] = ()
    modules: tuple[str, ...] = ()
    loaded_by: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if not self.packages:
            raise ValueError("packages must name at least one")
        for name, package in self.packages.items():
            if unknown := {*package.includes} - self.packages.keys():
                raise ValueError(f"{name} includes {min(unknown)}, which is not among the packages")
        if unknown := {kind for p in self.promises for kind in p.features} - self.features.keys():
            raise ValueError(f"a promise names {min(unknown)}, which is not among the features")

    @property
    def conditionals(self) -> Iterator[Conditional]:
        """The entries that decide a meta.yaml."""
        yield from (*self.requirements.build, *self.requirements.host)
        for package in self.packages.values():
            yield from package.conditionals

    @property
    def describes_meta_yaml(self) -> bool:
        """Whether it has a key that only a generated meta.yaml would follow."""
        has_more = (package != CompiledPackage(package.files) for package in self.packages.values())
        return any(has_more) or bool(self.licences) or self.requirements != Requirements()
