"""Which of a vendor recipe's packages a plan has, at which versions, and what each one takes."""

import fnmatch
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import takewhile

from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.recipes.conditions import holding, holds
from gpu_recipes.recipes.package_rules import KINDS, PackageRules, owner
from gpu_recipes.recipes.pins import NAMED_BY_VERSION, ONE_COMPONENT_EACH, PinSet
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.runpaths import is_compat
from gpu_recipes.util import versions


class PackageGraph:
    """Each answer is worked out when it is first asked for, since `list` needs only the names."""

    def __init__(self, plan: Plan) -> None:
        assert isinstance(plan.recipe, VendorRecipe)
        self.plan, self.rules = plan, plan.recipe.rules
        self.case = plan.case
        self.is_installer = plan.source in ("runfile", "exe")
        self.has_mixed_blobs = plan.supplied or plan.source not in ONE_COMPONENT_EACH

    @cached_property
    def possible(self) -> dict[str, PackageRules]:
        """The packages that these blobs can fill, if their versions are known."""
        blobs = [pin.name.lower() for pin in self.plan.pins.blobs]
        return {
            name: package.emptied if self.is_only_aside(package) else package
            for name, package in self.rules.packages_of(self.case).items()
            if self.has_mixed_blobs
            or not package.needs_blob
            or fnmatch.filter(blobs, package.needs_blob)
        }

    def is_only_aside(self, package: PackageRules) -> bool:
        return bool(package.steps_aside and holds(package.steps_aside.only, self.case))

    @cached_property
    def versions(self) -> dict[str, str]:
        """Each package's version, or "" if unknown, less the packages whose component is absent."""
        pins, rules = self.plan.pins, self.rules
        is_named = pins.source in NAMED_BY_VERSION
        stated = [rules.versions_in(pins)] if is_named else []
        # The user's own blobs may have any names, and a deb may be a whole repository.
        names_tell_all = is_named and (
            not self.plan.supplied
            or (
                pins.source in ONE_COMPONENT_EACH
                and all(rules.component_of(pin.name) for pin in pins.blobs)
            )
        )
        if not names_tell_all:
            stated += map(rules.versions_in, self._other_sources())
        series, by_name = versions.leading(pins.release, 2), {}
        for name, package in self.possible.items():
            given = [known[c] for known in stated for c in package.version_from if c in known]
            is_missing = package.version_from and not given and (names_tell_all or package.optional)
            if is_missing or {*package.version_from} & {*pins.lacks}:
                continue
            base = next(iter(given), "") if package.version_from else pins.release
            by_name[name] = base and package.version.format(version=base, series=series)
            if not given:
                by_name[name] = package.versions.get(pins.release, by_name[name])
        return by_name

    def _other_sources(self) -> list[PinSet]:
        """This release's pins whose file names give the components' versions, nearest first."""
        plan = self.plan
        same = [
            pins
            for pins in plan.recipe.pins
            if (pins.release, pins.cuda) == (plan.release, plan.pins.cuda)
            and pins.source in NAMED_BY_VERSION
        ]
        return sorted(
            same,
            key=lambda pins: (
                not pins.serves(plan.target),
                not (pins.target and pins.target.os == plan.target.os),
                pins.key,
            ),
        )

    @cached_property
    def packages(self) -> dict[str, PackageRules]:
        """The packages that exist for this release, whatever the variants.

        Components depend on each other, so if one has no version, none is a package of its own.
        """
        all_known = all(self.versions.values())
        existing = {
            name: package
            for name, package in self.possible.items()
            if name in self.versions and (all_known or not package.version_from)
        }
        for name, package in existing.items():
            if package.or_else:
                earlier = takewhile(package.or_else.__ne__, existing)
                if {*earlier}.isdisjoint(package.includes):
                    existing[name] = replace(package, includes=(package.or_else, *package.includes))
        return existing

    def asked_with(self, variants: Mapping[str, str]) -> list[str]:
        return [
            name
            for name, package in self.packages.items()
            if all(variants.get(key, value) == value for key, value in package.only_with.items())
        ]

    def chosen_with(self, variants: Mapping[str, str]) -> list[str]:
        """The packages that these variants ask for, and those that they include."""
        return self.with_included(self.asked_with(variants))

    def with_included(self, names: Iterable[str]) -> list[str]:
        reached = set(names)
        for name in reversed(self.packages):
            reached.update(self.packages[name].includes if name in reached else ())
        return [name for name in self.packages if name in reached]

    def steps_aside_always(self, name: str) -> bool:
        """Whether the package, or one that it includes, has only the build that steps aside."""
        return any(self.is_only_aside(self.packages[part]) for part in self.with_included([name]))

    def release_of(self, name: str) -> str:
        release = self.plan.release
        return versions.leading(release, 2) if self.packages[name].version_from else release

    @cached_property
    def owners(self) -> dict[str, dict[str, str]]:
        """By component and then by kind: the package that takes such files."""
        owners = {}
        for component in ("", *self.rules.components):
            covering = {n: rules for n, rules in self.packages.items() if rules.covers(component)}
            takers = {kind: owner(covering, component, kind) for kind in KINDS}
            owners[component] = {kind: name for kind, name in takers.items() if name}
        return owners

    @cached_property
    def component_readers(self) -> dict[str, tuple[str, ...]]:
        """By component: the packages that take files from its blobs, and their includers."""
        reads: dict[str, set[str]] = {}
        for name, package in self.packages.items():
            reads[name] = {*filter(package.covers, self.rules.components)}.union(
                *(entry.components for entry in holding(package.reads, self.case)),
                *(reads.get(included, ()) for included in package.includes),
            )
        return {
            component: tuple(name for name in reads if component in reads[name])
            for component in self.rules.components
            # A driver, such as compat-orin, is fetched only if --runpath names it.
            if not is_compat(component) or component == self.plan.compat
        }

    def readers(self, blob_name: str) -> tuple[str, ...]:
        if self.plan.supplied or self.is_installer:
            return tuple(
                name
                for name, package in self.packages.items()
                if package.kinds or not self.packages.keys().isdisjoint(package.includes)
            )
        return self.component_readers.get(self.rules.component_of(blob_name), ())
