"""Resolving the packages that stand in for a release's wheels, so that pip need not install them.

Each has its wheel's name and version. It links to the libraries in the release's other packages,
and holds the rest of the wheel itself.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import fields, replace

from gpu_recipes.recipes.build_config import NO_PYTHON, PIP_PYTHON
from gpu_recipes.recipes.conditions import holding, holds
from gpu_recipes.recipes.outputs import (
    Download,
    GeneratedFiles,
    IgnorePattern,
    PackageTest,
    Relations,
    StandIn,
    VendorOutput,
)
from gpu_recipes.recipes.package_graph import PackageGraph
from gpu_recipes.recipes.pins import project_and_version
from gpu_recipes.recipes.plan import Plan


def python_of(plan: Plan) -> str:
    """The Python that the plan's stand-ins are for. Empty if none is asked for."""
    python = plan.variants.get(PIP_PYTHON, NO_PYTHON)
    return "" if python == NO_PYTHON else python


def with_python(plan: Plan, python: str) -> Plan:
    return replace(plan, variants={**plan.variants, PIP_PYTHON: python})


def wheels_of(graph: PackageGraph) -> Iterator[Download]:
    """The wheels that a package can stand in for. None can if another package has its name."""
    if holds(graph.rules.stand_ins.when, graph.case) and not graph.has_mixed_blobs:
        for pin in graph.plan.pins.blobs:
            named, readers = project_and_version(pin.name), graph.readers(pin.name)
            if named and readers and named[0] not in graph.rules.packages:
                yield graph.plan.download(pin, readers)


def resolve(
    graph: PackageGraph, wheel: Download, outputs: Mapping[str, VendorOutput], relations: Relations
) -> StandIn:
    name, version = project_and_version(wheel.name) or ("", "")
    first, component = outputs[wheel.readers[0]], graph.rules.component_of(wheel.name)
    holders = {
        library.package
        for reader in wheel.readers
        for held in outputs[reader].components
        for library in held.libraries
        if library.component == component and library.kind == "shared" and not library.optional
    }
    # The build that steps aside may be the one that is installed, and it has nothing to link to.
    includes = [o for o in outputs.values() if o.name in holders and not _may_be_empty(o)]
    rules = holding(graph.rules.stand_ins.ignore, graph.case)
    shared = {field.name: getattr(first, field.name) for field in fields(VendorOutput)}
    return replace(
        StandIn(**shared, python=python_of(graph.plan), reader=first.name),
        name=name,
        version=version,
        blobs=(replace(wheel, readers=()),),
        includes=tuple(includes),
        relations=relations,
        aside=None,
        aside_keeps_files=False,
        is_only_aside=False,
        about=replace(
            first.about,
            licence_path=f"share/doc/{name}/{graph.rules.licence_name}",
            summary=graph.rules.stand_ins.summary,
        ),
        is_core=all(output.is_core for output in outputs.values()),
        versioned_by=(),
        kinds=(),
        run_time=False,
        components=(),
        owns={},
        layout={},
        hands_over={},
        gathers=(),
        generated=GeneratedFiles(),
        required_header="",
        expects=(),
        bounds=(),
        test=PackageTest(),
        ignore=tuple(IgnorePattern(rule.match, rule.because) for rule in rules),
    )


def _may_be_empty(output: VendorOutput) -> bool:
    return bool(output.aside and not output.aside_keeps_files)


def beside(outputs: Mapping[str, VendorOutput], chosen: Collection[str]) -> list[str]:
    """The stand-ins of the wheels that these outputs are made from."""
    return [
        name
        for name, output in outputs.items()
        if isinstance(output, StandIn)
        and all(part in chosen for part in (output.reader, *(o.name for o in output.includes)))
    ]
