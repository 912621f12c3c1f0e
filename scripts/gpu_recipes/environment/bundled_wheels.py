"""The wheels that a bundle carries, so that pip needs no index."""

import logging
from collections.abc import Mapping
from urllib.parse import unquote

from packaging.utils import parse_wheel_filename

from gpu_recipes.channel.bundle import BundledWheel
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.kinds.declared import PipPart, Wheel
from gpu_recipes.environment.python import Python
from gpu_recipes.environment.stand_ins import PipPlan
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.recipes.pins import FILE_NAME, Pin
from gpu_recipes.util.errors import Error, first_few
from gpu_recipes.util.hashing import sha256_of
from gpu_recipes.util.urls import NO_URL, Url

log = logging.getLogger(__name__)


def wheels_for(environment: Environment, plan: PipPlan, fetcher: Fetcher) -> list[BundledWheel]:
    pip = environment.declared.pip
    if unread := plan.resolution.unread:
        raise Error(
            f"a bundle holds only wheels, and {environment.title} has none of "
            f"{first_few([*unread])}. Build them with `pip wheel --no-deps -w DIR`, name them in "
            "the file by their names, and set PIP_FIND_LINKS=DIR."
        )
    if pip.folders:
        log.warning("warning: your own projects are not bundled: %s", first_few([*pip.folders]))
    bundled = []
    for wheel in plan.wheels:
        assert plan.python
        pin = _best(wheel, plan.python, _allowed_files(wheel, pip))
        if pip.locked and pin.url.is_http and not fetcher.can_get([pin]):
            pin = Pin(pin.name, sha256=pin.sha256, url=NO_URL)  # The site's index may have it.
        bundled.append(BundledWheel(wheel.name, wheel.version, pin))
    return bundled


def listed_hashes(wheel: Wheel, pip: PipPart) -> set[str]:
    """The sha256s that the environment's file allows, less those of other platforms' wheels."""
    listed = pip.hashes_of(wheel.name)
    return listed.intersection(wheel.files.values()) or listed


def hashed_files(wheel: Wheel) -> dict[Url, str]:
    at_hand = (url for url in wheel.files if url.is_local and url.local_path.is_file())
    return {
        **wheel.files,
        **{url: wheel.files[url] or sha256_of(url.local_path) for url in at_hand},
    }


def _allowed_files(wheel: Wheel, pip: PipPart) -> dict[Url, str]:
    listed, files = listed_hashes(wheel, pip), hashed_files(wheel)
    if len(listed) == len(files) == 1 and not any(files.values()):
        return dict.fromkeys(files, *listed)  # The index gives none, and the download is checked.
    if not (allowed := {url: sha for url, sha in files.items() if sha in listed or not listed}):
        raise Error(
            f"no wheel of {wheel.name} {wheel.version} in pip's indexes has a listed sha256. "
            "If it came from a folder, name that in PIP_FIND_LINKS."
        )
    return allowed


def _best(wheel: Wheel, python: Python, files: Mapping[Url, str]) -> Pin:
    """The file that pip would take."""
    ranks = {tag: rank for rank, tag in enumerate(python.tags)}
    fitting: list[tuple[int, str, Url, str]] = []
    for url, sha256 in files.items():
        name = unquote(url.name)
        if (tags := parse_wheel_filename(name)[3] & ranks.keys()) and FILE_NAME.fullmatch(name):
            fitting.append((min(ranks[tag] for tag in tags), name, url, sha256))
    what = f"{wheel.name} {wheel.version}"
    if not fitting:
        raise Error(f"{what} has no wheel for {python}")
    _, name, url, sha256 = min(fitting, key=lambda entry: entry[:2])
    if not sha256:
        raise Error(f"the index gives no sha256 for {what}, so it cannot be checked")
    return Pin(name, sha256=sha256, url=url)
