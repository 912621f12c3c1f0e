"""A vendor recipe's rules.yaml: its packages, which files are wanted, and where they go."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field
from fnmatch import fnmatchcase
from functools import cached_property
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes import documents, schema, versions
from gpu_recipes.catalog import format_1
from gpu_recipes.catalog.conditions import Case, Condition, Conditional, holding, holds
from gpu_recipes.catalog.definitions import KINDS, Definition, Relations, Specs, Word, owner
from gpu_recipes.config import SAFE_PATH
from gpu_recipes.runpaths import is_compat
from gpu_recipes.schema import Like, Lower, Version
from gpu_recipes.targets import Target

FORMAT = 2
_DEFAULTS = Path(__file__).with_name("defaults.yaml")
_NUMBER = Like(
    r"(X|[0-9]{1,12})(\.(Y|[0-9]{1,12}))?",
    "a version, in which X and Y stand for the release's first two numbers",
)
_Name = Annotated[str, Like("[a-z0-9_][a-z0-9_.-]*", "a package name in lower case")]
_LibraryName = Annotated[str, Like(r"[\w+-]+", "a library's name, without lib and .so")]
Folder = Annotated[str, Like(SAFE_PATH.pattern, "a folder inside the prefix")]


@dataclass(frozen=True)
class LibraryRule(Conditional):
    kind: Annotated[str, schema.one_of(("shared", "static", "bitcode"))] = "shared"
    place: str = ""
    """The layout entry that says where it goes, if not its kind's."""
    package: str = ""
    """If not the one that takes its component's libraries."""
    optional: Condition = ()
    """Where it is taken if present, and listed as absent if not."""


@dataclass(frozen=True)
class FileRule(Conditional):
    """Members whose path below a folder, or else whose name, is like a pattern."""

    match: tuple[str, ...]
    kind: Annotated[str, schema.one_of([each for each in KINDS if each != "library"])]
    place: str
    below: str = ""


@dataclass(frozen=True)
class IgnoreRule(Conditional):
    """Members whose path ends like a pattern."""

    match: tuple[str, ...]
    because: str


@dataclass(frozen=True)
class Component:
    blobs: tuple[Lower, ...] = ()
    """Patterns for the names of the blobs that hold it."""
    libraries: Mapping[_LibraryName, LibraryRule] = field(default_factory=dict)
    files: tuple[FileRule, ...] = ()
    ignore: tuple[IgnoreRule, ...] = ()


@dataclass(frozen=True)
class Layout(Conditional):
    """For each place its folder, then the folders that get links or copies."""

    places: Mapping[str, tuple[Folder, ...]]
    OTHER_KEYS = "places"

    def __post_init__(self) -> None:
        if not all(self.places.values()):
            raise ValueError("each place needs at least one folder")


@dataclass(frozen=True)
class Numbers(Conditional):
    expected: Mapping[str, Annotated[str, _NUMBER]]
    OTHER_KEYS = "expected"


@dataclass(frozen=True)
class Floor(Conditional):
    floor: Version


@dataclass(frozen=True)
class Arch(Conditional):
    name: Word


@dataclass(frozen=True)
class Digits(Conditional):
    count: int


@dataclass(frozen=True)
class Marker:
    """The library whose file name tells the release."""

    library: str = ""
    digits: tuple[Digits, ...] = ()


@dataclass(frozen=True)
class LocalFile(Conditional):
    """A file taken from the folder that an environment variable names, if it is set."""

    variable: str
    name: str


@dataclass(frozen=True)
class Probe:
    """A check that runs a library with no GPU."""

    kind: str
    library: str
    function: str = ""


@dataclass(frozen=True)
class Library:
    """One that exists in some case, with its rule's conditions decided."""

    name: str
    component: str
    kind: str
    place: str
    package: str
    optional: bool
    number: tuple[int, ...]
    """What the name of this release's own copy has, where the rules know."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    format: int
    packages: Mapping[_Name, Definition]
    components: Mapping[str, Component]
    every_package: Relations
    build_number: int = 0
    layouts: tuple[Layout, ...]
    arch: tuple[Arch, ...]
    glibc: tuple[Floor, ...]
    numbers: tuple[Numbers, ...] = ()
    dll_number: str
    vendor_folders: tuple[str, ...] = ()
    ignore: tuple[IgnoreRule, ...]
    skip: tuple[str, ...] = ()
    containers: tuple[str, ...] = ()
    impostors: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    local_files: tuple[LocalFile, ...] = ()
    licences: tuple[str, ...]
    licence_name: Word
    static_libraries: tuple[str, ...]
    required_header: str = ""
    release_marker: Marker = Marker()
    probes: tuple[Probe, ...] = ()

    def __post_init__(self) -> None:
        if not (self.packages and self.components):
            raise ValueError("there must be at least one package and one component")
        for number, (name, package) in enumerate(self.packages.items()):
            named = filter(None, (*package.components, package.version_from))
            _require(f"package {name}", named, "component", self.components)
            _require(
                f"package {name}", package.includes, "earlier package", [*self.packages][:number]
            )
        places = {place for layout in self.layouts for place in layout.places}
        for name, component in self.components.items():
            libraries, who = component.libraries.values(), f"component {name}"
            _require(who, (e.package for e in libraries if e.package), "package", self.packages)
            _require(who, (e.place or e.kind for e in libraries), "place in the layouts", places)
            _require(who, (e.place for e in component.files), "place in the layouts", places)
        every = [name for component in self.components.values() for name in component.libraries]
        marker = filter(None, [self.release_marker.library])
        _require(
            "a probe or the marker", (*marker, *(p.library for p in self.probes)), "library", every
        )

    def component_of(self, blob_name: str) -> str:
        """Empty for a blob that holds nothing wanted."""
        if blob_name not in self._claims:
            patterns = ((n, p) for n, each in self.components.items() for p in each.blobs)
            found = (name for name, pattern in patterns if fnmatchcase(blob_name.lower(), pattern))
            self._claims[blob_name] = next(found, "")
        return self._claims[blob_name]

    @cached_property
    def _claims(self) -> dict[str, str]:
        return {}

    @property
    def drivers(self) -> list[str]:
        """The components that are fetched only for the run path of their name."""
        return [*filter(is_compat, self.components)]

    def packages_of(self, case: Case) -> dict[str, Definition]:
        return {name: each for name, each in self.packages.items() if holds(each.when, case)}

    def relations_of(self, package: str) -> dict[str, tuple[Specs, ...]]:
        """By the fields of `Relations`: what every package has, then this one's own."""
        own = self.packages[package]
        return {key: every + getattr(own, key) for key, every in vars(self.every_package).items()}

    def libraries_of(self, case: Case) -> list[Library]:
        major, minor, *_ = *versions.numbers(case.release), 0
        numbers = {
            name: versions.numbers(number.replace("X", str(major)).replace("Y", str(minor)))
            for row in reversed(holding(self.numbers, case))
            for name, number in row.expected.items()
        }
        packages = self.packages_of(case)
        return [
            Library(
                name=name,
                component=component,
                kind=rule.kind,
                place=rule.place or rule.kind,
                package=rule.package
                if rule.package in packages
                else owner(packages, component, "library"),
                optional=holds(rule.optional, case),
                number=numbers.get(name, numbers.get(component, ())),
            )
            for component, entry in self.components.items()
            for name, rule in entry.libraries.items()
            if holds(rule.when, case)
        ]

    def lacking(
        self, release: str, target: Target, source: str, blob_names: list[str]
    ) -> tuple[str, ...] | None:
        """The components that a vendor's list leaves out; None if the first package needs one."""
        held, libraries = (
            set(map(self.component_of, blob_names)),
            self.libraries_of(Case(release, target, source)),
        )
        missing = [each for each in libraries if each.component not in held and not each.optional]
        if any(each.package == next(iter(self.packages)) for each in missing):
            return None
        return tuple(dict.fromkeys(each.component for each in missing))

    def layout_of(self, case: Case) -> dict[str, tuple[str, ...]]:
        arch = next((each.name for each in holding(self.arch, case)), case.target.processor)
        places = next((each.places for each in holding(self.layouts, case)), {})
        return {place: tuple(f.replace("{arch}", arch) for f in places[place]) for place in places}


def _require(who: str, names: Iterable[str], what: str, known: Collection[str]) -> None:
    if unknown := sorted(set(names) - set(known)):
        listed = ", ".join(sorted(known)) or "none"
        raise ValueError(f"{who} names {unknown[0]!r}, which is no {what}; there are: {listed}")


def load(path: Path) -> Rules:
    """A key that the file lacks comes from defaults.yaml, whose `ignore` rules always count."""
    where = str(path)
    own = schema.decode(dict[str, Any], documents.read(path), where)
    defaults = schema.decode(dict[str, Any], documents.read(_DEFAULTS), str(_DEFAULTS))
    if schema.format_of(own, where, FORMAT) == 1:
        own = format_1.upgraded(own, path)
    ignore = [*schema.decode(tuple[Any, ...], own.get("ignore"), where), *defaults["ignore"]]
    return schema.decode(Rules, {**defaults, **own, "ignore": ignore}, where)
