"""Rough upper bounds on the disk that a job takes, from its pins. docs/ci.md has the method."""

from gpu_recipes.recipes.release import CompiledRelease, Release

GB = 10**9
_TOOLS = 4 * GB
"""conda-build, compilers and a test environment's other packages."""
_SOURCE_PACKAGES = GB // 50
_LARGEST_DOWNLOAD = 6 * GB
_LARGEST_PACKAGES = 4 * GB
_WORK_PER_PACKAGE_BYTE = 6


def download(release: Release) -> int:
    """The size of its blobs. If a vendor's pin has no size, that of the largest installer."""
    sizes = [pin.size for pin in release.blobs]
    return sum(sizes) if all(sizes) or isinstance(release, CompiledRelease) else _LARGEST_DOWNLOAD


def packages(release: Release) -> int:
    """The size of its packages, taken to be that of its download.

    They are larger than Debian's files, whose xz packs tighter, and on Windows, where a library is
    copied into each of its folders in place of a link.
    """
    if isinstance(release, CompiledRelease):
        return _SOURCE_PACKAGES
    copies = len(release.layout.get("shared", ())) if release.target.os == "win" else 1
    size = download(release) * (5 if release.first.source in ("deb", "debian") else 4) // 4
    return min(size * copies, _LARGEST_PACKAGES)


def to_build(release: Release, needed: Release | None) -> int:
    """The peak of a build. The `needed` release is unpacked for the test, as the job's own is."""
    held = packages(release) + (packages(needed) if needed else 0)
    return _TOOLS + download(release) + _WORK_PER_PACKAGE_BYTE * held


def to_gather(size: int) -> int:
    """The downloaded artifacts, the channel made of them, and a checkout."""
    return 2 * size + GB
