"""A recipe's rules, resolved for one plan: frozen values, with no condition or template left.

Staging and packing are given these and never the rules. An output's digest is a hash of all its
fields, so whatever decides a package's content is in the package's file name.
"""

import hashlib
import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any, Literal

from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.recipes import runpaths
from gpu_recipes.util.targets import Target
from gpu_recipes.util.versions import PATTERN, name_in

REVISION = 5
"""Raise this when a change to staging or packing alters what the same output gives."""
PRIME = 4294967291
"""The largest prime below 2^32, so that a digest has eight hexadecimal digits."""
ASIDE = "aside"
"""In the build string of an output's second build, which makes way for another channel's."""
HOST = "host"
"""In the build string of a compiled output's second build, which leaves the files to the node."""
_SECOND_BUILD = re.compile(rf"_({ASIDE}|{HOST})(?=_[0-9]+$)")


def ordinary_build(build: str) -> str:
    """The build string of the output's first build: wheel_h01_3 for wheel_h01_aside_3."""
    return _SECOND_BUILD.sub("", build)


def is_host_build(build: str) -> bool:
    return bool(re.search(rf"_h[0-9a-f]{{8}}_{HOST}_[0-9]+$", build))


def asks_for_host_build(spec: str) -> bool:
    """As `rdma-core=*=*_host_*` does, and a lock file's spec of that build."""
    return HOST in spec.removeprefix(name_in(spec))


class Hashed:
    """A value that many outputs hold, and that is therefore hashed only once."""

    @cached_property
    def hash(self) -> str:
        text = json.dumps(self.hashed_fields(), default=_for_json)
        return hashlib.sha256(text.encode()).hexdigest()[:12]

    def hashed_fields(self) -> dict[str, Any]:
        return _fields_of(self)


def _for_json(value: object) -> object:
    return value.hash if isinstance(value, Hashed) else _fields_of(value)


def _fields_of(value: object) -> dict[str, Any]:
    return {name: getattr(value, name) for name in _field_names(type(value))}  # type: ignore[arg-type]


@cache
def _field_names(kind: type) -> list[str]:
    return [entry.name for entry in fields(kind)]


@dataclass(frozen=True)
class Relations:
    depends: tuple[str, ...] = ()
    constrains: tuple[str, ...] = ()
    run_exports: tuple[str, ...] = ()
    strong_run_exports: tuple[str, ...] = ()
    track_features: tuple[str, ...] = ()


@dataclass(frozen=True)
class Download:
    """A blob that an output is made from."""

    name: str
    checksum: str
    url: str
    vouched_by: str
    readers: tuple[str, ...] = ()
    """The packages that take files from it. The first lists the members that none takes."""


@dataclass(frozen=True, kw_only=True)
class Output(Hashed):
    """One package name of one release."""

    revision: int = REVISION
    recipe: str
    name: str
    version: str
    release: str
    """For its config yaml. A component has 12.9, not 12.9.1, so patch releases can share it."""
    source: str
    target: Target
    label: str
    """The start of its build string, such as wheel_cuda12."""
    build_number: int
    variants: Mapping[str, str]
    """The variants that can have any value, such as run paths and a compiler's version."""
    blobs: tuple[Download, ...]
    unapplied: tuple[Absence, ...]
    """Patches of the release that are not among the blobs."""
    includes: "tuple[Output, ...]"
    """The recipe's other outputs that it depends on, at their exact builds."""
    relations: Relations = Relations()
    """Without the pins on `includes`. conda-build adds run exports to a compiled package's."""
    aside: Relations | None = None
    """The relations of its second build, which steps aside for another channel's packages."""
    aside_keeps_files: bool = False
    is_only_aside: bool = False
    """Whether the source lacks its files, so that it has no ordinary build."""

    def hashed_fields(self) -> dict[str, Any]:
        return super().hashed_fields() | {"variants": [*self.variants]}

    @cached_property
    def digest(self) -> str:
        """The hash, with the values of `variants` added as a number.

        Under plain conda-build only meta.yaml knows those values, and Jinja can add but not hash.
        """
        values = " ".join(self.variants.values()).encode()
        return f"{(int(self.hash, 16) + int.from_bytes(values)) % PRIME:08x}"

    @property
    def runpath(self) -> tuple[str, ...]:
        return runpaths.entries_in(self.variants)

    def build_string(self, ending: str = "") -> str:
        return f"{self.label}_h{self.digest}_{ending or self.build_number}"

    @property
    def pin(self) -> str:
        """The spec by which other outputs depend on it. It matches both builds, if it has two."""
        return f"{self.name} {self.version} {self.build_string('*' if self.aside else '')}"


@dataclass(frozen=True)
class Library:
    name: str
    component: str
    kind: str
    place: str
    """The entry of the layout that says where it goes."""
    package: str
    optional: bool
    remedy: str
    pkgconfig: tuple[str, ...]
    number: tuple[int, ...]
    """The version number in this release's own copy, if the rules know it."""


@dataclass(frozen=True)
class FilePattern:
    """Members whose path below the folder `below` matches or, with no folder, whose name does."""

    match: tuple[str, ...]
    below: str
    kind: str
    place: str
    package: str


@dataclass(frozen=True)
class IgnorePattern:
    match: tuple[str, ...]
    because: str


@dataclass(frozen=True)
class Component(Hashed):
    """Which package each member of a component's blobs goes to."""

    name: str
    """Empty for the members that belong to no component."""
    blobs: tuple[str, ...]
    """Patterns for the names of the blobs, and of the containers inside blobs, that hold it."""
    readers: tuple[str, ...]
    """The packages that take files from those blobs, and the packages that include them."""
    is_published: bool
    libraries: tuple[Library, ...]
    files: tuple[FilePattern, ...]
    ignore: tuple[IgnorePattern, ...]
    packages: Mapping[str, str]
    """By kind, such as header: the package that takes such files."""


@dataclass(frozen=True)
class Marker:
    """The library whose file name tells the release."""

    library: str
    digits: int
    """How many of the numbers in that name are the release's."""
    expected: tuple[int, ...]


@dataclass(frozen=True)
class Search(Hashed):
    """How blobs are searched, and copies of a file ranked. A release's outputs share it."""

    blobs_hold: Literal["one component", "any component", "an installer"]
    supplied: bool
    """Whether the blobs are the user's own."""
    driver: str
    """The component that holds the user-space driver, if the run path asks for one."""
    containers: tuple[str, ...]
    skip: tuple[str, ...]
    ignore: tuple[IgnorePattern, ...]
    licences: tuple[str, ...]
    static_libraries: tuple[str, ...]
    dll_number: str
    vendor_folders: tuple[str, ...]
    marker: Marker
    prefer: tuple[str, ...]

    @property
    def is_installer(self) -> bool:
        """Whether one blob holds everything, and any others are its patches."""
        return self.blobs_hold == "an installer"


@dataclass(frozen=True)
class TextFile:
    path: str
    text: str


@dataclass(frozen=True)
class Symlink:
    path: str
    to: str
    """The link's target, as a path from the prefix."""


@dataclass(frozen=True)
class StubLibrary:
    """A library to link against, which we write from the vendor's headers."""

    paths: tuple[str, ...]
    """The file, and then links to it."""
    soname: str
    headers: tuple[str, ...]
    """Without the first there is no stub. The others are read if the blobs have them."""
    functions: tuple[tuple[str, str], ...]
    """Regular expressions whose group is a function's name, each with a suffix for that name."""
    returns: int


@dataclass(frozen=True)
class GeneratedFiles:
    texts: tuple[TextFile, ...] = ()
    links: tuple[Symlink, ...] = ()
    stubs: tuple[StubLibrary, ...] = ()
    activation: tuple[TextFile, ...] = ()
    pkgconfig: Mapping[str, tuple[TextFile, ...]] = field(default_factory=dict)
    """By library. They are written only if the blobs hold that library."""


@dataclass(frozen=True)
class ExpectedFile:
    name: str
    remedy: str
    """With a remedy, a missing file is listed as absent. Without one, it is an error."""


@dataclass(frozen=True)
class UpperBound:
    """An upper limit on another package, such as gcc, that is checked against a header."""

    package: str
    header: str
    newest: str
    """A regular expression whose group is the newest major version that the header accepts."""


@dataclass(frozen=True)
class PackageTest:
    """What a package's test does after the checks of `verify`."""

    requires: tuple[str, ...] = ()
    files: tuple[str, ...] = ()
    commands: tuple[str, ...] = ()


@dataclass(frozen=True)
class About:
    licence: str
    licence_path: str
    """Where the package holds the vendor's text, or else the source tree has its texts."""
    summary: str
    home: str


@dataclass(frozen=True, kw_only=True)
class VendorOutput(Output):
    """A package whose files are selected from a vendor's binaries."""

    cuda: str
    """The CUDA major that a library such as cuDNN was built for."""
    glibc: str
    """The catalog's `__glibc` floor. The variant glibc_floor overrides it."""
    about: About
    is_core: bool
    """Whether it is always built, even with --core."""
    versioned_by: tuple[str, ...]
    """The components whose version it has. Empty if it has the release's."""
    kinds: tuple[str, ...]
    run_time: bool
    """Whether its headers are read at run time, so that `extract` takes them without --dev."""
    search: Search
    components: tuple[Component, ...]
    """The components whose blobs it reads, and those whose files it takes."""
    owns: Mapping[str, tuple[str, ...]]
    """By component: patterns for its headers, stubs and static libraries."""
    layout: Mapping[str, tuple[str, ...]]
    """For each place that it uses: the folder, then the folders that get links or copies."""
    hands_over: Mapping[str, tuple[str, ...]]
    """Patterns for files that would be its own, by the includer that holds them instead."""
    gathers: tuple[str, ...]
    """The packages whose files its config yaml lists beside its own."""
    generated: GeneratedFiles
    required_header: str
    expects: tuple[ExpectedFile, ...]
    bounds: tuple[UpperBound, ...]
    test: PackageTest

    @property
    def holds_files(self) -> bool:
        return bool(self.kinds or self.includes) and not self.is_only_aside

    @property
    def glibc_floor(self) -> str:
        given = self.variants["glibc_floor"]
        return given if self.glibc and given != "auto" else self.glibc


@dataclass(frozen=True, kw_only=True)
class StandIn(VendorOutput):
    """A package that pip takes for its one blob, a wheel. It has no file rules of its own."""

    python: str
    """Such as 3.12, or 3.14t for a free-threaded one. It is in the build string, not the hash."""
    reader: str
    """The first package that is made from the same wheel."""
    ignore: tuple[IgnorePattern, ...] = ()

    def hashed_fields(self) -> dict[str, Any]:
        return super().hashed_fields() | {"python": ""}

    @property
    def holds_files(self) -> bool:
        return True

    @property
    def site_packages(self) -> str:
        return f"lib/python{self.python}/site-packages"

    def build_string(self, ending: str = "") -> str:
        return super().build_string(f"py{self.python.replace('.', '')}_{self.build_number}")

    def for_its_python(self, relations: Relations) -> Relations:
        version, abi = self.python.removesuffix("t"), self.python.replace(".", "")
        return replace(
            relations,
            depends=(*relations.depends, f"python {version}.*"),
            constrains=(*relations.constrains, f"python_abi {version}.* *_cp{abi}"),
        )


@dataclass(frozen=True)
class TextSearch:
    """A regular expression, searched for in a file of the build or else in the installed paths."""

    pattern: str
    file: str = ""

    def __post_init__(self) -> None:
        try:
            re.compile(self.pattern)
        except re.error as error:
            raise ValueError(f"its pattern is no regular expression: {error}") from error


@dataclass(frozen=True)
class BuildRequirements:
    compilers: tuple[str, ...] = ()
    build: tuple[str, ...] = ()
    host: tuple[str, ...] = ()


@dataclass(frozen=True)
class CompiledTest(PackageTest):
    compiles: bool = False
    source_files: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class CompiledOutput(Output):
    """A package that conda-build compiles from source code."""

    files: Mapping[str, str]
    """The sha256 of each of the recipe's scripts and patches that can change it."""
    drop: tuple[str, ...]
    split: Mapping[str, tuple[str, ...]]
    """For every package, patterns for its installed files. The first match wins."""
    features: Mapping[str, TextSearch]
    meta: tuple[str, ...] = ()
    """The lines that decide it, if the recipe has its own meta.yaml. Those replace what follows."""
    requirements: BuildRequirements = BuildRequirements()
    links: tuple[str, ...] = ()
    has_code: bool = False
    about: About | None = None
    test: CompiledTest = CompiledTest()

    def hashed_fields(self) -> dict[str, Any]:
        """A changed test is no reason to compile again."""
        return super().hashed_fields() | {"test": None}

    @property
    def pin(self) -> str:
        return f"{self.name} {self.version} {self.build_string()}"

    @property
    def expected_depends(self) -> tuple[str, ...]:
        """About what run exports will add, for the solves that come before it is built."""

        def at_least(spec: str, key: str) -> str:
            floor = self.variants.get(f"{key.replace('-', '_')}_version", "")
            return f"{spec} >={floor}" if PATTERN.fullmatch(floor) else spec

        glibc = [at_least("__glibc", "c_stdlib")] * self.has_code
        return (*(at_least(spec, spec) for spec in self.links), *glibc)


@dataclass(frozen=True)
class Package:
    """One file in a channel: an output's ordinary build, or the one that steps aside."""

    output: Output
    is_aside: bool = False

    @property
    def name(self) -> str:
        return self.output.name

    @property
    def version(self) -> str:
        return self.output.version

    @property
    def build(self) -> str:
        word = HOST if isinstance(self.output, CompiledOutput) else ASIDE
        return self.output.build_string(f"{word}_{self.output.build_number}" * self.is_aside)

    @property
    def folder(self) -> str:
        """Where it is staged."""
        return f"{self.name}+{ASIDE}" if self.is_aside else self.name

    @property
    def file_name(self) -> str:
        return f"{self.name}-{self.version}-{self.build}.conda"

    @property
    def path(self) -> Path:
        """Its path inside a channel."""
        return Path(self.output.target.platform, self.file_name)

    @property
    def spec(self) -> str:
        return f"{self.name} {self.version} {self.build}"

    @property
    def relations(self) -> Relations:
        listed = (self.is_aside and self.output.aside) or self.output.relations
        if isinstance(self.output, StandIn):
            listed = self.output.for_its_python(listed)
        floor = self.output.variants.get("glibc_floor", "auto")
        depends = [
            f"__glibc >={floor}{comma}{upper}"
            if floor != "auto" and lower.startswith("__glibc >=")
            else spec
            for spec in listed.depends
            for lower, comma, upper in [spec.partition(",")]
        ]
        depends += (included.pin for included in self.output.includes)
        return replace(listed, depends=tuple(depends))

    @property
    def record(self) -> dict[str, Any]:
        """What a solver reads of it. A compiled package's is exact only once it is built."""
        relations, output = self.relations, self.output
        expected = output.expected_depends if isinstance(output, CompiledOutput) else ()
        optional = {
            "constrains": sorted({*relations.constrains}),
            "track_features": " ".join(relations.track_features),
            # pixi goes by this to leave out the wheel.
            "purls": [f"pkg:pypi/{self.name}"] * isinstance(self.output, StandIn),
        }
        return {
            "name": self.name,
            "version": self.version,
            "build": self.build,
            "build_number": self.output.build_number,
            "subdir": self.output.target.platform,
            "depends": sorted({*relations.depends, *expected}),
            **{key: value for key, value in optional.items() if value},
        }


def as_json(output: Output) -> str:
    """For the package's info. The outputs that it includes are given by name."""

    def expanded(value: object) -> object:
        return value.name if isinstance(value, Output) else _fields_of(value)

    return json.dumps(_fields_of(output), default=expanded, indent=1)
