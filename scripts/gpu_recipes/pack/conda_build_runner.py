"""Running conda-build: the user's own, or a private one from the cache."""

import itertools
import logging
import os
import re
import shutil
import subprocess
import sys
from collections import deque
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock, Timeout

from gpu_recipes.net import folders
from gpu_recipes.net.fetcher import Fetcher
from gpu_recipes.pack import handoff
from gpu_recipes.pack.task import Task
from gpu_recipes.solve import solver, tools
from gpu_recipes.util import disk, documents, progress
from gpu_recipes.util.errors import Error
from gpu_recipes.util.urls import Url, redact

log = logging.getLogger(__name__)

_SPECS = ("conda-build >=25", "python >=3.11,<3.14")
_MIRROR = "gpu-recipes-mirror"
_NOISE = re.compile(
    r"\s*$|  File \"|    |Traceback|The above|During handling|.*UserWarning|  warn|export "
    r"|subprocess\.CalledProcessError|conda_build\.exceptions\.BuildScript"
)
_UNTIL_INPUT_ENDS = """exec 3<&0 < /dev/null
(read _ <&3; kill -KILL 0) > /dev/null 2>&1 &
exec "$@" 3<&-"""
_GUARD = () if os.name == "nt" else ("/bin/sh", "-c", _UNTIL_INPUT_ENDS, "sh")
"""Runs a command, and kills its process group once our pipe to it closes, as after `kill -9`."""


@dataclass(frozen=True)
class CondaBuild:
    command: tuple[str, ...]
    environment: Mapping[str, str]
    task: Task
    package_cache: Path | None

    def run(self, doing: str, arguments: Sequence[object], channels: Sequence[Url]) -> None:
        work, verbose = self.task.work, self.task.options.verbose
        name = f"{self.task.inputs.plan.recipe.name}-{work.name}.log"
        root, log_path = work / "root", self.task.fetcher.cache.entry("logs", name)
        root.mkdir(exist_ok=True)
        self.task.fetcher.cache.writable(log_path.parent)
        log.info("conda-build: %s", doing)
        command = [*_GUARD, *self.command, *map(str, arguments), "--croot", str(root)]
        command += ["--no-anaconda-upload", "--override-channels"]
        environment = {**self.environment, **handoff.variables(work)}
        (temporary := work / "tmp").mkdir(exist_ok=True)
        environment["TMPDIR"] = str(temporary)
        forge = self.task.fetcher.forge
        if forge.has_secret:
            environment["CONDARC"] = str(_naming(forge, work / "condarc.d"))
        command += [f"--channel={each.reveal()}" for each in channels]
        command += [f"--channel={_MIRROR if forge.has_secret else forge.reveal()}"]
        tail: deque[str] = deque(maxlen=400)
        secret_urls = solver.urls_to_redact(self.task.fetcher)
        with (
            log_path.open("a", encoding="utf-8") as log_file,
            subprocess.Popen(
                command,
                cwd=root,  # Any other folder may hold a conda_build_config.yaml.
                env=environment,
                stdin=subprocess.PIPE if _GUARD else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="replace",
                process_group=0 if _GUARD else None,
            ) as process,
        ):
            try:
                for line in (redact(raw, secret_urls) for raw in process.stdout or ()):
                    print(line, end="", file=log_file, flush=True)
                    tail.append(line)
                    if verbose:
                        with progress.above_status():
                            sys.stderr.write(line)
                process.wait()
            except BaseException:
                process.terminate()
                raise
        errors = []
        for level, message in handoff.messages(work):
            if level >= logging.ERROR:
                errors.append(message.removeprefix("error: "))
            elif not verbose:
                log.log(level, "%s", message)
        if process.returncode:
            cause = "\n".join(errors) or _end_of_output(tail)
            raise Error(f"{cause}\nconda-build failed while {doing}; see {log_path}")
        log_path.unlink()

    def forget(self, packages: Sequence[Path]) -> None:
        """Remove tested packages from conda's cache, where they would take several GB."""
        if not self.package_cache:
            return
        for package in packages:
            shutil.rmtree(self.package_cache / package.stem, ignore_errors=True)
            (self.package_cache / package.name).unlink(missing_ok=True)


def _naming(mirror: Url, folder: Path) -> Path:
    """A folder for $CONDARC that gives the mirror a name, and has the user's own settings too.

    Every user of the machine can read a command line, so a URL with a secret stays off it.
    """
    folder.mkdir(exist_ok=True)
    if named := os.environ.get("CONDARC"):
        own = Path(named).expanduser()
        for number, file in enumerate(folders.files_at(own)):
            if file == own or file.suffix in (".yml", ".yaml"):
                shutil.copyfile(file, folder / f"{number:04}.yaml")
    settings = {"custom_multichannels": {_MIRROR: [mirror.reveal()]}}
    disk.write(folder / "mirror.yaml", documents.dump(settings))
    return folder


def _end_of_output(tail: deque[str]) -> str:
    """The end of the output, for a failure that is not our step's, such as a compiler's."""
    said = itertools.takewhile(lambda line: not line.startswith("Leaving build/test"), tail)
    return "".join(["\n", *[line for line in said if not _NOISE.match(line)][-20:]]).rstrip()


@contextmanager
def conda_build(task: Task) -> Iterator[CondaBuild]:
    fetcher, jobs = task.fetcher, task.options.compression.jobs
    program = tools.ensure(fetcher, ("conda-build",), _SPECS)
    environment = {**solver.conda_environment(fetcher), "CPU_COUNT": str(jobs)}
    # conda-build writes some lists in the order of a set.
    environment["PYTHONHASHSEED"] = "0"
    if fetcher.offline:
        environment["CONDA_OFFLINE"] = "true"
    fetcher.require_ca_bundles()
    if tools.private_prefix(fetcher, "conda-build") not in program.parents:
        yield CondaBuild((str(program),), environment, task, None)
        return
    with _free_package_cache(fetcher) as folder:
        # conda-build finds patchelf, patch and rg through PATH.
        path = os.pathsep.join([os.environ.get("PATH", os.defpath), str(program.parent)])
        environment |= {"CONDA_PKGS_DIRS": str(folder), "PATH": path, "PYTHONNOUSERSITE": "1"}
        environment["CONDA_REGISTER_ENVS"] = "false"
        # Without bytecode, each of conda's many starts takes seconds longer.
        for name in ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE"):
            environment.pop(name, None)
        yield CondaBuild((str(program),), environment, task, folder)


@contextmanager
def _free_package_cache(fetcher: Fetcher) -> Iterator[Path]:
    """conda's package cache is not safe for two processes, so builds side by side get one each."""
    for number in itertools.count():
        folder = fetcher.cache.entry(fetcher.cache.user_folder("conda"), str(number))
        fetcher.cache.writable(folder.parent)
        folder.mkdir(exist_ok=True)
        folder.chmod(0o700)  # conda records each channel's whole URL there.
        if fetcher.offline:
            # Only the first is known to be filled.
            with disk.locked(Path(f"{folder}.lock"), "building with the cached conda packages"):
                yield folder
            return
        lock = FileLock(f"{folder}.lock", timeout=0)
        with suppress(Timeout):
            lock.acquire()
        if lock.is_locked:
            try:
                yield folder
            finally:
                lock.release()
            return
