"""From a request to a plan in which every blob has a hash, and from there to verified files."""

import itertools
import logging
import os
from collections.abc import Generator, Mapping
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from pathlib import Path

from gpu_recipes.formats.config_yaml import Absence
from gpu_recipes.net import blob, checksum_lists, pip_settings
from gpu_recipes.net.blob import Blob
from gpu_recipes.net.checksum_lists import VendorList
from gpu_recipes.net.connections import LARGE
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.net.own_blobs import from_own_blobs
from gpu_recipes.recipes import manifests
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.checksums import ChecksumList
from gpu_recipes.recipes.conditions import holding
from gpu_recipes.recipes.extras import drivers_in
from gpu_recipes.recipes.lookup import best
from gpu_recipes.recipes.pins import Pin, PinSet
from gpu_recipes.recipes.plan import CATALOG, Plan
from gpu_recipes.recipes.release import Release
from gpu_recipes.recipes.request import Request
from gpu_recipes.recipes.resolve import resolve
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.util import documents, listing, locations, versions
from gpu_recipes.util.errors import DataError, DownloadError, Error, UsageError
from gpu_recipes.util.hashing import Digests, digests_of

log = logging.getLogger(__name__)

Given = Mapping[Pin, tuple[Path, Digests]]


@dataclass(frozen=True)
class Inputs:
    plan: Plan
    release: Release
    """The plan's outputs."""
    given: Given = field(default_factory=dict)
    """The blobs that the user named."""
    users_list: ChecksumList | None = None
    vendors_list: VendorList | None = None

    @property
    def to_fetch(self) -> list[Pin]:
        """In the order that lets staging start soonest, and leaves it least to do at the end.

        No package can be staged without the core. The others are staged as they arrive.
        """
        core = {blob.name for blob in self.release.enough_for(()).blobs}
        pins = (pin for pin in self.release.blobs if pin not in self.given)
        return sorted(pins, key=lambda pin: (pin.size > LARGE, pin.name not in core, -pin.size))

    def fetch(self, fetcher: Fetcher) -> list[Blob]:
        return blob.in_order(self.arrivals(fetcher), self.release.blobs)

    def arrivals(self, fetcher: Fetcher) -> Generator[Blob, None, None]:
        fetched = fetcher.arrivals(self.to_fetch)
        for pin, (path, digests) in itertools.chain(self.given.items(), fetched):
            if self.users_list and (listed := self.users_list.named(pin.name)):
                blob.check(listed, path, digests, f"{path}, against {self.users_list.label}")
            yield Blob(pin.name, path, digests, _public_url(pin), self.plan.voucher(pin))


def inputs_for(request: Request, fetcher: Fetcher) -> Inputs:
    own = request.own
    users_list = checksum_lists.users_list(fetcher, own.checksums) if own.checksums else None
    pins = _from_manifest(request, own.manifest) if own.manifest else None
    voucher = f"manifest {own.manifest.name}" if own.manifest else CATALOG
    if own.blobs:
        known = [pins] if pins else request.recipe.pins
        plan, given = from_own_blobs(request, known, voucher, users_list, fetcher)
        plan, local = _with_local_files(plan)
        return Inputs(plan, resolve(plan), {**given, **local})
    plan = request.plan_for(pins) if pins else request.plan()
    _check_driver(plan)
    return of_plan(plan, fetcher, voucher, users_list)


def of_plan(
    plan: Plan, fetcher: Fetcher, voucher: str = CATALOG, users_list: ChecksumList | None = None
) -> Inputs:
    plan, vendors_list = _with_hashes(plan, voucher, users_list, fetcher)
    plan, local = _with_local_files(plan)
    if not (release := resolve(plan)).blobs:
        example = plan.pins.blobs[0].name
        raise DataError(str(plan), f"no component's blobs match a pinned file, such as {example}")
    return Inputs(plan, release, local, users_list, vendors_list)


def _from_manifest(request: Request, path: Path) -> PinSet:
    """The manifest's pins. They decide the release and the platform, unless the user gave them."""
    listed = manifests.parse(request.recipe, documents.read_bytes(path), str(path))
    query = request.query
    if not request.version_given:
        query = replace(query, version=versions.NEWEST)
    elif not versions.matches(listed[0].release, query.version):
        raise UsageError(f"{path} describes {listed[0].release}, not {query.version}")
    only = listed[0].target if len(listed) == 1 else None
    if (
        only
        and "arm_variant" not in request.given
        and ("target_platform" not in request.given or only.platform == query.target.platform)
    ):
        query = replace(query, target=only)
    return best(path.name, listed, query)


def _check_driver(plan: Plan) -> None:
    """Tell the user if there are several Jetson drivers, since only they know the board."""
    if not (plan.compat and isinstance(plan.recipe, VendorRecipe)):
        return
    drivers = drivers_in(plan.recipe, plan.pins)
    others = " or ".join(f"--runpath {driver}" for driver in drivers if driver != plan.compat)
    if others and plan.compat not in drivers:
        raise UsageError(f"{plan} has no {plan.compat} driver; use {others}")
    if others and plan.compat == COMPAT:
        log.warning("warning: this driver does not serve every Jetson; there is also %s", others)


def _with_hashes(
    plan: Plan, voucher: str, users_list: ChecksumList | None, fetcher: Fetcher
) -> tuple[Plan, VendorList | None]:
    """Look up each blob that has no pinned hash. A patch that nothing vouches for is left out."""
    pins, vouchers, left_out, vendor = [], {}, [], None
    for pin in plan.pins.blobs:
        if pin.has_hash:
            pins.append(pin)
            vouchers[pin.name] = voucher
            continue
        checksums = users_list if users_list and users_list.named(pin.name) else None
        if not checksums and plan.pins.checksums:
            try:
                vendor = vendor or checksum_lists.vendors_list(fetcher, plan.pins)
                checksums = vendor.checksums
            except DownloadError:
                # Offline, the user has said which files there are, and this patch is not one.
                if not (pin.patch and fetcher.offline) or fetcher.local_copy(pin.name):
                    raise
        if checksums and (listed := checksums.named(pin.name)):
            pins.append(replace(pin, md5=listed.md5, sha256=listed.sha256))
            vouchers[pin.name] = f"checksums {checksums.label}"
        elif pin.patch:
            left_out.append(
                Absence(pin.name, "this patch was left out: no checksum vouches for it")
            )
        else:
            problem = f"does not list {pin.name}. Pass a list that does as --checksums."
            raise DataError(plan.pins.checksums, problem)
    hashed = replace(plan.pins, blobs=tuple(pins))
    plan = replace(plan, pins=hashed, vouchers=vouchers, unapplied=tuple(left_out))
    return plan, vendor


def _with_local_files(plan: Plan) -> tuple[Plan, Given]:
    """Add the files that environment variables supply, such as NVTOOLSEXT_INSTALL_PATH.

    Each becomes the last blob, so that it wins and is recorded like any other.
    """
    given = {}
    rules = plan.recipe.rules.local_files if isinstance(plan.recipe, VendorRecipe) else ()
    for rule in holding(rules, plan.case):
        if not (folder := os.environ.get(rule.variable)):
            continue
        files = listing.files_below(locations.folder_in(folder, rule.variable), follow_links=True)
        matches = {digests_of(p): p for p in files if fnmatchcase(p.name.lower(), rule.name)}
        if len(matches) != 1:
            problem = (
                f"holds {len(matches)} different files" if Path(folder).is_dir() else "is no folder"
            )
            raise Error(
                f"{rule.variable} is {folder}, which {problem}; it must hold one {rule.name}"
            )
        ((digests, path),) = matches.items()
        pin = Pin(path.name, digests.size, digests.sha256, digests.md5)
        pins = replace(plan.pins, blobs=(*plan.pins.blobs, pin))
        plan = replace(plan, pins=pins, vouchers={**plan.vouchers, pin.name: rule.variable})
        given[pin] = path, digests
    return plan, given


def _public_url(pin: Pin) -> str:
    """The URL to record. A wheel's depends on the mirror, so its project's page is given."""
    if pin.url or not pin.name.endswith(".whl"):
        return str(pin.url)
    project = pin.name.partition("-")[0].replace("_", "-").lower()
    return f"{pip_settings.default_index()}/{project}/"
