"""A package's metadata is fixed before its files are seen, so staging checks it against them."""

import logging
import re

from gpu_recipes.formats.config_yaml import Config
from gpu_recipes.recipes.outputs import VendorOutput
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.stage.choose import Selection
from gpu_recipes.util import versions
from gpu_recipes.util.errors import Error

log = logging.getLogger(__name__)


def check_glibc_floor(output: VendorOutput, config: Config) -> None:
    if versions.numbers(config.glibc) > versions.numbers(output.glibc_floor):
        raise Error(
            f"{output.name} would promise __glibc >={output.glibc_floor}, but its binaries need "
            f"{config.glibc}. Build with the variant glibc_floor={config.glibc}."
        )


def check_bounds(release: VendorRelease, output: VendorOutput, selection: Selection) -> None:
    """Check a constraint such as `gcc_impl_linux-64 <15` against the header that sets the limit.

    It is an error if the constraint admits a version that the header refuses, and a warning if it
    excludes one that the header accepts.
    """
    for bound in output.bounds:
        name, choice = bound.package, selection.choices.get(("header", bound.header))
        text = choice.winner.file.read_bytes() if choice and choice.winner.file else b""
        if not (stated := re.search(bound.newest.encode(), text)):
            raise Error(f"{release} has no {bound.header} that gives the newest {name} for it")
        newest, constraints = int(stated[1]), " ".join(output.relations.constrains)
        limit = re.search(rf"{re.escape(name)} <(\d+)", constraints)
        where = f"{bound.header} of {release.version} takes {name} up to {newest}"
        remedy = f"Give it the constraint `<{newest + 1}.0a0` in {output.recipe}/rules.yaml."
        if not limit or int(limit[1]) > newest + 1:
            raise Error(f"{output.name} would admit too new a version: {where}. {remedy}")
        if int(limit[1]) <= newest:
            log.warning("warning: %s is held below %s, though %s", name, limit[1], where)
