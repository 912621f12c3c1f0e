"""A vendor recipe's rules.yaml: its packages, which files are wanted, and where they go."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Any

from gpu_recipes.formats.config_yaml import SAFE_PATH
from gpu_recipes.recipes.conditions import Case, Condition, Conditional, holding, holds
from gpu_recipes.recipes.outputs import Library
from gpu_recipes.recipes.package_rules import (
    KINDS,
    NOT_PLACES,
    TOOLKIT,
    Name,
    PackageRules,
    RelationRules,
    Specs,
    StepsAside,
    Variables,
    Word,
    owner,
)
from gpu_recipes.recipes.pins import PinSet, name_and_version
from gpu_recipes.recipes.runpaths import is_compat
from gpu_recipes.util import documents, schema, versions
from gpu_recipes.util.errors import DataError, OldRecipeError
from gpu_recipes.util.schema import Like, Lower, Version
from gpu_recipes.util.targets import PROCESSORS, Target

FORMAT = 2
_DEFAULTS = Path(__file__).with_name("defaults.yaml")
_ADDED_UP = (
    *("depends", "constrains", "run_exports", "strong_run_exports", "track_features"),
    *("reads", "writes", "links", "stubs", "variables", "exports", "expects"),
)

_NUMBER = Like(
    r"(X|[0-9]{1,12})(\.(Y|[0-9]{1,12}))?",
    "a version, in which X and Y stand for the release's first two numbers",
)
_PLAIN_FOLDER = Like(r"[\w{}/.+-]+", "a folder of plain words, since an activation script names it")
_LibraryName = Annotated[
    str, Like(r"(?!.*\.so\b)[\w.+-]+", "a library's name, without lib and .so")
]
Folder = Annotated[str, Like(SAFE_PATH.pattern, "a folder inside the prefix")]


@dataclass(frozen=True)
class LibraryRule(Conditional):
    kind: Annotated[str, schema.one_of(("shared", "static", "bitcode"))] = "shared"
    place: str = ""
    """The layout entry that says where it goes, if not its kind's."""
    package: tuple[str, ...] = ()
    """The library goes to the first of these packages to exist. By default, to its component's."""
    optional: Condition = ()
    """The cases in which it may be missing. It is then listed as absent."""
    remedy: str = ""
    """Where to get it, if it is absent."""
    pkgconfig: tuple[Word, ...] = ()
    """Other names for its versioned pkg-config file."""


@dataclass(frozen=True)
class FileRule(Conditional):
    """Members whose path below the folder `below` matches or, with no folder, whose name does."""

    match: tuple[str, ...]
    kind: Annotated[str, schema.one_of([kind for kind in KINDS if kind != "library"])]
    place: str
    below: str = ""


@dataclass(frozen=True)
class IgnoreRule(Conditional):
    """Members whose path ends with a match for one of the patterns."""

    match: tuple[str, ...]
    because: str


@dataclass(frozen=True)
class Owned(Conditional):
    match: tuple[str, ...]
    SHORT_FOR = "match"


@dataclass(frozen=True)
class ComponentRules:
    blobs: tuple[Lower, ...] = ()
    """Patterns for the names of the blobs that hold it."""
    libraries: Mapping[_LibraryName, LibraryRule] = field(default_factory=dict)
    owns: tuple[Owned, ...] = ()
    """Patterns for its headers, stubs and static libraries, for blobs with several components."""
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
class Folders(Conditional):
    folders: tuple[Folder, ...]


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
class Remedy(Conditional):
    text: str
    SHORT_FOR = "text"


@dataclass(frozen=True)
class Extra:
    """A package that is built only on request, such as the compiler, and some sources lack."""

    what: str
    remedies: tuple[Remedy, ...] = ()


@dataclass(frozen=True)
class StandIns(Conditional):
    """The packages that stand in for the wheels, each under its wheel's name."""

    summary: str = ""
    ignore: tuple[IgnoreRule, ...] = ()
    """Patterns for the whole paths of the members that they leave out."""


@dataclass(frozen=True, kw_only=True)
class Rules:
    format: int
    packages: Mapping[Name, PackageRules]
    main: tuple[Name, ...] = ()
    """The package to install is the first of these that is built."""
    extras: Mapping[Name, Extra] = field(default_factory=dict)
    components: Mapping[str, ComponentRules]
    every_package: RelationRules
    stand_ins: StandIns
    build_number: int = 0
    layouts: tuple[Layout, ...]
    arch: tuple[Arch, ...]
    other_headers: tuple[Folders, ...]
    """Further include folders for the pkg-config files, such as the toolkit's."""
    search_paths: tuple[Variables, ...]
    """The further variables of the scripts that `extract` writes."""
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
        places = {place for layout in self.layouts for place in layout.places}
        scripted: set[str] = set()
        _require("main", self.main, "package", self.packages)
        optional = [name for name, package in self.packages.items() if package.only_with]
        _require("extras", self.extras, "package with `only_with`", optional)
        for number, (name, package) in enumerate(self.packages.items()):
            who, read = f"package {name}", (c for entry in package.reads for c in entry.components)
            named = (*package.components, *package.leaves, *package.version_from, *read)
            specs = (s for listed in self.relations_of(package).values() for s in listed)
            _require(who, named, "component", self.components)
            included = filter(None, (*package.includes, package.or_else))
            _require(who, included, "earlier package", [*self.packages][:number])
            _require(who, (s.without for s in specs if s.without), "package", self.packages)
            is_emptied = package.steps_aside and not package.steps_aside.keeps_files
            if is_emptied and (package.paths or package.gathers):
                raise ValueError(f"{who} has `paths` or `gathers`, so it needs `keeps_files`")
            if package.paths and not package.includes:
                raise ValueError(f"{who} has `paths`, but `includes` no package to take them from")
            used = {*package.marks} - {*NOT_PLACES}
            _require(who, used, "place in the layouts", {*places, TOOLKIT})
            scripted |= used | ({"header"} if TOOLKIT in used else set())
        for folder in (f for row in self.layouts for p in scripted for f in row.places.get(p, ())):
            _PLAIN_FOLDER(folder)
        for name, component in self.components.items():
            libraries, who = component.libraries.values(), f"component {name}"
            _require(who, (name for r in libraries for name in r.package), "package", self.packages)
            _require(who, (r.place or r.kind for r in libraries), "place in the layouts", places)
            _require(who, (r.place for r in component.files), "place in the layouts", places)
        every = [name for component in self.components.values() for name in component.libraries]
        marker = filter(None, [self.release_marker.library])
        _require(
            "a probe or the marker", (*marker, *(p.library for p in self.probes)), "library", every
        )

    def component_of(self, blob_name: str) -> str:
        """The component that a blob of this name holds. Empty if it holds nothing wanted."""
        if blob_name not in self._component_cache:
            patterns = ((n, p) for n, c in self.components.items() for p in c.blobs)
            matching = (name for name, like in patterns if fnmatchcase(blob_name.lower(), like))
            self._component_cache[blob_name] = next(matching, "")
        return self._component_cache[blob_name]

    @cached_property
    def _component_cache(self) -> dict[str, str]:
        return {}

    @property
    def drivers(self) -> list[str]:
        """The components, such as compat-orin, that are fetched only if --runpath names them."""
        return [*filter(is_compat, self.components)]

    def versions_in(self, pins: PinSet) -> dict[str, str]:
        """Each component's version, from the name of its first blob."""
        return {
            self.component_of(pin.name): number[0]
            for pin in reversed(pins.blobs)
            if (number := versions.PATTERN.match(name_and_version(pin.name, "")[1]))
        }

    def packages_of(self, case: Case) -> dict[str, PackageRules]:
        """The packages that exist in this case, by their names on its platform."""
        named = self._packages_by_platform[case.target.platform]
        return {name: package for name, package in named.items() if holds(package.when, case)}

    @cached_property
    def _packages_by_platform(self) -> dict[str, dict[str, PackageRules]]:
        return {
            platform: {
                on_platform(name, platform): replace(
                    package,
                    includes=tuple(on_platform(other, platform) for other in package.includes),
                    or_else=on_platform(package.or_else, platform),
                )
                for name, package in self.packages.items()
            }
            for platform in PROCESSORS
        }

    def relations_of(self, package: PackageRules) -> dict[str, tuple[Specs, ...]]:
        """A package's depends, constrains and exports: those of every package, then its own."""
        every = self.every_package if package.has_code else replace(self.every_package, depends=())
        relations = {key: shared + getattr(package, key) for key, shared in vars(every).items()}
        if aside := package.steps_aside:
            excluded = Specs(tuple(f"{name} <0a0" for name in aside.owners))
            relations["constrains"] += (excluded, *aside.constrains)
            relations["track_features"] += (Specs(("{recipe}_lacking",)),) * aside.preferred
        return relations

    def relations_aside(self, package: PackageRules, case: Case) -> dict[str, tuple[Specs, ...]]:
        """The relations of the build that steps aside, if there is one.

        Of two builds, a solver takes the one that tracks a feature only if the other conflicts.
        """
        if not ((aside := package.steps_aside) and holds(aside.when, case)):
            return {}
        if holds(aside.keeps_files, case):
            relations = self.relations_of(
                replace(package, steps_aside=StepsAside(owners=aside.owners))
            )
        else:
            relations = self.relations_of(replace(package, has_code=False, steps_aside=None))
            relations["depends"] += aside.depends
        if not (aside.preferred or holds(aside.only, case)):
            relations["track_features"] += (Specs(("{recipe}_aside",)),)
        return relations

    def libraries_of(self, case: Case, packages: Mapping[str, PackageRules]) -> list[Library]:
        major, minor, *_ = *versions.numbers(case.release), 0
        numbers = {
            name: versions.numbers(number.replace("X", str(major)).replace("Y", str(minor)))
            for row in reversed(holding(self.numbers, case))
            for name, number in row.expected.items()
        }
        return [
            Library(
                name=name,
                component=component,
                kind=rule.kind,
                place=rule.place or rule.kind,
                package=next((taker for taker in named if taker in packages), "")
                or owner(packages, component, "library"),
                optional=holds(rule.optional, case),
                remedy=rule.remedy,
                pkgconfig=rule.pkgconfig,
                number=numbers.get(name, numbers.get(component, ())),
            )
            for component, entry in self.components.items()
            for name, rule in entry.libraries.items()
            if holds(rule.when, case)
            for named in [[on_platform(other, case.target.platform) for other in rule.package]]
        ]

    def lacking(
        self, release: str, target: Target, source: str, blob_names: list[str]
    ) -> tuple[str, ...] | None:
        """The components that these blobs lack. None if the core needs one of them."""
        held, case = set(map(self.component_of, blob_names)), Case(release, target, source)
        packages = self.packages_of(case)
        libraries = self.libraries_of(case, packages)
        missing = [lib for lib in libraries if lib.component not in held and not lib.optional]
        if any(lib.package in packages and not packages[lib.package].only_with for lib in missing):
            return None
        return tuple(dict.fromkeys(lib.component for lib in missing))

    def layout_of(self, case: Case) -> dict[str, tuple[str, ...]]:
        places = next((row.places for row in holding(self.layouts, case)), {})
        return {place: self._for_arch(folders, case) for place, folders in places.items()}

    def other_headers_of(self, case: Case) -> tuple[str, ...]:
        return self._for_arch(
            (f for row in holding(self.other_headers, case) for f in row.folders), case
        )

    def _for_arch(self, folders: Iterable[str], case: Case) -> tuple[str, ...]:
        arch = next((row.name for row in holding(self.arch, case)), case.target.processor)
        return tuple(folder.replace("{arch}", arch) for folder in folders)


def on_platform(name: str, platform: str) -> str:
    return name.replace("{platform}", platform)


def _require(who: str, names: Iterable[str], what: str, known: Collection[str]) -> None:
    if unknown := sorted(set(names) - set(known)):
        listed = ", ".join(sorted(known)) or "none"
        raise ValueError(f"{who} names {unknown[0]!r}, which is no {what}; there are: {listed}")


@dataclass(frozen=True)
class _Package:
    rest: Mapping[str, Any]
    like: tuple[str, ...] = ()
    component: str = ""
    OTHER_KEYS = "rest"


@dataclass(frozen=True)
class _Document:
    rest: Mapping[str, Any]
    packages: Mapping[str, _Package]
    templates: Mapping[str, Mapping[str, Any]] = field(default_factory=dict)
    OTHER_KEYS = "rest"


def load(path: Path) -> Rules:
    """Each file is decoded once, since several recipes of one command read the toolkit's rules."""
    return _parse(documents.read_bytes(path), path)


@lru_cache(maxsize=16)
def _parse(data: bytes, path: Path) -> Rules:
    """defaults.yaml gives each key that the file lacks, and more templates and `ignore` rules."""
    where = str(path)
    given = schema.decode(dict[str, Any], documents.parse(data, where), where)
    defaults = schema.decode(dict[str, Any], documents.read(_DEFAULTS), str(_DEFAULTS))
    if schema.format_of(given, where, FORMAT) == 1:
        raise OldRecipeError(path.parent, "its rules have format 1")
    shared = schema.decode(dict[str, Any], given.get("templates"), f"{where}, templates")
    given = _expand_templates(given | {"templates": defaults.pop("templates") | shared}, where)
    ignore = [*schema.decode(tuple[Any, ...], given.get("ignore"), where), *defaults["ignore"]]
    return schema.decode(Rules, {**defaults, **given, "ignore": ignore}, where)


def _expand_templates(document: Mapping[str, Any], where: str) -> dict[str, Any]:
    """Write out each package's `like` and `component`.

    A package's keys replace those of its templates, except that the lists in _ADDED_UP are joined.
    """
    short, packages = schema.decode(_Document, document, where), dict[str, dict[str, Any]]()
    for name, package in short.packages.items():
        if unknown := [like for like in package.like if like not in short.templates]:
            problem = f"{unknown[0]!r} is not among the templates: {', '.join(short.templates)}"
            raise DataError(f"{where}, packages, {name}, like", problem)
        keys = ("components", "version_from") if package.component else ()
        implied = dict.fromkeys(keys, package.component)
        layers = [*(short.templates[like] for like in package.like), implied, package.rest]
        packages[name] = {key: value for layer in layers for key, value in layer.items()}
        for key in _ADDED_UP:
            lists = (schema.decode(tuple[Any, ...], layer.get(key), where) for layer in layers)
            packages[name][key] = [entry for listed in lists for entry in listed]
    return {**short.rest, "packages": packages}
