"""Testing new packages before they are published."""

import logging
import os
import shutil
import subprocess
import tempfile
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from gpu_recipes.channel import index as channels
from gpu_recipes.channel.packages import Info
from gpu_recipes.check import linkage, verify
from gpu_recipes.pack import conda_build
from gpu_recipes.pack.task import Task
from gpu_recipes.recipes import catalog
from gpu_recipes.recipes.outputs import Output, Package, PackageTest, VendorOutput
from gpu_recipes.solve import solver
from gpu_recipes.solve.solver import Problem, Session
from gpu_recipes.util import targets
from gpu_recipes.util.errors import Error, first_few
from gpu_recipes.util.urls import Url, redact

log = logging.getLogger(__name__)

_REMEDY = (
    "The test installs the packages with what they depend on. Name a mirror or a bundle that has "
    "those in GPU_RECIPES_CONDA_CHANNEL, or pass --no-test."
)
_NO_SPACE = "If that disk is full, free some space, or point --cache at a larger one."


@dataclass(frozen=True)
class Tester:
    """The tests of one command. They share a solver, and link to one unpacked copy of a package."""

    session: Session
    work: Path

    @property
    def _unpacked(self) -> Path:
        return self.work / "unpacked"

    def unpack(self, package: Package, file: Path, info: Info, forge: Url) -> None:
        """The slow part of a test, for one package. Naming `forge` keeps to one solver process."""
        if not _is_installed(package):
            self._check_statically(file, jobs=1)
            return
        self._unpacked.mkdir(exist_ok=True)
        record = info.record | {"fn": file.name, "url": file.absolute().as_uri()}
        with tempfile.TemporaryDirectory(dir=self.work) as own:
            problem = Problem((), [forge], prefix=Path(own), scratch=self._unpacked)
            self.session.solve(replace(problem, pinned=[record], only_unpacks=True), _NO_SPACE)

    def test(
        self, task: Task, files: Mapping[Path, Info], is_direct: bool, new: Collection[Path]
    ) -> None:
        """The direct packer's `new` files have been through `unpack`."""
        target = task.inputs.plan.target
        if files and target.platform != targets.host():
            log.info("%s code does not run on this machine: static checks only", target)
        apart = {package.file_name for package in task.packages if not _is_installed(package)}
        installed = [f for f in files if target.platform == targets.host() and f.name not in apart]
        for file in files:
            if file not in installed and not (is_direct and file in new):
                self._check_statically(file, task.options.compression.jobs)
        if not installed:
            return
        records = {path: info.record for path, info in files.items()}
        channels.write_channel(task.packed, target.platform, records)
        if not is_direct:
            conda_build.test(task, installed)
            return
        ordinary = [*filter(_is_installed, task.packages)]
        # Another channel's compiler excludes our ordinary builds, so it gets its own environment.
        for number, is_apart in enumerate((False, True)):
            if group := [p for p in ordinary if _needs_other_channel(p.output) == is_apart]:
                self._install(task, group, prefix := task.work / f"env{number}")
                _verify(task, group, prefix)

    def forget(self, packages: Sequence[Package]) -> None:
        """Free the disk of unpacked packages. A later test would unpack them again."""
        for package in packages:
            shutil.rmtree(self._unpacked / package.path.stem, ignore_errors=True)
            # rattler keeps the package's hash there.
            (self._unpacked / f"{package.path.stem}.lock").unlink(missing_ok=True)

    def _check_statically(self, file: Path, jobs: int) -> None:
        with verify.opened(file, self.work) as subjects:
            verify.require_clean(verify.check(subjects, jobs), file.name)

    def _install(self, task: Task, packages: Sequence[Package], prefix: Path) -> None:
        log.info("testing %s", first_few([package.name for package in reversed(packages)]))
        specs = [package.spec for package in packages]
        specs += [spec for _, extra in _extras(packages) for spec in extra.requires]
        sources = [Url.of(task.packed), *task.own_channels, task.fetcher.forge]
        # The waiting packages will join the channel's, so neither may hide the other.
        priority = solver.FLEXIBLE if task.waiting else solver.STRICT
        problem = Problem(specs, sources, prefix=prefix, scratch=self._unpacked, priority=priority)
        self.session.solve(problem, _REMEDY)


def _is_installed(package: Package) -> bool:
    """A build that steps aside cannot be installed with the ordinary one, and adds no code."""
    return package.output.target.platform == targets.host() and not package.is_aside


def _extras(packages: Sequence[Package]) -> list[tuple[Package, PackageTest]]:
    return [(p, p.output.test) for p in packages if isinstance(p.output, VendorOutput)]


def _needs_other_channel(output: Output) -> bool:
    return output.is_only_aside or any(map(_needs_other_channel, output.includes))


def _verify(task: Task, packages: Sequence[Package], prefix: Path) -> None:
    plan = task.inputs.plan
    installed = verify.subjects_in(prefix, catalog.find)
    subjects = [subject for subject in installed if subject.recipe.name == plan.recipe.name]
    report = verify.check(subjects, task.options.compression.jobs, catalog=False)
    report.findings += (f for subject in subjects for f in linkage.check_depends(subject))
    verify.require_clean(report, str(plan))
    for note in report.notes:
        log.info("%s", note)
    for package, extra in _extras(packages):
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
