"""Will this environment work on this node?"""

import sys
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.check import loader, other_channels, system, two_copies
from gpu_recipes.check.subject import Subject, Verdict
from gpu_recipes.check.verify import subjects_in
from gpu_recipes.formats import config_yaml
from gpu_recipes.nvidia import compiler, driver, frameworks
from gpu_recipes.recipes import catalog


@dataclass(frozen=True)
class Diagnosis:
    packages: dict[str, str]
    findings: list[Verdict]
    libraries: list[loader.Resolution]


def diagnose(prefix: Path | None) -> Diagnosis:
    subjects = (
        subjects_in(prefix, catalog.find_or_absent)
        if prefix and config_yaml.paths_in(prefix)
        else []
    )
    node = system.System.detect()
    findings, libraries = list(system.check(node, subjects)), []
    if not subjects:
        summary = f"{prefix} holds none of our packages" if prefix else "no environment is active"
        findings.insert(0, Verdict("prefix", "note", summary, "Name one with --prefix."))
    native = [s for s in subjects if s.config.target.platform == node.target.platform]
    findings += _other_packages(subjects) if subjects else ()
    findings += two_copies.check(prefix, subjects) if prefix else ()
    findings += compiler.check(native)
    if sys.platform in ("linux", "win32"):
        findings += driver.check(native, prefix)
    if sys.platform == "linux":
        from gpu_recipes.check import rdma  # Its `resource` module does not exist on Windows.

        if native:
            libraries = loader.libraries(native)
            findings += loader.check(libraries, native[0].prefix)
            findings += loader.check_gpu_modules(native)
        findings += rdma.check(native)
    packages = {s.config.package: s.config.own_version for s in subjects}
    return Diagnosis(packages, findings, libraries)


def _other_packages(subjects: Sequence[Subject]) -> Iterator[Verdict]:
    """Notes on other channels' packages in the prefix, and on frameworks that are CPU builds."""
    yield from (Verdict("prefix", "note", note) for note in other_channels.notes(subjects))
    if any(not subject.is_compiled for subject in subjects):
        builds = {name: record.build for name, record in subjects[0].records.items()}
        for summary, spec in frameworks.on_cpu(builds):
            remedy = f'Install "{spec}". On a node with no driver, set CONDA_OVERRIDE_CUDA first.'
            yield Verdict("framework", "warning", summary, remedy)
