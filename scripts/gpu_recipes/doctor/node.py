"""Will this environment work on this node?"""

import sys
from dataclasses import dataclass
from pathlib import Path

from gpu_recipes.catalog import recipes
from gpu_recipes.doctor import driver, loader, system
from gpu_recipes.doctor.model import Verdict
from gpu_recipes.verify.checks import subjects_in
from gpu_recipes.verify.subject import config_paths


@dataclass(frozen=True)
class Diagnosis:
    packages: dict[str, str]
    findings: list[Verdict]
    libraries: list[loader.Resolution]


def diagnose(prefix: Path | None) -> Diagnosis:
    subjects = subjects_in(prefix, recipes.find) if prefix and config_paths(prefix) else []
    node = system.System.detect()
    findings, libraries = list(system.check(node, subjects)), []
    if not subjects:
        summary = f"{prefix} holds none of our packages" if prefix else "no environment is active"
        findings.insert(0, Verdict("prefix", "note", summary, "Name one with --prefix."))
    native = [s for s in subjects if s.config.target.platform == node.target.platform]
    toolkit = next((s for s in native if s.recipe.settings.requirements), None)
    if sys.platform in ("linux", "win32"):
        findings += driver.check(toolkit, prefix)
    if sys.platform == "linux":
        from gpu_recipes.doctor import rdma  # Its `resource` module does not exist on Windows.

        if native:
            libraries = loader.libraries(native)
            findings += loader.check(libraries, native[0].prefix)
        findings += rdma.check(native)
    return Diagnosis({s.config.package: s.config.release for s in subjects}, findings, libraries)
