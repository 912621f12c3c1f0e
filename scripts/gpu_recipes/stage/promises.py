"""A package's metadata is fixed before its files are seen, so staging checks what it promises."""

import logging
import re

from gpu_recipes import versions
from gpu_recipes.catalog.conditions import holding
from gpu_recipes.catalog.rules import on_platform
from gpu_recipes.config import Config
from gpu_recipes.errors import Error
from gpu_recipes.plan.model import Plan
from gpu_recipes.plan.packages import Package
from gpu_recipes.stage.choose import Selection

log = logging.getLogger(__name__)


def check_glibc_floor(package: Package, record: Config) -> None:
    if versions.numbers(record.glibc) > versions.numbers(package.glibc):
        raise Error(
            f"{package.name} would promise __glibc >={package.glibc}, but its binaries need "
            f"{record.glibc}. Build with the variant glibc_floor={record.glibc}."
        )


def check_bounds(plan: Plan, package: Package, selection: Selection) -> None:
    """Fail if a constraint admits more than the header accepts. Warn if it admits less."""
    for bound in holding(plan.definitions[package.name].bounds, plan.case):
        name = on_platform(bound.package, plan.target.platform)
        choice = selection.choices.get(("header", bound.header))
        text = choice.winner.file.read_bytes() if choice and choice.winner.file else b""
        if not (stated := re.search(bound.newest.encode(), text)):
            raise Error(f"{plan} has no {bound.header} that gives the newest {name} for it")
        newest, constraints = int(stated[1]), " ".join(package.relations["constrains"])
        limit = re.search(rf"{re.escape(name)} <(\d+)", constraints)
        where = f"{bound.header} of {plan.release} takes {name} up to {newest}"
        remedy = f"Give it the constraint `<{newest + 1}.0a0` in {plan.recipe.folder}/rules.yaml."
        if not limit or int(limit[1]) > newest + 1:
            raise Error(f"{package.name} would admit too new a version: {where}. {remedy}")
        if int(limit[1]) <= newest:
            log.warning("warning: %s is held below %s, though %s", name, limit[1], where)
