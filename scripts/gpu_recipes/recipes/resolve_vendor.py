"""Resolving a vendor recipe's rules.yaml into outputs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from gpu_recipes.recipes import build_config, extras, stand_ins
from gpu_recipes.recipes.conditions import Case, holding, holds
from gpu_recipes.recipes.generated_files import FileGenerator
from gpu_recipes.recipes.outputs import (
    About,
    Component,
    Download,
    ExpectedFile,
    FilePattern,
    IgnorePattern,
    Marker,
    PackageTest,
    Relations,
    Search,
    StandIn,
    UpperBound,
    VendorOutput,
)
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.package_rules import EXPORTS, Specs
from gpu_recipes.recipes.plan import Plan
from gpu_recipes.recipes.release import VendorRelease
from gpu_recipes.recipes.rules import ComponentRules, IgnoreRule, on_platform
from gpu_recipes.recipes.runpaths import COMPAT
from gpu_recipes.util import versions
from gpu_recipes.util.errors import DataError, first_few
from gpu_recipes.util.versions import name_in

_PLACE_OF_KIND = {"header": "header", "stub": "stub", "static": "static", "import": "static"}
"""The kinds of file that staging recognises with no rule."""


def resolve_vendor(plan: Plan) -> VendorRelease:
    graph, platform = PackageGraph(plan), plan.target.platform
    resolver, outputs = _Resolver(graph), dict[str, VendorOutput]()
    for name in graph.packages:
        outputs[name] = resolver.output(name, outputs)
    if stand_ins.python_of(plan):
        wheels = stand_ins.wheels_of(graph)
        outputs |= {o.name: o for o in [resolver.stand_in(wheel, outputs) for wheel in wheels]}
    asked, chosen = extras.asked_for(plan.recipe, plan.variants), graph.chosen_with(plan.variants)
    return VendorRelease(
        outputs=outputs,
        chosen=(*chosen, *stand_ins.beside(outputs, chosen)),
        title=str(plan),
        version=plan.release,
        pins=plan.pins.blobs,
        preferred=(*graph.rules.main, plan.recipe.name),
        component_order=tuple(resolver.components),
        extras=tuple(on_platform(name, platform) for name in asked),
        wrong_installers=graph.rules.impostors,
        warnings=tuple(_warnings(graph)),
        variables=resolver.generator.variables,
    )


def _warnings(graph: PackageGraph) -> Iterator[str]:
    plan = graph.plan
    if unknown := [name for name, version in graph.versions.items() if not version]:
        yield (
            f"no pinned wheel or manifest gives the version of {first_few(unknown)}. So no "
            "component gets a package, and none goes with conda-forge's. "
            f"Try `gpu-recipes update {plan.recipe.name}`."
        )
    if stand_ins.python_of(plan) and not any(stand_ins.wheels_of(graph)):
        yield f"no package stands in for a wheel: that takes pinned wheels for Linux, not {plan}"
    asked = graph.asked_with(plan.variants)
    for name in graph.with_included(asked):
        # Up to CUDA 11 the compiler needs the whole toolkit, even with --core.
        whole = graph.packages[name].or_else
        if whole in graph.packages[name].includes and whole not in asked:
            yield f"{name} of {plan.release} needs {whole}, which is added"


class _Resolver:
    """Holds what the outputs of one release share."""

    def __init__(self, graph: PackageGraph) -> None:
        plan, rules, case = graph.plan, graph.rules, graph.case
        self.graph, self.plan, self.rules, self.case = graph, plan, rules, case
        self.layout = rules.layout_of(case)
        self.libraries = rules.libraries_of(case, graph.packages)
        self.generator = FileGenerator(graph, self.layout)
        self.search = self._search()
        self.components = {
            name: self._component(name, component)
            for name, component in {"": ComponentRules(), **rules.components}.items()
        }
        self.places = defaultdict[str, list[tuple[str, str]]](list)
        """By package: each component whose files it takes, with a place where they go."""
        for component in self.components.values():
            for package, place in _places(component):
                self.places[package].append((component.name, place))
        self.owns = {
            name: tuple(like for rule in holding(component.owns, case) for like in rule.match)
            for name, component in rules.components.items()
            if component.owns
        }
        self.downloads = {p: plan.download(p, graph.readers(p.name)) for p in plan.pins.blobs}
        self.lacking = {*plan.recipe.names_on(plan.target.platform)} - {*graph.packages}
        # Some pins of a recipe that follows the toolkit may name no CUDA major. The label and the
        # specs still need the one that the plan is for.
        self.for_cuda = replace(case, cuda=plan.cuda)

    def output(self, name: str, earlier: Mapping[str, VendorOutput]) -> VendorOutput:
        graph, plan, rules, case = self.graph, self.plan, self.rules, self.case
        package, settings = graph.packages[name], plan.recipe.settings
        pins = [pin for pin, download in self.downloads.items() if name in download.readers]
        glibc = self._glibc([pin.glibc for pin in pins])
        includes = tuple(earlier[other] for other in package.includes if other in earlier)
        used = {rules.component_of(pin.name) for pin in pins} | {c for c, _ in self.places[name]}
        components = tuple(
            component
            for component in self.components.values()
            if component.name in used or (pins and graph.has_mixed_blobs)
        )
        kinds = {k for c in components for k, taker in c.packages.items() if taker == name}
        places = {place for _, place in self.places[name]}
        # The run path of every Jetson package may lead to the driver's folder.
        places |= {COMPAT} if plan.target.arm_variant == "tegra" else set()
        doc_folder = f"{'Library/' if plan.target.os == 'win' else ''}share/doc/{name}"
        aside = rules.relations_aside(package, case)
        return VendorOutput(
            recipe=plan.recipe.name,
            name=name,
            version=graph.versions[name],
            release=graph.release_of(name),
            source=plan.source,
            target=plan.target,
            label=_label(self.for_cuda),
            build_number=rules.build_number,
            variants={k: plan.variants.get(k, build_config.COMMON[k]) for k in plan.recipe.covers},
            blobs=tuple(self.downloads[pin] for pin in pins),
            unapplied=plan.unapplied,
            includes=includes,
            relations=self._relations(name, rules.relations_of(package), glibc),
            aside=self._relations(name, aside, glibc) if aside else None,
            aside_keeps_files=bool(
                package.steps_aside and holds(package.steps_aside.keeps_files, case)
            ),
            is_only_aside=graph.is_only_aside(package),
            cuda=plan.pins.cuda,
            glibc=glibc,
            about=About(
                settings.licence_of(plan.release),
                f"{doc_folder}/{rules.licence_name}",
                settings.summary,
                str(settings.home),
            ),
            is_core=not package.only_with,
            versioned_by=package.version_from,
            kinds=package.kinds,
            run_time=package.run_time,
            search=self.search,
            components=components,
            owns=self.owns if kinds & _PLACE_OF_KIND.keys() else {},
            layout={place: folders for place, folders in self.layout.items() if place in places},
            hands_over={
                other: taker.paths
                for other, taker in graph.packages.items()
                if taker.paths and name in taker.includes
            },
            gathers=tuple(
                part.name
                for part in includes
                if package.gathers and not graph.packages[part.name].gathers
            ),
            generated=self.generator.files(name, self.libraries),
            required_header=rules.required_header if "header" in package.kinds else "",
            expects=tuple(
                ExpectedFile(file, entry.remedy)
                for entry in holding(package.expects, case)
                for file in entry.names
            ),
            bounds=tuple(
                UpperBound(on_platform(b.package, plan.target.platform), b.header, b.newest)
                for b in holding(package.bounds, case)
            ),
            test=PackageTest(
                self._specs(name, package.test.requires, glibc),
                package.test.files,
                tuple(command.run for command in holding(package.test.commands, case)),
            ),
        )

    def stand_in(self, wheel: Download, outputs: Mapping[str, VendorOutput]) -> StandIn:
        reader = wheel.readers[0]
        shared = self._relations(reader, vars(self.rules.every_package), outputs[reader].glibc)
        return stand_ins.resolve(self.graph, wheel, outputs, shared)

    def _search(self) -> Search:
        graph, plan, rules = self.graph, self.plan, self.rules
        marker = rules.release_marker
        digits = next((entry.count for entry in holding(marker.digits, self.case)), 3)
        expected = versions.numbers(plan.release)[:digits] if marker.library else ()
        return Search(
            blobs_hold="an installer"
            if graph.is_installer
            else "any component"
            if graph.has_mixed_blobs
            else "one component",
            supplied=plan.supplied,
            driver=plan.compat if plan.compat in rules.drivers else "",
            containers=rules.containers,
            skip=rules.skip,
            ignore=self._ignore_patterns(rules.ignore),
            licences=rules.licences,
            static_libraries=rules.static_libraries,
            dll_number=rules.dll_number,
            vendor_folders=rules.vendor_folders,
            marker=Marker(marker.library, digits, expected),
            prefer=plan.prefer,
        )

    def _component(self, name: str, rules: ComponentRules) -> Component:
        """A rule is dropped if no package takes its kind of file, or the layout lacks its place."""
        owners = self.graph.owners[name]
        places = _PLACE_OF_KIND | (
            {"library": COMPAT} if name and name == self.search.driver else {}
        )
        return Component(
            name=name,
            blobs=rules.blobs,
            readers=self.graph.component_readers.get(name, ()),
            is_published=name not in self.plan.pins.lacks,
            libraries=tuple(library for library in self.libraries if library.component == name),
            files=tuple(
                FilePattern(rule.match, rule.below, rule.kind, rule.place, owners[rule.kind])
                for rule in holding(rules.files, self.case)
                if rule.kind in owners and rule.place in self.layout
            ),
            ignore=self._ignore_patterns(rules.ignore),
            packages={k: taker for k, taker in owners.items() if places.get(k) in self.layout},
        )

    def _ignore_patterns(self, rules: Iterable[IgnoreRule]) -> tuple[IgnorePattern, ...]:
        return tuple(IgnorePattern(rule.match, rule.because) for rule in holding(rules, self.case))

    def _glibc(self, measured: Iterable[str]) -> str:
        if self.plan.target.os != "linux":
            return ""
        assumed = next((entry.floor for entry in holding(self.rules.glibc, self.case)), "")
        return versions.newest(measured) or self.plan.pins.glibc or assumed

    def _relations(
        self, name: str, entries: Mapping[str, Iterable[Specs]], glibc: str
    ) -> Relations:
        """A run export that names a package of the recipe is dropped if the release lacks it."""
        specs = {key: self._specs(name, listed, glibc) for key, listed in entries.items()}
        for key in filter(specs.get, EXPORTS):
            specs[key] = tuple(spec for spec in specs[key] if name_in(spec) not in self.lacking)
        return Relations(**specs)

    def _specs(self, name: str, entries: Iterable[Specs], glibc: str) -> tuple[str, ...]:
        """The specs that hold, with their placeholders filled in."""
        graph, plan = self.graph, self.plan
        specs = [
            spec
            for entry in holding(entries, self.case)
            if on_platform(entry.without, plan.target.platform) not in graph.packages
            for spec in entry.specs
        ]
        if not specs:
            return ()
        values = placeholders(self.for_cuda, graph.versions[name], glibc) | {
            "recipe": plan.recipe.name,
            "number": str(self.rules.build_number),
            "included": next(iter(graph.packages[name].includes), ""),
        }
        return filled(specs, values, plan, "rules.yaml")


def filled(
    specs: Iterable[str], values: Mapping[str, str], plan: Plan, file: str
) -> tuple[str, ...]:
    """The specs of that file of the plan's recipe, with their placeholders filled in."""
    known = {key: value for key, value in values.items() if value}
    try:
        return tuple(" ".join(spec.format_map(known).split()) for spec in specs)
    except KeyError as error:
        problem = f"a spec has {{{error.args[0]}}}, which has no value for {plan}"
        raise DataError(str(plan.recipe.folder / file), problem) from error


def placeholders(case: Case, version: str, glibc: str) -> dict[str, str]:
    """What a spec's placeholders stand for, in a package of that version."""
    major, minor, patch, *_ = *versions.numbers(version), 0, 0
    return {
        "version": version,
        "label": _label(case),
        "series": versions.leading(case.release, 2),
        "cuda": case.cuda,
        "glibc": glibc,
        "major": str(major),
        "minor": str(minor),
        "next_major": str(major + 1),
        "next_minor": str(minor + 1),
        "next_patch": str(patch + 1),
        "platform": case.target.platform,
        "arm_variant": case.target.arm_variant,
    }


def _label(case: Case) -> str:
    words = [case.source, case.cuda and f"cuda{case.cuda}", case.target.arm_variant]
    return "_".join(filter(None, words))


def _places(component: Component) -> Iterator[tuple[str, str]]:
    """Each package that takes some of this component's files, and where in the layout they go."""
    yield from ((library.package, library.place) for library in component.libraries)
    yield from ((pattern.package, pattern.place) for pattern in component.files)
    for kind, package in component.packages.items():
        yield package, _PLACE_OF_KIND.get(kind, COMPAT)
