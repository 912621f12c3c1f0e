"""A recipe's settings.yaml: who supplies it, what it needs, and where `update` looks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, TypeVar

from gpu_recipes.recipes.package_rules import Pattern, Word
from gpu_recipes.recipes.pins import Address, Major
from gpu_recipes.util import versions
from gpu_recipes.util.schema import Like, UrlLike, Version
from gpu_recipes.util.urls import NO_URL, Url

FORMAT = 1
T = TypeVar("T")


@dataclass(frozen=True)
class Values:
    """Written as a value, a list of values, or versions `since` and `until`."""

    any_of: tuple[str, ...] = ()
    since: Version = ""
    until: Version = ""
    SHORT_FOR = "any_of"

    def __contains__(self, value: str) -> bool:
        listed = not self.any_of or any(versions.matches(value, one) for one in self.any_of)
        return listed and versions.in_range(value, self.since, self.until)


@dataclass(frozen=True)
class Refusal:
    when: Mapping[str, Values]
    because: str


@dataclass(frozen=True)
class Requirement:
    gpu: Version = "0"
    driver: Version = ""


@dataclass(frozen=True)
class CudaVersion:
    driver_branch: int
    """The first number of the driver that came with it, such as 580 of 580.65.06."""
    new_gpus: tuple[Version, ...] = ()
    """The compute capabilities that no earlier version compiles for."""


@dataclass(frozen=True)
class WheelProjects:
    meta: str = ""
    """A project whose requirements are the wheels of each release."""
    projects: Mapping[Major, str] = field(default_factory=dict)
    """In place of `meta`, one project for each CUDA major."""


@dataclass(frozen=True)
class RedistIndex:
    url: Address = NO_URL
    release_from: str = ""


@dataclass(frozen=True)
class InstallerIndex:
    since: Version
    checksums: Address
    folder: Address
    names: Mapping[str, str]


@dataclass(frozen=True)
class AptIndex:
    repository: Address
    index: tuple[str, ...]
    roots: str = ""
    platform: str = ""
    glibc: Version = ""
    note: str = ""


@dataclass(frozen=True)
class ReleasesIndex:
    api: Address
    repository: str
    tag: Pattern = "v(.+)"
    """Its group is the release."""
    asset: str = "{name}-{release}.tar.gz"
    """A pattern for the tarball. Without such an asset, the tag's archive is taken."""


@dataclass(frozen=True)
class SameRelease:
    deb: str
    wheel: str


@dataclass(frozen=True)
class Indexes:
    wheel: WheelProjects | None = None
    redist: RedistIndex = RedistIndex()
    runfile: InstallerIndex | None = None
    exe: InstallerIndex | None = None
    deb: tuple[AptIndex, ...] = ()
    upstream: ReleasesIndex | None = None
    debian: tuple[AptIndex, ...] = ()
    release_from: SameRelease | None = None

    def has(self, source: str) -> bool:
        return bool(getattr(self, source) != getattr(Indexes(), source))


@dataclass(frozen=True)
class Settings:
    format: int
    supplier: str
    licence: str
    licence_since: Mapping[Version, str] = field(default_factory=dict)
    summary: str = ""
    home: Annotated[Url, UrlLike("https?://", "a URL")] = NO_URL
    cpe: Annotated[str, Like(r"[a-z0-9_.-]+:[a-z0-9_.-]+", "VENDOR:PRODUCT", lower=True)] = ""
    """Its name in the National Vulnerability Database, for the SBOM."""
    needs: tuple[Word, ...] = ()
    """The recipes whose packages this one's depend on."""
    links_any_channel: bool = False
    """Whether a compiled recipe, asked for by name, may link conda-forge's builds of `needs`."""
    is_transport: bool = False
    """Whether jobs communicate through it, so that an MPI or NCCL that loses it is harmed."""
    variants: Mapping[Word, tuple[Word, ...]] = field(default_factory=dict)
    """The values of the variant keys that are this recipe's own, the default first."""
    refuse: tuple[Refusal, ...] = ()
    host_libraries: tuple[str, ...] = ()
    one_arm_build_since: Version = ""
    requirements: Mapping[Version, Requirement] = field(default_factory=dict)
    """Each holds from its release on, until the next."""
    cuda_versions: Mapping[Version, CudaVersion] = field(default_factory=dict)
    """The toolkit's, by minor release."""
    indexes: Indexes = Indexes()

    def __post_init__(self) -> None:
        if not all(self.variants.values()):
            raise ValueError("each of the variants needs at least one value")

    def requirement_of(self, release: str) -> Requirement:
        return _in_force(self.requirements, release, Requirement())

    def licence_of(self, release: str) -> str:
        return _in_force(self.licence_since, release, self.licence)


def _in_force(since: Mapping[str, T], release: str, before: T) -> T:
    reached = [start for start in since if versions.in_range(release, start, "")]
    return since[versions.newest(reached)] if reached else before
