"""What the recipes run: `python -m gpu_recipes.conda.steps STEP RECIPE`.

Everything else comes from conda-build's variables: PREFIX, SRC_DIR, RECIPE_DIR, PKG_VERSION and
the variant keys.
"""

import os
import shutil
import sys
from pathlib import Path

from gpu_recipes import workers
from gpu_recipes.catalog.recipes import Recipe
from gpu_recipes.errors import Error, run_reporting

# Each step imports what it uses, since the build and test environments hold different packages.


def stage(name: str) -> int:
    """Stage every output once, into SRC_DIR/staged/PACKAGE."""
    from gpu_recipes.conda.recipe_inputs import recipe_inputs
    from gpu_recipes.download import tools
    from gpu_recipes.stage import packages

    plan, blobs, fetcher = recipe_inputs(Recipe(name, Path(os.environ["RECIPE_DIR"])))
    root = Path(os.environ["SRC_DIR"])
    outputs = plan.recipe.rules.packages(plan.part)
    machine = tools.machine(fetcher, _jobs())
    for record in packages.stage(plan, blobs, outputs, root / "staged", machine):
        packages.check_glibc_floor(plan, record, outputs[record.package])
        licence = root / "staged" / record.package / packages.licence_path(record.package, plan)
        shutil.copyfile(licence, root / "EULA.txt")
    return 0


def test(name: str) -> int:
    """Check this recipe's packages in the test environment; the recipe's data is beside us."""
    from gpu_recipes.verify import checks

    found = checks.subjects_in(Path(os.environ["PREFIX"]), lambda each: Recipe(each, Path.cwd()))
    subjects = [subject for subject in found if subject.recipe.name == name]
    if os.environ["PKG_NAME"] not in (subject.config.package for subject in subjects):
        raise Error(f"{os.environ['PKG_NAME']} has no config yaml")
    report = checks.check(subjects, _jobs(), catalog=False)
    print(checks.describe(report))
    return 1 if report.findings else 0


def _jobs() -> int:
    return int(os.environ.get("CPU_COUNT") or workers.available_cores())


if __name__ == "__main__":
    step = {"stage": stage, "test": test}[sys.argv[1]]
    sys.exit(run_reporting(lambda: step(*sys.argv[2:])))
