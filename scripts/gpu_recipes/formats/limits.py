"""Bounds far above any real installer, so that a hostile or damaged one is refused quickly."""

from gpu_recipes.formats.member import FormatError

NESTING = 4
MEMBERS = 500_000
FOLDERS = 100
EXPANSION = 500
"""The largest ratio of unpacked to packed size. NVRTC's builtins reach about 60."""
EXPANSION_ALLOWANCE = 256 << 20
"""Up to this unpacked size, any ratio is allowed."""
DICTIONARY = 256 << 20
"""The memory that an xz decoder may ask for. `xz -9` needs 65 MiB."""


def check_members(count: int) -> None:
    if count > MEMBERS:
        raise FormatError(f"holds more members than the limit of {MEMBERS:,}")


def check_depth(path: str) -> None:
    if path.count("/") > FOLDERS:
        raise FormatError(f"holds a member deeper than the limit of {FOLDERS} folders")


def check_expansion(packed: int, unpacked: int) -> None:
    if unpacked > max(EXPANSION_ALLOWANCE, packed * EXPANSION):
        raise FormatError(f"expands more than the limit of {EXPANSION} times its size")
