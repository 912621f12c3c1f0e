"""Rough upper bounds on the disk that a job takes, from its pins. docs/ci.md has the method."""

from gpu_recipes.recipes.catalog import CompiledRecipe
from gpu_recipes.recipes.plan import Plan

GB = 10**9
_TOOLS = 4 * GB
"""conda-build, compilers and a test environment's other packages."""
_SOURCE_PACKAGES = GB // 50
_LARGEST_DOWNLOAD = 6 * GB
_LARGEST_PACKAGES = 4 * GB
_WORK_PER_PACKAGE_BYTE = 6


def download(plan: Plan) -> int:
    """Pins that have no size are taken to be as large as the largest installer."""
    sizes = [pin.size for pin in plan.blobs()]
    return (
        sum(sizes) if all(sizes) or isinstance(plan.recipe, CompiledRecipe) else _LARGEST_DOWNLOAD
    )


def packages(plan: Plan) -> int:
    """Debian's xz packs tighter than we do, and Windows has copies in place of links."""
    if isinstance(plan.recipe, CompiledRecipe):
        return _SOURCE_PACKAGES
    copies = len(plan.layout.get("shared", ())) if plan.target.os == "win" else 1
    size = download(plan) * (5 if plan.source in ("deb", "debian") else 4) // 4
    return min(size * copies, _LARGEST_PACKAGES)


def to_build(plan: Plan, needed: Plan | None) -> int:
    """The packages that a job needs are unpacked for its test, as its own are."""
    held = packages(plan) + (packages(needed) if needed else 0)
    return _TOOLS + download(plan) + _WORK_PER_PACKAGE_BYTE * held


def to_gather(size: int) -> int:
    """The downloaded artifacts, the channel made of them, and a checkout."""
    return 2 * size + GB
