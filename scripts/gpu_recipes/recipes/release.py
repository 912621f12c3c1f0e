"""A resolved release: all its outputs, and which of them are to be built."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cached_property
from typing import Generic, Self, TypeVar

from gpu_recipes.recipes.outputs import (
    CompiledOutput,
    Component,
    Library,
    Output,
    Package,
    Search,
    StandIn,
    TextSearch,
    VendorOutput,
)
from gpu_recipes.recipes.package_rules import Variables
from gpu_recipes.recipes.pins import Pin
from gpu_recipes.util.targets import Target
from gpu_recipes.util.versions import name_in

AnyOutput = TypeVar("AnyOutput", bound=Output)


@dataclass(frozen=True, kw_only=True)
class _Release(Generic[AnyOutput]):
    """The outputs decide what is in each package. The other fields say what to build or check."""

    outputs: Mapping[str, AnyOutput]
    """By name, each after those that it includes."""
    chosen: tuple[str, ...]
    """The outputs to build, in the same order."""
    title: str
    version: str
    pins: tuple[Pin, ...]
    preferred: tuple[str, ...]
    """The package to install is the first of these that is chosen."""

    @property
    def first(self) -> AnyOutput:
        """For what all the outputs share, such as the recipe and the source."""
        return next(iter(self.outputs.values()))

    @property
    def target(self) -> Target:
        return self.first.target

    @property
    def main(self) -> str:
        return next((name for name in self.preferred if name in self.chosen), self.chosen[0])

    @property
    def packages(self) -> list[Package]:
        """The files that the chosen outputs give."""
        outputs = (self.outputs[name] for name in self.chosen)
        return [
            Package(output, is_aside)
            for output in outputs
            for is_aside, exists in ((False, not output.is_only_aside), (True, output.aside))
            if exists
        ]

    @property
    def blobs(self) -> list[Pin]:
        """What the chosen outputs are made from, in the order that the blobs apply."""
        needed = {blob.name for name in self.chosen for blob in self.outputs[name].blobs}
        return [pin for pin in self.pins if pin.name in needed]

    def with_included(self, names: Iterable[str]) -> list[str]:
        """These outputs and those that they include, each after what it includes."""
        reached = set(names)
        for name, output in reversed([*self.outputs.items()]):
            if name in reached:
                reached.update(included.name for included in output.includes)
        return [name for name in self.outputs if name in reached]

    def only(self, names: Iterable[str]) -> Self:
        """The same release, with these outputs chosen, and those that they include."""
        return replace(self, chosen=tuple(self.with_included(names)))

    def __str__(self) -> str:
        return self.title


@dataclass(frozen=True, kw_only=True)
class CompiledRelease(_Release[CompiledOutput]):
    version_marker: TextSearch
    """Its matches in the source tree spell the version."""
    promised: Mapping[str, tuple[str, ...]]
    """The features that the build must have, by kind."""
    modules: tuple[str, ...]
    """Patterns for the plug-ins whose symbols must all resolve."""
    loaded_by: tuple[str, ...]
    """The files that load those plug-ins, and so can define symbols for them."""

    # One compilation gives all the packages, so none is built without the others.

    def family(self, _name: str) -> set[str]:
        return {*self.outputs}

    def with_relatives(self, names: Collection[str], but: Collection[str] = ()) -> list[str]:
        return [*self.outputs] if {*names}.difference(but) else []

    def enough_for(self, _names: Collection[str]) -> Self:
        return self


@dataclass(frozen=True, kw_only=True)
class VendorRelease(_Release[VendorOutput]):
    """A vendor recipe's release. Its properties gather the outputs' fields for staging."""

    component_order: tuple[str, ...]
    extras: tuple[str, ...]
    """The packages that were asked for beside the main one, such as the compiler."""
    wrong_installers: Mapping[str, tuple[str, ...]]
    """For errors: descriptions such as "a driver installer", with patterns for a name or label."""
    warnings: tuple[str, ...]
    variables: Mapping[str, tuple[Variables, ...]]
    """For the scripts of `extract`: what each output sets, and under "" the search paths."""
    dev: bool = True
    """Whether to stage headers and the like. It is false for `extract` without --dev."""

    @property
    def search(self) -> Search:
        return self.first.search

    @cached_property
    def components(self) -> dict[str, Component]:
        used = {c.name: c for output in self.outputs.values() for c in output.components}
        return {name: used[name] for name in self.component_order if name in used}

    @cached_property
    def libraries(self) -> list[Library]:
        return [
            library for component in self.components.values() for library in component.libraries
        ]

    @cached_property
    def layout(self) -> dict[str, tuple[str, ...]]:
        return {k: v for output in self.outputs.values() for k, v in output.layout.items()}

    @cached_property
    def owns(self) -> Mapping[str, tuple[str, ...]]:
        return next((output.owns for output in self.outputs.values() if output.owns), {})

    @cached_property
    def _blob_readers(self) -> dict[str, tuple[str, ...]]:
        return {b.name: b.readers for o in self.outputs.values() for b in o.blobs if b.readers}

    @cached_property
    def _components_by_file(self) -> dict[str, str]:
        return {}

    def component_of(self, file_name: str) -> str:
        """The component that a blob or a container of this name holds. Empty if there is none."""
        if file_name not in self._components_by_file:
            patterns = ((name, p) for name, c in self.components.items() for p in c.blobs)
            matching = (name for name, like in patterns if fnmatchcase(file_name.lower(), like))
            self._components_by_file[file_name] = next(matching, "")
        return self._components_by_file[file_name]

    def readers(self, blob_name: str) -> tuple[str, ...]:
        return self._blob_readers.get(blob_name, ())

    def readers_of(self, component: str) -> tuple[str, ...]:
        return self.components[component].readers if component in self.components else ()

    def owner(self, component: str, kind: str) -> str:
        """The package that takes that component's files of that kind, if any does."""
        known = self.components.get(component)
        return known.packages.get(kind, "") if known else ""

    @property
    def is_split(self) -> bool:
        """Whether its components have packages of their own."""
        return any(output.versioned_by for output in self.outputs.values())

    @property
    def stand_ins(self) -> list[StandIn]:
        chosen = (self.outputs[name] for name in self.chosen)
        return [output for output in chosen if isinstance(output, StandIn)]

    def for_folder(self, dev: bool) -> Self:
        """What `extract` stages. A compiler is of no use without headers, so it implies `dev`."""
        return self if dev or self.extras else replace(self.only([self.main]), dev=False)

    def without_stand_ins(self) -> Self:
        outputs = {name: o for name, o in self.outputs.items() if not isinstance(o, StandIn)}
        return replace(self, outputs=outputs, chosen=(*filter(outputs.__contains__, self.chosen),))

    @property
    def holding_files(self) -> list[str]:
        """The chosen outputs, less those that have no files and only constrain other packages."""
        return [name for name in self.chosen if self.outputs[name].holds_files]

    @property
    def with_headers(self) -> list[str]:
        """The chosen outputs that take headers. Without `dev` there are none."""
        return [name for name in self.chosen if self.dev and "header" in self.outputs[name].kinds]

    def licence_source(self, name: str) -> str:
        """The package whose licence text this one gets: libcublas, for libcublas-dev."""
        key = self.outputs[name].versioned_by
        return next(n for n in self.with_included([name]) if self.outputs[n].versioned_by == key)

    def family(self, name: str) -> set[str]:
        """The packages that must be published together with this one.

        They are its component's packages, or the whole recipe if that has no optional package.
        conda-forge's packages of these names pin each other's builds, so a channel that replaced
        only some of them would make the rest impossible to install.
        """
        if all(output.is_core for output in self.outputs.values()):
            return {*self.outputs}
        key = self.outputs[name].versioned_by
        alike = [n for n, output in self.outputs.items() if key and output.versioned_by == key]
        groups = [{*self.with_included([other])}.intersection(alike) for other in alike]
        family = {name}
        while more := set[str]().union(*(group for group in groups if group & family)) - family:
            family |= more
        return family

    def with_relatives(self, names: Collection[str], but: Collection[str] = ()) -> list[str]:
        """These packages, their families, and all that those depend on in the same release."""
        reached, waiting = set[str](), [*names]
        for name in waiting:
            if name in self.outputs and name not in reached and name not in but:
                reached.add(name)
                depends = Package(self.outputs[name]).relations.depends
                waiting += (*self.family(name), *map(name_in, depends))
        return [name for name in self.outputs if name in reached]

    def enough_for(self, names: Collection[str]) -> Self:
        """Choose these outputs, and all that must be staged for them to equal a full build's.

        That is the core, whose libraries show which copy of a file is the toolkit's, and the first
        reader of each of their blobs, which lists the members that no package takes.
        """
        needed = {*names, *(name for name, output in self.outputs.items() if output.is_core)}
        held = {self.component_of(pin.name) for pin in self.pins}
        components = held if self.search.blobs_hold == "one component" else self.components
        readers = [*filter(None, map(self.readers_of, components))]
        while True:
            first_readers = {listed[0] for listed in readers if not needed.isdisjoint(listed)}
            if (more := {*first_readers, *self.with_included(needed)}) <= needed:
                return self.only(needed)
            needed |= more


Release = VendorRelease | CompiledRelease
