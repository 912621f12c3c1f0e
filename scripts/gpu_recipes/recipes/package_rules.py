"""The `packages` of a rules.yaml: what each one takes, adds, and asks of other packages."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from gpu_recipes.recipes.conditions import Condition, Conditional
from gpu_recipes.util import schema
from gpu_recipes.util.schema import Like, Version

RUN_KINDS = ("library", "program", "plugin", "data")
KINDS = (*RUN_KINDS, "header", "static", "import", "stub", "pkgconfig", "build")
"""The kinds after the run-time ones are needed only to compile and link."""
EXECUTABLE_KINDS = ("program", "plugin")
EXPORTS = ("run_exports", "strong_run_exports")

MARK = re.compile(r"@([a-z_]+)@")
"""A placeholder such as @version@. Braces and `$` would clash with JSON, CMake, make and sh."""
TOOLKIT = "toolkit"
"""A place that every layout has: the folder above the headers."""
NOT_PLACES = ("version", "series", "platform", "triple", "back", "prefix", "shell")
"""The placeholders that name no folder of the layout. `back` is a file's ../.. to the prefix."""

PLACEHOLDERS = (
    *("recipe", "version", "major", "minor", "next_major", "next_minor", "next_patch", "series"),
    *("cuda", "platform", "arm_variant", "label", "number", "glibc", "included"),
)
# It is pasted into a meta.yaml, so it can hold nothing that Jinja, YAML or a selector would read.
_WORD = rf"([\w.*<>=!~,|+-]|\{{({'|'.join(PLACEHOLDERS)})\}})+"
_SPEC = rf"(?=[\w{{]){_WORD}( +{_WORD}){{0,2}}"
_WHAT = f"a conda spec of up to three words, whose placeholders are among {', '.join(PLACEHOLDERS)}"

Word = Annotated[str, Like(r"[\w.+-]+", "a plain word")]
Name = Annotated[str, Like(r"[a-z0-9_]([a-z0-9_.-]|\{platform\})*", "a package name in lower case")]
Variable = Annotated[str, Like("[A-Z][A-Za-z0-9_]*", "a variable's name, with a capital first")]
RelativePath = Annotated[
    str, Like(r"(?!.*\.\.)[\w@/.+~-]+", "a path of plain words inside the prefix")
]
# It is pasted into every shell's script, so it can hold nothing that one of them would expand.
_Value = Annotated[str, Like(r"[\w@/.+=,: -]+", "a place, or plain words with placeholders")]
Line = Annotated[str, Like(".*", "one line")]
Spec = Annotated[str, Like(_SPEC, _WHAT)]
_VersionPattern = Annotated[
    str, Like(r"\{(version|series)\}(\.[0-9]+)*", "{version} or {series}, and any further numbers")
]


def _with_one_group(value: object, _: object = None) -> str:
    pattern = Like(".+", "a regular expression")(value)
    try:
        if re.compile(pattern).groups != 1:
            raise re.error("it needs one group")
    except re.error as error:
        raise ValueError(f"is no pattern with a group: {error}") from error
    return pattern


Pattern = Annotated[str, _with_one_group]


@dataclass(frozen=True)
class Text(Conditional):
    paths: tuple[RelativePath, ...]
    text: str


@dataclass(frozen=True)
class Link(Conditional):
    path: RelativePath
    to: RelativePath


@dataclass(frozen=True)
class Variables(Conditional):
    """Variables that activation sets in every shell."""

    values: Mapping[Variable, _Value]
    """Each is the name of a place in the layout, or a text with placeholders such as @prefix@."""
    if_exists: tuple[RelativePath, ...] = ()
    unless_exists: tuple[RelativePath, ...] = ()
    unless_set: bool = False
    prepend: Annotated[str, schema.one_of(("path", "flags"))] = ""
    """The kind of list that the variable is, if the value goes before its old one."""
    OTHER_KEYS = "values"


@dataclass(frozen=True)
class Functions:
    """A regular expression whose group, with the suffix, is a function's name."""

    match: Pattern
    suffix: Word = ""
    SHORT_FOR = "match"


@dataclass(frozen=True)
class Stub(Conditional):
    """A library to link against, whose functions are those that some headers declare."""

    paths: tuple[RelativePath, ...]
    """The file, and then links to it."""
    soname: Word
    headers: tuple[str, ...]
    functions: tuple[Functions, ...]
    returns: int


@dataclass(frozen=True)
class Exports(Conditional):
    """Variables that only sh sets, each to a text that it expands. They are for conda-build."""

    values: Mapping[Variable, Line]
    only_if: Line = ""
    """A shell command that must succeed."""
    OTHER_KEYS = "values"


@dataclass(frozen=True)
class Additions:
    writes: tuple[Text, ...] = ()
    links: tuple[Link, ...] = ()
    stubs: tuple[Stub, ...] = ()
    variables: tuple[Variables, ...] = ()
    exports: tuple[Exports, ...] = ()

    @property
    def entries(self) -> tuple[Conditional, ...]:
        return (*self.writes, *self.links, *self.stubs, *self.variables, *self.exports)

    @property
    def marks(self) -> list[str]:
        values = [value for row in self.variables for value in row.values.values()]
        texts = [
            *(text for file in self.writes for text in (*file.paths, file.text)),
            *(text for link in self.links for text in (link.path, link.to)),
            *(path for stub in self.stubs for path in stub.paths),
            *values,
            *(path for row in self.variables for path in (*row.if_exists, *row.unless_exists)),
            *(text for entry in self.exports for text in (entry.only_if, *entry.values.values())),
        ]
        return [*MARK.findall("\n".join(texts)), *(value for value in values if "@" not in value)]


@dataclass(frozen=True)
class Specs(Conditional):
    """Written as one spec, or as `specs` with a `when`."""

    specs: tuple[Spec, ...]
    without: Name = ""
    """The specs apply only to a release that lacks this package."""
    SHORT_FOR = "specs"


@dataclass(frozen=True)
class RelationRules:
    depends: tuple[Specs, ...] = ()
    constrains: tuple[Specs, ...] = ()
    run_exports: tuple[Specs, ...] = ()
    strong_run_exports: tuple[Specs, ...] = ()
    """The exports that apply when the package is a build tool, such as a compiler."""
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
class Reads(Conditional):
    components: tuple[str, ...]
    SHORT_FOR = "components"


@dataclass(frozen=True)
class StepsAside(Conditional):
    """A second build, which holds no file and depends on another channel's packages.

    A solver takes it when the ordinary build conflicts with something. The last three fields are
    the exceptions to all that.
    """

    depends: tuple[Specs, ...] = ()
    owners: tuple[Name, ...] = ()
    """The other channel's packages that own some of its paths. The ordinary build excludes them."""
    constrains: tuple[Specs, ...] = ()
    """Further constraints that only the ordinary build has."""
    keeps_files: Condition = ()
    """The cases in which it has the ordinary build's files, and only lacks those constraints."""
    only: Condition = ()
    """The cases in which the source lacks the files, and this is the package's only build."""
    preferred: bool = False
    """Whether a solver takes it wherever it can, since the ordinary build lacks the files."""


@dataclass(frozen=True)
class Expected(Conditional):
    """Files other than libraries that the package must get, such as nvcc, without any .exe."""

    names: tuple[str, ...]
    remedy: str = ""
    """With a remedy, a missing file is listed as absent. Without one, it is an error."""
    SHORT_FOR = "names"


@dataclass(frozen=True)
class Bound(Conditional):
    """An upper limit on another package, such as gcc, that is checked against a header."""

    package: Name
    header: str
    newest: Pattern
    """A regular expression whose group is the newest major version that the header accepts."""


@dataclass(frozen=True)
class PackageRules(Conditional, RelationRules, Additions):
    components: tuple[str, ...] = ()
    """The components whose files it takes. Empty means all of them."""
    leaves: tuple[str, ...] = ()
    """The components that it does not take, if `components` is empty."""
    kinds: tuple[Annotated[str, schema.one_of(KINDS)], ...] = KINDS
    reads: tuple[Reads, ...] = ()
    """Other components, whose blobs hold some of its files or its licence."""
    includes: tuple[Name, ...] = ()
    """Earlier packages of the recipe that it depends on, at their exact builds."""
    or_else: Name = ""
    """The package to include if the release has none of the `includes` that come before that."""
    paths: tuple[str, ...] = ()
    """Patterns for the paths that it takes over from the packages that it includes."""
    gathers: bool = False
    """Whether its config yaml also lists the files of the packages that it includes."""
    version_from: tuple[str, ...] = ()
    """The first of these components to have a blob gives the version; empty for the release."""
    version: _VersionPattern = "{version}"
    versions: Mapping[Version, Version] = field(default_factory=dict)
    """Its version by release, for releases whose blobs' names do not give it."""
    optional: bool = False
    """Whether to leave it out, with no warning, if its version is not known."""
    needs_blob: str = ""
    """A pattern for a wheel or redist archive that must be pinned for the package to exist."""
    only_with: Mapping[Word, Word] = field(default_factory=dict)
    """The package is built only if these variant keys have these values."""
    steps_aside: StepsAside | None = None
    has_code: bool = True
    """If false, it does not get the `depends` of `every_package`."""
    run_time: bool = False
    """Whether its headers are read at run time, so that `extract` takes them without --dev."""
    expects: tuple[Expected, ...] = ()
    bounds: tuple[Bound, ...] = ()
    test: ExtraTest = ExtraTest()

    @property
    def emptied(self) -> "PackageRules":
        """Without all that gives it files."""
        return replace(self, kinds=(), reads=(), expects=(), bounds=(), **vars(Additions()))

    def covers(self, component: str) -> bool:
        is_named = component in self.components if self.components else component not in self.leaves
        return bool(self.kinds) and is_named


def owner(packages: Mapping[str, PackageRules], component: str, kind: str) -> str:
    """The first package that takes such a file, if any does."""
    return next((n for n, p in packages.items() if kind in p.kinds and p.covers(component)), "")
