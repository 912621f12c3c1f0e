"""What the recipes run: `python -m gpu_recipes.steps STEP RECIPE`.

Everything else comes from conda-build's variables: PREFIX, SRC_DIR, RECIPE_DIR, PKG_VERSION and
the variant keys.
"""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from gpu_recipes.pack import handoff
from gpu_recipes.recipes import catalog
from gpu_recipes.util import workers
from gpu_recipes.util.errors import Error, run_reporting

if TYPE_CHECKING:
    from gpu_recipes.net.blob import Blob
    from gpu_recipes.recipes.release import Release
    from gpu_recipes.solve.tools import Machine

# Each step imports what it uses, since the build and test environments hold different packages.


def stage(name: str) -> int:
    """Stage every output of a vendor recipe once, into SRC_DIR/staged/PACKAGE."""
    from gpu_recipes.recipes.release import VendorRelease
    from gpu_recipes.stage import staging

    (release, blobs, machine), root = _inputs(name), _folder("SRC_DIR")
    assert isinstance(release, VendorRelease)
    (_,) = staging.stage(release, blobs, root / "staged", machine)
    # Each output's script copies its licence from here to where conda-build finds license_file.
    for package in release.packages:
        staged, licences = root / "staged" / package.folder, root / "licences" / package.folder
        if (text := staged / release.outputs[package.name].about.licence_path).exists():
            licences.mkdir(parents=True)
            shutil.copy(text, licences)
    return 0


def unpack(name: str) -> int:
    """Put a compiled recipe's source into SRC_DIR/source."""
    from gpu_recipes.recipes.release import CompiledRelease
    from gpu_recipes.stage.source import unpack

    release, blobs, _ = _inputs(name)
    assert isinstance(release, CompiledRelease)
    unpack(release, blobs, _folder("SRC_DIR") / "source")
    return 0


def verbs() -> int:
    """Link the library that `doctor verbs` chooses into SRC_DIR/verbs, and say which it is."""
    from gpu_recipes.check.verbs import link_into

    print(link_into(_folder("SRC_DIR") / "verbs"))
    return 0


def split(name: str, *options: str) -> int:
    """Check what was built with these options, and move it from SRC_DIR/installed to staged."""
    from gpu_recipes.recipes.release import CompiledRelease
    from gpu_recipes.stage.split import Build, split

    release, blobs, machine = _inputs(name)
    assert isinstance(release, CompiledRelease)
    root, prefix, sysroot = map(_folder, ("SRC_DIR", "PREFIX", "CONDA_BUILD_SYSROOT"))
    folders = [root / "verbs/lib", prefix / "lib", *prefix.glob("targets/*/lib/stubs")]
    folders += [sysroot / "lib64", sysroot / "usr/lib64"]
    build = Build(root, prefix, options, tuple(folders))
    split(release, blobs, build, root / "staged", machine)
    return 0


def test(name: str) -> int:
    """Verify this recipe's packages in the test environment.

    conda-build has copied the recipe's data files into the working directory.
    """
    from gpu_recipes.check import verify

    installed = verify.subjects_in(_folder("PREFIX"), lambda other: catalog.at(other, Path.cwd()))
    subjects = [subject for subject in installed if subject.recipe.name == name]
    if os.environ["PKG_NAME"] not in (subject.config.package for subject in subjects):
        raise Error(f"{os.environ['PKG_NAME']} has no config yaml")
    report = verify.check(subjects, _jobs(), catalog=False)
    verify.require_clean(report, os.environ["PKG_NAME"])
    print(verify.describe(report))
    return 0


def _inputs(name: str) -> tuple["Release", list["Blob"], "Machine"]:
    from gpu_recipes.pack.step_inputs import recipe_inputs
    from gpu_recipes.solve import tools

    release, blobs, fetcher = recipe_inputs(name, _folder("RECIPE_DIR"))
    return release, blobs, tools.machine(fetcher, _jobs())


def _folder(variable: str) -> Path:
    return Path(os.environ[variable])


def _jobs() -> int:
    return int(os.environ.get("CPU_COUNT") or workers.available_cores())


def main() -> int:
    steps: list[Callable[..., int]] = [stage, unpack, verbs, split, test]
    step = next(function for function in steps if function.__name__ == sys.argv[1])
    return run_reporting(lambda: step(*sys.argv[2:]), handoff.Outbox())


if __name__ == "__main__":
    raise SystemExit(main())
