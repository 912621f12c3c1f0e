"""Testing new packages before they are published."""

import logging
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.packages import Info
from gpu_recipes.check import linkage, verify
from gpu_recipes.pack import conda_build
from gpu_recipes.pack.task import Task
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.outputs import Output, Package, VendorOutput
from gpu_recipes.solve import solver
from gpu_recipes.util import targets
from gpu_recipes.util.errors import Error, first_few
from gpu_recipes.util.urls import Url, redact

log = logging.getLogger(__name__)

_REMEDY = (
    "The test installs the packages with what they depend on. Name a mirror or a bundle that has "
    "those in GPU_RECIPES_CONDA_CHANNEL, or pass --no-test."
)


def test(task: Task, files: Mapping[Path, Info], is_direct: bool) -> None:
    target, jobs = task.inputs.plan.target, task.options.compression.jobs
    is_native = target.platform == targets.host()
    if files and not is_native:
        log.info("%s code does not run on this machine: static checks only", target)
    # A build that steps aside cannot be installed with the ordinary one, and adds no code.
    aside = {package.file_name for package in task.packages if package.is_aside}
    installed = [file for file in files if is_native and file.name not in aside]
    for file in (path for path in files if path not in installed):
        with verify.opened(file, task.work) as subjects:
            verify.require_clean(verify.check(subjects, jobs), file.name)
    if not installed:
        return
    records = {path: info.record for path, info in files.items()}
    channels.write_channel(task.packed, target.platform, records)
    if is_direct:
        ordinary = [package for package in task.packages if not package.is_aside]
        # Another channel's compiler excludes our ordinary builds, so it gets its own environment.
        for number, apart in enumerate((False, True)):
            if group := [p for p in ordinary if _needs_other_channel(p.output) == apart]:
                _install_and_verify(task, group, task.work / f"env{number}")
    else:
        conda_build.test(task, installed)


def _needs_other_channel(output: Output) -> bool:
    return output.is_only_aside or any(map(_needs_other_channel, output.includes))


def _install_and_verify(task: Task, packages: Sequence[Package], prefix: Path) -> None:
    plan = task.inputs.plan
    log.info("testing %s", first_few([package.name for package in reversed(packages)]))
    extras = [(p, p.output.test) for p in packages if isinstance(p.output, VendorOutput)]
    specs = [package.spec for package in packages]
    specs += [spec for _, extra in extras for spec in extra.requires]
    sources = [Url.of(task.packed), *task.own_channels, task.fetcher.forge]
    # The waiting packages and the channel's will be one channel, so neither may hide the other's.
    priority, scratch = solver.FLEXIBLE if task.waiting else solver.STRICT, task.work / "unpacked"
    problem = solver.Problem(specs, sources, prefix=prefix, scratch=scratch, priority=priority)
    solver.solve(task.fetcher, problem, _REMEDY)
    installed = verify.subjects_in(prefix, catalog.find)
    subjects = [subject for subject in installed if subject.recipe.name == plan.recipe.name]
    report = verify.check(subjects, task.options.compression.jobs, catalog=False)
    report.findings += (f for subject in subjects for f in linkage.check_depends(subject))
    verify.require_clean(report, str(plan))
    for note in report.notes:
        log.info("%s", note)
    for package, extra in extras:
        (folder := task.work / f"test-{package.name}").mkdir()
        for name in extra.files:
            shutil.copyfile(plan.recipe.folder / name, folder / name)
        for command in extra.commands:
            result = _run_activated(command, prefix, folder, package.name)
            if result.returncode:
                said = redact(result.stdout, solver.urls_to_redact(task.fetcher))[-3000:]
                raise Error(f"{package.name} fails its test `{command}`:\n{said}")


def _run_activated(
    command: str, prefix: Path, folder: Path, package: str
) -> subprocess.CompletedProcess[str]:
    """Run a test command after the activation scripts, with the variables that conda-build sets."""
    variables = {"PREFIX": str(prefix), "CONDA_PREFIX": str(prefix), "PKG_NAME": package}
    if os.name == "nt":
        library = prefix / "Library"
        variables |= {"LIBRARY_INC": str(library / "include"), "LIBRARY_LIB": str(library / "lib")}
        script, shell, programs = folder / "run.bat", ["cmd", "/c"], library / "bin"
        start = 'for %%f in ("%PREFIX%\\etc\\conda\\activate.d\\*.bat") do call "%%f"'
    else:
        script, shell, programs = folder / "run.sh", ["bash"], prefix / "bin"
        start = 'for f in "$PREFIX"/etc/conda/activate.d/*.sh; do [ ! -e "$f" ] || . "$f"; done'
    script.write_text(f"{start}\n{command}\n")
    variables["PATH"] = os.pathsep.join([str(programs), os.environ.get("PATH", os.defpath)])
    return subprocess.run(
        [*shell, script],
        cwd=folder,
        env={**os.environ, **variables},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
        check=False,
    )
