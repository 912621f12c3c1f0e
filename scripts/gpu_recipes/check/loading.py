"""Deciding what loading_child.py may run, running it, and reading its answers."""

import json
import os
import posixpath
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from graphlib import TopologicalSorter
from pathlib import Path

from gpu_recipes.check.files import libraries_of
from gpu_recipes.check.linkage import from_a_vendor, from_host
from gpu_recipes.check.subject import Finding, Subject
from gpu_recipes.formats.binaries import Binary
from gpu_recipes.recipes.catalog import VendorRecipe
from gpu_recipes.util import locations

SCRIPT = Path(__file__).with_name("loading_child.py")
TIMEOUT = 600


@dataclass
class RunResult:
    findings: list[Finding] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def job_for(
    subjects: Sequence[Subject], binaries: dict[str, Binary], notes: list[str]
) -> dict[str, object]:
    """The child's job for one recipe's packages. A library is loaded after those that it needs."""
    first = subjects[0]
    paths = {name: path for subject in subjects for name, path in libraries_of(subject).items()}
    shared = {n: p for n, p in paths.items() if p in binaries and binaries[p].dynamic}
    by_soname = {binaries[p].soname or Path(p).name: name for name, p in shared.items()}
    needs = {name: binaries[path].needed for name, path in sorted(shared.items())}
    graph = {name: [by_soname[n] for n in needs[name] if n in by_soname] for name in needs}
    libraries: dict[str, str] = {}
    for name in TopologicalSorter(graph).static_order():
        unmet = [n for n in needs[name] if from_host(first, n)]
        unmet += [n for n in graph[name] if n not in libraries]
        if unmet:
            notes.append(f"{name} was not loaded: it needs {_whose(first, unmet)}")
        else:
            libraries[name] = shared[name]
    probes = first.recipe.probes if isinstance(first.recipe, VendorRecipe) else ()
    scripts = (
        folder / "probes.py" for folder in (locations.LIBRARY / "nvidia", first.recipe.folder)
    )
    if first.is_compiled:
        # Load the dependents first: libucm takes symbols from libucs, which needs it. Their run
        # paths find the rest.
        libraries = dict(reversed(libraries.items()))
    return {
        "prefix": str(first.prefix),
        "release": first.config.release,
        "files": paths,
        "scripts": [str(path) for path in scripts if path.exists()],
        "libraries": libraries,
        "probes": [(p.kind, p.library, p.function) for p in probes],
    }


def _whose(subject: Subject, names: Sequence[str]) -> str:
    """These libraries, as the host's unless an installed package such as rdma-core has them."""
    records = subject.records.values()
    owners = [r.name for r in records if any(f"lib/{name}" in r.files for name in names)]
    if not owners:
        return f"the host's {', '.join(names)}"
    return f"{' and '.join(owners)}'s {', '.join(names)}, and only this recipe's files are run"


def load_and_probe(subjects: Sequence[Subject], binaries: dict[str, Binary]) -> RunResult:
    outcome = RunResult()
    job = json.dumps(job_for(subjects, binaries, outcome.notes)).encode()
    owners = {name: (s, path) for s in subjects for name, path in libraries_of(s).items()}
    command = [sys.executable, "-I", str(SCRIPT)]
    try:
        with _env_that_finds_ours(subjects, binaries) as env:
            result = subprocess.run(
                command, input=job, env=env, capture_output=True, timeout=TIMEOUT, check=False
            )
        output, ending = result.stdout, f"crashed with status {result.returncode}"
    except subprocess.TimeoutExpired as expired:
        output, ending = expired.stdout or b"", f"did not finish in {TIMEOUT} s"
    # Skip what the libraries print. Each step prints a line as it starts and one as it ends, which
    # replaces the first. So a step with no "ok" is one in which the process died.
    lines = [json.loads(line) for line in output.splitlines() if line.startswith(b'{"library"')]
    steps = {(step["library"], step["kind"]): step for step in lines}
    if all("ok" in step for step in steps.values()):
        steps.setdefault(("", "origins"), {})
    for (library, kind), step in steps.items():
        subject, path = owners.get(library, (subjects[0], ""))
        if not step.get("ok"):
            outcome.findings.append(
                subject.finding("probe", path, f"{kind}: {step.get('detail', ending)}")
            )
        elif kind != "load":
            outcome.notes.append(f"{subjects[0].recipe.name}: {step['detail']}")
    return outcome


@contextmanager
def _env_that_finds_ours(
    subjects: Sequence[Subject], binaries: dict[str, Binary]
) -> Iterator[dict[str, str]]:
    """An environment in which a library that opens another by name gets ours.

    conda's Python gives that through its run path. Here a folder of links does, since the prefix's
    lib folder also holds other packages' files, which were not checked.
    """
    paths = {file.path for subject in subjects for file in subject.files}
    # Add what they need of another recipe, such as cuBLAS, or the machine's CUDA would supply it.
    paths |= {
        f"lib/{name}"
        for subject in subjects
        for path in libraries_of(subject).values()
        for name in (binaries[path].needed if path in binaries else ())
        if from_a_vendor(subject, name) and not subject.is_compiled
    }
    with tempfile.TemporaryDirectory() as folder:
        for path in paths if sys.platform == "linux" else ():
            if posixpath.dirname(path) == "lib":
                Path(folder, posixpath.basename(path)).symlink_to(subjects[0].prefix / path)
        folders = filter(None, [folder, os.environ.get("LD_LIBRARY_PATH")])
        yield {**os.environ, "LD_LIBRARY_PATH": ":".join(folders)}
