"""The wheels that a bundle carries, so that pip needs no index."""

import logging
from collections.abc import Collection
from urllib.parse import unquote

from packaging.utils import InvalidWheelFilename, parse_wheel_filename

from gpu_recipes.channel.bundle import BundledWheel
from gpu_recipes.environment.environment_file import Environment
from gpu_recipes.environment.kinds.declared import Wheel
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
        allowed = {digest for name, digest in pip.hashes if name == wheel.name}
        pin = _best(wheel, plan.python, allowed)
        if pip.locked and pin.url.is_http and not fetcher.can_get([pin]):
            pin = Pin(pin.name, sha256=pin.sha256, url=NO_URL)  # The site's index may have it.
        bundled.append(BundledWheel(wheel.name, wheel.version, pin))
    return bundled


def _best(wheel: Wheel, python: Python, allowed: Collection[str]) -> Pin:
    """The file that pip would take. If the environment's file has hashes, it is one of those."""
    ranks = {tag: rank for rank, tag in enumerate(python.tags)}
    fitting: list[tuple[int, str, Url, str]] = []
    for url, stated in wheel.files.items():
        name = unquote(url.name)
        try:
            tags = parse_wheel_filename(name)[3] & ranks.keys()
        except InvalidWheelFilename:
            continue
        sha256 = stated or (sha256_of(url.local_path) if url.is_local else "")
        if tags and FILE_NAME.fullmatch(name) and (sha256 in allowed or not allowed):
            fitting.append((min(ranks[tag] for tag in tags), name, url, sha256))
    what = f"{wheel.name} {wheel.version}"
    if not fitting:
        raise Error(f"{what} has no wheel for {python}{' with a listed hash' * bool(allowed)}")
    _, name, url, sha256 = min(fitting, key=lambda entry: entry[:2])
    if not sha256:
        raise Error(f"the index gives no sha256 for {what}, so it cannot be checked")
    return Pin(name, sha256=sha256, url=url)
